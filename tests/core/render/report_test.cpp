#include "core/query/source_locator.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"

namespace npulens {
namespace {

class HtmlReport : public InFolder {
protected:
    QString html(Language language = Language::English, bool withSource = false) const {
        const Dataset data = openProfile(path());
        const SourceLocator sources(data.profile(), {});
        return htmlReport(data, language, withSource ? &sources : nullptr);
    }
};

Table tableOf(const QStringList& texts) {
    Table table{{}, {{"name", Text::tr("Name")}, {"total_ns", Text::tr("Total"), Column::Kind::Duration}}};
    for (const QString& text : texts)
        table.rows.push_back({text, table.rows.empty() ? Cell() : Cell(std::int64_t{-1500})});
    return table;
}

} // namespace

TEST_F(HtmlReport, EscapesAllProfileText) {
    const QString markup = "<img src=x onerror='y'>%5";
    fixture::writeText({.steps = {{{markup, 50'000, "AI_CPU", {markup + ".py(1): <module>"}, markup, markup, markup}}},
                        .cannVersion = markup},
                       path(markup + "_ascend_pt"));
    const QString page = html();
    EXPECT_THAT(page, Not(mentions("<img")));
    EXPECT_THAT(page, Not(mentions("<module>")));
    EXPECT_THAT(page, mentions("&lt;img src=x onerror=&#39;y&#39;&gt;%5.py(1): &lt;module&gt;"));
}

TEST_F(HtmlReport, IsOneFileInOneLanguageWithSourceOnlyOnRequest) {
    fixture::writeText({.steps = {{{"IndexPut", 50'000, "AI_CPU", {"/far/net.py(1): f"}}}}}, path("a_ascend_pt"));
    write("net.py", "secret_line = 1\n");
    const QString page = html();
    EXPECT_THAT(page, mentions("<svg"));
    EXPECT_THAT(page, mentions("50.00 us"));
    EXPECT_FALSE(page.contains(QRegularExpression(R"(src=|url\(|@import|https?:|\p{Han})")));
    EXPECT_THAT(page, Not(mentions("secret_line")));
    EXPECT_THAT(html(Language::English, true), mentions("secret_line"));
    EXPECT_THAT(html(Language::Chinese), mentions("算子"));
    EXPECT_THAT(html(Language::Chinese), Not(mentions("Operators")));
}

TEST_F(HtmlReport, NeverSaysPerStepWithoutSteps) {
    fixture::writeText({.steps = {{{"IndexPut", 50'000, "AI_CPU"}}}, .stepMarkers = false}, path());
    EXPECT_THAT(html(), mentions("whole capture"));
    EXPECT_THAT(html().remove("For times per step, call"), Not(mentions("per step")));
}

TEST_F(HtmlReport, StaysUnderItsLimitAndSaysWhatItLeftOut) {
    fixture::Capture capture{.steps = {{}}, .functionEvents = false};
    for (int index = 0; index < 600; ++index)
        capture.steps[0].push_back(
            {QString(1500, '<') + QString::number(index), 50'000, "AI_CPU", QStringList(6, QString(900, '&'))});
    fixture::writeText(capture, path());
    const QString page = html();
    EXPECT_LT(page.toUtf8().size(), 10'000'000);
    EXPECT_THAT(page, mentions("of 600 rows"));
    EXPECT_THAT(page, mentions("30.00 ms"));
}

TEST(Csv, OpensInExcelWithNoFormula) {
    const QByteArray csv =
        renderedTable(tableOf({"a,\"b\"\n模型", "=1+1", "+x", "-x", "@x", " =x", "\tx"}), Format::Csv);
    EXPECT_TRUE(csv.startsWith("\xEF\xBB\xBFname,total_ns\r\n"));
    const auto rows = parseCsv(csv);
    ASSERT_EQ(rows.size(), 7);
    EXPECT_EQ(rows[0]["name"], "a,\"b\"\n模型");
    EXPECT_EQ(rows[0]["total_ns"], "");
    for (std::size_t row = 1; row < rows.size(); ++row) {
        EXPECT_EQ(rows[row]["name"].front(), '\'');
        EXPECT_EQ(rows[row]["total_ns"], "-1500");
    }
    EXPECT_THAT(QString(renderedTable(tableOf({}), Format::Csv, Language::Chinese)), mentions("名称 (name)"));
}

TEST(TextTables, KeepProfileTextAsText) {
    EXPECT_THAT(renderedTable(tableOf({"a|<b>\nc"}), Format::Markdown), mentions(R"(| a\|\<b\> c |)"));
    EXPECT_THAT(renderedTable(tableOf({"\x1b[2J"}), Format::Table), Not(mentions("\x1b")));
}

} // namespace npulens
