#include "tests/support/gpu_fixture.h"
#include "tests/support/harness.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace npulens {
namespace {

/// Three steps, in which every rank multiplies and then waits in an all-reduce for the last of the job.
struct ShapedJob {
    int tensor = 2;
    int data = 4;
    int pipeline = 1;
    std::function<double(int rank, int step)> slowness = [](int, int) { return 1.0; };
    std::function<int(int rank)> rows = [](int) { return 1000; }; ///< A product takes a microsecond a row.
    std::function<int(int rank)> layers = [](int) { return 4; };
    QString type = "MatMul";
    bool declaresLayout = true;

    int size() const { return tensor * data * pipeline; }
    Ns productOf(int rank, int step) const { return std::llround(rows(rank) * 1000 * slowness(rank, step)); }

    std::vector<fixture::Kernel> kernelsOf(int rank, int step) const {
        Ns longest = 0;
        for (int other = 0; other < size(); ++other)
            longest = std::max(longest, layers(other) * productOf(other, step));
        std::vector<fixture::Kernel> kernels(
            layers(rank),
            {.type = type, .duration = productOf(rank, step), .inputShapes = QString("%1,64;64,8").arg(rows(rank))});
        kernels.push_back({pipeline > 1 ? "hcom_batchSendRecv_" : "hcom_allReduce_",
                           longest - layers(rank) * productOf(rank, step) + 100'000, "HCCL"});
        return kernels;
    }
};

auto slowOn(int first, int last) {
    return [=](int rank, int) { return rank >= first && rank <= last ? 1.5 : 1.0; };
}

class SameWork : public InFolder {
protected:
    void judge(const ShapedJob& job) {
        folder = path(QString::number(++m_jobs));
        for (int rank = 0; rank < job.size(); ++rank) {
            const QString capture = QString("%1/r%2_ascend_pt").arg(folder).arg(rank);
            fixture::writeText({.steps = {job.kernelsOf(rank, 1), job.kernelsOf(rank, 2), job.kernelsOf(rank, 3)},
                                .rank = rank,
                                .firstStep = 1},
                               capture);
            const QJsonObject sizes{{"tensor_model_parallel_size", job.tensor},
                                    {"data_parallel_size", job.data},
                                    {"pipeline_model_parallel_size", job.pipeline},
                                    {"world_size", job.size()}};
            if (job.declaresLayout)
                fixture::writeFile(capture + "/profiler_metadata.json",
                                   QJsonDocument(QJsonObject{{"distributed_args", sizes}}).toJson());
        }
        verdict = clusterVerdict(advise(openProfile(folder), {}, {loadRules()}));
        slow = uneven = {};
        for (const Finding& finding : verdict.findings)
            (finding.id == "slow-rank" ? slow : uneven) = finding;
    }

    std::string said() const { return english(Text::sentences(slow.summary)).toStdString(); }

    QString folder;
    Advice verdict;
    Finding slow;
    Finding uneven;

private:
    int m_jobs = 0;
};

} // namespace

TEST_F(SameWork, TellsASlowDeviceFromReplicasWithMoreWork) {
    judge({.slowness = slowOn(5, 5), .rows = [](int rank) { return rank < 4 ? 1600 : 1000; }});
    EXPECT_THAT(slow.ranks, ElementsAre(5));
    EXPECT_EQ(slow.bound, 4 * 500'000);
    EXPECT_THAT(said(), testing::HasSubstr("its tensor-parallel group"));
    EXPECT_THAT(said(), testing::HasSubstr("Ranks with more work are even busier"));
    EXPECT_THAT(uneven.ranks, ElementsAre(0, 1, 2, 3));
    EXPECT_EQ(uneven.bound, 4 * 600'000);
    // Each hides the other, and neither may pass for a note.
    EXPECT_EQ(slow.lost, 0);
    EXPECT_EQ(slow.severity, Severity::High);
    EXPECT_EQ(uneven.severity, Severity::High);
    EXPECT_THAT(said(), testing::HasSubstr("together with load-imbalance"));
}

TEST_F(SameWork, ALoneReplicaWithOtherShapesIsUnevenAndItsDeviceUnchecked) {
    judge({.tensor = 1, .rows = [](int rank) { return rank == 2 ? 1500 : 1000; }});
    EXPECT_THAT(slow.ranks, IsEmpty());
    EXPECT_THAT(uneven.ranks, ElementsAre(2));
    EXPECT_THAT(english(verdict.passed.at(0).summary), mentions("none of the same kernels: 2."));
}

TEST_F(SameWork, FindsASlowMajority) {
    judge({.slowness = slowOn(0, 5)});
    EXPECT_THAT(slow.ranks, ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(slow.steps, ElementsAre(1, 2, 3));
    EXPECT_THAT(uneven.ranks, IsEmpty());
}

TEST_F(SameWork, FindsASlowStageEvenIfItIsOneRankOrNotTheBusiest) {
    judge({.data = 1, .pipeline = 3, .slowness = slowOn(2, 3)});
    EXPECT_THAT(slow.ranks, ElementsAre(2, 3));
    EXPECT_EQ(slow.bound, 4 * 500'000);
    judge({.tensor = 1, .data = 1, .pipeline = 2, .slowness = slowOn(0, 0), .layers = [](int rank) {
               return rank == 1 ? 7 : 4;
           }});
    EXPECT_THAT(slow.ranks, ElementsAre(0));
    EXPECT_EQ(slow.severity, Severity::Low);
}

TEST_F(SameWork, AStageWithMoreLayersAccusesNobodyWhetherDeclaredOrNot) {
    for (const bool declared : {true, false}) {
        judge({.data = 1,
               .pipeline = 2,
               .layers = [](int rank) { return rank >= 2 ? 6 : 4; },
               .declaresLayout = declared});
        EXPECT_EQ(verdict.findings.size(), 0);
        EXPECT_THAT(english(verdict.passed.at(0).summary), mentions("The stage of rank 2, 3 computes 50.0% longer"));
    }
}

TEST_F(SameWork, ShapesProveNothingOfKernelsThatDependOnTheirData) {
    judge({.slowness = slowOn(2, 3), .type = "FlashAttentionScore"});
    EXPECT_THAT(said(), testing::HasSubstr("more work or a slower device"));
}

TEST_F(SameWork, APauseNamesItsStepAndNoFaultyDevice) {
    judge({.slowness = [](int rank, int step) { return rank == 3 && step == 2 ? 2.0 : 1.0; }});
    EXPECT_EQ(english(slow.title), "Rank 3 is a straggler in step 2");
    ASSERT_EQ(slow.remedies.size(), 1);
    EXPECT_THAT(english(slow.remedies[0].text), mentions("does not indicate a faulty device"));
    EXPECT_EQ(runCli({"cluster", folder, "--format", "json"}).json().value("findings")[0]["steps"].toArray(),
              QJsonArray{2});
}

TEST_F(SameWork, GpuRanksAreComparedAndGetNoAscendTool) {
    for (int rank = 0; rank < 3; ++rank) {
        const qint64 work = rank == 1 ? 90'000 : 30'000;
        write(QString("rank%1.json").arg(rank),
              fixture::kinetoTrace({{"c10d::allreduce_", "ncclDevKernel_AllReduce_Sum_f32_RING_LL", 95'000 - work},
                                    {"aten::mm", "gemm", work},
                                    {"aten::add", "add", 1000}},
                                   3)
                  .replace(R"("rank": 3)", R"("rank": )" + QByteArray::number(rank)));
    }
    const Finding finding = adviceOf("slow-rank", openProfile(path())).findings.at(0);
    EXPECT_THAT(finding.ranks, ElementsAre(1));
    EXPECT_THAT(english(finding.remedies.at(0).text), mentions("nvidia-smi"));
}

} // namespace npulens
