#include "core/base/text.h"

#include <QLocale>
#include <QRegularExpression>
#include <QStringList>
#include <QTranslator>

namespace npulens {

struct Text::Node {
    enum class Kind { Program, Rule, Literal, Joined };

    Kind kind = Kind::Literal;
    const char* source = nullptr;
    Bilingual pattern; ///< The separator, when joined.
    QStringList names;
    std::vector<Text> arguments;
};

namespace {

QString translated(const char* source, Language language) {
    static const auto chinese = [] {
        auto translator = std::make_unique<QTranslator>();
        if (!translator->load(":/translations/npulens_zh_CN.qm"))
            qWarning("The Chinese translation is missing from this build.");
        return translator;
    }();
    const QString text = language == Language::Chinese ? chinese->translate("Text", source) : QString();
    return text.isEmpty() ? QString::fromUtf8(source) : text;
}

QString substituted(const QString& pattern, const QRegularExpression& placeholder, const QStringList& names,
                    const std::vector<Text>& values, Language language) {
    if (values.empty())
        return pattern;
    QString result;
    qsizetype copied = 0;
    for (auto matches = placeholder.globalMatch(pattern); matches.hasNext();) {
        const auto match = matches.next();
        const qsizetype index = names.indexOf(match.captured(1));
        if (index < 0)
            continue;
        result += pattern.mid(copied, match.capturedStart() - copied) + values[index].in(language);
        copied = match.capturedEnd();
    }
    return result + pattern.mid(copied);
}

} // namespace

std::optional<Language> parseLanguage(const QString& name) {
    static const QRegularExpression separator("[-_.]");
    const QString code = name.trimmed().section(separator, 0, 0).toLower();
    if (code == "en")
        return Language::English;
    if (code == "zh")
        return Language::Chinese;
    return std::nullopt;
}

QString languageCode(Language language) {
    return language == Language::Chinese ? "zh" : "en";
}

Language systemLanguage() {
    for (const QString& name : QLocale::system().uiLanguages())
        if (const auto language = parseLanguage(name))
            return *language;
    return Language::English;
}

Text::Text(Node node) : m_node(std::make_shared<const Node>(std::move(node))) {}

Text Text::tr(const char* source) {
    return Text(Node{.kind = Node::Kind::Program, .source = source});
}

Text Text::rule(const Bilingual& pattern) {
    if (pattern.english.isEmpty() && pattern.chinese.isEmpty())
        return {};
    return Text(Node{.kind = Node::Kind::Rule,
                     .pattern = {pattern.english.isEmpty() ? pattern.chinese : pattern.english,
                                 pattern.chinese.isEmpty() ? pattern.english : pattern.chinese}});
}

Text Text::literal(const QString& text) {
    return text.isEmpty() ? Text() : Text(Node{.pattern = {text, text}});
}

Text Text::joined(const std::vector<Text>& items, const Bilingual& separator) {
    Node node{.kind = Node::Kind::Joined, .pattern = separator, .arguments = items};
    std::erase_if(node.arguments, [](const Text& item) { return item.isEmpty(); });
    return node.arguments.empty() ? Text() : Text(std::move(node));
}

Text Text::list(const std::vector<Text>& items) {
    return joined(items, {", ", "，"});
}

Text Text::sentences(const std::vector<Text>& items) {
    return joined(items, {" ", ""});
}

Text Text::lines(const std::vector<Text>& items) {
    return joined(items, {"\n", "\n"});
}

Text Text::counted(std::int64_t count, const Text& one, const Text& many) {
    return (count == 1 ? one : many).arg(QLocale(QLocale::English).toString(qlonglong{count}));
}

Text Text::arg(const Text& value) const {
    return isEmpty() ? Text() : with(QString::number(m_node->arguments.size() + 1), value);
}

Text Text::with(const QString& name, const Text& value) const {
    if (isEmpty())
        return {};
    Node node = *m_node;
    node.names.append(name);
    node.arguments.push_back(value);
    return Text(std::move(node));
}

QString Text::in(Language language) const {
    static const QRegularExpression numbered("%([1-9])");
    static const QRegularExpression named(R"(\{(\w+)\})");
    if (isEmpty())
        return {};
    const Node& node = *m_node;
    const QString& pattern = language == Language::Chinese ? node.pattern.chinese : node.pattern.english;
    switch (node.kind) {
    case Node::Kind::Program:
        return substituted(translated(node.source, language), numbered, node.names, node.arguments, language);
    case Node::Kind::Rule:
        return substituted(pattern, named, node.names, node.arguments, language);
    case Node::Kind::Joined: {
        QStringList parts;
        for (const Text& item : node.arguments)
            parts.append(item.in(language));
        return parts.join(pattern);
    }
    case Node::Kind::Literal:
        break;
    }
    return pattern;
}

} // namespace npulens
