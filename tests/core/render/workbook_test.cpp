#include "core/render/workbook.h"

#include "tests/support/german_locale.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"
#include "tests/support/tagger_job.h"

namespace npulens {
namespace {

/// Each sheet's rows as openpyxl reads them, with "FORMULA" for a formula.
QJsonObject sheetsOf(const QString& file) {
    const Outcome outcome = runProgram(
        NPULENS_PYTHON, {"-c",
                         "import json, sys, openpyxl\n"
                         "print(json.dumps({sheet.title: [['FORMULA' if cell.data_type == 'f' else cell.value for cell "
                         "in row] for row in sheet] for sheet in openpyxl.load_workbook(sys.argv[1])}))",
                         file});
    EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
    return outcome.json();
}

} // namespace

using Workbooks = InFolder;

TEST_F(Workbooks, NumbersAreNumbersAndTextIsText) {
    const Table table{Text::literal("a/b:[c]"),
                      {{"name", Text::literal("Name")},
                       {"total_ns", Text::literal("Total"), Column::Kind::Duration},
                       {"share", Text::literal("Share"), Column::Kind::Share}},
                      std::vector<Row>{{QString("=1+1"), std::int64_t{123'456'789'012'345}, 0.25},
                                       {QString("007"), {}, {}},
                                       {QString("<r>算子 & </r>"), std::int64_t{0}, 1.0}}};
    const QJsonArray rows = sheetsOf(write("one.xlsx", renderedTable(table, Format::Xlsx)))["a b c"].toArray();
    EXPECT_EQ(rows,
              (QJsonArray{QJsonArray{"Name", "Total (ns)", "Share"}, QJsonArray{"=1+1", 123'456'789'012'345LL, 0.25},
                          QJsonArray{"007", QJsonValue(), QJsonValue()}, QJsonArray{"<r>算子 & </r>", 0, 1}}));
}

TEST_F(Workbooks, HeadingsGiveTheUnitsOfWork) {
    const Table table{Text::literal("Work"),
                      {{"flops", Text::literal("Work"), Column::Kind::Flops},
                       {"rate", Text::literal("Rate"), Column::Kind::FlopRate},
                       {"factor", Text::literal("Slowdown"), Column::Kind::Factor}},
                      std::vector<Row>{{std::int64_t{213'392'645'160'960}, 1.72e14, 1.25}}};
    EXPECT_EQ(sheetsOf(write("work.xlsx", renderedTable(table, Format::Xlsx)))["Work"],
              (QJsonArray{QJsonArray{"Work (FLOP)", "Rate (FLOP/s)", "Slowdown (×)"},
                          QJsonArray{213'392'645'160'960LL, 1.72e14, 1.25}}));
}

TEST_F(Workbooks, ATablePastTheRowLimitContinuesOnAnotherSheet) {
    const Table table{Text::literal("Long"),
                      {{"step", Text::literal("Step"), Column::Kind::Id}},
                      {4, [](std::size_t row) { return Row{static_cast<std::int64_t>(row) + 1}; }}};
    const QJsonObject sheets = sheetsOf(write("long.xlsx", collected([&table](const Sink& sink) {
                                                  Workbook book(Language::English, PathMask(), sink, 3);
                                                  book.add(table);
                                                  book.finish();
                                              })));
    EXPECT_THAT(sheets.keys(), ElementsAre("Long", "Long (2)"));
    EXPECT_EQ(sheets["Long"], (QJsonArray{QJsonArray{"Step"}, QJsonArray{1}, QJsonArray{2}}));
    EXPECT_EQ(sheets["Long (2)"], (QJsonArray{QJsonArray{"Step"}, QJsonArray{3}, QJsonArray{4}}));
}

TEST_F(Workbooks, ADecimalCommaInTheLocaleChangesNothing) {
    const QString table = write("kernel_details.csv", "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n"
                                                      "a,Add,AI_CORE,1,1.5\nb,Mul,AI_CORE,5,0.5\n");
    ASSERT_EQ(runCapped({"ops", table, "-o", path("ops.xlsx")}, germanLocale(path("locales"), "UTF-8")).status, 0);
    const QJsonObject sheets = sheetsOf(path("ops.xlsx"));
    ASSERT_EQ(sheets.size(), 1);
    const QJsonArray rows = sheets.begin()->toArray();
    EXPECT_TRUE(rows[1].toArray().contains(0.75));
    EXPECT_TRUE(rows[2].toArray().contains(0.25));
}

TEST_F(Workbooks, TheReportHoldsTheTimeThatTheJobWasMadeWith) {
    fixture::writeTaggerJob(path("job"));
    ASSERT_EQ(runCli({"report", path("job"), "--lang", "en", "-o", path("report.xlsx")}).status, 0);
    const QJsonObject sheets = sheetsOf(path("report.xlsx"));
    EXPECT_THAT(sheets.keys(), testing::IsSupersetOf({"Findings", "Time per step", "Links"}));
    qint64 planned = 0;
    for (int rank = 0; rank < fixture::taggerRanks; ++rank)
        for (const auto& step : fixture::taggerRank(rank).steps)
            for (const fixture::Kernel& kernel : step)
                planned += kernel.type == "IndexPut" ? kernel.duration : 0;
    for (const auto& [sheet, heading] :
         {std::pair{"By type", "Total (ns)"}, {"By type and stack", "Total (ns)"}, {"Kernels", "Duration (ns)"}}) {
        const QJsonArray rows = sheets[sheet].toArray();
        const QVariantList header = rows[0].toArray().toVariantList();
        qint64 total = 0;
        for (const auto row : rows)
            total += row[header.indexOf("Type")] == "IndexPut" ? row[header.indexOf(heading)].toInteger() : 0;
        EXPECT_EQ(total, planned) << sheet;
    }
}

} // namespace npulens
