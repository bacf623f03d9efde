#include "core/base/format.h"
#include "core/render/render.h"
#include "core/render/text_wrap.h"
#include "tests/support/harness.h"

#include <QRegularExpression>

namespace npulens {
namespace {

QStringList plainLinesOf(const Table& table, int width, Language language = Language::English) {
    const QString text =
        rendered({.sections = {{{}, {Listing{{}, table}}}}}, Format::Table, {.language = language, .width = width});
    return text.chopped(1).split('\n');
}

int widestOfLines(const QStringList& lines) {
    int widest = 0;
    for (const QString& line : lines)
        widest = std::max(widest, terminalWidth(line));
    return widest;
}

} // namespace

TEST(TextWrap, BreaksAtSpacesAndKeepsOptionsAndUnitsWhole) {
    EXPECT_THAT(wrappedProse("Try it with --fail-on high", 20), ElementsAre("Try it with", "--fail-on high"));
    EXPECT_THAT(wrappedProse("A step takes 12.5 ms here", 18), ElementsAre("A step takes", "12.5 ms here"));
    EXPECT_THAT(wrappedProse("one two three four", 10, "- ", 2), ElementsAre("- one two", "  three", "  four"));
    EXPECT_THAT(wrappedProse("one two three four", 0), ElementsAre("one two three four"));
}

TEST(TextWrap, CountsChineseAsTwoCellsAndBeginsNoLineWithPunctuation) {
    EXPECT_THAT(wrappedProse("算子运行很慢，请检查。", 12), ElementsAre("算子运行很", "慢，请检查。"));
    EXPECT_THAT(wrappedCell("算子运行", 5), ElementsAre("算子", "运行"));
}

TEST(TextWrap, WhatIsCopiedStaysOnOneLine) {
    for (const QString whole : {"https://example.org/a/long/page.html", "/data/任务/rank0_ascend_pt/trace_view.json",
                                "npulens-cli report PATH -o report.html"})
        EXPECT_THAT(wrappedProse("See " + whole + " first", 20), ElementsAre("See", whole, "first"));
}

TEST(TextWrap, BreaksALongNameAndLosesNothing) {
    const QString name = QString("e\u0301😀kernel<float>").repeated(40);
    for (int width = 2; width < 40; ++width) {
        const QStringList lines = wrappedProse(name, width);
        EXPECT_EQ(lines.join(QString()), name);
        EXPECT_LE(widestOfLines(lines), width);
        for (const QString& line : lines)
            EXPECT_FALSE(line.front().isLowSurrogate() || line.front().isMark());
    }
}

TEST(TextTable, ALongNameIsCutInItsMiddleAndTheTextSaysHowToSeeIt) {
    const QString name = "begin" + QString(1000, 'x') + "end";
    Table table{{},
                {{"name", Text::tr("Name"), Column::Kind::Name}, {"count", Text::tr("Count"), Column::Kind::Count}}};
    table.rows.push_back({name, std::int64_t{123}});
    const QStringList lines = plainLinesOf(table, 40);
    EXPECT_THAT(lines.first(4), ElementsAre("Name" + QString(31, ' ') + "Count", name.left(33) + "    123",
                                            QString(33, 'x'), "…" + name.right(32)));
    EXPECT_THAT(lines.join(' '), mentions("--width 0"));
    EXPECT_THAT(plainLinesOf(table, 0), ElementsAre(mentions("Count"), mentions(name)));
}

TEST(TextTable, TooManyColumnsGoIntoPartsThatRepeatTheKeyAndLoseNoNumber) {
    constexpr std::int64_t rows = 60;
    constexpr std::int64_t figures = 30;
    Table table{{}, {{"rank", Text::tr("Rank"), Column::Kind::Id}}};
    table.columns.resize(1 + figures, {"figure", Text::tr("Exposed communication"), Column::Kind::Number});
    for (std::int64_t row = 0; row < rows; ++row) {
        std::vector<Cell> cells{row};
        for (std::int64_t figure = 0; figure < figures; ++figure)
            cells.emplace_back(row * 1000 + figure);
        table.rows.push_back(cells);
    }
    for (const Language language : {Language::English, Language::Chinese}) {
        for (const int width : {40, 81, 120}) {
            const QStringList lines = plainLinesOf(table, width, language);
            EXPECT_LE(widestOfLines(lines), width);
            std::set<int> seen;
            for (const QString& line : lines.filter(QRegularExpression(R"(^[\d ]+$)"))) {
                const QStringList numbers = line.split(' ', Qt::SkipEmptyParts);
                for (const QString& number : numbers.sliced(1)) {
                    EXPECT_EQ(number.toInt() / 1000, numbers.front().toInt());
                    seen.insert(number.toInt());
                }
            }
            EXPECT_EQ(std::ssize(seen), rows * figures);
        }
    }
}

} // namespace npulens
