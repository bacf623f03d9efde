#include "core/result/step_average.h"

#include "core/query/kernel_query.h"
#include "core/query/step_work.h"

#include <algorithm>
#include <cmath>

namespace npulens {

StepAverage::StepAverage(const Dataset& data, const Filter& filter)
    : m_data(&data), m_stepCounts(data.profile().ranks.size()) {
    // One kernel stands for each step of each rank.
    std::vector<KernelRef> examples;
    for (const StepWork& work : stepWorkIn(data, filter))
        examples.push_back(work.example);
    for (const Condition& condition : queryOf(data, filter).conditions)
        if (condition.isOn(GroupKey::Rank) || condition.isOn(GroupKey::Step) || condition.isOn(GroupKey::Stage))
            keepMatching(data, condition, examples);
    for (const KernelRef example : examples) {
        const std::int64_t step = data.at(&KernelTable::step, example);
        if (step == noId || !data.profile().sharesSteps(data.rank(example))) {
            m_leavesSomeOut = true;
            continue;
        }
        const bool isFirstOfRank = m_stepCounts[example.rank]++ == 0;
        for (const std::int64_t stage :
             {anyPlace, static_cast<std::int64_t>(keyValue(data, GroupKey::Stage, example))}) {
            ++m_rankCounts[{stage, step}];
            m_rankCounts[{stage, anyPlace}] += isFirstOfRank ? 1 : 0;
        }
    }
    for (const std::int64_t count : m_stepCounts) {
        if (count > 0 && (m_fewestSteps == 0 || count < m_fewestSteps))
            m_fewestSteps = count;
        m_mostSteps = std::max(m_mostSteps, count);
    }
}

std::optional<Ns> StepAverage::of(KernelRefs kernels, Ns total, std::span<const GroupKey> keys) const {
    if (!hasSteps() || kernels.empty())
        return std::nullopt;
    const auto has = [keys](GroupKey key) { return std::ranges::find(keys, key) != keys.end(); };
    const bool isOfOneStep = has(GroupKey::Step);
    std::optional<double> sumOfRanks;
    if (!m_leavesSomeOut && m_fewestSteps == m_mostSteps) {
        sumOfRanks = static_cast<double>(total) / static_cast<double>(isOfOneStep ? 1 : m_mostSteps);
    } else {
        for (const KernelRef ref : kernels)
            if (const std::int64_t steps = m_stepCounts[ref.rank];
                steps > 0 && m_data->at(&KernelTable::step, ref) != noId)
                sumOfRanks = sumOfRanks.value_or(0) + static_cast<double>(m_data->at(&KernelTable::duration, ref)) /
                                                          static_cast<double>(isOfOneStep ? 1 : steps);
    }
    const auto placeBy = [&](GroupKey key) {
        return has(key) ? static_cast<std::int64_t>(keyValue(*m_data, key, kernels.front())) : anyPlace;
    };
    const auto ranks = m_rankCounts.find({placeBy(GroupKey::Stage), placeBy(GroupKey::Step)});
    if (!sumOfRanks || ranks == m_rankCounts.end())
        return std::nullopt;
    return std::llround(*sumOfRanks / static_cast<double>(has(GroupKey::Rank) ? 1 : ranks->second));
}

Text StepAverage::basis() const {
    if (!hasSteps())
        return {};
    return Text::tr("mean of %1 on %2")
        .arg(m_fewestSteps == m_mostSteps ? Text::counted(m_mostSteps, Text::tr("%1 step"), Text::tr("%1 steps"))
                                          : Text::tr("%1 to %2 steps").arg(m_fewestSteps).arg(m_mostSteps))
        .arg(Text::counted(m_rankCounts.at({anyPlace, anyPlace}), Text::tr("%1 rank"), Text::tr("%1 ranks")));
}

Text StepAverage::remark() const {
    return hasSteps() && m_leavesSomeOut ? Text::tr("Kernels outside the steps count in Total but not in Per step.")
                                         : Text();
}

const Column& StepAverage::column() {
    static const Column column{
        "per_step_ns", Text::tr("Per step"), Column::Kind::Duration, Column::Audience::All,
        Text::tr("Its time in one step of one rank, as a mean of the chosen ranks and steps. Kernels that overlap "
                 "count in full, and those outside the steps are left out.")};
    return column;
}

Table StepAverage::addedTo(Table table, const std::shared_ptr<const std::vector<Group>>& groups,
                           const std::vector<GroupKey>& keys) const {
    const std::ptrdiff_t place = std::ranges::find(table.columns, "total_ns", &Column::key) - table.columns.begin() + 1;
    table.columns.insert(table.columns.begin() + place, column())->audience =
        hasSteps() ? Column::Audience::Readers : Column::Audience::Nobody;
    table.columns.emplace_back(column()).audience = Column::Audience::Programs;
    table.rows = {groups->size(), [average = *this, groups, keys, place, rows = table.rows](std::size_t index) {
                      const Group& group = (*groups)[index];
                      Row row = rows[index];
                      const Cell time = optionalCell(average.of(group.kernels, group.statistics.total, keys));
                      row.insert(row.begin() + place, time);
                      row.push_back(time);
                      return row;
                  }};
    return table;
}

} // namespace npulens
