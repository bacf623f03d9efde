#pragma once

#include "core/base/text.h"

#include <QString>

namespace npulens {

/// Markup that is safe to emit. Text becomes Html only by being escaped, so profile text cannot turn into a tag.
class Html {
public:
    Html() = default;

    static Html text(const QString& plain);
    /// Takes a literal, so that nothing read from a file can be passed by mistake.
    static Html markup(const char* trusted) { return Html(QString::fromUtf8(trusted)); }

    using Attributes = std::initializer_list<std::pair<const char*, QString>>;
    static Html element(const char* tag, const Html& content = {}, Attributes attributes = {});
    static Html element(const char* tag, const char* cssClass, const Html& content) {
        return element(tag, content, {{"class", cssClass}});
    }

    /// JSON for the page's script, which finds it by `name`. It is never run.
    static Html data(const char* name, const QByteArray& json);
    /// The same JSON, spelled without a "<", so that it can neither end its element nor begin a comment.
    static QByteArray harmlessJson(QByteArray json) { return json.replace('<', "\\u003c"); }

    bool isEmpty() const { return m_markup.isEmpty(); }
    const QString& toString() const { return m_markup; }
    Html& operator+=(const Html& more) {
        m_markup += more.m_markup;
        return *this;
    }
    friend Html operator+(Html left, const Html& right) { return left += right; }

private:
    explicit Html(QString markup) : m_markup(std::move(markup)) {}

    QString m_markup;
};

} // namespace npulens
