#include "core/compare/compare.h"

#include "core/compare/both_timelines.h"
#include "core/result/operator_tables.h"
#include "core/result/picture.h"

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
                                                                     {"links", &Comparison::links},
                                                                     {"setup", &Comparison::setup}};

/// All its tables in one, for CSV.
Table joinedTable(const Value::Record& tables) {
    struct Part {
        QString key;
        std::shared_ptr<const Table> table;
        std::vector<std::pair<std::size_t, std::size_t>> columns; ///< From its own to the joined ones.
        std::size_t firstRow = 0;
    };
    Table all{Text::tr("Compare"), {{"section", Text::tr("Section")}}};
    std::vector<Part> joined;
    joined.reserve(parts.size());
    std::size_t rows = 0;
    for (const auto& [key, member] : parts) {
        Part part{key, std::get<std::shared_ptr<const Table>>(tables.at(key).content()), {}, rows};
        const Table& table = *part.table;
        rows += table.rows.size();
        for (const std::size_t index : table.columnsFor(Column::Audience::Programs)) {
            const std::size_t place =
                std::ranges::find(all.columns, table.columns[index].key, &Column::key) - all.columns.begin();
            if (place == all.columns.size())
                all.columns.push_back(table.columns[index]);
            part.columns.emplace_back(index, place);
        }
        joined.push_back(std::move(part));
    }
    all.rows = {rows, [joined, width = all.columns.size()](std::size_t index) {
                    const Part& part = *std::prev(std::ranges::upper_bound(joined, index, {}, &Part::firstRow));
                    Row own = part.table->rows[index - part.firstRow];
                    Row row(width);
                    row[0] = part.key;
                    for (const auto& [from, to] : part.columns)
                        row[to] = std::move(own[from]);
                    return row;
                }};
    return all;
}

/// Of the kernels that changed most.
Section durationSection(const std::array<Side, 2>& sides, const Comparison& comparison) {
    constexpr std::size_t mostDistributions = 3;
    Section section{Text::tr("Time by call duration")};
    for (std::size_t row = 0; row < comparison.largestRows.size() && section.blocks.size() < mostDistributions * 2;
         ++row) {
        const std::optional<RowSubject> subject = comparison.subjectOf(sides, comparison.largestRows[row]);
        if (!subject || subject->sides[0].kernels.empty() || subject->sides[1].kernels.empty())
            continue;
        for (BarChart chart : distributions(sides, *subject)) {
            chart.title = Text::list({subject->title, chart.title});
            section.blocks.emplace_back(chart);
        }
    }
    return section;
}

} // namespace

Result comparisonResult(const std::array<Side, 2>& sides, const Comparison& comparison, bool withTimelines) {
    const std::array<Text, 2> titles = sideTitles(sides);
    Result result{.title = Text::tr("%1 vs %2").arg(titles[1]).arg(titles[0]),
                  .summary = comparison.summary,
                  .diagnostics = comparison.diagnostics};
    result.summary.push_back(Text::sentences(comparison.notes));
    const auto add = [&](const char* key, const Table& table, std::optional<ResultBlock> before = {}) {
        Section& section = result.sections.emplace_back(sectionOf(key, table));
        if (before)
            section.blocks.insert(section.blocks.begin(), std::move(*before));
    };
    add("setup", comparison.setup);
    add("passes", comparison.passes);
    add("step", comparison.step, comparison.stepChart);
    add("largest", comparison.largest, comparison.largestChart);
    if (const std::optional<RowSubject> subject = comparison.subjectOf(sides, {&Comparison::largest, 0});
        subject && withTimelines)
        if (const auto picture = bothTimelines(sides, *subject); !std::get<LaneChart>(picture->chart).boxes.empty())
            result.sections.back().blocks.emplace_back(picture);
    add("kernels", comparison.kernels);
    result.sections.push_back(durationSection(sides, comparison));
    for (const auto& [key, table] : parts) {
        if (std::ranges::count(result.listings(), QString(key), &Listing::name) > 0)
            continue;
        add(key, comparison.*table);
        if (std::vector<ResultBlock>& blocks = result.sections.back().blocks;
            table == &Comparison::links && comparison.linkPicture)
            blocks.emplace(blocks.begin(), comparison.linkPicture);
    }

    Value::Record record = result.tables();
    result.csv = [record] { return joinedTable(record); };
    record.insert({{"per", comparison.isPerStep ? "step" : "call"},
                   {"judged_by", comparison.judgedBy},
                   {"within_noise", {}},
                   {"noise_ns", optionalCell(comparison.noise)},
                   {"baseline_token_ns", realCell(comparison.timesOfToken[0])},
                   {"candidate_token_ns", realCell(comparison.timesOfToken[1])},
                   {"baseline_name", titles[0]},
                   {"candidate_name", titles[1]},
                   {"summary", Text::sentences(comparison.summary)},
                   {"notes", Text::sentences(comparison.notes)}});
    if (comparison.isWithinNoise)
        record["within_noise"] = *comparison.isWithinNoise;
    result.json = [record] { return record; };
    result.listNotices();
    return result;
}

} // namespace npulens
