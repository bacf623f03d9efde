#include "core/analyses/cluster/cluster_tables.h"
#include "core/derive/cluster/resolve.h"
#include "core/model/operator_names.h"
#include "core/result/heat_map.h"
#include "core/result/job_tables.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"

#include <QJsonDocument>

namespace npulens {
namespace {

using fixture::Export;

auto rowsOf(const Table& table) {
    return parseCsv(renderedTable(table, Format::Csv));
}

std::size_t callCount(const Dataset& data) {
    return clusterOf(data.profile()).calls.size();
}

const QString callsOfRank0 = "node0_7000_20251009120000000_ascend_pt/ASCEND_PROFILER_OUTPUT/communication.json";

} // namespace

using ClusterModel = InFolder;

TEST_F(ClusterModel, NamesMeanWhatTheProfilerMeans) {
    EXPECT_EQ(groupHash("group_name_5"), "5862276114690318097");
    EXPECT_EQ(familyOfOperator("hcom_reduceScatter__097_4_1"), "reduce");
    EXPECT_EQ(familyOfOperator("hcom_batchSendRecv__128_3_1"), "batchsendrecv");
    EXPECT_EQ(kindOfMatrixRow("customtopk-total"), MatrixRow::Total);
    EXPECT_EQ(kindOfMatrixRow("allreduce-bottom3"), MatrixRow::Example);
}

TEST_F(ClusterModel, TablesHoldWhatTheRanksLoggedAndLeaveMissingRanksEmpty) {
    const fixture::Job job{.tensor = 2, .data = 3, .compute = [](int rank, int) { return rank == 2 ? 3.0 : 2.0; }};
    const fixture::Call logged = fixture::simulate(job)[0].calls[1];
    for (const Export form : {Export::Text, Export::Database}) {
        const QString folder = path(QString::number(static_cast<int>(form)));
        ASSERT_TRUE(QDir(fixture::writeJob(job, folder, form)[4]).removeRecursively());
        const Dataset data = openProfile(folder);
        const Profile& profile = data.profile();
        const auto groups = rowsOf(communicationGroupTable(profile, {1}));
        ASSERT_EQ(groups.size(), 5);
        EXPECT_THAT(
            (QStringList{groups[1]["role"], groups[1]["members"], groups[1]["missing"], groups[1]["operator_count"]}),
            ElementsAre("dp", "[0, 2, 4]", "[4]", "3"));

        const auto operations = selectOperations(profile, {{1}, 1, profile.strings->find(logged.name.toStdString())});
        EXPECT_EQ(rowsOf(operationTable(profile, operations)).at(0)["last_rank"], "2");
        const auto calls = rowsOf(callTable(profile, operations));
        ASSERT_EQ(calls.size(), 3);
        EXPECT_EQ(calls[0]["wait_ns"].toLongLong(), std::llround((logged.elapsed - logged.transit) * 1e6));
        EXPECT_EQ(calls[0]["transit_ns"], "400000");
        EXPECT_EQ(calls[2]["elapsed_ns"], "");
        EXPECT_EQ(rowsOf(packetTable(profile, operations)).at(0)["count"], "2");
        // SDMA repeats the 8 MB of each of the six calls within the host.
        EXPECT_EQ(rowsOf(callTable(profile, selectOperations(profile, {{}, 0}))).at(0)["bytes"], "48000000");
    }
}

TEST_F(ClusterModel, TheMatrixAddsTotalsButNotTheirExamples) {
    fixture::writeJob({.tensor = 2, .data = 2}, path());
    const Dataset data = openProfile(path());
    const auto megabytes = [&](const ClusterSelection& selection) {
        const LinkMatrix matrix = linkMatrix(data.profile(), selection);
        return matrix.entries.at(matrix.find({0}, {2}).value()).size;
    };
    EXPECT_EQ(megabytes({}), 6 * 8);
    EXPECT_EQ(megabytes({{2}}), 3 * 8);
    EXPECT_EQ(megabytes({{2}, 1, data.profile().strings->find("allreduce-middle")}), 8);
    EXPECT_EQ(linkMatrix(data.profile(), {}).find({0}, {3}), std::nullopt);
}

TEST_F(ClusterModel, TheHeatMapShowsHostsFirstAndKeepsTheWorstLinkInSight) {
    fixture::writeJob({.tensor = 8,
                       .data = 8,
                       .steps = 1,
                       .rounds = 2,
                       .gigabytesPerSecond = [](int from, int to) { return from == 19 && to == 27 ? 5.0 : 20.0; }},
                      path());
    const Dataset data = openProfile(path());
    const HeatMap map(data.profile(), linkMatrix(data.profile(), {}), LinkMetric::Bandwidth, {{19, 27}});
    EXPECT_DOUBLE_EQ(map.scaleEnd(), 20);
    for (const auto& [mostBins, label] : {std::pair(64, "19"), {32, "node2"}, {4, "node2+"}}) {
        const HeatMap::View view = map.view(64, mostBins);
        const auto tile = std::ranges::find(view.tiles, true, &HeatMap::Tile::holdsSlowLink);
        ASSERT_NE(tile, view.tiles.end());
        EXPECT_EQ(map.label(tile->source), label);
        EXPECT_EQ(map.valueText(tile->worst), "5.00 GB/s");
    }
    const QString report = htmlReport(data);
    for (const char* part : {"The link 19 → 27 is slow", "from source (rows) to target", "<circle", "Compute only"})
        EXPECT_THAT(report, mentions(part));
}

TEST_F(ClusterModel, TypesHaveQuartilesAndExtremeRanks) {
    for (int rank = 0; rank < 4; ++rank)
        fixture::writeText({.steps = {{{"MatMul", std::array{2000, 9000, 1000, 3000}[rank]}}}, .rank = rank},
                           path(QString("r%1_ascend_pt").arg(rank)));
    const Dataset data = openProfile(path());
    const auto row = rowsOf(typeSpreadTable(typeSpreads(data.profile(), {}))).at(0);
    EXPECT_THAT((QStringList{row["q1_ns"], row["median_ns"], row["q3_ns"], row["slowest_rank"], row["fastest_rank"],
                             row["slower"]}),
                ElementsAre("1750", "2500", "4500", "1", "2", "3.500000"));
}

TEST_F(ClusterModel, ADamagedFileKeepsItsWholeRecords) {
    fixture::writeJob({.tensor = 2, .data = 1}, path());
    const QByteArray whole = readFile(path(callsOfRank0));
    const auto expectLoss = [&](const QByteArray& content, std::size_t kept) {
        write(callsOfRank0, content);
        const Dataset data = openProfile(path());
        EXPECT_EQ(callCount(data), 12 + kept);
        EXPECT_TRUE(data.profile().isPartial());
    };
    expectLoss(whole.left(whole.indexOf("\"step2\"") + 60), 6);
    expectLoss(QByteArray(whole).insert(whole.indexOf("Elapse Time(ms)\":") + 17, "NaN, \"was\":"), 11);
    expectLoss("", 0);
}

TEST_F(ClusterModel, AFileTooLargeToHoldReadsTheSame) {
    fixture::writeJob({.tensor = 2, .data = 1}, path());
    const auto calls = [&] {
        const Dataset data = openProfile(path());
        EXPECT_FALSE(data.profile().isPartial());
        return rowsOf(callTable(data.profile(), selectOperations(data.profile(), {})));
    };
    const auto small = calls();
    write(callsOfRank0,
          "\xEF\xBB\xBF" + QJsonDocument::fromJson(readFile(path(callsOfRank0))).toJson() + QByteArray(9 << 20, ' '));
    EXPECT_EQ(calls(), small);
    EXPECT_EQ(small.at(0)["count"], "12");
}

TEST_F(ClusterModel, ASummaryIsUsedOnlyWhereItAddsAndFits) {
    const QStringList captures = fixture::writeJob({.tensor = 2, .data = 2}, path());
    ASSERT_EQ(runCli({"cluster", path(), "-o", path()}).status, 0);
    EXPECT_EQ(openProfile(path()).profile().summary, nullptr);
    EXPECT_EQ(callCount(openProfile(path())), 4 * 12);

    ASSERT_TRUE(QDir(captures[3]).removeRecursively());
    EXPECT_EQ(callCount(openProfile(path())), 4 * 12);
    EXPECT_THAT(openProfile(path(), {.ranks = {3}}).profile().rankIds(), ElementsAre(3));
    const auto before = snapshotOf(path());
    for (const QStringList& input : {QStringList{path()}, {path(), "--rank", "0,1"}, {captures[0]}})
        EXPECT_EQ(runCli(QStringList{"cluster", "-o", path()} + input).status, 3);
    EXPECT_EQ(snapshotOf(path()), before);

    fixture::writeJob({.tensor = 2, .data = 1, .compute = [](int, int) { return 2.5; }}, path());
    EXPECT_THAT(diagnosticCodes(openProfile(path())), Contains("other-summary"));
    EXPECT_EQ(callCount(openProfile(path())), 3 * 12);
    EXPECT_EQ(runCli({"cluster", path(), "-o", path()}).status, 3);
    EXPECT_EQ(runCli({"cluster", path(), "-o", path(), "--force"}).status, 0);
}

TEST_F(ClusterModel, GroupsWithoutAHashAreReportedAndTheirLinksNotGuessed) {
    for (const QString& capture :
         fixture::writeJob({.tensor = 2, .data = 2, .rounds = 1, .declaresGroups = false}, path())) {
        const QString file = capture + "/ASCEND_PROFILER_OUTPUT/communication_matrix.json";
        writeFile(file, QString(readFile(file)).remove(QRegularExpression(R"(@\d+)")).toUtf8());
    }
    const Dataset data = openProfile(path());
    EXPECT_THAT(diagnosticCodes(data), Contains("unnamed-groups"));
    const LinkMatrix matrix = linkMatrix(data.profile(), {{1}});
    EXPECT_EQ(matrix.entries.at(matrix.find({2}, {noId, 1}).value()).size, 8);
    EXPECT_EQ(matrix.find({0}, {1}), std::nullopt);
}

} // namespace npulens
