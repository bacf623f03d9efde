#include "core/analyses/host/runtime_totals.h"

#include "core/analyses/host/host_time.h"
#include "core/import/tables/call_totals.h"
#include "core/query/kernel_query.h"

#include <algorithm>
#include <cmath>

namespace npulens {
namespace {

QHash<QString, Cell> cellsOfTotal(const CallTotal& call, std::int64_t rank) {
    const auto count = static_cast<double>(call.count);
    // The other tables give the deviation of a sample.
    const Cell deviation = call.variance && call.count > 1
                               ? Cell(std::int64_t{std::llround(std::sqrt(*call.variance * count / (count - 1)))})
                               : Cell();
    return {{"name", call.name},
            {"count", call.count},
            {"total_ns", call.total},
            {"max_ns", optionalCell(call.max)},
            {"rank", rank},
            {"mean_ns", (call.total + call.count / 2) / call.count},
            {"min_ns", optionalCell(call.min)},
            {"std_ns", deviation},
            {"api_level", call.level}};
}

} // namespace

RuntimeTotals runtimeTotalsOf(const Profile& profile, const Rank& rank, const Filter& filter, Progress& progress) {
    RuntimeTotals totals{hostCallTable({}, rank, LaneKind::Cann)};
    const QString file = callTotalsFileOf(profile, rank);
    if (file.isEmpty())
        return totals;
    const std::set<std::int64_t> steps = rank.steps();
    if (filter.time || (!filter.steps.empty() &&
                        (profile.hasMarkerSteps || steps.empty() || !std::ranges::includes(filter.steps, steps)))) {
        totals.remark = Text::tr("Only api_statistic.csv is here, and its totals cannot be split by step or time. "
                                 "Choose all steps to see them.");
        return totals;
    }
    std::vector<CallTotal> calls;
    try {
        calls = readCallTotals(file, progress, totals.diagnostics);
    } catch (const Error& error) {
        totals.diagnostics.push_back(error.diagnostic());
        return totals;
    }
    totals.remark = Text::tr("These are the totals of api_statistic.csv, for the whole capture. Calls of one level "
                             "contain those of another, so the rows do not add up. Self time and single calls need "
                             "trace_view.json or the profiler database.");
    for (Column& column : totals.table.columns) {
        if (column.key == "self_ns" || column.key == "share")
            column.audience = Column::Audience::Programs;
        else if (column.key == "mean_ns" || column.key == "min_ns" || column.key == "api_level")
            column.audience = Column::Audience::All;
    }
    const QStringList words = wordsBesidesConditions(filter.text);
    std::ranges::stable_sort(calls, std::greater(), &CallTotal::total);
    for (const CallTotal& call : calls) {
        if (!std::ranges::all_of(words,
                                 [&](const QString& word) { return call.name.contains(word, Qt::CaseInsensitive); }))
            continue;
        const QHash<QString, Cell> cells = cellsOfTotal(call, rank.id);
        Row& row = totals.table.rows.stored().emplace_back();
        for (const Column& column : totals.table.columns)
            row.push_back(cells.value(column.key));
    }
    return totals;
}

} // namespace npulens
