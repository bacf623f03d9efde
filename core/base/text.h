#pragma once

#include <QString>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace npulens {

enum class Language { English, Chinese };

/// Accepts "en", "zh" and locale names such as "zh_CN".
std::optional<Language> parseLanguage(const QString& name);
QString languageCode(Language language);
Language systemLanguage();

struct Bilingual {
    QString english;
    QString chinese;
};

// Tells the string extractor that Text::tr() belongs to the context "Text"; see scripts/update-translations.
#define NPULENS_TRANSLATION_CONTEXT(name)

/// A message and its arguments, put into words only when shown, so the language can change without a reload.
/// Arguments are substituted in one pass: profile text that looks like a placeholder stays as it is.
class Text {
    NPULENS_TRANSLATION_CONTEXT(Text)

public:
    Text() = default;

    /// A string of the program, translated in translations/. Placeholders are %1 to %9.
    static Text tr(const char* source);
    /// A string of a rule file. Placeholders are {names}.
    static Text rule(const Bilingual& pattern);
    /// Data, the same in every language.
    static Text literal(const QString& text);
    static Text list(const std::vector<Text>& items);
    static Text sentences(const std::vector<Text>& items);
    static Text lines(const std::vector<Text>& items);
    static Text joined(const std::vector<Text>& items, const Bilingual& separator);
    /// `one` or `many`, with the count as %1.
    static Text counted(std::int64_t count, const Text& one, const Text& many);

    [[nodiscard]] Text arg(const Text& value) const;
    [[nodiscard]] Text arg(const QString& value) const { return arg(literal(value)); }
    [[nodiscard]] Text arg(std::int64_t value) const { return arg(QString::number(value)); }
    [[nodiscard]] Text with(const QString& name, const Text& value) const;
    [[nodiscard]] Text with(const QString& name, const QString& value) const { return with(name, literal(value)); }

    bool isEmpty() const { return m_node == nullptr; }
    QString in(Language language) const;

private:
    struct Node;
    explicit Text(Node node);

    std::shared_ptr<const Node> m_node;
};

} // namespace npulens
