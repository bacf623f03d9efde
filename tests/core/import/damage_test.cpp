#include "core/base/parallel.h"
#include "tests/core/import/capture_names.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"

namespace npulens {
namespace {

const QString databaseName = results + "ascend_pytorch_profiler_0.db";
const fixture::Capture undamaged{
    .steps = {{{.duration = 700, .stack = {"a.py(1): f"}}, {.duration = 900, .stack = {"a.py(2): f"}}}}};

class Damage : public InFolder {
protected:
    void writeWithEvents(const QByteArray& events) const {
        fixture::writeText(undamaged, path("a_ascend_pt"));
        write(traceName, '[' + events + ',' + readFile(path(traceName)).mid(1));
    }

    /// The kernel table stays whole, and the notice has these words.
    void expectNotice(const QString& words) const {
        const Outcome outcome = runCapped({"ops", path(), "--format", "json"});
        EXPECT_EQ(outcome.json().value("total_ns"), 1600);
        EXPECT_EQ(outcome.json().value("partial"), true);
        EXPECT_THAT(outcome.errors, mentions(words));
    }
};

} // namespace

TEST_F(Damage, NegativeAndOverflowingTimesAreCounted) {
    writeWithEvents(
        R"({"ph":"X","ts":5,"dur":-1},{"ph":"X","ts":1e30,"dur":1},{"ph":"X","ts":5,"dur":99999999999999999999})");
    expectNotice("times are invalid: 3");
}

TEST_F(Damage, FlowsThatCircleOrLeadNowhereAreCounted) {
    const auto flow = [](char phase, int id, int time) {
        return QString(R"({"ph":"%1","cat":"fwdbwd","id":%2,"pid":1,"tid":1,"ts":176000000000000%3},)")
            .arg(phase)
            .arg(id)
            .arg(time)
            .toUtf8();
    };
    writeWithEvents(
        flow('s', 1, 1) + flow('f', 1, 2) + flow('s', 2, 2) + flow('f', 2, 1) +
        R"({"ph":"X","cat":"python_function","ts":1760000000000001,"dur":1,"args":{"Python id":1,"Python parent id":1}})");
    EXPECT_EQ(openProfile(path()).profile().diagnostics.at(0).count, 1);
    edit(traceName, R"("ph":"s","pid":4100)", R"("ph":"t","pid":4100)");
    const Dataset data = openProfile(path());
    ASSERT_THAT(diagnosticCodes(data), ElementsAre("broken-links"));
    EXPECT_EQ(data.profile().diagnostics[0].count, 3);
    EXPECT_THAT(stacksOf(data), ElementsAre(QStringList{"a.py(1): f"}, QStringList{"a.py(2): f"}));
}

TEST_F(Damage, ADatabaseMayBeLockedChangedByAViewerOrLackStrings) {
    fixture::writeDatabase(undamaged, path("a_ascend_pt"));
    fixture::SqlFile other(path(databaseName));
    other.run("ALTER TABLE TASK ADD COLUMN depth INTEGER");
    other.run("CREATE TABLE OVERLAP_ANALYSIS (deviceId, startNs, endNs, type)");
    other.run("BEGIN EXCLUSIVE");
    other.run("UPDATE TASK SET endNs = endNs + 5");
    const Outcome locked = runCli({"ops", path(), "--format", "json"});
    EXPECT_EQ(locked.json().value("total_ns"), 1600);
    EXPECT_EQ(locked.errors, "");
    other.run("ROLLBACK");
    other.run("DELETE FROM STRING_IDS WHERE value = 'MatMul'");
    EXPECT_THAT(diagnosticCodes(openProfile(path())), Contains("broken-links"));
}

TEST_F(Damage, AFileThatGrowsOrShrinksMeanwhileMakesThePartialTotalsSaySo) {
    setWorkerCount(1);
    for (const bool grows : {true, false}) {
        fixture::writeText(undamaged, path("a_ascend_pt"));
        const QString name = grows ? results + "kernel_details.csv" : traceName;
        Progress progress;
        const ProfilePtr profile = loadProfile(path(), {}, progress, [&](const ProfilePtr&) {
            write(name, grows ? readFile(path(name)) + '\n' : readFile(path(name)).chopped(900));
        });
        EXPECT_TRUE(profile->isPartial());
        EXPECT_EQ(profile->diagnostics.back().code, "changed-file");
        EXPECT_EQ(profile->diagnostics.back().file, path(name));
    }
    setWorkerCount(0);
}

TEST_F(Damage, LinkLoopsAndReadOnlyFoldersOpen) {
    fixture::writeText(undamaged, path("job/a_ascend_pt"));
    ASSERT_TRUE(QFile::link(path("job"), path("job/again")) && QFile::link(path("job/self"), path("job/self")));
    const auto permit = [this](QFile::Permissions more) {
        return QFile::setPermissions(path("job/" + results), QFile::ReadOwner | QFile::ExeOwner | more);
    };
    ASSERT_TRUE(permit({}));
    const Dataset data = openProfile(path());
    EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(700, 900));
    EXPECT_THAT(diagnosticCodes(data), IsEmpty());
    EXPECT_TRUE(permit(QFile::WriteOwner));
}

