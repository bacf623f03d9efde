#include "tests/support/harness.h"

#include <QStringEncoder>

namespace npulens {
namespace {

const QByteArray header = "Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes\n";
const QByteArray table = header + "a,Cast,AI_CPU,1736413971411629.128\t,1234.5,\"\"\"2,3;4\"\"\"\n"
                                  "b,Add,AI_VECTOR_CORE,1736413971413000.001\t,0.25,N/A\n";

class KernelCsvFile : public InFolder {
protected:
    Dataset open(const QByteArray& content) const { return openProfile(write("kernel_details.csv", content)); }

    void expectTheTable(const QByteArray& content) const {
        SCOPED_TRACE(content.toStdString());
        const Dataset data = open(content);
        EXPECT_THAT(columnOf(data, &KernelTable::start),
                    ElementsAre(1'736'413'971'411'629'128, 1'736'413'971'413'000'001));
        EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(1'234'500, 250));
        EXPECT_THAT(textsOf(data, &KernelTable::core), ElementsAre("AI_CPU", "AI_VECTOR_CORE"));
        EXPECT_THAT(textsOf(data, &KernelTable::inputShapes), ElementsAre("2,3;4", ""));
        EXPECT_THAT(diagnosticCodes(data), IsEmpty());
    }
};

} // namespace

TEST_F(KernelCsvFile, ReadsTheSameHoweverItWasSaved) {
    expectTheTable(table);
    expectTheTable("\xEF\xBB\xBF" + QByteArray(table).replace("\n", "\r\n"));
    expectTheTable(QByteArray(table).replace("\n", "\r"));
    expectTheTable("Run of Monday\n\n" + table + "\n,,,,,\n" + header);
    expectTheTable(table.chopped(1));
    QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
    expectTheTable(utf16.encode(QString(table)));
    expectTheTable(QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom).encode(QString(table)));
    expectTheTable("Name;Type;Accelerator Core;Start Time(us);Duration(us);Input Shapes\n"
                   "a;Cast;AI_CPU;1736413971411629,128;1.234,5;\"2,3;4\"\n"
                   "b;Add;AI_VECTOR_CORE;1736413971413000,001;0,25;\n");
}

TEST_F(KernelCsvFile, TakesColumnsByNameAndUnitsFromTheHeader) {
    expectTheTable("Input Shapes,Task Duration(ms),Task Type,Op Name,OP Type,Task Start Time(ns)\n"
                   ",0.00025,AI_VECTOR_CORE,b,Add,1736413971413000001\n"
                   "\"2,3;4\",1.2345,AI_CPU,a,Cast,1736413971411629128\n");
}

TEST_F(KernelCsvFile, CountsBadRowsAndNamesTheFirst) {
    const Dataset data = open(table + "c,Add,AI_CORE,1736413971414000,N/A,\nd,Add,AI_CORE,1736413971415000,-1,\n"
                                      "f,Add,AI_CORE,never,1,\ne,Add,AI_CORE,1736413971416000,12");
    EXPECT_THAT(textsOf(data, &KernelTable::name), ElementsAre("a", "b"));
    ASSERT_THAT(diagnosticCodes(data), ElementsAre("bad-rows"));
    EXPECT_EQ(data.profile().diagnostics[0].count, 4);
    EXPECT_EQ(data.profile().diagnostics[0].line, 4);
    EXPECT_TRUE(data.profile().isPartial());
}

TEST_F(KernelCsvFile, EachColumnHasItsOwnDecimalMark) {
    const Dataset data = open(header + "a,Add,AI_CORE,1000.128\t,\"382,580\",\nb,Add,AI_CORE,2000.5\t,\"1728,32\",\n");
    EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(382'580, 1'728'320));
}

TEST_F(KernelCsvFile, ASumBelowTheStepsIsNoStep) {
    for (const QByteArray label : {"Total", ""}) {
        const Dataset data = openProfile(
            write("step_trace_time.csv",
                  "Step,Computing,Communication(Not Overlapped),Free\n1,5,1,1\n2,5,1,1\n" + label + ",10,2,2\n"));
        EXPECT_EQ(data.profile().ranks[0].stepTimes.size(), 2);
        EXPECT_THAT(diagnosticCodes(data), Contains("bad-rows"));
    }
}

TEST_F(KernelCsvFile, NeverGuessesAtAnAmbiguousNumber) {
    const Dataset data = open(header + "a,Add,AI_CORE,10,\"1,234\",\nb,Add,AI_CORE,20,7,\n");
    EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(7000));
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("bad-rows"));
}

TEST_F(KernelCsvFile, KeepsDurationsWhenASpreadsheetRuinedTheStartTimes) {
    const Dataset data = open(header + "a,Cast,AI_CPU,1.73641E+15,30,\nb,Add,AI_CORE,1.73641E+15,2,\n");
    EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(30'000, 2000));
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("unusable-start-times"));
    EXPECT_THAT(data.profile().ranks[0].stepTimes, IsEmpty());
    EXPECT_EQ(adviceOf("aicpu-operator", data).findings.at(0).lost, std::nullopt);
}

TEST_F(KernelCsvFile, NamesTheFileAndTheCauseWhenNothingCanBeRead) {
    const Diagnostic empty = failureOf([&] { open(""); });
    EXPECT_EQ(empty.file, path("kernel_details.csv"));
    EXPECT_THAT(english(empty.message()), mentions("empty"));
    EXPECT_THAT(english(failureOf([&] { open("a,b\n1,2\n"); }).message()), mentions("Duration(us)"));
}

TEST_F(KernelCsvFile, StartsCutToFifteenDigitsAreUnusable) {
    QByteArray rounded = header;
    for (int row = 10; row < 30; ++row)
        rounded += QString("a,Cast,AI_CPU,1736413971411%1,2.25,N/A\n").arg(row * 10).toUtf8();
    const Dataset data = open(rounded);
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("unusable-start-times"));
    EXPECT_EQ(totalDuration(data, selectKernels(data, {})), 20 * 2250);
    EXPECT_THAT(diagnosticCodes(open(rounded.replace("0,2.25", "0.5,2.25"))), IsEmpty());
}

TEST_F(KernelCsvFile, AStepThatIsNoNumberMakesABadRowAndStatesHaveAnyCase) {
    const Dataset data = open("Step Id,Name,Task Type,Start Time(us),Duration(us),OP State\n"
                              "1,a,AI_CORE,1,1,DYNAMIC\n#VALUE!,b,AI_CORE,3,1,static\n,c,AI_CORE,5,1,Static\n");
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("bad-rows"));
    EXPECT_THAT(columnOf(data, &KernelTable::shapeState), ElementsAre(ShapeState::Dynamic, ShapeState::Static));
}

} // namespace npulens
