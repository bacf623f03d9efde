#include "tests/real/shared_data.h"
#include "tests/support/json_tables.h"

namespace npulens {
namespace {

class RealIdle : public WithSharedData {
protected:
    static std::vector<QMap<QString, QString>> expectedRows(const QString& name) {
        return parseCsv(readFile(shared("expected/recipes/" + name + ".csv")));
    }
};

} // namespace

TEST_F(RealIdle, CausesAgreeWithAnIndependentCut) {
    // That cut left the copies in.
    const QString folder = copyOf("torch-text-l1");
    const QString trace = "torch-text-l1/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json";
    edit(trace, "MEMCPY_ASYNC", "PLACE_HOLDER");
    edit(trace, "aclrtMemcpy", "aclrtOther");
    const auto causes = sumsBy(cliTables({"idle", folder, "--rank", "0"})["causes"].toArray(), "cause", "ns");
    EXPECT_THAT(causes.keys(), ElementsAre("device", "host", "queue"));
    EXPECT_NEAR(causes["host"], 16'896'000, 1000);
    EXPECT_NEAR(causes["queue"], 3'344'000, 1000);
    EXPECT_NEAR(causes["device"], 5'504'000, 1000);
}

TEST_F(RealIdle, CausesSumToTheIdleTimeOfEachRank) {
    for (const char* name : {"torch-text-l0", "torch-db-l2", "torch-cann9", "gpu-two-ranks", "four-ranks"}) {
        const QString profile = shared(QString("profiles/") + name);
        const QJsonArray steps = cliTables({"steps", profile})["steps"].toArray();
        QMap<QString, qint64> idle = sumsBy(steps, "rank", "idle_ns");
        const qint64 count = steps.size() / idle.size();
        for (qint64& time : idle)
            time = (time + count / 2) / count;
        EXPECT_EQ(sumsBy(cliTables({"idle", profile})["causes"].toArray(), "rank", "ns"), idle) << name;
    }
}

TEST_F(RealIdle, ThePipelinesRanksAreBlockedForAsLongAsWasMeasured) {
    const QJsonArray rows = cliTables({"idle", shared("profiles/four-ranks")})["communication"].toArray();
    const std::array blocked{318.2e6, 339.9e6, 176.0e6, 159.7e6};
    for (int rank = 0; rank < 4; ++rank) {
        EXPECT_NEAR(rows[rank]["send_receive_ns"].toDouble() + rows[rank]["collective_ns"].toDouble(), blocked[rank],
                    0.5e6);
        EXPECT_NEAR(rows[rank]["transfer_ns"].toDouble(), 102e6, 0.5e6);
    }
}

TEST_F(RealIdle, APlantedCauseIsTheTopDetail) {
    for (const auto& [cause, detail] :
         {std::pair("gc", "gc"), {"dataloader", "dataloader"}, {"sync", "sync"}, {"slow-host", "launch-call"}}) {
        generate("simulate_job.py", {path(cause), "--tp", "2", "--pp", "2", "--dp", "1", "--layers", "2", "--seed", "5",
                                     "--trace", "--no-what-ifs", "--plant", cause});
        const QJsonObject top = cliTables({"idle", path(cause)})["summary"][0].toObject();
        EXPECT_EQ(top["detail"], detail);
        EXPECT_TRUE(
            QJsonDocument::fromJson(readFile(path(cause) + "/truth.json"))["causes"][0]["ranks"].toArray().contains(
                top["worst_rank"]));
    }
}

TEST_F(RealIdle, RangesAndTheirCommunicationEqualThePeers) {
    generate("make_marked.py", {shared("profiles"), path()});
    const QJsonArray calls = cliTables({"ranges", path("marked")})["calls"].toArray();
    for (const auto& row : expectedRows("mstx_sum/marked.MSTXMarkStats")) {
        const double onHost = row["CannDurationNs"].toDouble();
        const QJsonObject call = rowWith(calls, {{"name", QString(row["Name"]).remove(QRegularExpression("_\\d$"))},
                                                 {"rank", row["Rank"].toInt()},
                                                 {"step", row["StepId"].toInt()}});
        EXPECT_EQ(call["host_ns"].toDouble(), onHost);
        // The peer loses the device time of a pair of marks.
        EXPECT_EQ(call["device_ns"].toDouble(),
                  row["Name"] == "optimizer" ? onHost : row["DeviceDurationNs"].toDouble());
    }

    // It also joins each call to every task of its stream.
    std::set<std::pair<Ns, Ns>> expected;
    for (const auto& row : expectedRows("mstx2commop/light.COMMUNICATION_OP"))
        expected.emplace(row["startNs"].toLongLong(), row["endNs"].toLongLong());
    const Dataset light = openProfile(path("light"), {.ranks = {0}});
    std::vector<std::pair<Ns, Ns>> found;
    const KernelTable& kernels = light.profile().ranks[0].kernels;
    for (const std::int32_t row : light.profile().ranks[0].kernelOfCall) {
        EXPECT_EQ(light.text(kernels.name[row]), QString("HcclAllreduce__220_%1_1").arg(found.size()));
        found.emplace_back(kernels.start[row], kernels.end(row));
    }
    EXPECT_THAT(found, testing::ElementsAreArray(expected));
}

TEST_F(RealIdle, RanksCompareAsInThePeersSummary) {
    const QJsonArray rows =
        runCli({"compare", shared("profiles/torch-db-l1"), shared("profiles/torch-db-l2"), "--format", "json"})
            .json()["ranks"]
            .toArray();
    for (const auto& peer : expectedRows("cluster_time_compare_summary/torch-db-l2.ClusterTimeCompareSummary")) {
        for (const auto& [part, column] : {std::pair("total", QString("stepTime")),
                                           {"compute", "computation"},
                                           {"exposed_communication", "communicationNotOverlapComputation"},
                                           {"overlapped", "communicationOverlapComputation"},
                                           {"communication", "communication"}}) {
            const QJsonObject row = rowWith(rows, {{"rank", peer["rank"].toInt()}, {"part", part}});
            EXPECT_NEAR(row["baseline_ns"].toDouble(), peer[column + "Base"].toDouble() * 1000, 2) << part;
            EXPECT_NEAR(row["candidate_ns"].toDouble(), peer[column].toDouble() * 1000, 2) << part;
            EXPECT_NEAR(row["change_ns"].toDouble(), peer[column + "Diff"].toDouble() * 1000, 4) << part;
        }
    }
}

} // namespace npulens
