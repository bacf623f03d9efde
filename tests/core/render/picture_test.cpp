#include "core/render/drawing/drawing.h"
#include "core/render/render.h"
#include "tests/support/picture_fixture.h"

#include <gmock/gmock.h>

#include <random>

namespace npulens {

namespace {

Canvas canvasOf(double width, double height, QRectF window = {0, 0, 1, 1}) {
    return {.size = {width, height}, .window = window, .widthOf = [](const QString& text) {
                return 7.0 * static_cast<double>(text.size());
            }};
}

const Drawing::Mark* markOfItem(const Drawing& drawing, std::size_t item) {
    const auto found = std::ranges::find(drawing.marks, item, &Drawing::Mark::item);
    return found != drawing.marks.end() ? &*found : nullptr;
}

std::optional<QPointF> placeOfLabel(const Drawing& drawing, const QString& text) {
    const auto found = std::ranges::find(drawing.labels, text, &Drawing::Label::text);
    return found != drawing.labels.end() ? std::optional(found->at) : std::nullopt;
}

QString pageOfPicture(const Picture& picture) {
    return rendered({.sections = {{{}, {std::make_shared<const Picture>(picture)}}}}, Format::Html);
}

} // namespace

TEST(Pictures, PointsLieAtTheTicksOfTheirValuesAndTheirAreaIsTheirWeight) {
    const Drawing drawing = layOut(fixture::rooflinePicture(), canvasOf(700, 400));
    ASSERT_EQ(drawing.marks.size(), 3U);
    for (const auto& [item, x, y] :
         {std::tuple(0, "10", "1 TFLOP/s"), {1, "100", "10 TFLOP/s"}, {2, "1000", "100 TFLOP/s"}}) {
        EXPECT_NEAR(markOfItem(drawing, item)->box.center().x(), placeOfLabel(drawing, x).value().x(), 0.01);
        EXPECT_NEAR(markOfItem(drawing, item)->box.center().y(), placeOfLabel(drawing, y).value().y(), 0.01);
    }
    EXPECT_NEAR(markOfItem(drawing, 2)->box.width(), 2 * markOfItem(drawing, 1)->box.width(), 0.01);
    EXPECT_EQ(drawing.lines.size(), 2U);
    EXPECT_TRUE(placeOfLabel(drawing, "Peak"));
}

TEST(Pictures, PointsThatALogarithmCannotPlaceAreCounted) {
    Picture picture = fixture::rooflinePicture();
    std::get<PointChart>(picture.chart).points[0].x = 0;
    std::get<PointChart>(picture.chart).points[1].y = qQNaN();
    const Drawing drawing = layOut(picture, canvasOf(700, 400));
    EXPECT_EQ(drawing.marks.size(), 1U);
    EXPECT_TRUE(placeOfLabel(drawing, "Points outside the axes: 2"));
}

TEST(Pictures, AFewCountsLieOnTheirOwnTicks) {
    PointChart chart{{Text::literal("x"), Column::Kind::Count}, {Text::literal("y"), Column::Kind::Duration}};
    chart.points = {{1, 5e6}, {2, 6e6}};
    const Drawing drawing = layOut({Text::literal("Runs"), chart, {{Text::literal("All"), 0}}}, canvasOf(900, 400));
    EXPECT_NEAR(markOfItem(drawing, 0)->box.center().x(), placeOfLabel(drawing, "1").value().x(), 0.01);
    EXPECT_NEAR(markOfItem(drawing, 1)->box.center().x(), placeOfLabel(drawing, "2").value().x(), 0.01);
}

TEST(Pictures, BoxesStartAtTheirTimeInTheirLaneAtAnyZoom) {
    for (const QRectF window : {QRectF(0, 0, 1, 1), QRectF(0.25, 0, 0.5, 1)}) {
        const Drawing drawing = layOut(fixture::pipelinePicture(3, 4), canvasOf(900, 400, window));
        // Batch 2 on lane 1.
        const QRectF box = markOfItem(drawing, 6)->box;
        EXPECT_NEAR(box.left(),
                    placeOfLabel(drawing, "3 ms").value_or(placeOfLabel(drawing, "3.0 ms").value_or(QPointF())).x(),
                    0.01);
        EXPECT_NEAR(box.width(), drawing.plot.width() / 6 / window.width(), 1.01);
        EXPECT_NEAR(box.center().y(), placeOfLabel(drawing, "Stage 1").value().y(), 0.01);
    }
}

TEST(Pictures, TheWorstStaysInSightWhereverItIs) {
    std::mt19937 random(7);
    for (int round = 0; round < 5; ++round) {
        const QSizeF size(200 + static_cast<int>(random() % 600), 100 + static_cast<int>(random() % 300));
        const std::size_t hot = round == 0 ? 1024 * 100 - 1 : random() % 102'400;
        const Picture grid = fixture::gridPicture(1024, 100, hot);
        const Drawing cells = layOut(grid, canvasOf(size.width(), size.height()));
        EXPECT_LT(cells.marks.size(), size.width() * size.height() / 9);
        ASSERT_NE(markOfItem(cells, hot), nullptr);
        EXPECT_EQ(std::ranges::count(cells.marks, markOfItem(cells, hot)->colour, &Drawing::Mark::colour), 1);
        EXPECT_TRUE(describeMark(grid, *markOfItem(cells, hot))
                        .in(Language::English)
                        .startsWith(QString("Rank: %1, Layer: %2, 5.00 ms").arg(hot / 100).arg(hot % 100)));

        Picture lanes = fixture::pipelinePicture(1024, 16);
        const std::size_t slow = random() % 16'384;
        std::get<LaneChart>(lanes.chart).boxes[slow].time.end += 1;
        const Drawing boxes = layOut(lanes, canvasOf(size.width(), size.height()));
        EXPECT_NE(markOfItem(boxes, slow), nullptr);
        EXPECT_TRUE(boxes.lines.empty());
    }
}

TEST(Pictures, CellsThatHardlyDifferLookAlikeAndMissingOnesAreBlank) {
    Picture picture = fixture::gridPicture(2, 2, 0);
    std::get<GridChart>(picture.chart).values = {1000, 1001, qQNaN(), 1002};
    const Drawing drawing = layOut(picture, canvasOf(600, 300));
    ASSERT_EQ(drawing.marks.size(), 3U);
    EXPECT_EQ(markOfItem(drawing, 2), nullptr);
    EXPECT_EQ(markOfItem(drawing, 0)->colour, markOfItem(drawing, 3)->colour);
    std::get<GridChart>(picture.chart).values.assign(4, qQNaN());
    EXPECT_FALSE(pageOfPicture(picture).contains("<svg"));
}

TEST(Pictures, AReportStaysSmallAndTellsOfTheWorstCell) {
    const QString grid = pageOfPicture(fixture::gridPicture(1024, 100, 777 * 100 + 42));
    EXPECT_LT(grid.size(), 300'000);
    EXPECT_TRUE(grid.contains("<title>Rank: 777, Layer: 42, 5.00 ms"));
    EXPECT_LT(pageOfPicture(fixture::pipelinePicture(1024, 64)).size(), 300'000);
}

TEST(Pictures, ProfileTextStaysTextAndHomesAreMasked) {
    const QString text = "<img> /home/ada/x";
    Picture lanes = fixture::pipelinePicture(1, 1);
    lanes.title = lanes.series[0].name = std::get<LaneChart>(lanes.chart).lanes[0] = Text::literal(text);
    std::get<LaneChart>(lanes.chart).boxes[0].label = text;
    Picture grid = fixture::gridPicture(1, 1, 0);
    std::get<GridChart>(grid.chart).rows[0] = std::get<GridChart>(grid.chart).columns[0] = text;
    for (const Picture& picture : {lanes, grid}) {
        const QString page = pageOfPicture(picture);
        EXPECT_TRUE(page.contains("&lt;img&gt; ~/x</text>"));
        EXPECT_FALSE(page.contains("<img>") || page.contains("ada/"));
    }
}

TEST(Trees, ReadersGetIndentedRowsAndProgramsPlainOnes) {
    const auto as = [](Format format) {
        return rendered({.sections = {sectionOf("parts", fixture::treeTable())}}, format).toStdString();
    };
    using testing::HasSubstr;
    EXPECT_THAT(as(Format::Table), HasSubstr("\n  layers       40 ns\n    attention  10 ns\n"));
    EXPECT_THAT(as(Format::Markdown), HasSubstr("| \u00a0\u00a0\u00a0\u00a0mlp | 30 ns |"));
    EXPECT_THAT(as(Format::Html), HasSubstr("<div style=\"margin-left:36px\">mlp</div>"));
    EXPECT_THAT(as(Format::Html), testing::Not(HasSubstr("class=\"sortable\"")));
    EXPECT_THAT(as(Format::Csv), HasSubstr("\r\nmlp,30\r\n"));
}

TEST(ColumnKinds, AWholeAndARealNumberOfOneKindReadAlike) {
    using enum Column::Kind;
    for (const auto& [kind, value, text] : {std::tuple(Flops, std::int64_t{4'410'000'000'000}, "4.41 TFLOP"),
                                            {FlopRate, 172'000'000'000'000, "172.00 TFLOP/s"},
                                            {Factor, 2, "2.00×"},
                                            {Duration, 1'500'000, "1.50 ms"},
                                            {Count, 1200, "1,200"}}) {
        EXPECT_EQ(displayText(value, kind, Language::English), text);
        EXPECT_EQ(displayText(static_cast<double>(value), kind, Language::English), text);
    }
    const Table table{{}, {{"flops", {}, Flops}, {"factor", {}, Factor}}, std::vector<Row>{{4.41e12, 1.25}}};
    EXPECT_TRUE(rendered({.sections = {sectionOf("t", table)}}, Format::Csv).endsWith("\n4410000000000,1.250000\r\n"));
}

} // namespace npulens
