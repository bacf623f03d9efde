#include "widgets/state/command_words.h"

#include "core/base/format.h"
#include "core/import/assemble/run_choice.h"
#include "core/workflows/reading_words.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace npulens {
namespace {

QStringList scopeOptions(const QString& prefix, const Profile& profile, const std::set<std::int64_t>& ranks,
                         const std::set<std::int64_t>& steps) {
    QStringList words;
    // A folder of captures may have another run by the time that the command is used.
    const bool mayGrow = profile.path != samplePath && !profile.unpacked && !profile.runs[profile.run].folder.isEmpty();
    if (profile.runs.size() > 1 || mayGrow)
        words << prefix + "run" << runSelector(profile);
    if (!ranks.empty())
        words << prefix + "rank" << formatRanges(ranks).remove(' ');
    if (!steps.empty())
        words << prefix + "step" << formatRanges(steps).remove(' ');
    return words;
}

QStringList candidateOptions(const QString& prefix, const Session& session, const Filter& scope) {
    return scopeOptions(prefix, session.wholeData()->profile(), scope.ranks, scope.steps);
}

/// The command line would stop at a file that the window leaves out.
QStringList ruleOptions(const OpenProfile& opened, bool withPersonalRules) {
    const QStringList leftOut = opened.rulesLeftOut();
    QStringList words;
    for (const QString& path : opened.rulePaths() + (withPersonalRules ? opened.windowRulePaths() : QStringList()))
        if (!leftOut.contains(path))
            words << "--rules" << QFileInfo(path).absoluteFilePath();
    for (const QString& path : leftOut)
        if (!opened.rulePaths().contains(path) || path.startsWith(userRuleFolder()))
            words << "--skip-rules" << QFileInfo(path).absoluteFilePath();
    return words;
}

QStringList tokenOptions(const GivenTokens& tokens) {
    QStringList words;
    for (const std::size_t side : {0, 1})
        if (const std::optional<std::int64_t> count = tokens[side])
            words << (side == 0 ? "--baseline-tokens" : "--candidate-tokens") << QString::number(*count);
    return words;
}

QString quoted(QString word) {
    static const QRegularExpression plain(R"(\A[\w@%+:,./-][\w@%+=:,./-]*\z)");
    if (plain.match(word).hasMatch())
        return word;
#ifdef Q_OS_WIN
    return '\'' + word.replace('\'', "''") + '\'';
#else
    word.replace('\'', R"('\'')");
    // Pasted as they are, these would be keys.
    for (char16_t control = 1; control <= 0x7F; control = control == 0x1F ? 0x7F : control + 1)
        word.replace(QChar(control), QString(R"('$'\x%1'')").arg(int{control}, 2, 16, QChar('0')));
    return '\'' + word + '\'';
#endif
}

} // namespace

QStringList keyNames(const std::vector<GroupKey>& keys) {
    QStringList names;
    for (const GroupKey key : keys)
        names << keyName(key);
    return names;
}

QStringList kernelOptions(const Filter& filter) {
    QStringList words;
    for (const Condition& condition : filter.conditions)
        words << "--where" << condition.text();
    for (const std::string& core : filter.cores)
        words << "--core" << QString::fromStdString(core);
    if (!filter.text.isEmpty())
        words << "--search=" + filter.text;
    return words;
}

QStringList readingOptions(const Session& session, bool withPersonalRules) {
    return readingWords(session.opened().options(), session.settings().cannVersion) +
           ruleOptions(session.opened(), withPersonalRules);
}

QStringList profileCommand(const QString& verb, const Session& session, const std::optional<Filter>& scope) {
    const QString& path = session.wholeData()->profile().path;
    return QStringList{verb, path == samplePath ? "--sample" : path} +
           candidateOptions("--", session, scope.value_or(session.filter())) + readingOptions(session);
}

QStringList rankCommand(const QString& verb, const Session& session, std::optional<std::uint32_t> rank) {
    Filter scope = session.filter();
    if (rank)
        scope.ranks = {session.wholeData()->profile().ranks[*rank].id};
    return profileCommand(verb, session, scope);
}

QStringList comparingCommand(const QString& verb, const Session& session) {
    const Profile& baseline = session.opened().baseline()->profile();
    const Filter& filter = session.opened().baselineFilter();
    return QStringList{verb, baseline.path, session.wholeData()->profile().path} +
           scopeOptions("--baseline-", baseline, filter.ranks, filter.steps) +
           candidateOptions("--candidate-", session, session.filter()) + readingOptions(session, verb != "gate") +
           tokenOptions(session.givenTokens());
}

QString shellLine(const QStringList& arguments) {
    QStringList words{"npulens-cli"};
    for (const QString& argument : arguments)
        words << quoted(argument);
    return words.join(' ');
}

} // namespace npulens
