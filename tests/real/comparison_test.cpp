#include "core/compare/noise.h"
#include "core/derive/parallel/step_tokens.h"
#include "tests/real/shared_data.h"
#include "tests/support/json_tables.h"

#include <QJsonDocument>

namespace npulens {
namespace {

class RealComparison : public WithSharedData {
protected:
    QString simulate(const QString& options) const {
        generate("simulate_job.py", QStringList{path(options), "--no-what-ifs"} + options.split(' '));
        return path(options);
    }

    static QJsonObject changes(const QString& before, const QString& after) {
        return runCli({"compare", before, after, "--format", "json", "--lang", "en"}).json();
    }
};

} // namespace

/// scripts/bench counts 100 pairs of each of more shapes.
TEST_F(RealComparison, SeedsAreNoiseAndThreePerCentIsNot) {
    constexpr int seeds = 7;
    for (const char* shape : {"--tp 1 --pp 1 --dp 2 --layers 2 --microbatches 2 --steps 3",
                              "--tp 1 --pp 1 --dp 1 --layers 2 --microbatches 1 --steps 10"}) {
        std::vector<StepSpread> jobs;
        jobs.reserve(seeds);
        for (int seed = 1; seed <= seeds; ++seed)
            jobs.push_back(stepSpreadOf(openProfile(simulate(QString("%1 --seed %2").arg(shape).arg(seed))))
                               .value_or(StepSpread()));
        int quiet = 0;
        int found = 0;
        for (int one = 0; one < seeds; ++one) {
            for (int other = 0; other < one; ++other) {
                quiet += static_cast<int>(differenceOf(jobs[one], jobs[other]).isWithinNoise());
                found += static_cast<int>(differenceOf(jobs[one], jobs[other].scaled(1.03)).isBeyondNoise());
            }
        }
        EXPECT_GE(quiet, 20) << "of 21, for " << shape;
        EXPECT_GE(found, 20) << "of 21, for " << shape;
    }
}

TEST_F(RealComparison, TokensFollowTheJobsOptions) {
    const QString small = "--layers 2 --steps 2 --seq 512 --hidden 1024 --vocab 8000 ";
    for (const auto& [options, tokens] :
         {std::pair("--tp 2 --pp 2 --dp 2 --microbatches 3", 512 * 3 * 2),
          {"--tp 1 --pp 1 --dp 2 --microbatches 2 --recompute --experts 4", 512 * 2 * 2},
          {"--tp 1 --pp 1 --dp 3 --microbatches 1 --plant long-sequence", 512 * 2 + 768}})
        EXPECT_EQ(stepTokensOf(openProfile(simulate(small + options))).value_or(StepTokens()).tokens, tokens)
            << options;
    // Its first stage looks up 4,096 tokens in each of two micro-batches, and one of two replicas has kernels.
    EXPECT_EQ(stepTokensOf(openProfile(shared("profiles/four-ranks"))), (StepTokens{4096 * 2 * 2, 4, false, true}));
    for (const char* without : {"torch-text-l1", "stragglers-stage", "gpu-two-ranks"})
        EXPECT_EQ(stepTokensOf(openProfile(shared(QString("profiles/") + without))), std::nullopt) << without;
}

TEST_F(RealComparison, TwiceTheMicrobatchesPassAndHalfOfThemFail) {
    const QString few = simulate("--tp 2 --pp 2 --dp 2 --layers 2 --microbatches 2");
    const QString many = simulate("--tp 2 --pp 2 --dp 2 --layers 2 --microbatches 4");
    const auto stepOf = [](const QString& job) {
        return QJsonDocument::fromJson(readFile(job + "/truth.json"))["step_ns"].toDouble();
    };
    const QJsonObject result = changes(few, many);
    EXPECT_NEAR(result["candidate_token_ns"].toDouble() / result["baseline_token_ns"].toDouble(),
                stepOf(many) / 2 / stepOf(few), 0.005);
    for (const char* standard : {"operator", "model"}) {
        EXPECT_EQ(runCli({"gate", few, many, "--standard", standard}).status, 0) << standard;
        EXPECT_EQ(runCli({"gate", many, few, "--standard", standard}).status, 1) << standard;
    }
}

TEST_F(RealComparison, TheProfilersLevelIsNamedFirst) {
    const QJsonObject result = changes(shared("profiles/torch-text-l0"), shared("profiles/torch-text-l2"));
    EXPECT_THAT(result["summary"].toString().section(". ", 0, 0), mentions("Level0 → Level2"));
    EXPECT_EQ(result["within_noise"], false);
    EXPECT_EQ(result["setup"].toArray().size(), 2);
}

} // namespace npulens
