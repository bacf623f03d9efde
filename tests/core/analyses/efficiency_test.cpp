#include "core/analyses/efficiency/waterfall_views.h"
#include "tests/support/harness.h"
#include "tests/support/shaped_kernels.h"

#include <numeric>
#include <random>

namespace npulens {

class Efficiency : public InFolder {
protected:
    using Shaped = fixture::ShapedKernel;

    /// At a peak of 100 TFLOP/s, 1000 by 1000 by 1000 takes 20 us.
    static Shaped product(int rows, double microseconds, int inner = 1000) {
        return {"MatMulV3", QString("%1,%2;%2,1000").arg(rows).arg(inner), QString("%1,1000").arg(rows), microseconds};
    }
    static Shaped on(const char* core, const char* type, double start, double microseconds) {
        return {.type = type, .microseconds = microseconds, .core = core, .stream = 1, .start = start};
    }
    QString table(const std::vector<Shaped>& kernels, double period = 1000) const {
        return write("kernel_details.csv", fixture::shapedKernelTable(kernels, 3, period));
    }
    Dataset open(const std::vector<Shaped>& kernels, double period = 1000) const {
        return openProfile(table(kernels, period), {.givenPeak = {{}, 100}});
    }
    static QStringList codesOf(const QJsonObject& result) {
        QStringList codes;
        for (const auto& diagnostic : result["diagnostics"].toArray())
            codes << diagnostic.toObject()["code"].toString();
        return codes;
    }
};

TEST_F(Efficiency, WaterfallLeadsFromThePeakToTheStep) {
    const auto data = std::make_shared<const Dataset>(
        open({product(1000, 100), on("AI_VECTOR_CORE", "Add", 50, 100), on("COMMUNICATION", "hcom_allReduce_", 120, 80),
              on("COMMUNICATION", "hcom_receive_", 300, 400)}));
    const RankEfficiency rank = efficiencyOf(*data, 0, {});
    using enum WaterfallPart;
    EXPECT_EQ(rank.step, 1'000'000);
    EXPECT_EQ(rank.waterfall[AtPeak], 20'000);
    EXPECT_EQ(rank.waterfall[SlowMatmul], 80'000);
    EXPECT_EQ(rank.waterfall[OtherKernels], 50'000);
    EXPECT_EQ(rank.waterfall[Communication], 50'000);
    EXPECT_EQ(rank.waterfall[PipelineWait], 400'000);
    EXPECT_EQ(rank.waterfall[Idle], 400'000);
    EXPECT_EQ(rank.matmulFlops, 2e9);
    EXPECT_DOUBLE_EQ(rank.mfu.value_or(0), 0.02);

    const Table parts = waterfallTable(data, {}, std::make_shared<const std::vector<RankEfficiency>>(1, rank));
    const auto typeBehind = [&](std::size_t row) {
        const std::vector<KernelRef> kernels = selectKernels(*data, parts.leadOf(row)->filter);
        return kernels.size() == 3 ? data->text(data->at(&KernelTable::type, kernels[0])) : QString();
    };
    EXPECT_EQ(typeBehind(1), "MatMulV3");
    EXPECT_EQ(typeBehind(2), "Add");
    EXPECT_THAT(parts.leadOf(4)->where.at(0).stretches, Not(IsEmpty()));
}

TEST_F(Efficiency, WaterfallSumsToTheStepWhateverOverlaps) {
    std::mt19937 random(15);
    for (int round = 0; round < 20; ++round) {
        std::vector<Shaped> kernels;
        for (int index = 0; index < 12; ++index) {
            const double length = 30 + static_cast<double>(random() % 200'000) / 1000;
            Shaped kernel = std::array{product(1000, length), Shaped{"FlashAttentionScore", "", "", length},
                                       on("AI_VECTOR_CORE", "Add", 0, length),
                                       on("COMMUNICATION", "hcom_send_", 0, length)}[random() % 4];
            kernel.start = index * 60 + static_cast<double>(random() % 30);
            kernel.stream = index;
            kernels.push_back(kernel);
        }
        const RankEfficiency rank = efficiencyOf(open(kernels), 0, {});
        EXPECT_EQ(std::accumulate(rank.waterfall.parts.begin(), rank.waterfall.parts.end(), Ns{0}), 1'000'000);
        EXPECT_THAT(rank.waterfall.parts, Each(testing::Ge(0)));
    }
}

TEST_F(Efficiency, SaysWhatIsMissingAndClampsNothing) {
    Shaped malformed = product(1000, 10);
    malformed.inputs = "1000,?;1000,1000";
    const QString file = table({product(1000, 100), malformed});
    const auto firstRank = [](const QJsonObject& result) { return result["tables"]["ranks"][0].toObject(); };

    const QJsonObject unknown = runCli({"efficiency", file, "--format", "json"}).json();
    EXPECT_EQ(firstRank(unknown)["matmul_flops"].toDouble(), 2e9);
    for (const char* key : {"cores", "mhz", "peak_flops", "matmul_share", "mfu"})
        EXPECT_TRUE(firstRank(unknown)[key].isNull()) << key;
    EXPECT_THAT(codesOf(unknown), UnorderedElementsAre("unknown-peak", "malformed-shapes"));

    const QJsonObject low = runCli({"efficiency", file, "--peak-tflops", "10", "--format", "json"}).json();
    EXPECT_DOUBLE_EQ(firstRank(low)["matmul_share"].toDouble(), 2);
    EXPECT_THAT(codesOf(low), Contains("above-peak"));

    const QJsonObject operators = runCli({"ops", file, "--peak-tflops", "100", "--format", "json"}).json();
    EXPECT_EQ(operators["rows"][0]["flops"].toDouble(), 3 * 2e9);
    EXPECT_EQ(operators["rows"][0]["bytes"].toDouble(), 3 * 6e6);
    EXPECT_DOUBLE_EQ(operators["rows"][0]["peak_share"].toDouble(), 0.2);

    for (const char* peak : {"0", "-3", "nan", "fast", "1,5"})
        EXPECT_EQ(runCli({"efficiency", file, QString("--peak-tflops=") + peak}).status, 2) << peak;
    EXPECT_EQ(runCli({"efficiency", file, "--chip", "nonesuch"}).status, 2);

    const QJsonObject bare =
        runCli({"efficiency", table({{"MatMulV3", "", "", 100}}), "--chip", "910B3", "--format", "json"}).json();
    EXPECT_TRUE(firstRank(bare)["matmul_flops"].isNull());
    EXPECT_TRUE(firstRank(bare)["mfu"].isNull());
    EXPECT_THAT(codesOf(bare), ElementsAre("no-shapes"));
}

TEST_F(Efficiency, FindsAProductFarBelowItsLike) {
    // The first two reach 100 TFLOP/s. The last is thin, and as fast as its bytes allow.
    const std::vector<Shaped> healthy{product(100'000, 2000), product(50'000, 1000), product(1, 300, 100'000)};
    EXPECT_THAT(adviceOf("low-efficiency", open(healthy, 20'000)).passed, testing::SizeIs(1));

    std::vector<Shaped> kernels = healthy;
    kernels.push_back(product(2000, 8000, 50'001));
    const Advice advice = adviceOf("low-efficiency", open(kernels, 20'000));
    ASSERT_EQ(advice.findings.size(), 1U);
    const Finding& finding = advice.findings.front();
    EXPECT_THAT(english(finding.occurrences.at(0).clues.at(0).detail), mentions("50001 is not a multiple of 256"));
    ASSERT_EQ(finding.edit.size(), 1U);
    EXPECT_THAT(finding.edit[0].where->kernels, ElementsAre(3, 7, 11));
    EXPECT_NEAR(finding.edit[0].factor, (2000.04 + 10) / 8000, 1e-6);

    EXPECT_THAT(adviceOf("low-efficiency", open({product(1000, 500)})).notRun, testing::SizeIs(1));
}

} // namespace npulens
