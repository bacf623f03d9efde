#include "core/analyses/timeline/common_clock.h"
#include "core/analyses/timeline/highlights.h"
#include "core/analyses/timeline/lane_list.h"
#include "core/analyses/timeline/range_tables.h"
#include "tests/support/collectives.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"
#include "tests/support/tagger_job.h"
#include "tests/support/trace_events.h"
#include "tests/support/transformer_kernels.h"

namespace npulens {

class TimelineLanes : public InFolder {
protected:
    static constexpr Ns micro = 1000;

    static QStringList labelsIn(const Dataset& data, LaneKind kind) {
        QStringList labels;
        const ShownRank rank = shownRank(data);
        for (const Lane& lane : rank.timeline->lanes)
            for (const SliceRow& row : lane.key.kind == kind ? lane.rows : std::vector<SliceRow>())
                for (const Slice& slice : row)
                    labels << english(sliceLabel(data, lane, slice));
        return labels;
    }

    static QStringList titlesOf(const std::vector<LaneEntry>& entries) {
        QStringList titles;
        for (const LaneEntry& entry : entries)
            titles << entry.title;
        return titles;
    }

    static LaneEntry entryOf(const std::vector<LaneEntry>& entries, const QString& title) {
        return entries.at(titlesOf(entries).indexOf(title));
    }

