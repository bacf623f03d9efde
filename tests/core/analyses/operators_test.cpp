#include "core/analyses/flame/flame.h"
#include "core/query/communication_switch.h"
#include "core/query/kernel_details.h"
#include "core/render/flame_writers.h"
#include "core/result/flame_layout.h"
#include "tests/support/with_analyses.h"

namespace npulens {
namespace {

class Operators : public WithAnalyses {
protected:
    /// Each row is a step, a type, a core and microseconds.
    void writeRank(int rank, const QStringList& rows) {
        QByteArray csv = "Step Id,Type,Accelerator Core,Duration(us),Name,Start Time(us)\n";
        for (qsizetype row = 0; row < rows.size(); ++row)
            csv += QString("%1,k%2,%2\n").arg(rows[row]).arg((row + 1) * 1000).toUtf8();
        write(resultsOf(rank) + "kernel_details.csv", csv);
        writeSettings(rank, {});
    }

    void writeSettings(int rank, const QString& config) {
        write(QString("r%1_ascend_pt/profiler_info_%1.json").arg(rank),
              QString(R"({"rank_id": %1, "config": {%2}})").arg(rank).arg(config).toUtf8());
    }

    static QString resultsOf(int rank) { return QString("r%1_ascend_pt/ASCEND_PROFILER_OUTPUT/").arg(rank); }

    /// Rank 0 has two steps and a kernel outside them, and rank 1 has one step.
    void writeUnevenJob() {
        writeRank(0,
                  {"1,MatMul,AI_CORE,100", "1,Add,AI_VECTOR_CORE,8", "2,MatMul,AI_CORE,300", "N/A,Init,MIX_AIC,700"});
        writeRank(1, {"1,MatMul,AI_CORE,40"});
    }

    /// The first column of each row, with its microseconds per step.
    QStringList perStep(const QStringList& options) const {
        QStringList lines;
        const QString key = options.contains("--by") ? options[options.indexOf("--by") + 1] : "type";
        for (const auto row :
             runCli(QStringList{"ops", path(), "--format", "json"} + options).json()["rows"].toArray()) {
            const QJsonValue time = row.toObject()["per_step_ns"];
            lines << row.toObject()[key].toVariant().toString() + ' ' +
                         (time.isNull() ? QString("null") : QString::number(time.toDouble() / 1000));
        }
        return lines;
    }

