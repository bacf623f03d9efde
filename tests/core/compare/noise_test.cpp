#include "core/compare/noise.h"
#include "core/compare/samples.h"
#include "tests/support/json_tables.h"

#include <random>

namespace npulens {
namespace {

using Verdict = Difference::Verdict;

Difference differenceOfValues(const std::vector<double>& before, const std::vector<double>& after) {
    return differenceOf(spreadOfValues(before), spreadOfValues(after));
}

class NoiseInCompare : public InFolder {
protected:
    /// A step for each duration of MatMul, in microseconds, and one more whose end is unknown.
    QString job(const QString& name, const std::vector<Ns>& products, Ns add = 500) const {
        fixture::Capture capture;
        capture.steps.reserve(products.size() + 1);
        for (const Ns product : products)
            capture.steps.push_back({{"MatMul", product * 1000}, {"Add", add * 1000}});
        capture.steps.push_back(capture.steps.front());
        fixture::writeText(capture, path(name));
        return path(name);
    }

    static QJsonObject changes(const QString& before, const QString& after) {
        return runCli({"compare", before, after, "--format", "json", "--lang", "en"}).json();
    }
};

} // namespace

TEST(Noise, IsStudentsIntervalOfThePooledSpread) {
    // Both variances are 4, so the error is 2 * sqrt(2 / 3), and t is 4.604 at 4 degrees of freedom.
    const Difference few = differenceOfValues({98, 100, 102}, {103, 105, 107});
    EXPECT_NEAR(few.noise.value_or(0), 4.604 * 2 * std::sqrt(2.0 / 3), 0.001);
    EXPECT_EQ(few.verdict, Verdict::Noise);
    // At 30 degrees of freedom, t is 2.750.
    const Difference many = differenceOf(Spread{100, 2, 16, 15}, Spread{105, 2, 16, 15});
    EXPECT_NEAR(many.noise.value_or(0), 2.750 * 2 * std::sqrt(2.0 / 16), 0.001);
    EXPECT_EQ(many.verdict, Verdict::Real);
}

TEST(Noise, FewStepsClearOnlyATinyChange) {
    EXPECT_EQ(differenceOfValues({100}, {100.8}).verdict, Verdict::Noise);
    for (const double after : {97.0, 103.0, 150.0}) {
        EXPECT_EQ(differenceOfValues({100}, {after}).verdict, Verdict::Unsure);
        EXPECT_EQ(differenceOfValues({100}, {after}).noise, std::nullopt);
        EXPECT_NE(differenceOfValues({99, 101}, {after}).verdict, Verdict::Noise);
        EXPECT_NE(differenceOfValues({99, 101}, {after - 1, after + 1}).verdict, Verdict::Noise);
    }
}

TEST(Noise, APauseDoesNotExcuseItself) {
    EXPECT_EQ(differenceOfValues({100, 100, 101, 99, 100}, {100, 100, 600, 99, 101}).verdict, Verdict::Unsure);
}

TEST(Noise, SteadyStepsStillAllowForAnotherRun) {
    EXPECT_EQ(differenceOfValues({100, 100, 100}, {100.4, 100.4, 100.4}).verdict, Verdict::Noise);
    EXPECT_EQ(differenceOfValues({100, 100, 100}, {100.6, 100.6, 100.6}).verdict, Verdict::Real);
}

TEST(Noise, ChanceIsCalledRealOnceInAHundredTimes) {
    std::mt19937 random(7);
    // The sum of uniform numbers is near enough to normal, and the same with every library.
    const auto steps = [&random](std::size_t count) {
        std::vector<double> values(count, 100);
        for (double& value : values)
            for (int term = 0; term < 12; ++term)
                value += 3 * (static_cast<double>(random()) / 0x1p32 - 0.5);
        return values;
    };
    for (const auto& [before, after] : {std::pair<std::size_t, std::size_t>(2, 2), {1, 6}, {3, 12}, {20, 20}}) {
        int real = 0;
        for (int pair = 0; pair < 4000; ++pair)
            real += static_cast<int>(differenceOfValues(steps(before), steps(after)).isBeyondNoise());
        EXPECT_NEAR(real, 40, 22) << before << " against " << after;
    }
}

TEST(Noise, AStepWithoutTheCallCountsAsZero) {
    const Samples samples = Samples::ofSteps({{5, 2}, {6, 2}, {7, 2}});
    AmountSum sum(samples);
    sum.add(2, 40);
    sum.add(0, 20);
    sum.add(2, 60);
    // A rank has 10, 0 and 50 in the three steps.
    const Amount amount = sum.take();
    EXPECT_DOUBLE_EQ(amount.time.mean, 20);
    EXPECT_DOUBLE_EQ(amount.time.deviation, std::sqrt((100.0 + 400 + 900) / 2));
    EXPECT_DOUBLE_EQ(amount.calls, 0.5);
    EXPECT_EQ(sum.take().count, 0);
}

TEST_F(NoiseInCompare, EachRowIsJudgedByItsOwnSpread) {
    const QJsonObject result =
        changes(job("before", {10'000, 10'400, 9'600, 10'200}), job("after", {10'300, 9'700, 10'500, 10'100}, 560));
    EXPECT_EQ(result["within_noise"], true);
    EXPECT_THAT(result["summary"].toString(), mentions("within the noise of"));
    const QJsonArray kernels = result["kernels"].toArray();
    EXPECT_EQ(rowWith(kernels, {{"type", "MatMul"}})["within_noise"], true);
    EXPECT_EQ(rowWith(kernels, {{"type", "Add"}})["within_noise"], false);
    EXPECT_EQ(rowWith(kernels, {{"type", "Add"}})["noise_ns"], 500'000 / 200);
}

TEST_F(NoiseInCompare, AChangeBeyondTheSpreadIsReal) {
    const QJsonObject result = changes(job("before", {10'000, 10'020, 9'990}), job("after", {10'330, 10'310, 10'340}));
    EXPECT_EQ(result["within_noise"], false);
    EXPECT_THAT(result["summary"].toString(), mentions("beyond the noise of"));
}

TEST_F(NoiseInCompare, OneStepSaysThatItShowsNoSpread) {
    fixture::writeText({.steps = {{{"MatMul", 10'000'000}}}}, path("before"));
    fixture::writeText({.steps = {{{"MatMul", 10'400'000}}}}, path("after"));
    const QJsonObject result = changes(path("before"), path("after"));
    EXPECT_EQ(result["within_noise"], false);
    EXPECT_TRUE(result["noise_ns"].isNull());
    EXPECT_THAT(result["summary"].toString(), mentions("only one measurement"));
}

} // namespace npulens
