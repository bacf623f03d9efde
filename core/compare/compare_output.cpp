#include "core/compare/compare.h"

#include "core/analyses/overview/overview.h"
#include "core/base/format.h"
#include "core/render/table_writers.h"

// A Comparison as charts, as a document, and for programs.
namespace npulens {
namespace {

const std::vector<std::pair<const char*, Table Comparison::*>> parts{{"step", &Comparison::step},
                                                                     {"kernels", &Comparison::kernels},
                                                                     {"host_operators", &Comparison::hostOperators},
                                                                     {"communication", &Comparison::communication},
                                                                     {"memory", &Comparison::memory},
                                                                     {"findings", &Comparison::findings}};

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

Document comparisonDocument(const std::array<Side, 2>& sides, const Comparison& comparison) {
    Document document{Text::tr("%1 against %2").arg(sideTitle(sides[1])).arg(sideTitle(sides[0])), comparison.summary};
    document.summary.push_back(Text::sentences(comparison.notes));
    for (const auto& [key, table] : parts)
        document.sections.push_back({(comparison.*table).title, {}, {comparison.*table}});
    if (!comparison.stepChart.bars.empty())
        document.sections[0].charts = {comparison.stepChart};
    if (!comparison.kernelChart.bars.empty())
        document.sections[1].charts = {comparison.kernelChart};
    constexpr std::size_t mostDistributions = 3;
    Document::Section durations{Text::tr("Calls by duration")};
    for (const GroupPair& pair : comparison.kernelPairs) {
        if (pair.isOnBoth() && durations.charts.size() < mostDistributions * 2) {
            for (BarChart chart : distributions(sides, pair)) {
                chart.title = Text::list({pair.label, chart.title});
                durations.charts.push_back(chart);
            }
        }
    }
    document.sections.insert(document.sections.begin() + 2, durations);
    document.sections.push_back({Text::tr("Notices"), {}, {diagnosticTable(comparison.diagnostics)}});
    return document;
}

Table comparisonTable(const Comparison& comparison) {
    Table all{Text::tr("Compare"), {{"section", Text::tr("Section")}}};
    for (const auto& [key, member] : parts) {
        const Table& table = comparison.*member;
        const std::size_t first = all.rows.size();
        all.rows.resize(first + table.rows.size(), {QString(key)});
        for (const std::size_t index : table.columnsFor(Column::Audience::Programs)) {
            const std::size_t place =
                std::ranges::find(all.columns, table.columns[index].key, &Column::key) - all.columns.begin();
            if (place == all.columns.size())
                all.columns.push_back(table.columns[index]);
            for (std::size_t row = 0; row < table.rows.size(); ++row) {
                all.rows[first + row].resize(all.columns.size());
                all.rows[first + row][place] = table.rows[row][index];
            }
        }
    }
    for (std::vector<Cell>& row : all.rows)
        row.resize(all.columns.size());
    return all;
}

QJsonObject comparisonJson(const Comparison& comparison, Language language) {
    QJsonObject result{{"per", comparison.isPerStep ? "step" : "call"},
                       {"summary", Text::sentences(comparison.summary).in(language)},
                       {"notes", Text::sentences(comparison.notes).in(language)}};
    for (const auto& [key, table] : parts)
        result.insert(key, toJson(comparison.*table, language));
    return result;
}

} // namespace npulens