    QString hostAdvice(const QString& config) {
        writeSettings(0, config);
        return english(run("host").notice);
    }
};

TEST_F(Operators, TimePerStepIsAMeanOfRanksThatEachHaveTheirOwnSteps) {
    writeUnevenJob();
    // MatMul takes 200 us a step on rank 0 and 40 us on rank 1. Add takes 4 us and nothing.
    EXPECT_THAT(perStep({}), ElementsAre("Init null", "MatMul 120", "Add 2"));
    EXPECT_THAT(perStep({"--by", "rank"}), ElementsAre("0 204", "1 40"));
    EXPECT_THAT(perStep({"--by", "step"}), ElementsAre(" null", "2 300", "1 74"));
    EXPECT_THAT(runCli({"ops", path()}).output,
                testing::AllOf(mentions("1 to 2 steps on 2 ranks"), mentions("outside the steps")));
}

TEST_F(Operators, TimePerStepFollowsEveryWayOfChoosingRanksAndSteps) {
    writeUnevenJob();
    EXPECT_THAT(perStep({"--step", "1"}), ElementsAre("MatMul 70", "Add 4"));
    EXPECT_THAT(perStep({"--where", "step=2"}), ElementsAre("MatMul 300"));
    EXPECT_THAT(perStep({"--search", "rank=1"}), ElementsAre("MatMul 40"));
    // Choosing kernels changes no mean.
    EXPECT_THAT(perStep({"--search", "Add"}), ElementsAre("Add 2"));
}

TEST_F(Operators, WithoutStepsOnlyProgramsGetTheColumnAndItComesLast) {
    writeRank(0, {"N/A,MatMul,AI_CORE,100"});
    EXPECT_THAT(perStep({}), ElementsAre("MatMul null"));
    EXPECT_THAT(runCli({"ops", path()}).output, Not(mentions("Per step")));
    EXPECT_THAT(runCli({"ops", path(), "--by", "core", "--format", "csv"}).output,
                testing::AllOf(mentions("core,count,total_ns,share,"), mentions(",per_step_ns\r\nAI_CORE,1,100000,")));
}

TEST_F(Operators, ReadersGetTheCoresTitlesAndTheSearchFindsBoth) {
    writeUnevenJob();
    for (const QStringList& command : {QStringList{"ops", "--by", "core"}, {"kernels"}})
        EXPECT_THAT(runCli(command + QStringList{path()}).output,
                    testing::AllOf(mentions("Vector core"), mentions("Mixed (Cube-led)"), Not(mentions("AI_"))));
    EXPECT_THAT(perStep({"--by", "core", "--core", "AI_VECTOR_CORE"}), ElementsAre("AI_VECTOR_CORE 2"));
    for (const char* word : {"MIX_AIC", "mixed", "混合"})
        EXPECT_THAT(perStep({"--search", word}), ElementsAre("Init null")) << word;
    EXPECT_THAT(perStep({"--search", "ixed"}), IsEmpty());
}

TEST_F(Operators, AFlameWithoutCommunicationIsThatOfTheOtherKernels) {
    const QString main = "/w/train.py(9): main";
    fixture::writeText(
        {.steps = {{{.stack = {"/w/train.py(3): forward", main}},
                    {.type = "allReduce", .duration = 900'000, .core = "HCCL", .stack = {main}},
                    {.type = "Add", .duration = 70'000, .stack = {main}},
                    {.type = "send", .duration = 80'000, .core = "HCCL", .stack = {"/w/p2p.py(1): go"}}}}},
        path());
    const Dataset data = openProfile(path());
    const Filter hiding = withCommunicationHidden({}, true);
    for (const bool bottomUp : {false, true}) {
        const FlameOptions options{.bottomUp = bottomUp};
        const Flame rest = withoutCommunication(deviceFlame(data, selectKernels(data, {}), options));
        EXPECT_EQ(rest.total(), 120'000);
        EXPECT_EQ(foldedStacks(data, rest),
                  foldedStacks(data, deviceFlame(data, selectKernels(data, hiding), options)));
    }
    EXPECT_THAT(english(communicationShareOf(data, hiding).remark), mentions("89.1%"));
}

TEST_F(Operators, RuntimeCallsComeFromTheTotalsWhereThereIsNoTrace) {
    writeUnevenJob();
    write(resultsOf(0) + "api_statistic.csv",
          "Device_id,Level,API Name,Time(us),Count,Avg(us),Min(us),Max(us),Variance\n"
          "host,runtime,Free,6.0,3,2.0,1.0,3.0,0.6666667\nhost,acl,Launch,40.5,1,40.5,40.5,40.5,0\nhost,acl,Bad,x,1,,,,"
          "\n");
    const Result result = run("host");
    EXPECT_THAT(cellsOf(result, "runtime", {"name", "api_level", "count", "total_ns", "self_ns", "max_ns", "std_ns"}),
                ElementsAre("Launch acl 1 40500 null 40500 null", "Free runtime 3 6000 null 3000 1000"));
    EXPECT_THAT(result.diagnostics, Contains(testing::Field(&Diagnostic::file, mentions("api_statistic.csv"))));
    // The totals of two steps must not pass for those of one.
    const Outcome ofOneStep = runCli({"host", path(), "--step", "1"});
    EXPECT_THAT(ofOneStep.output + ofOneStep.errors,
                testing::AllOf(Not(mentions("Launch")), mentions("cannot be split")));
}

TEST_F(Operators, AdviceOnCapturingFollowsWhatTheProfilerWasToldToRecord) {
    writeRank(0, {"1,MatMul,AI_CORE,100"});
    const auto stackAdvice = [this] { return english(whyNoStack(openProfile(path()), {})); };
    EXPECT_THAT(hostAdvice(R"("common_config": {"activities": ["ProfilerActivity.CPU"], "with_stack": false})"),
                testing::AllOf(mentions("Copy one"), Not(mentions("Capture with"))));
    EXPECT_THAT(stackAdvice(), testing::AllOf(mentions("with_stack=True"), Not(mentions("whole"))));
    EXPECT_THAT(hostAdvice(R"("common_config": {"activities": ["ProfilerActivity.NPU"], "with_stack": true})"),
                mentions("ProfilerActivity.CPU"));
    EXPECT_THAT(stackAdvice(), testing::AllOf(mentions("Copy one"), Not(mentions("with_stack"))));
    EXPECT_THAT(hostAdvice({}), mentions("whole profile folder"));
    EXPECT_THAT(stackAdvice(), mentions("whole profile folder"));
}

} // namespace
} // namespace npulens
