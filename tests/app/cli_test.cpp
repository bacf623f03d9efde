#include "tests/support/harness.h"

namespace npulens {
namespace {

class Cli : public InFolder {
protected:
    void SetUp() override {
        const std::vector<fixture::Kernel> step{
            {"MatMul", 100'000}, {"IndexPut", 60'000, "AI_CPU", {"a.py(3): f", "b.py(9): g"}, "FLOAT;INT64"}};
        for (const int rank : {0, 1})
            fixture::writeText({.steps = {step, step}, .rank = rank}, path(QString("job/r%1_ascend_pt").arg(rank)));
    }

    Outcome run(const QString& command, const QString& options = {}) const {
        return runCli(QStringList{command, path("job")} + options.split(' ', Qt::SkipEmptyParts));
    }
};

} // namespace

TEST_F(Cli, OpsGivesTheFixedKeysInBothLanguages) {
    for (const QString language : {"en", "zh"}) {
        const QJsonObject result = run("ops", "--by type,stack,dtype,rank --format json --lang " + language).json();
        ASSERT_EQ(result["rows"].toArray().size(), 4);
        EXPECT_EQ(result["rows"][0]["stack"], QJsonArray());
        const QJsonValue row = result["rows"][3];
        EXPECT_EQ(row["type"].toString(), "IndexPut");
        EXPECT_EQ(row["stack"], (QJsonArray{"a.py(3): f", "b.py(9): g"}));
        EXPECT_EQ(row["input_dtypes"].toString(), "FLOAT;INT64");
        EXPECT_EQ(row["output_dtypes"].toString(), "FLOAT");
        EXPECT_EQ(row["rank"].toInt(), 1);
        EXPECT_EQ(row["count"].toInt(), 2);
        EXPECT_EQ(row["total_ns"].toInt(), 120'000);
        EXPECT_EQ(result["diagnostics"], QJsonArray());
    }
}

TEST_F(Cli, OpsFiltersAndSharesStayThoseOfTheWhole) {
    const auto filtered = parseCsv(run("ops", "--core ai_cpu --rank 1 --step 6 --format csv").output);
    ASSERT_EQ(filtered.size(), 1);
    EXPECT_EQ(filtered[0]["total_ns"], "60000");
    const auto top = parseCsv(run("ops", "--top 1 --format csv").output);
    ASSERT_EQ(top.size(), 1);
    EXPECT_EQ(top[0]["share"].toDouble(), 0.625);
    EXPECT_THAT(run("ops", "--format md").output, mentions("| MatMul | 4 | 400.00 us |"));
}

TEST_F(Cli, InfoDescribesTheProfile) {
    const QJsonObject info = run("info", "--format json").json();
    EXPECT_EQ(info["kernel_count"].toInt(), 8);
    EXPECT_EQ(info["steps"], (QJsonArray{5, 6}));
    EXPECT_THAT(run("info").output, mentions("8.0.RC1"));
}

TEST_F(Cli, AdviseFailsOnlyWhenAskedTo) {
    const Outcome outcome = run("advise", "--format json");
    EXPECT_EQ(outcome.status, 0);
    const QJsonValue finding = outcome.json().value("findings")[0];
    EXPECT_EQ(finding["id"].toString(), "aicpu-operator");
    EXPECT_EQ(finding["ranks"], (QJsonArray{0, 1}));
    EXPECT_EQ(finding["links"], QJsonArray());
    EXPECT_EQ(finding["lost_ns"].toInt(), 60'000);
    EXPECT_EQ(run("advise", "--fail-on high").status, 1);
    const QString lenient = write("lenient.yaml", "version: 1\nchecks: {aicpu-operator: {threshold_us: 61}}");
    EXPECT_EQ(runCli({"advise", path("job"), "--fail-on", "low", "--rules", lenient}).status, 0);
}

TEST_F(Cli, ReportWritesOneFileAndLeavesTheProfileAlone) {
    const auto before = snapshotOf(path("job"));
    EXPECT_EQ(runCli({"report", path("job"), "-o", path("报告.html")}).status, 0);
    EXPECT_THAT(readFile(path("报告.html")), mentions("a.py:3"));
    EXPECT_EQ(runCli({"report", path("job"), "-o", path("no/folder.html")}).status, 3);
    EXPECT_EQ(
        runCli({"ops", path("job"), "-o", path("job/r0_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv")}).status,
        3);
    EXPECT_EQ(snapshotOf(path("job")), before);
}

TEST_F(Cli, AReportIsTheSameAtAnyNumberOfJobs) {
    const auto report = [this](const char* jobs) {
        EXPECT_EQ(runCli({"report", path("job"), "-o", path("report.html"), "--jobs", jobs}).status, 0);
        return readFile(path("report.html"));
    };
    EXPECT_TRUE(report("1") == report("5"));
}

TEST_F(Cli, WrongUsageExitsWithTwo) {
    for (const char* options : {"--by colour", "--top 0", "--format xml", "--rank 7", "--step 1", "--run 2", "--nope",
                                "--lang fr", "--cann-version new"}) {
        const Outcome outcome = run("ops", options);
        EXPECT_EQ(outcome.status, 2) << options;
        EXPECT_TRUE(outcome.output.isEmpty());
        EXPECT_THAT(outcome.errors, mentions("error"));
    }
    EXPECT_EQ(run("report").status, 2);
    EXPECT_EQ(runCli({}).status, 2);
    EXPECT_EQ(runCli({"--help"}).status, 0);
}

TEST_F(Cli, BadInputExitsWithThreeAndNamesFileCauseAndNextStep) {
    const auto expectRefusal = [](const QStringList& arguments, const QString& cause, const QString& nextStep) {
        const Outcome outcome = runCli(QStringList{"advise"} + arguments);
        EXPECT_EQ(outcome.status, 3);
        for (const QString& part : {arguments.last(), cause, nextStep})
            EXPECT_THAT(outcome.errors, mentions(part));
    };
    QDir().mkpath(path("empty"));
    write("raw_ascend_pt/FRAMEWORK/torch.op_range", "x");
    write("PROF_1/device_0/data/stars_soc.data.0.slice_0", "x");
    expectRefusal({path("absent")}, "no such file", "Check the path");
    expectRefusal({path("empty")}, "No profiler results", "Open a folder");
    expectRefusal({path("raw_ascend_pt")}, "raw", "torch_npu.profiler.profiler.analyse");
    expectRefusal({path("PROF_1")}, "raw", "msprof --export");
    expectRefusal({path("job"), "--rules", write("bad.yaml", "a: [")}, "not valid YAML", "Correct the rule file");
}

TEST_F(Cli, DiagnosticsGoToStandardErrorAndIntoJson) {
    const QString trace = write("job/r1_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json", "");
    const Outcome outcome = run("ops", "--format json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, mentions(trace));
    EXPECT_EQ(outcome.json().value("diagnostics")[0]["file"].toString(), trace);
    EXPECT_EQ(outcome.json().value("kernel_count").toInt(), 8);
}

} // namespace npulens
