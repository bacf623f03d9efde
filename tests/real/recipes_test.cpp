#include "tests/real/shared_data.h"
#include "tests/support/json_tables.h"
#include "tests/support/query_rows.h"

namespace npulens {
namespace {

using PeerRow = QMap<QString, QString>;
using KeysAndColumns = std::vector<std::pair<QString, QString>>;

const KeysAndColumns peerStatistics{{"count", "Count"},  {"total_ns", "SumNs"}, {"mean_ns", "MeanNs"},
                                    {"min_ns", "MinNs"}, {"q1_ns", "Q1Ns"},     {"median_ns", "MedianNs"},
                                    {"q3_ns", "Q3Ns"},   {"max_ns", "MaxNs"},   {"std_ns", "StdNs"}};

class RealRecipes : public WithSharedData {
protected:
    static std::vector<PeerRow> peerRows(const QString& name) {
        std::vector<PeerRow> rows = parseCsv(readFile(shared("expected/recipes/" + name + ".csv")));
        EXPECT_THAT(rows, Not(IsEmpty())) << name.toStdString();
        return rows;
    }

    static QJsonObject answer(const QString& recipe, const QString& input, const QStringList& options = {}) {
        const Outcome outcome =
            runCli(QStringList{"cluster", "-d", input, "-m", recipe, "--format", "json", "--lang", "en"} + options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
        return outcome.json();
    }
    static QJsonObject tablesOf(const QString& recipe, const QString& input, const QStringList& options = {}) {
        return answer(recipe, input, options)["tables"].toObject();
    }

    /// Ours are rounded to nanoseconds. The peer has no deviation of a single value, or 0.
    static void expectEqual(const QJsonObject& ours, const PeerRow& theirs, const KeysAndColumns& pairs,
                            double unit = 1) {
        ASSERT_FALSE(ours.isEmpty()) << theirs.values().join(',').toStdString();
        for (const auto& [key, column] : pairs) {
            ASSERT_TRUE(ours.contains(key) && theirs.contains(column)) << key.toStdString();
            EXPECT_NEAR(ours[key].toDouble(), theirs[column].toDouble() * unit, 1)
                << key.toStdString() << " of " << theirs.values().join(',').toStdString();
        }
    }

    static QString real() { return shared("profiles/torch-db-l2"); }
    QString marked() const {
        if (!QDir(path("marked")).exists())
            generate("make_marked.py", {shared("profiles"), path()});
        return path("marked");
    }

    /// The rows of a query on the copies of the ranks' databases, each after its rank.
    QStringList rowsOfCopies(const QString& recipe, int ranks, const QString& query) const {
        QStringList rows;
        for (int rank = 0; rank < ranks; ++rank)
            for (const QString& row :
                 queryRows(path(QString("out/cluster_analysis_output/%1/rank%2_ascend_pt/ASCEND_PROFILER_OUTPUT/"
                                        "ascend_pytorch_profiler_%2.db")
                                    .arg(recipe)
                                    .arg(rank)),
                           query))
                rows << QString::number(rank) + ',' + row;
        return rows;
    }
    static QStringList peerLines(const QString& name, const QStringList& columns) {
        QStringList lines;
        for (const PeerRow& row : peerRows(name)) {
            QStringList cells;
            for (const QString& column : columns)
                cells << row[column];
            lines << cells.join(',');
        }
        return lines;
    }
};

} // namespace

TEST_F(RealRecipes, KernelStatisticsEqualThePeers) {
    const QJsonArray ofRanks = answer("compute_op_sum", real())["rows"].toArray();
    const auto expected = peerRows("compute_op_sum/torch-db-l2.ComputeOpPerRankStatsByOpType");
    EXPECT_EQ(ofRanks.size(), std::ssize(expected));
    for (const PeerRow& row : expected)
        expectEqual(
            rowWith(ofRanks, {{"type", row["OpType"]}, {"core", row["TaskType"]}, {"rank", row["Rank"].toInt()}}), row,
            peerStatistics);
    const QJsonArray pooled = answer("compute_op_sum", real(), {"--by", "type,core"})["rows"].toArray();
    for (const PeerRow& row : peerRows("compute_op_sum/torch-db-l2.ComputeOpAllRankStats"))
        expectEqual(rowWith(pooled, {{"type", row["OpType"]}, {"core", row["TaskType"]}}), row, peerStatistics);

    const QJsonArray kernels = tablesOf("export_summary", real(), {"--rank_list", "0"})["kernels"].toArray();
    for (const PeerRow& row : peerRows("export_summary/torch-db-l2.rank0.kernel_details"))
        EXPECT_THAT(rowWith(kernels, {{"name", row["op_name"]},
                                      {"duration_ns", qRound64(row["task_duration"].toDouble() * 1000)}}),
                    Not(IsEmpty()));
}

TEST_F(RealRecipes, CommunicationStatisticsEqualThePeers) {
    for (const QString& input : {real(), marked()}) {
        const QString stem = "hccl_sum/" + QFileInfo(input).fileName();
        const QJsonObject tables = tablesOf("hccl_sum", input, {"--top_num", "100"});
        for (const PeerRow& row : peerRows(stem + ".HcclAllRankStats"))
            expectEqual(rowWith(tables["types"].toArray(), {{"type", row["OpType"]}}), row, peerStatistics);
        for (const PeerRow& row : peerRows(stem + ".HcclPerRankStats"))
            expectEqual(rowWith(tables["ranks"].toArray(), {{"type", row["OpType"]}, {"rank", row["Rank"].toInt()}}),
                        row, peerStatistics);
        KeysAndColumns ofOperators = peerStatistics;
        ofOperators.front().first = "rank_count";
        for (const PeerRow& row : peerRows(stem + ".HcclTopOpStats")) {
            const QJsonObject ours = rowWith(tables["operators"].toArray(), {{"name", row["OpName"]}});
            expectEqual(ours, row, ofOperators);
            // Ties fall either way.
            if (input == real()) {
                EXPECT_EQ(ours["min_rank"], row["MinRank"].toInt());
                EXPECT_EQ(ours["max_rank"], row["MaxRank"].toInt());
            }
        }
    }
}

TEST_F(RealRecipes, RuntimeCallsEqualThePeers) {
    const QJsonObject tables = tablesOf("cann_api_sum", real());
    // Our names begin with their layer, as in Runtime@StreamSynchronize.
    const auto withoutLayers = [&tables](const char* name) {
        QJsonArray rows;
        for (const auto each : tables[name].toArray()) {
            QJsonObject row = each.toObject();
            row["name"] = row["name"].toString().section('@', -1);
            rows << row;
        }
        return rows;
    };
    const KeysAndColumns common{
        {"count", "totalCount"}, {"mean_ns", "averageNs"}, {"min_ns", "minNs"}, {"max_ns", "maxNs"}};
    for (const PeerRow& row : peerRows("cann_api_sum/torch-db-l2.CannApiSumRank")) {
        const QJsonObject ours =
            rowWith(withoutLayers("runtime"), {{"name", row["name"]}, {"rank", row["rank"].toInt()}});
        expectEqual(ours, row, common);
        expectEqual(ours, row,
                    {{"total_ns", "totalTimeNs"}, {"q1_ns", "Q1Ns"}, {"median_ns", "medNs"}, {"q3_ns", "Q3Ns"}});
    }
    for (const PeerRow& row : peerRows("cann_api_sum/torch-db-l2.CannApiSum"))
        expectEqual(rowWith(withoutLayers("runtime_across"), {{"name", row["name"]}}), row, common);
}

TEST_F(RealRecipes, StepsGapsAndWaitsEqualThePeers) {
    const QJsonArray steps = tablesOf("cluster_time_summary", real())["steps"].toArray();
    for (const PeerRow& row : peerRows("cluster_time_summary/torch-db-l2.ClusterTimeSummary")) {
        const QJsonObject ours = rowWith(steps, {{"rank", row["rank"].toInt()}, {"step", row["step"].toInt()}});
        expectEqual(ours, row,
                    {{"step_ns", "stepTime"},
                     {"compute_ns", "computation"},
                     {"exposed_communication_ns", "communicationNotOverlapComputation"},
                     {"overlapped_ns", "communicationOverlapComputation"}},
                    1000);
        // The peer leaves out blocking copies.
        double copies = row["memory"].toDouble() * 1000;
        for (const PeerRow& call : peerRows("cann_api_sum/torch-db-l2.CannApiSumRank"))
            copies += call["name"] == "aclrtMemcpy" && call["rank"] == row["rank"] ? call["totalTimeNs"].toDouble() : 0;
        EXPECT_NEAR(ours["all_copies_ns"].toDouble(), copies, 1);
        // The peer divides the same time otherwise, since six ranks are absent.
        EXPECT_NEAR(ours["transit_ns"].toDouble() + ours["wait_ns"].toDouble(), row["communication"].toDouble() * 1000,
                    10);
    }

    const QJsonArray gaps = tablesOf("free_analysis", real())["gaps"].toArray();
    for (const PeerRow& row : peerRows("free_analysis/torch-db-l2.FreeAnalysis"))
        EXPECT_THAT(rowWith(gaps, {{"rank", row["rankId"].toInt()},
                                   {"duration_ns", qRound64(row["duration(us)"].toDouble() * 1000)}}),
                    Not(IsEmpty()))
            << row["startTime(us)"].toStdString();

    const PeerRow late = peerRows("communication_bottleneck/torch-db-l2.CommunicationBottleneck").at(0);
    const QJsonObject wait = tablesOf("communication_bottleneck", real())["waits"][0].toObject();
    EXPECT_EQ(wait["name"], late["communicationOp"]);
    EXPECT_EQ(wait["late_rank"], late["slowRankId"].toDouble());
    EXPECT_EQ(wait["rank"], late["fastRankId"].toDouble());
}

TEST_F(RealRecipes, TheLateRankTheSlowTransferAndTheThrottledChipAreThePeers) {
    const QJsonObject tables = tablesOf("slow_rank", marked());
    const PeerRow votes = peerRows("slow_rank/marked.SlowRank").at(0);
    ASSERT_EQ(tables["late_ranks"].toArray().size(), 1);
    EXPECT_EQ(tables["late_ranks"][0]["rank"], votes["rankId"].toInt());
    EXPECT_EQ(tables["late_ranks"][0]["late_count"], votes["slowAffectCount"].toInt());

    const PeerRow slowest = std::ranges::max(peerRows("slow_link/marked.SlowLinkOps"), {},
                                             [](const PeerRow& row) { return row["transmitTime"].toInt(); });
    ASSERT_EQ(tables["slow_transfers"].toArray().size(), 1);
    EXPECT_EQ(tables["slow_transfers"][0]["name"], slowest["opName"]);
    EXPECT_EQ(tables["slow_transfers"][0]["group"], "tp [0-3]");
    EXPECT_EQ(tables["slow_transfers"][0]["transfer_ns"], slowest["transmitTime"].toInt());
    // The declared groups show that no member is missing.
    EXPECT_THAT(runCli({"collectives", marked(), "--lang", "en"}).output, Not(mentions("not in this profile")));

    EXPECT_EQ(rowWith(answer("freq_analysis", marked())["findings"].toArray(), {{"id", "aicore-frequency"}})["ranks"]
                  .toArray(),
              QJsonArray{peerRows("freq_analysis/marked.AbnormalFrequencyRanks").at(0)["rankId"].toInt()});
}

TEST_F(RealRecipes, TokensOverlapAndModulesEqualThePeers) {
    const QJsonArray experts = tablesOf("ep_load_balance", marked())["ranks"].toArray();
    for (const PeerRow& row : peerRows("ep_load_balance/marked.EPTokensSummary"))
        EXPECT_EQ(rowWith(experts, {{"rank", row["rank"].toInt()}})["tokens"], row["inputShapesSummary"].toInt());

    // The peer names no ranks.
    QStringList roles;
    for (const auto row : tablesOf("computational_op_masking", marked())["roles"].toArray())
        roles << QString("%1,%2,%3")
                     .arg(row.toObject()["role"].toString())
                     .arg(row.toObject()["total_ns"].toInteger())
                     .arg(row.toObject()["exposed_ns"].toInteger());
    QStringList expected =
        peerLines("computational_op_masking/marked.ComputationalOperatorMaskingLinearity",
                  {"parallelType", "totalCommunicationOperatorTime", "totalTimeWithoutCommunicationBlackout"});
    expected.removeIf([](const QString& line) { return line.startsWith("dp+edp"); });
    EXPECT_THAT(roles, testing::UnorderedElementsAreArray(expected));

    // It numbers no instances. The planted communication has no host call, so it gives that to no module.
    const auto classOf = [](const QString& module) {
        return module.section('/', -1).remove(QRegularExpression(R"(\[\w+\]|_\d$)"));
    };
    QMap<QString, qint64> ours;
    for (const auto row :
         answer("module_statistic", marked(), {"--rank_list", "0", "--where", "class!=communication"})["rows"]
             .toArray())
        if (row.toObject()["phase"] == "forward")
            ours[classOf(row.toObject()["module"].toString())] += row.toObject()["total_ns"].toInteger();
    QMap<QString, qint64> theirs;
    for (const PeerRow& row : peerRows("module_statistic/marked.ModuleStatistic"))
        if (!row["module"].startsWith("[Backward]"))
            theirs[classOf(row["module"])] += qRound64(row["totalKernelDuration(ns)"].toDouble());
    for (const QString& module : theirs.keys())
        EXPECT_EQ(ours[module], theirs[module]) << module.toStdString();

    const QJsonArray work =
        answer("compute_op_sum", marked(), {"--rank_list", "0", "--by", "name,shape"})["rows"].toArray();
    for (const PeerRow& row : peerRows("operator_mfu/marked.OperatorMFU"))
        if (row["flops_op_name"] == "linear")
            expectEqual(
                rowWith(work, {{"name", row["kernel_name"]}, {"total_ns", row["kernel_duration(ns)"].toDouble()}}), row,
                {{"flops", "flops"}});
}

TEST_F(RealRecipes, CopiesOfTheRanksHoldThePeersRowsAndTheInputStays) {
    const auto before = snapshotOf(marked());
    for (const char* recipe : {"pp_chart", "p2p_pairing"}) {
        answer(recipe, marked(), {"-o", path("out")});
        EXPECT_THAT(
            rowsOfCopies(recipe, 8,
                         "SELECT value, startNs, endNs, opConnectionId FROM COMMUNICATION_OP JOIN STRING_IDS "
                         "ON id = opName WHERE opConnectionId IS NOT NULL"),
            testing::UnorderedElementsAreArray(peerLines("p2p_pairing/marked.opConnectionId",
                                                         {"rank", "opName", "startNs", "endNs", "opConnectionId"})));
    }
    EXPECT_THAT(rowsOfCopies("pp_chart", 8, "SELECT * FROM StepTaskInfo"),
                testing::UnorderedElementsAreArray(
                    peerLines("pp_chart/marked.StepTaskInfo", {"rank", "name", "startNs", "endNs", "type"})));
    EXPECT_EQ(snapshotOf(marked()), before);

    // The peer joins each of the three calls to the tasks of all three. Its own is the one that shares its number.
    answer("mstx2commop", path("light"), {"-o", path("out")});
    QStringList expected =
        peerLines("mstx2commop/light.COMMUNICATION_OP",
                  {"rank", "startNs", "endNs", "connectionId", "groupName", "dataType", "count", "opType"});
    expected.removeIf([](const QString& line) {
        return line.section(',', 3, 3).toInt() - 100'000 != line.section(',', 6, 6).toInt() / 1000;
    });
    EXPECT_THAT(
        rowsOfCopies("mstx2commop", 2,
                     "SELECT startNs, endNs, connectionId, g.value, dataType, count, t.value FROM "
                     "COMMUNICATION_OP JOIN STRING_IDS g ON g.id = groupName JOIN STRING_IDS t ON t.id = opType"),
        testing::UnorderedElementsAreArray(expected));
}

TEST_F(RealRecipes, ARealPipelineIsChartedWithoutRanges) {
    answer("pp_chart", shared("profiles/four-ranks"), {"-o", path("out")});
    QMap<QString, QString> order;
    for (const PeerRow& row : parseCsv(readFile(path("out/cluster_analysis_output/pp_chart/StepTaskInfo.csv"))))
        order[row["rank"]] += row["name"].front();
    EXPECT_EQ(order["0"], "FFBB");
    EXPECT_EQ(order["2"], "FBFB");
    QMap<QString, QList<int>> ends;
    for (const PeerRow& row : parseCsv(readFile(path("out/cluster_analysis_output/pp_chart/opConnectionId.csv"))))
        ends[row["opConnectionId"]] << row["rank"].toInt();
    EXPECT_THAT(ends.values(),
                testing::AllOf(Not(IsEmpty()), Each(testing::AnyOf(ElementsAre(0, 2), ElementsAre(1, 3)))));
}

} // namespace npulens
