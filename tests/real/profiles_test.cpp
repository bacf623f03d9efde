#include "tests/real/shared_data.h"

#include <QCoreApplication>
#include <QJsonDocument>

#include <numeric>

namespace npulens {
namespace {

Statistics statisticsOf(const Dataset& data, const Filter& filter = {}) {
    return statisticsOf(data, selectKernels(data, filter));
}

std::int64_t stackCount(const Dataset& data) {
    return std::ranges::count_if(stacksOf(data), [](const QStringList& stack) { return !stack.isEmpty(); });
}

} // namespace

using RealProfiles = WithSharedData;

TEST_F(RealProfiles, HaveTheirKnownTotals) {
    const Dataset csv = openProfile(shared("profiles/lone-csv"));
    EXPECT_EQ(statisticsOf(csv).count, 591);
    EXPECT_EQ(statisticsOf(csv, {.cores = {"AI_CPU"}}).count, 7);
    EXPECT_EQ(statisticsOf(csv, {.cores = {"AI_CPU"}}).total, 785'180);
    const Statistics cann9 = statisticsOf(openProfile(shared("profiles/torch-cann9")));
    EXPECT_EQ(cann9.count, 35);
    EXPECT_EQ(cann9.total, 174'320);
    EXPECT_EQ(statisticsOf(openProfile(shared("profiles/lone-trace")), {.cores = {"AI_CPU"}}).count, 2);
}

TEST_F(RealProfiles, HaveStacksFromBothPasses) {
    for (const QString profile : {"torch-text-l2", "torch-db-l2"}) {
        const Dataset data = openProfile(shared("profiles/" + profile), {.ranks = {0}});
        const Statistics all = statisticsOf(data);
        EXPECT_EQ(all.count, 191);
        EXPECT_EQ(stackCount(data) - all.backward, 72);
        EXPECT_GE(all.backward, 89);
        EXPECT_EQ(all.functionLevel, 0);
    }
}

TEST_F(RealProfiles, HaveAsManyStacksWithoutCallStacks) {
    const QString folder = copyOf("torch-text-l2/rank0_ascend_pt");
    const std::int64_t recorded = stackCount(openProfile(folder));
    edit("torch-text-l2/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json", "\"Call stack\"", "\"Unknown\"");
    const Dataset data = openProfile(folder);
    EXPECT_GE(stackCount(data), std::max<std::int64_t>(recorded, 161));
    EXPECT_EQ(statisticsOf(data).functionLevel, stackCount(data));
}

TEST_F(RealProfiles, AgreeWithTheProfilersOwnStatistics) {
    int compared = 0;
    for (const QString& file : snapshotOf(shared("profiles")).keys().filter("/op_statistic")) {
        SCOPED_TRACE(file.toStdString());
        QMap<QString, std::pair<std::int64_t, double>> expected;
        for (const auto& row : parseCsv(readFile(shared("profiles/" + file)))) {
            expected[row["OP Type"]].first += row["Count"].toInt();
            expected[row["OP Type"]].second += row["Total Time(us)"].toDouble();
        }
        const Dataset data = openProfile(QFileInfo(shared("profiles/" + file)).path());
        std::vector<KernelRef> kernels = selectKernels(data, {});
        std::erase_if(kernels, [&](KernelRef ref) { return data.coreKind(ref) == CoreKind::Communication; });
        const std::vector<Group> groups = groupKernels(data, kernels, {GroupKey::Type});
        EXPECT_EQ(std::ssize(groups), expected.size());
        for (const Group& group : groups) {
            const auto [count, total] = expected.value(data.text(data.at(&KernelTable::type, group.first())));
            EXPECT_EQ(group.statistics.count, count);
            EXPECT_NEAR(static_cast<double>(group.statistics.total) / 1000, total, 0.01);
        }
        ++compared;
    }
    EXPECT_GE(compared, 9);
}

TEST_F(RealProfiles, RaiseTheKnownFindingsWithTheStalledAllReduceFirst) {
    for (const QString profile : {"torch-text-l1", "torch-db-l1"}) {
        const Advice advice = advise(openProfile(shared("profiles/" + profile)), {}, {loadRules()});
        QStringList ids;
        for (const Finding& finding : advice.findings)
            ids << finding.id;
        EXPECT_THAT(ids, testing::IsSupersetOf(
                             QStringList{"environment", "byte-alignment", "affinity-optimizer", "layout-churn"}));
        EXPECT_THAT(cleanIds(advice),
                    testing::IsSupersetOf(
                        QStringList{"aicpu-operator", "slow-rank", "rdma-retransmission", "bandwidth-contention"}));
        ASSERT_EQ(ids.value(0), "collective-stall");
        EXPECT_GT(advice.findings[0].lost, 70'000'000);
    }
    const Dataset levelZero = openProfile(shared("profiles/torch-text-l0"));
    for (const char* id : {"collective-stall", "operator-compile", "cube-performance", "byte-alignment"})
        EXPECT_THAT(english(adviceOf(id, levelZero).notRun.at(0).reason), mentions("Level1"));
}

TEST_F(RealProfiles, BreakDownIntoPartsThatAddUpToTheProfilersStep) {
    const QJsonObject info =
        runCli({"info", shared("profiles/torch-text-l1"), "--rank", "0", "--format", "json"}).json();
    QMap<QString, double> parts;
    for (const QJsonValue part : info["breakdown"].toArray())
        parts[part["part"].toString()] = part["time_ns"].toDouble() / 1000;
    const double between = info["step_times"][0]["between_ns"].toDouble() / 1000;
    EXPECT_NEAR(std::accumulate(parts.begin(), parts.end(), 0.0) - between, 136'581, 0.1);
    EXPECT_NEAR(parts["Transferring"], 3683.353, 0.01);
}

TEST_F(RealProfiles, OpenInTheWindowMakeAReportAndStayUntouched) {
    const auto before = snapshotOf(shared("profiles"));
    const QString window = QCoreApplication::applicationDirPath() + "/npulens";
    for (const QFileInfo& profile : QDir(shared("profiles")).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        SCOPED_TRACE(profile.fileName().toStdString());
        const QString output = path(profile.fileName());
        const Outcome report = runCli({"report", profile.filePath(), "-o", output + ".html"});
        EXPECT_EQ(report.status, 0);
        EXPECT_THAT(readFile(output + ".html"), mentions("<svg"));
        EXPECT_FALSE(openProfile(profile.filePath()).profile().isPartial());
        if (NPULENS_GUI) {
            EXPECT_EQ(runProgram(window, {profile.filePath(), "--page",
                                          profile.fileName().startsWith("cluster") ? "cluster" : "operators",
                                          "--screenshot", output + ".png"})
                          .status,
                      0);
            EXPECT_TRUE(readFile(output + ".png").startsWith("\x89PNG"));
        }
    }
    EXPECT_EQ(snapshotOf(shared("profiles")), before);
}

TEST_F(RealProfiles, GrownWithCollidingTaskIdsGiveTheGroupsOfTheirTruth) {
    for (const QString format : {"text", "db"}) {
        generate("grow_profile.py", {format, path(format), "--steps", "20", "--task-id-wrap", "256"});
        const QJsonArray truth = QJsonDocument::fromJson(readFile(path(format + "/truth.json")))["ai_cpu"].toArray();
        const QJsonArray rows =
            runCli({"ops", path(format), "--core", "AI_CPU", "--by", "type,stack,dtype", "--format", "json"})
                .json()["rows"]
                .toArray();
        ASSERT_EQ(rows.size(), 5);
        ASSERT_EQ(truth.size(), 5);
        for (const QJsonValue group : truth) {
            const auto matches = [&](const QJsonValue& row) {
                return row["type"] == group["type"] && row["input_dtypes"] == group["inputs"] &&
                       row["output_dtypes"] == group["outputs"] && row["count"] == group["count"] &&
                       row["total_ns"] == group["total_ns"] &&
                       row["stack"][0].toString().endsWith(group["frame"].toString()) &&
                       (row["backward_count"] == row["count"]) == group["backward"].toBool();
            };
            EXPECT_EQ(std::count_if(rows.begin(), rows.end(), matches), 1) << group["type"].toString().toStdString();
        }
    }
}

} // namespace npulens
