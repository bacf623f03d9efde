#include "core/result/report_timeline.h"

#include <algorithm>
#include <span>

namespace npulens {
namespace {

using EventRows = std::vector<ReportTimeline::Events*>;

/// Calls `take(first, end)` for each run of events that lie within `grain`. A longer event is a run by itself.
template <typename Take>
void forEachEventRun(const ReportTimeline::Events& row, Ns grain, const Take& take) {
    for (std::size_t first = 0, end = 0; first < row.size(); first = end) {
        for (end = first + 1; end < row.size() && row[end].end - row[first].start < grain;)
            ++end;
        take(first, end);
    }
}

std::size_t countEventRuns(const EventRows& rows, Ns grain) {
    std::size_t count = 0;
    for (const ReportTimeline::Events* row : rows)
        forEachEventRun(*row, grain, [&count](std::size_t, std::size_t) { ++count; });
    return count;
}

ReportTimeline::Event joinedEvent(std::span<const ReportTimeline::Event> run) {
    ReportTimeline::Event all =
        std::ranges::max(run, {}, [](const ReportTimeline::Event& event) { return event.busy / event.count; });
    all.start = run.front().start;
    all.end = run.back().end;
    all.busy = 0;
    all.count = 0;
    for (const ReportTimeline::Event& event : run) {
        all.busy += event.busy;
        all.count += event.count;
        all.findings |= event.findings;
        all.isOnPath = all.isOnPath || event.isOnPath;
    }
    return all;
}

/// Gives the grain that it took, which is 0 if the rows could stay as they are.
Ns coarsenEventRows(const EventRows& rows, std::size_t most, Ns longest) {
    if (countEventRuns(rows, 0) <= most)
        return 0;
    Ns grain = 1000;
    while (grain < longest && countEventRuns(rows, grain) > most)
        grain *= 2;
    for (ReportTimeline::Events* row : rows) {
        ReportTimeline::Events runs;
        forEachEventRun(*row, grain, [&](std::size_t first, std::size_t end) {
            runs.push_back(joinedEvent(std::span(*row).subspan(first, end - first)));
        });
        *row = std::move(runs);
    }
    return grain;
}

} // namespace

std::size_t ReportTimeline::eventCount() const {
    std::size_t count = 0;
    for (const Scene& scene : scenes) {
        count += scene.path.size();
        for (const RankTracks& rank : scene.ranks)
            for (const Track& track : rank.tracks)
                for (const Events& row : track.rows)
                    count += row.size();
    }
    return count;
}

void ReportTimeline::coarsen(std::size_t most) {
    EventRows ofDevice;
    EventRows ofHost;
    Ns longest = 0;
    for (Scene& scene : scenes) {
        longest = std::max(longest, scene.shown.length());
        ofDevice.push_back(&scene.path);
        for (RankTracks& rank : scene.ranks)
            for (Track& track : rank.tracks)
                for (Events& row : track.rows)
                    (track.isOnHost ? ofHost : ofDevice).push_back(&row);
    }
    const std::size_t leastForHost = std::min(countEventRuns(ofHost, 0), most / 4);
    deviceGrain = std::max(deviceGrain, coarsenEventRows(ofDevice, most - leastForHost, longest));
    const std::size_t taken = std::min(countEventRuns(ofDevice, 0), most - leastForHost);
    hostGrain = std::max(hostGrain, coarsenEventRows(ofHost, most - taken, longest));
}

bool ReportTimeline::shows(std::size_t finding) const {
    return std::ranges::any_of(scenes, [finding](const Scene& scene) {
        return std::ranges::count(scene.sights, finding, &Sight::finding) > 0;
    });
}

} // namespace npulens
