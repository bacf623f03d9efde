#include "core/workflows/suite_results.h"

#include <algorithm>

namespace npulens {

Result suiteResult(const Suite& suite, const std::vector<SuiteCase>& cases, const QStringList& columns,
                   const SuiteVerdict& verdict) {
    Table grid = suiteGrid(suite, cases, columns, [&verdict](std::optional<std::size_t> index) {
        return index ? Cell(verdict.outcomes[*index].label()) : Cell();
    });
    std::erase_if(grid.rows.stored(), [](const Row& row) {
        return std::ranges::none_of(row, [](const Cell& cell) { return std::holds_alternative<Text>(cell); });
    });
    const Table listed = caseTable(cases);
    Value::List rows;
    for (const CaseOutcome& outcome : verdict.outcomes) {
        Value::Record row = Value::recordOf(listed, rows.size());
        row["status"] = outcome.statusName();
        row["ratio"] = outcome.ratio ? Cell(*outcome.ratio) : Cell();
        row["detail"] = outcome.detail;
        rows.emplace_back(std::move(row));
    }
    return {.title = Text::tr("Gate"),
            .summary = {gateVerdict(verdict.all)},
            .sections = {sectionOf("models", grid)},
            .diagnostics = verdict.all.diagnostics,
            .json = [rows, all = verdict.all] {
                return Value::Record{
                    {"passed", all.passed()}, {"cases", rows}, {"unseen", blindSpotRecords(all.blindSpots)}};
            }};
}

} // namespace npulens
