#include "core/advisor/rules/rules.h"

namespace npulens {

Text Rules::code(const QString& sample) const {
    static const QRegularExpression comment(R"(# \{([\w-]+)\})");
    QString lines = sample;
    while (lines.endsWith('\n'))
        lines.chop(1);
    Bilingual pattern{lines, lines};
    for (auto matches = comment.globalMatch(lines); matches.hasNext();) {
        const auto match = matches.next();
        if (const Text words = text("comment." + match.captured(1)); !words.isEmpty()) {
            pattern.english.replace(match.captured(), "# " + words.in(Language::English));
            pattern.chinese.replace(match.captured(), "# " + words.in(Language::Chinese));
        }
    }
    return Text::rule(pattern);
}

QString remedyTextKey(const QString& id) {
    return "remedy." + id;
}

QString rewriteTextKey(const QString& id) {
    return "aicpu-operator.rewrite." + id;
}

void setRuleText(Rules& rules, const QString& key, const QString& text, std::optional<Language> language) {
    if (language != Language::Chinese)
        rules.texts[key].english = text;
    if (language != Language::English)
        rules.texts[key].chinese = text;
}

QString canonicalDtype(const QString& spelling) {
    static const QHash<QString, QString> aliases{{"FLOAT32", "FLOAT"}, {"FP32", "FLOAT"},   {"FLOAT64", "DOUBLE"},
                                                 {"FP64", "DOUBLE"},   {"HALF", "FLOAT16"}, {"FP16", "FLOAT16"},
                                                 {"BFLOAT16", "BF16"}, {"BFP16", "BF16"},   {"UNDEFINED", ""},
                                                 {"UNKNOWN", ""},      {"NULL", ""},        {"NONE", ""}};
    static const QRegularExpression word("^[A-Z][A-Z0-9_]*$");
    QString name = spelling.trimmed().toUpper();
    if (name.startsWith("DT_"))
        name.remove(0, 3);
    return word.match(name).hasMatch() ? aliases.value(name, name) : QString();
}

} // namespace npulens
