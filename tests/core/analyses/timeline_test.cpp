#include "core/analyses/host/host_time.h"
#include "core/analyses/memory/memory_tables.h"
#include "core/analyses/timeline/highlights.h"
#include "core/analyses/timeline/host_activity.h"
#include "core/analyses/timeline/lane_list.h"
#include "core/query/rank_scope.h"
#include "core/query/time_cut.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"
#include "tests/support/schedule.h"
#include "tests/support/tagger_job.h"

namespace npulens {
namespace {

constexpr Ns us = 1000;

QStringList describe(const Dataset& data, const RankTimeline& timeline) {
    QStringList lines;
    for (const Lane& lane : timeline.lanes) {
        lines << english(laneTitle(data.profile(), lane.key)) + ' ' + QString::number(lane.levels.samples().size());
        // The text export starts a collective 1 ns early.
        for (const SliceRow& row : lane.rows)
            for (const Slice& slice : row)
                lines << QString("%1 %2 %3")
                             .arg(english(sliceLabel(data, lane, slice)))
                             .arg((slice.start + 5) / 100)
                             .arg((slice.duration() + 500) / 1000);
    }
    return lines;
}

QJsonObject rowOf(const Table& table, const char* key, const QString& name) {
    for (const QJsonValueRef row : jsonRows(table))
        if (row.toObject()[key] == name)
            return row.toObject();
    return {};
}

} // namespace

class Timeline : public InFolder {
protected:
    Dataset open(const fixture::Capture& capture, bool asDatabase = false) {
        const QString folder = path(QString::number(++m_captures));
        (asDatabase ? fixture::writeDatabase : fixture::writeText)(capture, folder);
        return openProfile(folder);
    }

private:
    int m_captures = 0;
};

TEST_F(Timeline, HasTheSameLanesFromTextAndFromADatabase) {
    const Dataset text = open(fixture::taggerRank(0));
    const Dataset database = open(fixture::taggerRank(0), true);
    const QStringList lanes = describe(text, *shownRank(text).timeline);
    EXPECT_EQ(describe(database, *shownRank(database).timeline), lanes);
    for (const char* title :
         {"Steps on the host", "Markers 4100", "Python 4100", "Operators 4112", "Task queue 4107", "CANN 4107", "Idle",
          "Stream 2", "Group 412", "Plane 0", "AI Core frequency 1", "HCCL", "Allocated memory"})
        EXPECT_THAT(lanes, Contains(mentions(title)));
}

TEST_F(Timeline, LeadsFromAnOperatorThroughTheQueueToItsKernel) {
    const fixture::Capture capture = fixture::taggerRank(0);
    const fixture::Launch launch = fixture::schedule(capture).launches[2];
    for (const bool asDatabase : {false, true}) {
        const ShownRank rank = shownRank(open(capture, asDatabase));
        std::vector<Ns> starts;
        for (const SlicePlace place : launchChain(*rank.timeline, 2))
            starts.push_back(rank.timeline->at(place).start);
        EXPECT_THAT(starts, ElementsAre(launch.innerOperator.start, launch.enqueue.start, launch.dequeue.start,
                                        launch.runtimeCall.start, launch.device.start));
    }
}

TEST_F(Timeline, KeepsTheKernelsWhenTheTraceHasGone) {
    const Dataset data = open(fixture::taggerRank(0));
    QFile::remove(data.profile().ranks[0].eventFiles.first());
    const ShownRank rank = shownRank(data);
    EXPECT_THAT(rank.timeline->problem->file, mentions("trace_view.json"));
    EXPECT_TRUE(rank.timeline->has(LaneKind::Stream) && !rank.timeline->has(LaneKind::Operators));
}

TEST_F(Timeline, SearchStepsThroughTheMatchesInTimeAndWrapsAround) {
    const Dataset data = open({.steps = {{{"Sort"}, {}, {"Sort"}}}});
    const std::vector<ShownRank> ranks{shownRank(data)};
    // For each: the aclnn operator, its dequeue and its kernel.
    const Highlights found = Highlights::ofSearch(data, ranks, "sort ACLNN");
    ASSERT_EQ(found.count(), 6);
    std::optional<Pick> pick;
    Ns time = 0;
    for (const int number : {1, 2, 3, 4, 5, 6, 1}) {
        const Highlights::Found next = *found.step(time, pick, true);
        EXPECT_EQ(next.number, number);
        EXPECT_EQ(ranks[0].timeline->at(next.pick.place).start > time, number > 1 || !pick);
        pick = next.pick;
        time = ranks[0].timeline->at(pick->place).start;
    }
    EXPECT_EQ(found.step(time, pick, false)->number, 6);
}

TEST_F(Timeline, LanesFoldPinAndFilter) {
    const Dataset data = open(fixture::taggerRank(0));
    const std::vector<ShownRank> ranks{shownRank(data)};
    const auto titles = [&](const LaneChoices& choices) {
        QStringList all;
        for (const LaneEntry& entry : listLanes(data.profile(), ranks, choices, Language::English))
            all << entry.title;
        return all;
    };
    EXPECT_THAT(titles({}), Not(Contains("Plane 0")));
    EXPECT_THAT(titles({.toggled = {{0, LaneKey{LaneKind::Group, noId, 412}}}}), Contains("Plane 0"));
    EXPECT_THAT(titles({.pinned = {{0, LaneKey{LaneKind::Idle}}}, .filter = "stream"}),
                ElementsAre("Idle", "Rank 0", "Compute stream", mentions("tream")));
    EXPECT_THAT(titles({.toggled = {{0, std::nullopt}}}), ElementsAre("Rank 0"));
}

TEST_F(Timeline, EstimatesAClockOffsetFromACollective) {
    fixture::Capture capture{.steps = {{{}, {"hcom_allReduce_", 70 * us, "HCCL"}}}};
    fixture::writeText(capture, path("a_ascend_pt"));
    capture.rank = 1;
    capture.start += 4321;
    fixture::writeText(capture, path("b_ascend_pt"));
    EXPECT_EQ(clockShift(openProfile(path()).profile(), {0, 1}, 1), -4321);
}

TEST_F(Timeline, HostTablesGiveSelfTotalAndDeviceTime) {
    const Dataset data =
        open({.steps = {{{.stack = {"a.py(1): f"}}}, {{.duration = 7 * us, .stack = {"a.py(1): f"}}}}});
    const auto row = [&, rank = shownRank(data)](LaneKind kind, const char* name, const Filter& filter = {}) {
        const QJsonObject all =
            rowOf(hostCallTable(data, data.profile().ranks[0], *rank.timeline, kind, filter), "name", name);
        std::vector<Ns> figures;
        for (const char* key : {"count", "self_ns", "total_ns", "device_self_ns", "device_total_ns"})
            figures.push_back(all[key].toInteger());
        return figures;
    };
    EXPECT_THAT(row(LaneKind::Operators, "aten::matmul"), ElementsAre(2, 8 * us, 30 * us, 0, 57 * us));
    EXPECT_THAT(row(LaneKind::Operators, "aclnnMatMul", {.steps = {6}}),
                ElementsAre(1, 11 * us, 11 * us, 7 * us, 7 * us));
    EXPECT_THAT(row(LaneKind::Cann, "Node@launch"), ElementsAre(2, 4 * us, 4 * us, 0, 0));
}

TEST_F(Timeline, SaysWhatTheHostDidInAGap) {
    const fixture::Capture capture{.steps = {{{}, {.gap = 1000 * us}}},
                                   .hostEvents = {{fixture::HostEvent::Operator, "load", 200 * us, 750 * us}}};
    const Dataset data = open(capture);
    const Table table =
        hostActivityTable(data, *shownRank(data).timeline, {capture.start + 77 * us, capture.start + 1077 * us});
    EXPECT_EQ(rowOf(table, "name", "load")["share"].toDouble(), 0.75);
}

TEST_F(Timeline, ARangeKeepsWhatLiesInsideIt) {
    // Kernels run from 27 to 77, 87 to 137 and 147 to 197 us.
    const fixture::Capture capture{.steps = {{{}, {.gap = 10 * us}}, {{.gap = 10 * us}}}};
    const Profile part =
        cutTo(open(capture).profile(), {{capture.start + 100 * us, capture.start + 160 * us}, {{0, 10 * us}}});
    const Rank& rank = part.ranks[0];
    EXPECT_THAT(rank.kernels.duration, ElementsAre(47 * us, 3 * us));
    EXPECT_THAT(rank.wholeRows, ElementsAre(1, 2));
    ASSERT_EQ(rank.stepTimes.size(), 1);
    EXPECT_EQ(std::pair(rank.stepTimes[0].compute, rank.stepTimes[0].idle), std::pair(50 * us, 10 * us));
    EXPECT_THAT(*part.stepsOfRange, ElementsAre(5, 6));
}

TEST_F(Timeline, MemoryListsTheBlocksAliveWithTheirLines) {
    const fixture::Capture capture = fixture::taggerRank(0);
    for (const bool asDatabase : {false, true}) {
        const Dataset data = open(capture, asDatabase);
        const Rank& rank = data.profile().ranks[0];
        const Ns moment = fixture::schedule(capture).launches[2].outerOperator.start;
        const Table alive =
            MemoryBlocks(data, rank).grouped({}, blocksAlive(data, *rank.memory, moment, rank.memory->total())).table;
        EXPECT_EQ(alive.rows.size(), 3);
        EXPECT_THAT(rowOf(alive, "op", "aten::gelu")["line"].toString(), mentions("train.py(15)"));
        EXPECT_EQ(rowOf(alive, "op", "aten::gelu")["bytes"].toInteger(), 128 << 20);
        EXPECT_EQ(rowOf(alive, "op", "(allocated before the capture)")["bytes"].toInteger(), 100 << 20);
        // The weights, two activations and two gradients, just before GeluGrad frees an activation.
        EXPECT_EQ(peakMemory(rank, {}), (100 + 4 * 128) << 20);
        const Table modules = moduleMemoryTable(*rank.memory, {0, moment}, moment);
        EXPECT_EQ(modules.rows.size(), 1);
        EXPECT_EQ(rowOf(modules, "module", "HCCL")["peak_bytes"].toInteger(), fixture::hcclMegabytes << 20);
    }
    const Dataset leaking = open({.steps = {{{}}, {{}}}, .memory = {{1, 1}, {2, 2}}});
    const Table kept = MemoryBlocks(leaking, leaking.profile().ranks[0]).neverReleased({0, Ns{1} << 62}).table;
    EXPECT_EQ(kept.rows.size(), 1);
    EXPECT_EQ(rowOf(kept, "op", "aten::kept")["bytes"].toInteger(), 2 << 20);
}

} // namespace npulens