    /// A kernel of 50 us and four collectives on each rank. The second rank's clock is 5 ms ahead.
    Dataset twoRanks() {
        fixture::Capture capture{.steps = {fixture::withCollectives({{}})}};
        fixture::writeText(capture, path("a_ascend_pt"));
        capture.rank = 1;
        capture.start += 5000 * micro;
        fixture::writeText(capture, path("b_ascend_pt"));
        return openProfile(path());
    }
};

TEST_F(TimelineLanes, AreNamedByTheirRoleInBothLanguagesAndFormats) {
    for (const bool asDatabase : {false, true}) {
        const QString folder = path(asDatabase ? "db" : "text");
        (asDatabase ? fixture::writeDatabase : fixture::writeText)(fixture::taggerRank(0), folder);
        const Dataset data = openProfile(folder);
        const std::vector<ShownRank> ranks{shownRank(data)};
        const QStringList titles = titlesOf(listLanes(data.profile(), ranks, {}, Language::English));
        for (const char* title :
             {"Python, main thread", "Operators, autograd thread", "CANN, launch thread", "Compute stream", "Phases"})
            EXPECT_THAT(titles, Contains(title));
        EXPECT_THAT(titlesOf(listLanes(data.profile(), ranks, {}, Language::Chinese)), Contains("计算流"));
        EXPECT_THAT(titlesOf(listLanes(data.profile(), ranks, {.filter = "4112"}, Language::English)),
                    Contains("Operators, autograd thread"));
    }
}

TEST_F(TimelineLanes, ShowPhasesAndLayers) {
    const auto step = fixture::TransformerStep(std::vector(3, fixture::blocks::dense)).microbatch().update();
    const Dataset data = openProfile(write("kernel_details.csv", fixture::shapedKernelTable(step.kernels, 2)));
    EXPECT_THAT(labelsIn(data, LaneKind::Phases).mid(0, 3),
                ElementsAre("Forward, micro-batch 0", "Backward, micro-batch 0", "Optimizer"));
    EXPECT_THAT(labelsIn(data, LaneKind::Layers).mid(1, 4),
                ElementsAre("Layer 1, Forward", "Layer 2, Forward", "Layer 2, Backward", "Layer 1, Backward"));
}

TEST_F(TimelineLanes, ShowDeviceRangesAndCopies) {
    QJsonArray events;
    fixture::addGpuWork(events, "kernel", "gemm", 1000, 10);
    events << fixture::traceSlice("gpu_user_annotation", "encode", 0, 7, 1000, 250);
    fixture::addGpuWork(events, "gpu_memcpy", "Memcpy HtoD (Pinned -> Device)", 900, 8, {{"bytes", 2048}});
    const Dataset data = openProfile(write("run.json", fixture::traceOf(events)));

    EXPECT_THAT(labelsIn(data, LaneKind::DeviceMarkers), ElementsAre("encode"));
    EXPECT_THAT(labelsIn(data, LaneKind::Stream), Contains("Copy from the host, 2.00 KiB"));
    const std::vector<ShownRank> ranks{shownRank(data)};
    EXPECT_EQ(Highlights::ofSearch(data, ranks, "copy from host").count(), 1);
    EXPECT_EQ(jsonRows(rangeTables(data, ranks, {0, 2000 * micro}, Progress()).copies)[0].toObject()["bytes"], 2048);
}

TEST_F(TimelineLanes, HideMoveAndComeBackForASlice) {
    const Dataset data = twoRanks();
    const std::vector<ShownRank> ranks{shownRank(data, 0), shownRank(data, 1)};
    LaneChoices choices{.filter = "idle compute"};
    const auto listed = [&] { return listLanes(data.profile(), ranks, choices, Language::English); };
    const auto move = [&](const char* moved, const char* target) {
        moveLane(allLanes(data.profile(), ranks, choices, Language::English), entryOf(listed(), moved),
                 entryOf(listed(), target), choices);
    };
    move("Compute stream", "Compute");
    choices.hidden = {entryOf(listed(), "Compute stream").id};
    move("Rank 0", "Rank 1");
    EXPECT_THAT(titlesOf(listed()),
                ElementsAre("Rank 1", "Compute", "Idle", "Compute stream", "Rank 0", "Compute", "Idle"));
    reveal(data.profile(), ranks[0], *ranks[0].timeline->kernels[0], Language::English, choices);
    EXPECT_THAT(titlesOf(listed()).mid(4), ElementsAre("Rank 0", "Compute stream", "Compute", "Idle"));

    choices = {.brief = true};
    EXPECT_THAT(titlesOf(listed()), testing::AllOf(Contains("Compute stream"), Not(Contains("Idle"))));
}

TEST_F(TimelineLanes, ARangeCountsWhatLiesInsideItOnTheCommonClock) {
    const Dataset data = twoRanks();
    const ClockShifts shifts = estimatedShifts(data.profile());
    ASSERT_EQ(shifts, (ClockShifts{{1, -5000 * micro}}));
    std::vector<ShownRank> ranks{shownRank(data, 0), shownRank(data, 1)};
    ranks[1].shift = shifts.at(1);
    const KernelTable& kernels = data.profile().ranks[0].kernels;
    const RangeTables tables =
        rangeTables(data, ranks, {kernels.end(0) - 20 * micro, kernels.start[1] + 30 * micro}, Progress());
    const auto cell = [](const Table& table, int row, const char* key) {
        return jsonRows(table)[row].toObject().value(key);
    };
    for (const int rank : {0, 1}) {
        EXPECT_EQ(cell(tables.devices, rank, "compute_ns").toInteger(), 20 * micro);
        EXPECT_EQ(cell(tables.devices, rank, "exposed_ns").toInteger(), 30 * micro);
        EXPECT_EQ(cell(tables.devices, rank, "idle_ns").toInteger(), kernels.start[1] - kernels.end(0));
    }
    EXPECT_EQ(cell(tables.kernels, 0, "name"), "MatMul");
    EXPECT_EQ(cell(tables.kernels, 0, "total_ns").toInteger(), 40 * micro);
    EXPECT_EQ(cell(tables.communication, 0, "total_ns").toInteger(), 60 * micro);
    EXPECT_FALSE(tables.exceedsKernels);
    EXPECT_TRUE(rangeTables(data, ranks, {kernels.start[0] - 1, kernels.end(0)}, Progress()).exceedsKernels);
}

TEST_F(TimelineLanes, RanksWithoutSharedCommunicationAreNotCalledAligned) {
    fixture::writeText({.steps = {{{}}}, .rank = 0}, path("a_ascend_pt"));
    fixture::writeText({.steps = {{{}}}, .rank = 1}, path("b_ascend_pt"));
    EXPECT_THAT(english(describeEstimatedClock(openProfile(path()).profile(), {0, 1})),
                testing::AllOf(mentions("keep their own clocks: 0"), Not(mentions("clocks are aligned"))));
}

} // namespace npulens
