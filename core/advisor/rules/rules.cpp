#include "core/advisor/rules/rules.h"
#include "core/query/kernel_query.h"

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

bool Rules::needAllColumns() const {
    return std::ranges::any_of(checks, [](const CheckInfo& check) {
        return check.custom && !check.isMuted && needsAllColumns(check.custom->conditions);
    });
}

bool Acceptance::covers(const QString& ownItem, const QString& ownLine, const std::set<std::int64_t>& ownRanks) const {
    if (item.value_or(ownItem) != ownItem ||
        (!ranks.empty() && (ownRanks.empty() || !std::ranges::includes(ranks, ownRanks))))
        return false;
    if (line.value_or(ownLine) == ownLine)
        return true;
    // As model.py:48, the end of a path will do, so that people whose folders differ can share a file.
    const Frame frame = Frame::parse(ownLine);
    const QString shortForm = '/' + frame.file + ':' + QString::number(frame.line);
    return line && !line->isEmpty() && !frame.file.isEmpty() &&
           std::ranges::any_of(QStringList{shortForm, shortForm + ' ' + frame.function},
                               [this](const QString& form) { return form.endsWith('/' + *line); });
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

} // namespace npulens
