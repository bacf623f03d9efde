#include "tests/real/shared_data.h"
#include "tests/support/json_tables.h"

#include "core/query/time_cut.h"

namespace npulens {
namespace {

class RealReplay : public WithSharedData {
protected:
    /// Returns its truth.json.
    QJsonObject simulate(const QString& name, const QString& options) const {
        generate("simulate_job.py", QStringList{path(name), "--trace"} + options.split(' ', Qt::SkipEmptyParts));
        return QJsonDocument::fromJson(readFile(path(name) + "/truth.json")).object();
    }

    static QJsonObject stepAfter(const QString& profile, const QStringList& options) {
        return cliTables(QStringList{"whatif", profile} + options)["step"][0].toObject();
    }

    static double gainAfter(const QString& profile, const QString& scale) {
        const QJsonObject step = stepAfter(profile, {"--scale", scale});
        return step["replayed_ns"].toDouble() - step["predicted_ns"].toDouble();
    }

    static QJsonArray findingsOf(const QString& profile) {
        return runCli({"advise", profile, "--format", "json"}).json()["findings"].toArray();
    }
};

class PlantedCause : public RealReplay, public testing::WithParamInterface<std::pair<const char*, const char*>> {};

} // namespace

TEST_F(RealReplay, WhatIfsOfSimulatedJobsHold) {
    for (const char* shape : {"--tp 2 --pp 2 --dp 1 --layers 2 --seed 3 --plant sync",
                              "--tp 1 --pp 4 --dp 3 --layers 4 --steps 2 --skew-ms 40 --seed 4"}) {
        const QJsonObject truth = simulate(shape, shape);
        for (const auto each : truth["what_ifs"].toArray()) {
            const QString scale = each.toObject()["scale"].toString();
            const double expected = each.toObject()["step_ns"].toDouble();
            EXPECT_NEAR(stepAfter(path(shape), {"--scale", scale})["predicted_ns"].toDouble(), expected,
                        expected * 0.02)
                << shape << ' ' << scale.toStdString();
        }
    }
}

TEST_P(PlantedCause, IsTheLargestNewFindingWithItsSaving) {
    const auto& [cause, id] = GetParam();
    const QString shape = "--tp 1 --pp 2 --dp 4 --layers 2 --microbatches 3 --seed 11 --no-what-ifs";
    simulate("healthy", shape);
    const QJsonObject truth = simulate("job", shape + " --plant " + cause);
    const QJsonArray healthy = findingsOf(path("healthy"));
    // The output head does make the last stage heavy, and nothing does hide the transfers.
    for (const auto each : healthy)
        EXPECT_TRUE(each.toObject()["category"] != "communication" ||
                    QStringList({"stage-imbalance", "pipeline-bubble", "exposed-communication"})
                        .contains(each.toObject()["id"].toString()))
            << each.toObject()["id"].toString().toStdString();

    const QJsonArray findings = findingsOf(path("job"));
    const auto isNew = [&healthy](const QJsonValue& each) { return rowWith(healthy, {{"id", each["id"]}}).isEmpty(); };
    const auto first = std::find_if(findings.begin(), findings.end(), isNew);
    ASSERT_TRUE(first != findings.end());
    const QJsonObject top = first->toObject();
    EXPECT_EQ(top["id"].toString(), id);
    EXPECT_EQ(top["lost_basis"], "replay");
    const auto numbers = [](const QJsonValue& list) {
        std::set<int> all;
        for (const auto each : list.toArray())
            all.insert(each.toInt());
        return all;
    };
    EXPECT_EQ(numbers(top["id"] == "slow-link" ? top["links"][0] : top["ranks"]), numbers(truth["causes"][0]["ranks"]));
    const double saving = truth["causes"][0]["saving_ns"].toDouble();
    EXPECT_NEAR(top["lost_ns"].toDouble(), saving, std::max(0.1 * saving, 0.005 * truth["step_ns"].toDouble()));
    for (const char* consequence : {"collective-stall", "slow-parallel-group"})
        EXPECT_TRUE(rowWith(findings, {{"id", consequence}}).isEmpty()) << consequence;
}

INSTANTIATE_TEST_SUITE_P(RealReplay, PlantedCause,
                         testing::Values(std::pair("slow-rank", "slow-rank"), std::pair("slow-step", "slow-rank"),
                                         std::pair("slow-host", "slow-rank"), std::pair("slow-link", "slow-link"),
                                         std::pair("gc", "gc-pause"), std::pair("dataloader", "slow-dataloader"),
                                         std::pair("sync", "host-sync-stall"), std::pair("aicpu", "aicpu-operator"),
                                         std::pair("aicpu-slack", "aicpu-operator"),
                                         std::pair("unfused-loss", "unfused-loss")));

TEST_F(RealReplay, TwoCausesKeepTheirOwnRanksAndSavings) {
    for (const auto& [options, id] :
         {std::pair("--seed 11 --plant slow-rank gc", "slow-rank"), {"--plant sync dataloader", "host-sync-stall"}}) {
        const QJsonObject truth = simulate(id, QString("--dp 2 --layers 4 --microbatches 2 --no-what-ifs ") + options);
        const QJsonObject found = rowWith(findingsOf(path(id)), {{"id", id}});
        EXPECT_EQ(found["ranks"].toArray(), truth["causes"][0]["ranks"].toArray()) << id;
        const double saving = truth["causes"][0]["saving_ns"].toDouble();
        EXPECT_NEAR(found["lost_ns"].toDouble(), saving, std::max(0.1 * saving, 0.005 * truth["step_ns"].toDouble()))
            << id;
    }
}

TEST_F(RealReplay, AFindingThatBecomesAConsequenceIsNotFixed) {
    const QString shape =
        "--tp 1 --pp 1 --dp 1 --layers 8 --microbatches 2 --seq 1024 --hidden 1024 --vocab 8000 --no-what-ifs";
    simulate("before", shape);
    simulate("after", shape + " --plant sync");
    ASSERT_TRUE(rowWith(findingsOf(path("after")), {{"id", "launch-starved"}}).isEmpty());
    const QJsonObject changes = runCli({"compare", path("before"), path("after"), "--format", "json"}).json();
    EXPECT_EQ(rowWith(changes["findings"].toArray(), {{"id", "launch-starved"}})["status"], "both");
}

TEST_F(RealReplay, KernelTablesAloneShowAStallAndASlowRank) {
    for (const auto& [cause, id] : {std::pair("dataloader", "idle-device"), {"slow-rank", "slow-rank"}}) {
        const QJsonObject truth = simulate(id, QString("--dp 2 --layers 4 --seed 31 --no-what-ifs --plant ") + cause);
        for (const QString& file : snapshotOf(path(id)).keys())
            if (file.contains("communication") || file.contains("trace_view"))
                QFile::remove(path(id) + '/' + file);
        const double saving = truth["causes"][0]["saving_ns"].toDouble();
        EXPECT_NEAR(rowWith(findingsOf(path(id)), {{"id", id}})["lost_ns"].toDouble(), saving, 0.1 * saving) << id;
    }
}

TEST_F(RealReplay, ChoosingRanksOrATimeRangeChangesNoSaving) {
    const QJsonObject truth = simulate("job", "--tp 1 --pp 2 --dp 2 --layers 2 --no-what-ifs --plant aicpu");
    const Dataset whole = openProfile(path("job"));
    const Ns origin = originOf(whole.profile());
    const AdviceSettings settings{loadRules()};
    const Dataset cut(std::make_shared<const Profile>(cutTo(whole.profile(), {{origin, origin + 300'000'000}})),
                      settings.rules.libraries);
    const double saving = truth["causes"][0]["saving_ns"].toDouble();
    for (const Advice& advice : {advise(whole, {.ranks = {3}}, settings), advise(cut, {}, settings)}) {
        const auto finding = std::ranges::find(advice.findings, "aicpu-operator", &Finding::id);
        ASSERT_TRUE(finding != advice.findings.end());
        EXPECT_NEAR(finding->lost.value_or(0), saving, 0.02 * saving);
    }
}

TEST_F(RealReplay, StragglersSlowTheirJobsAsPublished) {
    for (const auto& [name, slowdown] : {std::pair("stragglers-stage", 1.173), {"stragglers-worker", 1.945}}) {
        const QJsonObject step = stepAfter(shared(QString("profiles/") + name), {"--level"});
        EXPECT_NEAR(step["replayed_ns"].toDouble() / step["predicted_ns"].toDouble(), slowdown, slowdown * 0.08)
            << name;
    }
    const QJsonObject top = findingsOf(shared("profiles/stragglers-worker"))[0].toObject();
    EXPECT_EQ(top["ranks"].toArray(), QJsonArray{0});
    EXPECT_NEAR(top["lost_ns"].toDouble(), 22e9, 2.2e9);
}

TEST_F(RealReplay, FourRanksGainWhatAnIndependentReplayGives) {
    const QString profile = shared("profiles/four-ranks");
    for (const auto& [scale, gain] : {std::pair("comm:0", 101.8e6),
                                      {"rank=2,type=FlashAttentionScoreGrad:0.5", 31.5e6},
                                      {"rank=0,type=FlashAttentionScoreGrad:0.5", 15.8e6}})
        EXPECT_NEAR(gainAfter(profile, scale), gain, gain * 0.15) << scale;
}

TEST_F(RealReplay, EveryKindOfCaptureReplaysAndItsPathFillsTheStep) {
    for (const char* name : {"torch-text-l0", "torch-db-l1", "torch-cann9", "lone-csv", "msprof-text", "gpu-two-ranks",
                             "gpu-decode-graph", "cluster-8-ranks-2024"}) {
        const QString profile = shared(QString("profiles/") + name);
        const QJsonObject step = stepAfter(profile, {"--scale", "host:1"});
        const double measured = step["measured_ns"].toDouble();
        EXPECT_NEAR(step["predicted_ns"].toDouble(), measured, measured * 0.001) << name;
        const auto parts = sumsBy(cliTables({"path", profile})["parts"].toArray(), "kind", "ns");
        EXPECT_EQ(std::accumulate(parts.begin(), parts.end(), 0.0), measured) << name;
    }
}

} // namespace npulens
