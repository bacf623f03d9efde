#include "tests/real/shared_data.h"

namespace npulens {
namespace {

/// As Python counts them in the first rank's trace or database.
struct CountedEvents {
    const char* name;
    int copies; ///< Blocking calls of CANN included.
    int fromHost;
    int records;
    int waits;
    int synchronisations;
    int queued;
};

using RealEventTables = WithSharedData;

} // namespace

TEST_F(RealEventTables, EventTablesAgreeWithIndependentCounts) {
    for (const CountedEvents& counted : {CountedEvents{"torch-text-l2", 29, 14, 16, 10, 13, 159},
                                         {"torch-db-l2", 29, 0, 16, 10, 13, 159},
                                         {"gpu-two-ranks", 40, 24, 0, 0, 0, 0},
                                         {"gpu-prefill", 7, 2, 0, 0, 5, 0}}) {
        SCOPED_TRACE(counted.name);
        const Dataset data = openProfile(shared(QString("profiles/") + counted.name), {.ranks = {0}});
        const Rank& rank = data.profile().ranks[0];
        const Activity& activity = *rank.activity;
        const auto count = [&](StreamTaskKind kind) {
            return std::ranges::count(activity.streamTasks, kind, &StreamTask::kind);
        };
        EXPECT_EQ(count(StreamTaskKind::Copy), counted.copies);
        EXPECT_EQ(std::ranges::count(activity.streamTasks, CopyDirection::HostToDevice,
                                     [](const StreamTask& task) { return task.copy.direction; }),
                  counted.fromHost);
        EXPECT_EQ(count(StreamTaskKind::EventRecord), counted.records);
        EXPECT_EQ(count(StreamTaskKind::EventWait), counted.waits);
        EXPECT_EQ(std::ssize(activity.synchronisations), counted.synchronisations);
        EXPECT_EQ(activity.queue.size(), counted.queued);
        EXPECT_EQ(std::ranges::count(activity.routes, notQueued, &LaunchRoute::queueItem),
                  counted.queued > 0 ? 0 : rank.kernels.size());
        EXPECT_EQ(rank.kernelOfCall.size() - rank.kernelOfCall.count(noId), counted.queued > 0 ? 4 : 0);
        EXPECT_THAT(diagnosticCodes(data), Not(Contains("unread-data")));
    }
}

} // namespace npulens
