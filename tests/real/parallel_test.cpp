#include "tests/real/shared_data.h"

#include <QDir>
#include <QJsonDocument>

namespace npulens {
namespace {

class RealParallel : public WithSharedData {
protected:
    static QJsonArray tableOf(const char* command, const QString& profile, const char* table) {
        return runCli({command, profile, "--format", "json"}).json()["tables"].toObject()[table].toArray();
    }

    /// The ranks of each finding that judges ranks or their work.
    std::map<QString, QJsonArray> blamedIn(const QString& name, const QStringList& options) const {
        generate("simulate_job.py",
                 QStringList{path(name), "--no-what-ifs", "--layers", "4", "--microbatches", "2", "--steps", "2"} +
                     options);
        std::map<QString, QJsonArray> blamed;
        for (const auto each : runCli({"advise", path(name), "--format", "json"}).json().value("findings").toArray())
            if (const QString id = each.toObject()["id"].toString();
                id == "slow-rank" || id == "load-imbalance" || id == "expert-imbalance")
                blamed[id] = each.toObject()["ranks"].toArray();
        return blamed;
    }

    QJsonArray plantedIn(const QString& name) const {
        return QJsonDocument::fromJson(readFile(path(name + "/truth.json")))["causes"][0]["ranks"].toArray();
    }
};

} // namespace

TEST_F(RealParallel, OverlapAndTokensEqualTheVendorsRecipes) {
    generate("make_marked.py", {shared("profiles"), path()});
    const auto expected = [](const char* file) { return parseCsv(readFile(shared("expected/recipes/") + '/' + file)); };
    // Its rows name no rank, and repeat dp as dp+edp.
    QStringList theirs;
    for (const auto& row : expected("computational_op_masking/marked.ComputationalOperatorMaskingLinearity.csv"))
        if (row["parallelType"] != "dp+edp")
            theirs << row["parallelType"] + ' ' + row["totalCommunicationOperatorTime"] + ' ' +
                          row["totalTimeWithoutCommunicationBlackout"];
    QStringList ours;
    for (const auto each : tableOf("overlap", path("marked"), "roles")) {
        const QJsonObject row = each.toObject();
        ours << QString("%1 %2 %3")
                    .arg(row["role"].toString())
                    .arg(row["total_ns"].toInteger())
                    .arg(row["exposed_ns"].toInteger());
    }
    EXPECT_THAT(ours, testing::UnorderedElementsAreArray(theirs));

    const QJsonArray ranks = tableOf("experts", path("marked"), "ranks");
    for (const auto& row : expected("ep_load_balance/marked.EPTokensSummary.csv"))
        EXPECT_EQ(ranks.at(row["rank"].toInt()).toObject()["tokens"].toInt(), row["inputShapesSummary"].toInt());
    const QJsonArray groups = tableOf("experts", path("marked"), "groups");
    qsizetype index = 0;
    for (const auto& row : expected("ep_load_balance/marked.TopEPTokensInfo.csv"))
        EXPECT_EQ(groups.at(index++).toObject()["token_spread"].toInt(), row["tokensDiff"].toInt());
}

TEST_F(RealParallel, FourRanksHideNoGradients) {
    // The sums of the profiler's step tables, in which nothing is overlapped. Ranks 1 and 3 have no kernels.
    std::array<double, 4> exposed{420'174.26e3, 441'708.38e3, 277'649.66e3, 261'498.44e3};
    for (const auto row : tableOf("overlap", shared("profiles/four-ranks"), "roles"))
        exposed.at(row.toObject()["rank"].toInt()) -= row.toObject()["exposed_ns"].toDouble();
    EXPECT_THAT(exposed, Each(testing::DoubleNear(0, 5e3)));
    const Advice advice = adviceOf("exposed-communication", openProfile(shared("profiles/four-ranks")));
    ASSERT_EQ(advice.findings.size(), 1);
    EXPECT_TRUE(english(advice.findings[0].title).endsWith(": data parallelism (dp)"));
}

TEST_F(RealParallel, TheLastStageSetsThePace) {
    // The means of the profiler's step tables, of which ranks 1 and 3 have nothing else.
    const QJsonArray stages = tableOf("pipeline", shared("profiles/four-ranks"), "stages");
    ASSERT_EQ(stages.size(), 2);
    for (const auto& [stage, compute] : {std::pair(0, 231e6), {1, 400.5e6}}) {
        EXPECT_EQ(stages[stage]["ranks"].toArray(), (QJsonArray{2 * stage, 2 * stage + 1}));
        EXPECT_EQ(stages[stage]["microbatches"].toInt(), 2);
        EXPECT_NEAR(stages[stage]["compute_ns"].toDouble(), compute, 1e6);
    }
    EXPECT_NEAR(stages[0]["bubble_ns"].toDouble(), 320e6, 10e6);

    using Ranks = std::set<std::int64_t>;
    for (const auto& [job, ranks] : {std::pair("four-ranks", Ranks{2, 3}), {"stragglers-stage", {6, 7}}}) {
        const Advice advice = adviceOf("stage-imbalance", openProfile(shared("profiles/") + '/' + job));
        ASSERT_EQ(advice.findings.size(), 1) << job;
        EXPECT_EQ(advice.findings[0].ranks, ranks);
        EXPECT_EQ(advice.findings[0].severity, Severity::High);
    }
    EXPECT_THAT(adviceOf("stage-imbalance", openProfile(shared("profiles/stragglers-worker"))).findings, IsEmpty());
}

TEST_F(RealParallel, SimulatedStagesAndMicrobatchesAreExact) {
    generate("simulate_job.py", {path(), "--no-what-ifs", "--tp", "1", "--pp", "3", "--dp", "2", "--layers", "7",
                                 "--microbatches", "5", "--steps", "2", "--recompute", "--skew-ms", "20"});
    const QJsonArray stages = tableOf("pipeline", path(), "stages");
    ASSERT_EQ(stages.size(), 3);
    for (const auto stage : stages)
        EXPECT_EQ(stage.toObject()["microbatches"].toInt(), 5);
}

TEST_F(RealParallel, AnAbsentStageOfTheLongReplicaDoesNotCancelItsSaving) {
    generate("simulate_job.py", {path(), "--no-what-ifs", "--tp", "1", "--pp", "3", "--dp", "2", "--layers", "3",
                                 "--microbatches", "3", "--steps", "2", "--plant", "long-sequence"});
    const Ns whole = adviceOf("load-imbalance", openProfile(path())).findings.at(0).lost.value_or(0);
    const QDir job(path());
    const QString middle = job.entryList({QString("*_400%1_*").arg(plantedIn(".").at(1).toInt())}).value(0, "none");
    ASSERT_TRUE(QDir(job.filePath(middle)).removeRecursively());
    const Finding finding = adviceOf("load-imbalance", openProfile(path())).findings.at(0);
    EXPECT_GT(finding.lost, whole / 2);
    EXPECT_FALSE(finding.bound);
}

TEST_F(RealParallel, GradientsThatCannotBeJudgedAreNoAllClear) {
    generate("simulate_job.py", {path(), "--no-what-ifs", "--tp", "1", "--pp", "2", "--dp", "2", "--layers", "4",
                                 "--microbatches", "2", "--steps", "2"});
    ASSERT_EQ(adviceOf("exposed-communication", openProfile(path())).findings.size(), 1);
    for (const QString& rank : QDir(path()).entryList({"*_ascend_pt"}))
        for (const char* file : {"/profiler_metadata.json", "/ASCEND_PROFILER_OUTPUT/communication.json",
                                 "/ASCEND_PROFILER_OUTPUT/communication_matrix.json"})
            ASSERT_TRUE(QFile::remove(path(rank + file)));
    EXPECT_TRUE(adviceOf("exposed-communication", openProfile(path())).passed.empty());
}

TEST_F(RealParallel, GradientsInTheGroupOfTheExpertsAreNoTokens) {
    generate("simulate_job.py", {path(), "--no-what-ifs", "--tp", "1", "--pp", "1", "--dp", "2", "--layers", "3",
                                 "--microbatches", "1", "--steps", "2", "--experts", "4"});
    for (const QString& rank : QDir(path()).entryList({"*_ascend_pt"}))
        ASSERT_TRUE(QFile::remove(path(rank + "/profiler_metadata.json")));
    EXPECT_THAT(english(adviceOf("exposed-communication", openProfile(path())).findings.at(0).title),
                testing::AllOf(mentions("data parallelism"), mentions("expert parallelism")));
}

TEST_F(RealParallel, PlantedWorkIsNamedForWhatItIs) {
    using Blamed = std::map<QString, QJsonArray>;
    const Blamed longer = blamedIn("long", {"--dp", "2", "--plant", "long-sequence"});
    EXPECT_EQ(longer, (Blamed{{"load-imbalance", plantedIn("long")}}));
    const Blamed skewed = blamedIn("skew", {"--pp", "1", "--experts", "8", "--plant", "expert-skew"});
    EXPECT_EQ(skewed, (Blamed{{"expert-imbalance", plantedIn("skew")}}));
    EXPECT_THAT(blamedIn("healthy", {"--pp", "1", "--experts", "8"}), IsEmpty());
    EXPECT_THAT(adviceOf("load-imbalance", openProfile(shared("profiles/stragglers-worker"))).findings, IsEmpty());
}

} // namespace npulens
