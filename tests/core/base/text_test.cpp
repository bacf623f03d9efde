#include "core/base/format.h"

#include "tests/support/harness.h"

#include <QXmlStreamReader>

namespace npulens {
namespace {

QMap<QString, QString> catalogueOf(const QString& file) {
    QMap<QString, QString> translations;
    QString source;
    for (QXmlStreamReader xml(readFile(file)); !xml.atEnd(); xml.readNext()) {
        if (xml.isStartElement() && xml.name() == u"source")
            source = xml.readElementText();
        else if (xml.isStartElement() && xml.name() == u"translation")
            translations[source] = xml.attributes().hasAttribute("type") ? QString() : xml.readElementText();
    }
    return translations;
}

std::set<QString> placeholdersOf(const QString& text) {
    std::set<QString> found;
    for (auto matches = QRegularExpression(R"(%\d|\{\w+\})").globalMatch(text); matches.hasNext();)
        found.insert(matches.next().captured());
    return found;
}

} // namespace

TEST(Format, ChoosesTheUnitAfterRounding) {
    EXPECT_EQ(formatDuration(999), "999 ns");
    EXPECT_EQ(formatDuration(785'180), "785.18 us");
    EXPECT_EQ(formatDuration(999'999), "1.00 ms");
    EXPECT_EQ(formatDuration(61'500'000'000), "61.50 s");
    EXPECT_EQ(formatShare(0.0001), "<0.1%");
}

TEST(Format, RangesGoBothWays) {
    const std::set<std::int64_t> numbers{0, 1, 2, 5, 6, 9};
    EXPECT_EQ(formatRanges(numbers), "0-2, 5, 6, 9");
    EXPECT_EQ(parseRanges("0-2, 5,6，9"), numbers);
    EXPECT_THAT(parseRanges("1-100000"), testing::Optional(testing::SizeIs(100'000)));
    for (const char* tooMany : {"0-100000", "1-60000,70001-130000", "1-60000,1-60000", "0-999999999"})
        EXPECT_FALSE(parseRanges(tooMany)) << tooMany;
    for (const char* text : {"", "3-1", "a", "1,,2", "-1"})
        EXPECT_EQ(parseRanges(text), std::nullopt) << text;
}

TEST(Text, ArgumentsThatLookLikePlaceholdersStayText) {
    EXPECT_EQ(english(Text::tr("%1: %2").arg(QString("%2")).arg(QString("%1"))), "%2: %1");
    EXPECT_EQ(english(Text::rule({"{a} {b}", ""}).with("a", QString("{b}")).with("b", QString("x"))), "{b} x");
}

using Translation = InFolder;

TEST_F(Translation, CoversEveryStringOfTheSource) {
    const QString extracted = path("extracted_zh_CN.ts");
    ASSERT_EQ(runProgram(NPULENS_SOURCE_DIR "/scripts/update-translations", {extracted}).status, 0);
    const auto translations = catalogueOf(NPULENS_SOURCE_DIR "/translations/npulens_zh_CN.ts");
    const QStringList sources = catalogueOf(extracted).keys();
    EXPECT_EQ(sources.size(), translations.size());
    for (const QString& source : sources) {
        const QByteArray bytes = source.toUtf8();
        EXPECT_NE(translations.value(source), "") << bytes.toStdString();
        EXPECT_EQ(placeholdersOf(translations.value(source)), placeholdersOf(source)) << bytes.toStdString();
        EXPECT_EQ(Text::tr(bytes.constData()).in(Language::Chinese), translations.value(source));
    }
}

TEST_F(Translation, CoversEveryRuleText) {
    const Rules rules = loadRules();
    ASSERT_FALSE(rules.texts.isEmpty());
    for (const Bilingual& text : rules.texts) {
        EXPECT_TRUE(text.chinese.contains(QRegularExpression(R"(\p{Han})"))) << text.english.toStdString();
        EXPECT_NE(text.english, "") << text.chinese.toStdString();
        EXPECT_EQ(placeholdersOf(text.chinese), placeholdersOf(text.english));
    }
}

TEST(TerminalWidth, CountsColumnsAndNotCharacters) {
    EXPECT_EQ(terminalWidth("MatMul"), 6);
    EXPECT_EQ(terminalWidth("算子（1）"), 9);
    EXPECT_EQ(terminalWidth("e\u0301…"), 2);
    EXPECT_EQ(terminalWidth("✅😀"), 4);
}

} // namespace npulens