TEST_F(Damage, AGateOnPartialDataSaysSoEverywhere) {
    writeWithEvents("{broken}");
    const Outcome gate = runCli({"gate", path(), path(), "--junit", path("gate.xml")});
    EXPECT_EQ(gate.status, 3);
    EXPECT_THAT(gate.output, mentions("partial data"));
    EXPECT_THAT(readFile(path("gate.xml")), mentions("partial data"));
    EXPECT_EQ(runCli({"gate", path(), path(), "--format", "json"}).json().value("partial"), true);
    runCli({"report", path(), "-o", path("report.html")});
    EXPECT_THAT(readFile(path("report.html")), mentions("totals may be too low"));
}

TEST_F(Damage, PastALimitATraceIsRefusedByNameAndTheTableStays) {
    writeWithEvents(R"({"ph":"X","name":")" + QByteArray(65 << 20, 'x') + R"("})");
    expectNotice("larger than 64 MB");
    writeWithEvents(R"({"ph":"X","cat":"cpu_op","ts":1760000000000000,"dur":1,"args":{"Call stack":")" +
                    QByteArray("f;").repeated(4001) + R"("}})");
    expectNotice("trace_view.json: Calls are nested more than 4000 deep");
    writeWithEvents(QByteArray(R"({"ph":"X","cat":"python_function","ts":1760000000000000,"dur":1},)")
                        .repeated(100'000)
                        .chopped(1));
    expectNotice("trace_view.json: Calls are nested more than 4000 deep");
}

TEST_F(Damage, EndlessNestingEndsInTime) {
    writeWithEvents(QByteArray(R"({"a":[{},)").repeated(300'000) + "{}");
    expectNotice("bad-events");
}

TEST_F(Damage, AStrayCommaInYamlIsRefusedWithItsLine) {
    for (const char* yaml : {"\n,# a\nmodels: []", "\n{models: []},", "models: []\n--- ,"})
        EXPECT_THAT(runCapped({"suite", "list", write("suite.yaml", yaml)}).errors,
                    mentions("suite.yaml:2: This is not valid YAML"));
}

TEST_F(Damage, PastALimitTablesAndYamlAreRefusedByName) {
    for (const QByteArray& line : {QByteArray(17 << 20, 'x'), QByteArray(1 << 20, ',')})
        EXPECT_THAT(
            runCapped({"ops", write("kernel_details.csv", "Name,Task Type,Duration(us)\n" + line + "\n")}).errors,
            mentions("csv:2: A line is longer than 16 MB or has more than 16384 cells"));
    QByteArray aliases = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; ++level)
        aliases += QString("a%1: &a%1 [%2]\n")
                       .arg(level)
                       .arg(QStringList(9, QString("*a%1").arg(level - 1)).join(", "))
                       .toUtf8();
    for (const QByteArray& yaml : {aliases, QByteArray("models: &a [*a]"),
                                   "models: " + QByteArray(200, '[') + QByteArray(200, ']'), QByteArray(100'000, '[')})
        EXPECT_THAT(runCapped({"suite", "list", write("suite.yaml", yaml)}).errors,
                    mentions("a million values or 100 levels"));
}

} // namespace npulens
