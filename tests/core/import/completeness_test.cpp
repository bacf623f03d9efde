#include "core/analyses/overview/breakdown.h"
#include "tests/core/import/capture_names.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"

namespace npulens {
namespace {

const QString kernelsName = results + "kernel_details.csv";
const QString stepsName = results + "step_trace_time.csv";
const std::vector<fixture::Kernel> eachStep{{.duration = 700'000, .outputMegabytes = 1},
                                            {.duration = 900'000, .outputMegabytes = 2}};
const fixture::Capture threeSteps{.steps = {eachStep, eachStep, eachStep}};
constexpr Ns computePerStep = 1'600'000;

class Completeness : public InFolder {
protected:
    void SetUp() override {
        fixture::writeText(threeSteps, path("a_ascend_pt"));
        ASSERT_THAT(codes(), IsEmpty());
    }

    QStringList codes() const { return diagnosticCodes(openProfile(path())); }
    QByteArrayList linesOf(const QString& name) const { return readFile(path(name)).trimmed().split('\n'); }
    void keepRows(const QString& name, int rows) const { write(name, linesOf(name).first(rows + 1).join('\n') + '\n'); }
    void append(const QString& name, const QByteArray& row) const { write(name, readFile(path(name)) + row + '\n'); }

    void expectIncomplete(const QString& evidence) const {
        const Outcome outcome = runCli({"gate", path(), path(), "--format", "json"});
        EXPECT_EQ(outcome.json().value("partial"), true);
        EXPECT_THAT(outcome.errors, testing::AllOf(mentions("incomplete-table"), mentions(evidence)));
    }

    void expectEachStepOnce() const {
        const Dataset data = openProfile(path());
        const std::vector<StepTime>& times = data.profile().ranks.at(0).stepTimes;
        EXPECT_THAT(times, ElementsAre(testing::Field(&StepTime::step, 5), testing::Field(&StepTime::step, 6),
                                       testing::Field(&StepTime::step, 7)));
        EXPECT_THAT(times, Each(testing::Field(&StepTime::compute, computePerStep)));
        EXPECT_EQ(makeBreakdown(data, {}).chart.total(0), computePerStep);
    }
};

} // namespace

TEST_F(Completeness, TheTraceShowsAKernelTableCutAtALineEnd) {
    keepRows(kernelsName, 5);
    expectIncomplete("after its last row: 1.");
    runCli({"flame", path(), "-o", path("flame.svg")});
    EXPECT_THAT(readFile(path("flame.svg")), mentions("totals may be too low"));
}

TEST_F(Completeness, WithoutATraceTheStepTableShowsIt) {
    keepRows(kernelsName, 2);
    ASSERT_TRUE(QFile::remove(path(results + "trace_view.json")));
    expectIncomplete("no kernels in this table: 6");
}

TEST_F(Completeness, BlocksShowMemoryRecordsCutAtALineEnd) {
    keepRows(results + "memory_record.csv", 2);
    expectIncomplete("Blocks allocated after its last record");
}

TEST_F(Completeness, AMemoryRecordThatLostItsLevelIsABadRow) {
    write(results + "memory_record.csv", "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB)\n"
                                         "PTA,1760000000000001,5,20\nPTA,1760000000000002,,20\n");
    EXPECT_THAT(codes(), ElementsAre("bad-rows"));
}

TEST_F(Completeness, MissingStepTimesComeFromTheKernels) {
    keepRows(stepsName, 1);
    EXPECT_THAT(codes(), ElementsAre("derived-steps"));
    expectEachStepOnce();
}

TEST_F(Completeness, ARepeatedStepAndASumAreBadRows) {
    QByteArrayList sum = linesOf(stepsName).last().split(',');
    append(stepsName, sum.join(','));
    sum[0] = "Total";
    sum[1] = "18";
    append(stepsName, sum.join(','));
    EXPECT_THAT(codes(), ElementsAre("bad-rows"));
    expectEachStepOnce();
}

TEST_F(Completeness, RepeatedKernelsCountOnce) {
    append(kernelsName, linesOf(kernelsName).mid(1).join('\n'));
    EXPECT_THAT(codes(), ElementsAre("repeated-rows"));
    EXPECT_EQ(runCli({"ops", path(), "--format", "json"}).json().value("total_ns").toInteger(), 3 * computePerStep);
}

TEST_F(Completeness, ADatabaseMustDescribeItsKernels) {
    for (const char* loss : {"DROP TABLE COMPUTE_TASK_INFO", "DELETE FROM COMPUTE_TASK_INFO WHERE rowid % 2 = 0"}) {
        ASSERT_TRUE(QDir(path("a_ascend_pt")).removeRecursively());
        fixture::writeDatabase(threeSteps, path("a_ascend_pt"));
        fixture::SqlFile(path(results + "ascend_pytorch_profiler_0.db")).run(loss);
        EXPECT_THAT(runCli({"info", path()}).errors, mentions("missing from COMPUTE_TASK_INFO"));
    }
}

} // namespace npulens
