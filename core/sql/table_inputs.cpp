#include "core/sql/table_inputs.h"

#include "core/base/format.h"
#include "core/derive/steps/step_table.h"
#include "core/model/device_use.h"

namespace npulens {

CaptureCounters CaptureCounters::of(const Profile& profile) {
    CaptureCounters counters{profile.strings};
    counters.ofRank.reserve(profile.ranks.size());
    for (const Rank& rank : profile.wholeJob().ranks)
        counters.ofRank.push_back(rank.kernels.recorded);
    return counters;
}

void TableInputs::note(const Text& cause, Diagnostic::Level level) {
    m_notes.push_back({"query-note", level, QString(), cause, Text()});
}

StringId TableInputs::intern(std::string_view text) {
    constexpr std::size_t bookkeeping = 96;
    const std::uint32_t before = m_texts->size();
    const StringId id = m_texts->intern(text);
    if (m_texts->size() > before)
        m_budget.require(text.size() + bookkeeping);
    return id;
}

std::string_view TableInputs::stackText(StackId stack) {
    const auto known = m_stacks.constFind(stack);
    return known != m_stacks.cend() ? *known : *m_stacks.insert(stack, keep(data().frames(stack).join(" < ")));
}

std::vector<std::uint32_t>
TableInputs::ranksWith(const QString& table, const std::function<bool(std::uint32_t rank)>& has, const Text& remedy) {
    std::vector<std::uint32_t> found;
    std::set<std::int64_t> lacking;
    for (std::uint32_t index = 0; index < profile().ranks.size(); ++index) {
        const std::int64_t id = profile().ranks[index].id;
        if (!m_context.filter.hasRank(id))
            continue;
        if (has(index))
            found.push_back(index);
        else
            lacking.insert(id);
    }
    if (found.empty())
        throw absentTable(table, remedy);
    if (!lacking.empty())
        note(Text::tr("The table %1 has no rows for these ranks, whose captures lack the data: %2.")
                 .arg(table)
                 .arg(formatRangesBriefly(lacking)),
             Diagnostic::Level::Warning);
    return found;
}

Error absentTable(const QString& table, const Text& remedy) {
    return {"not-run", QString(), Text::tr("This capture has no data for the table %1.").arg(table), remedy};
}

StepsOfMoments::StepsOfMoments(const Rank& rank, const Filter& filter) : m_chosen(filter.steps), m_range(rank.range) {
    if (rank.activity && !rank.activity->steps.empty())
        m_windows = rank.activity->steps;
    else if (rank.startTimesUsable && rank.kernelsHaveSteps())
        m_windows = deviceUse(rank.kernels).begin()->second.steps;
}

std::int32_t StepsOfMoments::at(Ns time) const {
    return stepAt(m_windows, time);
}

bool StepsOfMoments::isChosen(Ns time) const {
    return m_range ? time >= m_range->start && time < m_range->end : m_chosen.empty() || m_chosen.contains(at(time));
}

} // namespace npulens
