#include "core/analyses/efficiency/rank_efficiency.h"
#include "tests/real/shared_data.h"

#include <QJsonDocument>

#include <numeric>

namespace npulens {

using RealEfficiency = WithSharedData;

TEST_F(RealEfficiency, HasTheMeasuredPeaksFlopsAndShares) {
    struct Known {
        const char* profile;
        std::uint32_t rank;
        std::int64_t cores;
        double megahertz;
        double flops;
        double share;
    };
    for (const Known& known : {Known{"four-ranks", 0, 20, 1650, 10'823'317'585'920, 0.6900},
                               Known{"four-ranks", 2, 20, 1650, 18'470'506'856'448, 0.5636},
                               Known{"lone-csv", 0, 24, 1850, 4'406'636'445'696, 0.8500},
                               Known{"torch-text-l1", 0, 24, 1800, 11'255'414'784, 0.1275}}) {
        SCOPED_TRACE(known.profile);
        const Dataset data = openProfile(shared("profiles/") + '/' + known.profile);
        const RankEfficiency rank = efficiencyOf(data, known.rank, {});
        EXPECT_EQ(workOf(data.profile(), known.rank).peak.cores, known.cores);
        EXPECT_EQ(workOf(data.profile(), known.rank).peak.megahertz, known.megahertz);
        EXPECT_EQ(rank.matmulFlops, known.flops);
        EXPECT_NEAR(rank.matmulShare.value_or(0), known.share, 0.0001);
        EXPECT_EQ(std::accumulate(rank.waterfall.parts.begin(), rank.waterfall.parts.end(), Ns{0}), rank.step);
    }
}

TEST_F(RealEfficiency, CountsAttentionConvolutionsAndGpuProducts) {
    const auto workWhere = [](const Dataset& data, const char* condition) {
        return sumWork(data, selectKernels(data, {.ranks = {0}, .conditions = {Condition::parse(condition)}}));
    };
    const Dataset job = openProfile(shared("profiles/four-ranks"));
    EXPECT_EQ(workWhere(job, "type=FlashAttentionScore").flops(), 1'924'145'348'608);
    EXPECT_EQ(workWhere(job, "type=FlashAttentionScoreGrad").flops(), 4'810'363'371'520);
    EXPECT_NEAR(efficiencyOf(job, 2, {}).hardwareShare.value_or(0), 0.1151, 0.001);
    const WorkSum convolutions = workWhere(openProfile(shared("profiles/torch-text-l1")), "class=convolution");
    EXPECT_EQ(convolutions.flops(), 136'363'442'176);
    EXPECT_NEAR(convolutions.peakShare().value_or(0), 0.4261, 0.0001);
    EXPECT_EQ(efficiencyOf(openProfile(shared("profiles/gpu-prefill")), 0, {}).matmulFlops, 213'392'645'160'960);

    const Advice advice = adviceOf("low-efficiency", job);
    ASSERT_EQ(advice.findings.size(), 1U);
    EXPECT_THAT(advice.findings[0].ranks, ElementsAre(2));
    ASSERT_EQ(advice.findings[0].occurrences[0].clues.size(), 1U);
    EXPECT_THAT(english(advice.findings[0].occurrences[0].clues[0].what), mentions("[4096,151936];[151936,1024]"));
}

TEST_F(RealEfficiency, FindsAnUnfusedLossAndItsSaving) {
    const Finding real = adviceOf("unfused-loss", openProfile(shared("profiles/four-ranks"))).findings.at(0);
    EXPECT_THAT(real.ranks, ElementsAre(2));
    // Two micro-batches, each with six passes over the logits going forward and two going back.
    EXPECT_EQ(real.occurrences.at(0).count, 16);

    generate("simulate_job.py", {path("job"), "--tp", "2", "--dp", "1", "--layers", "2", "--microbatches", "2",
                                 "--plant", "unfused-loss", "--no-what-ifs"});
    const double saving =
        QJsonDocument::fromJson(readFile(path("job/truth.json")))["causes"][0]["saving_ns"].toDouble();
    const Finding planted = adviceOf("unfused-loss", openProfile(path("job"))).findings.at(0);
    EXPECT_THAT(planted.ranks, ElementsAre(2, 3));
    EXPECT_NEAR(planted.lost.value_or(0), saving, 0.1 * saving);
}

TEST_F(RealEfficiency, AgreesWithSimulatedJobs) {
    generate("simulate_job.py", {path("job"), "--tp", "1", "--dp", "2", "--layers", "4", "--microbatches", "2", "--seq",
                                 "1000", "--hidden", "1536", "--experts", "4", "--recompute", "--no-what-ifs"});
    const QJsonArray truth = QJsonDocument::fromJson(readFile(path("job/truth.json")))["ranks"].toArray();
    const Dataset data = openProfile(path("job"));
    ASSERT_EQ(truth.size(), 4);
    for (std::uint32_t rank = 0; rank < truth.size(); ++rank)
        EXPECT_EQ(efficiencyOf(data, rank, {}).matmulFlops, truth[rank]["matmul_flops"].toDouble());
    EXPECT_THAT(adviceOf("low-efficiency", data).passed, testing::SizeIs(1));
}

} // namespace npulens
