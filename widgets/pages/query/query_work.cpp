#include "widgets/pages/query/query_work.h"

#include "core/advisor/rules/under_rules.h"

#include <QElapsedTimer>
#include <QRegularExpression>

namespace npulens {

LateCounters::Read LateCounters::require(const JobInputs& in) {
    const std::scoped_lock lock(m_reading);
    if (!m_areRead) {
        try {
            m_read.counters =
                readCounters(in.wholeData->profile(), underRules(in.options, in.settings->rules), *in.progress);
        } catch (const Error& error) {
            m_read.problem = error.diagnostic();
            m_read.problem->level = Diagnostic::Level::Warning;
            m_read.problem->cause = Text::sentences(
                {Text::tr("The kernels table lacks the capture's counters."), error.diagnostic().cause});
        }
        m_areRead = true;
    }
    return m_read;
}

QueryOutcome answerInWindow(const QString& sql, LateCounters& counters, const JobInputs& in) {
    static const QRegularExpression allColumns(R"((?<!\()\*\s*(,|from\b|--|/\*))",
                                               QRegularExpression::CaseInsensitiveOption);
    const bool isOfKernels = wordsOfQuery(sql).contains("kernels");
    QElapsedTimer timer;
    timer.start();
    QuerySource source = querySource(in.context(), in.language);
    for (bool hasCounters = isOfKernels && (counters.areRead() || sql.contains(allColumns));; hasCounters = true) {
        const LateCounters::Read late = hasCounters ? counters.require(in) : LateCounters::Read();
        source.counters = late.counters;
        try {
            Result answer = runQuery(sql, source);
            if (late.problem)
                answer.diagnostics.push_back(*late.problem);
            return {std::make_shared<const Result>(std::move(answer)), std::nullopt, timer.nsecsElapsed()};
        } catch (const QueryMistake& mistake) {
            if (late.problem && mistake.isOfColumn())
                return {.mistake =
                            QueryMistake(mistake.diagnostic().cause, late.problem->message(), mistake.position())};
            if (hasCounters || !isOfKernels || !mistake.isOfColumn())
                return {.mistake = mistake};
        }
    }
}

} // namespace npulens
