#include "tests/support/harness.h"

#include <QFile>

namespace npulens {
namespace {

class SqlCommandLine : public InFolder {
protected:
    /// The last row is cut off, so the capture is partial.
    QString damaged() const {
        return write("kernel_details.csv", "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n"
                                           "a,<b>A</b>,AI_CORE,1,30\nb,=B,AI_CORE,100,10\nc,C,AI_CORE,200,oops\n");
    }

    static Outcome sql(const QStringList& words) { return runCli(QStringList{"sql", "--lang", "en"} + words); }

    const QString m_totals = "SELECT type, sum(duration_ns) AS total_ns FROM kernels GROUP BY type";
};

} // namespace

TEST_F(SqlCommandLine, EveryFormatHasTheRowsAndSaysThatTheCaptureIsPartial) {
    const QJsonObject json = sql({damaged(), m_totals, "--format", "json"}).json();
    EXPECT_EQ(json["rows"], (QJsonArray{QJsonObject{{"type", "<b>A</b>"}, {"total_ns", 30'000}},
                                        QJsonObject{{"type", "=B"}, {"total_ns", 10'000}}}));
    EXPECT_EQ(json["columns"], (QJsonArray{"type", "total_ns"}));
    EXPECT_EQ(json["partial"], true);
    for (const char* format : {"table", "md", "html"}) {
        const Outcome outcome = sql({damaged(), m_totals, "--format", format});
        EXPECT_THAT(outcome.output, mentions("30.00 us")) << format;
        EXPECT_THAT(outcome.output, mentions("totals may be too low")) << format;
    }
    const Outcome page = sql({damaged(), "SELECT type AS \"<i>\", duration_ns FROM kernels", "--format", "html"});
    EXPECT_THAT(page.output, testing::AllOf(mentions("<svg"), Not(mentions("<b>A")), Not(mentions("<i><"))));
    const Outcome csv = sql({damaged(), m_totals, "--format", "csv"});
    EXPECT_EQ(csv.output, "\xEF\xBB\xBFtype,total_ns\r\n<b>A</b>,30000\r\n'=B,10000\r\n");
    EXPECT_THAT(csv.errors, mentions("[bad-rows]"));
    EXPECT_EQ(sql({damaged(), m_totals, "-o", path("a.xlsx")}).status, 0);
    EXPECT_THAT(runProgram(NPULENS_PYTHON, {"-c",
                                            "import openpyxl, sys; b = openpyxl.load_workbook(sys.argv[1]); "
                                            "print(b.sheetnames, b.active['B2'].value)",
                                            path("a.xlsx")})
                    .output,
                mentions("['Result', 'Notices'] 30000"));
}

TEST_F(SqlCommandLine, ColumnsOfOneNameStayApart) {
    EXPECT_EQ(sql({damaged(), "SELECT 1 a, 2 a, 3 a_2, x'00ff' b, '' c, NULL d", "--format", "json"}).json()["rows"][0],
              QJsonValue(QJsonObject{{"a", 1}, {"a_3", 2}, {"a_2", 3}, {"b", "00ff"}, {"c", ""}, {"d", QJsonValue()}}));
}

TEST_F(SqlCommandLine, TakesAQueryFromAFileOrStandardInput) {
    const QString file = write("q.txt", "\xEF\xBB\xBF-- 注释\nSELECT DISTINCT rank AS r FROM kernels;\n");
    const QByteArray expected = "r\n2\n";
    EXPECT_EQ(sql({"--sample", "--file", file, "--rank", "2"}).output, expected);
    EXPECT_EQ(runProgram("sh", {"-c", "\"$0\" sql --sample - --rank 2 <\"$1\"", cliProgram(), file}).output, expected);
    EXPECT_EQ(sql({"--sample", "--file", file, "-o", file}).status, 3);
    EXPECT_THAT(readFile(file), mentions("SELECT"));
}

TEST_F(SqlCommandLine, ListsTheSchema) {
    const QByteArray tables = sql({damaged(), "--schema"}).output;
    EXPECT_THAT(tables, testing::AllOf(mentions("\nkernels "), mentions("\nidle_causes "), mentions("duration_ns")));
    EXPECT_THAT(sql({"--sample", "--schema", "kernels"}).output, mentions("aic_mac_ratio"));
}

TEST_F(SqlCommandLine, TheStatusTellsAMistakeFromWhatTheCaptureLacks) {
    const QString profile = damaged();
    for (const QStringList& words :
         {QStringList{profile}, QStringList{profile, "SELECT nmae FROM kernels"}, QStringList{profile, "VACUUM"},
          QStringList{profile, "SELECT 1", "--rank", "9"}, QStringList{profile, "SELECT 1", "--file", "a"},
          QStringList{profile, "--schema", "absent"}})
        EXPECT_EQ(sql(words + QStringList{"-o", path("a.csv")}).status, 2) << words.join(' ').toStdString();
    for (const QStringList& words :
         {QStringList{profile, "SELECT * FROM memory"}, QStringList{profile, "--file", path("absent.sql")},
          QStringList{profile, "SELECT randomblob(9000000)", "--memory-limit", "5"}})
        EXPECT_EQ(sql(words + QStringList{"-o", path("a.csv")}).status, 3) << words.join(' ').toStdString();
    EXPECT_FALSE(QFile::exists(path("a.csv")));
}

} // namespace npulens
