#include "core/compare/compare.h"

#include "core/base/format.h"

// A Comparison as charts, as a document, and for programs.
namespace npulens {
namespace {

const std::vector<std::pair<const char*, Table Comparison::*>> parts{{"step", &Comparison::step},
                                                                     {"kernels", &Comparison::kernels},
                                                                     {"host_operators", &Comparison::hostOperators},
                                                                     {"communication", &Comparison::communication},
                                                                     {"copies", &Comparison::copies},
                                                                     {"passes", &Comparison::passes},
                                                                     {"memory", &Comparison::memory},
                                                                     {"memory_operators", &Comparison::memoryOperators},
                                                                     {"findings", &Comparison::findings},
                                                                     {"ranks", &Comparison::ranks},
                                                                     {"links", &Comparison::links}};

bool holdsPasses(const Section& section) {
    const Listing* listing = section.blocks.empty() ? nullptr : std::get_if<Listing>(&section.blocks.front());
    return listing != nullptr && listing->name == "passes";
}

/// All its tables in one, for CSV.
Table joinedTable(const Value::Record& tables) {
    Table all{Text::tr("Compare"), {{"section", Text::tr("Section")}}};
    std::vector<Row>& rows = all.rows.stored();
    for (const auto& [key, member] : parts) {
        const Table& table = *std::get<std::shared_ptr<const Table>>(tables.at(key).content());
        const std::size_t first = rows.size();
        rows.resize(first + table.rows.size(), {QString(key)});
        for (const std::size_t index : table.columnsFor(Column::Audience::Programs)) {
            const std::size_t place =
                std::ranges::find(all.columns, table.columns[index].key, &Column::key) - all.columns.begin();
            if (place == all.columns.size())
                all.columns.push_back(table.columns[index]);
            for (std::size_t row = 0; row < table.rows.size(); ++row) {
                rows[first + row].resize(all.columns.size());
                rows[first + row][place] = table.rows.at(row, index);
            }
        }
    }
    for (Row& row : rows)
        row.resize(all.columns.size());
    return all;
}

} // namespace

Text sideTitle(const Side& side) {
    const Filter& filter = side.filter;
    return Text::list({profileTitle(side.data.profile()),
                       filter.ranks.empty() ? Text() : Text::tr("Rank %1").arg(formatRangesBriefly(filter.ranks)),
                       filter.steps.empty() ? Text() : Text::tr("Step %1").arg(formatRangesBriefly(filter.steps))});
}

std::array<BarChart, 2> distributions(const std::array<Side, 2>& sides, const GroupPair& pair) {
    const Statistics& one = pair.sides[pair.exampleSide()].statistics;
    const Statistics& other = pair.isOnBoth() ? pair.sides[0].statistics : one;
    const DurationBins bins = durationBins(std::min(one.min, other.min), std::max(one.max, other.max));
    std::array<BarChart, 2> charts;
    for (std::size_t side = 0; side < 2; ++side) {
        charts[side] = histogramChart(sides[side].data, pair.sides[side].kernels, bins);
        charts[side].title = (side == 0 ? Text::tr("Baseline: %1") : Text::tr("Candidate: %1"))
                                 .arg(callCount(pair.sides[side].statistics.count));
    }
    return charts;
}

Result comparisonResult(const std::array<Side, 2>& sides, const Comparison& comparison) {
    Result result{.title = Text::tr("%1 against %2").arg(sideTitle(sides[1])).arg(sideTitle(sides[0])),
                  .summary = comparison.summary,
                  .diagnostics = comparison.diagnostics};
    result.summary.push_back(Text::sentences(comparison.notes));
    for (const auto& [key, table] : parts)
        result.sections.push_back(sectionOf(key, comparison.*table));
    result.sections[0].blocks.emplace(result.sections[0].blocks.begin(), comparison.stepChart);
    result.sections[1].blocks.emplace(result.sections[1].blocks.begin(), comparison.kernelChart);
    if (comparison.linkPicture)
        result.sections.back().blocks.emplace(result.sections.back().blocks.begin(), comparison.linkPicture);

    constexpr std::size_t mostDistributions = 3;
    Section durations{Text::tr("Calls by duration")};
    for (const GroupPair& pair : comparison.kernelPairs) {
        if (pair.isOnBoth() && durations.blocks.size() < mostDistributions * 2) {
            for (BarChart chart : distributions(sides, pair)) {
                chart.title = Text::list({pair.label, chart.title});
                durations.blocks.emplace_back(chart);
            }
        }
    }
    result.sections.insert(result.sections.begin() + 2, durations);
    // They are what a server's steps are made of.
    if (const auto passes = std::ranges::find_if(result.sections, holdsPasses); !comparison.passes.rows.empty())
        std::rotate(result.sections.begin(), passes, passes + 1);

    Value::Record record = result.tables();
    result.csv = [record] { return joinedTable(record); };
    record.insert({{"per", comparison.isPerStep ? "step" : "call"},
                   {"summary", Text::sentences(comparison.summary)},
                   {"notes", Text::sentences(comparison.notes)}});
    result.json = [record] { return record; };
    result.listNotices();
    return result;
}

} // namespace npulens
