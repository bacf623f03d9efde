#include "core/derive/replay/tasks.h"

#include "core/base/sorted.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/steps/step_table.h"
#include "core/model/operator_names.h"

namespace npulens {
namespace {

void setHostTimes(DeviceWork& work, const Activity& activity, Ns call, Ns launch, LaunchRoute route) {
    const std::vector<HostEvent>& calls = activity.runtimeCalls;
    if (const auto own = std::ranges::lower_bound(calls, launch, {}, &HostEvent::start);
        own != calls.end() && own->start == launch)
        work.launchEnd = own->end;
    const bool isQueued = route.queueItem != notQueued && call >= 0;
    if (isQueued && launch < 0)
        launch = activity.queue[route.queueItem].dequeueStart;
    // The two clocks may differ by microseconds, so that a task seems to precede its launch.
    work.launch = std::min(work.start, launch >= 0 ? launch : call);
    work.call = isQueued ? std::min(call, work.launch) : work.launch;
    work.queueItem = isQueued ? route.queueItem : notQueued;
}

DeviceWork workOfKernel(const KernelTable& kernels, std::int32_t row) {
    return {kernels.start[row], kernels.end(row),    NodeKind::Kernel,   row, row,
            kernels.step[row],  kernels.device[row], kernels.stream[row]};
}

std::vector<DeviceWork> workOfExchanges(const Rank& rank, const std::vector<Exchange>& exchanges) {
    std::vector<DeviceWork> all;
    all.reserve(exchanges.size());
    const std::int32_t onlyDevice = hasTimedKernels(rank) ? rank.kernels.device.front() : std::int32_t{noId};
    for (const Exchange& exchange : exchanges) {
        DeviceWork& work = all.emplace_back(exchange.row != noId ? workOfKernel(rank.kernels, exchange.row)
                                                                 : DeviceWork{.start = exchange.start,
                                                                              .end = exchange.end,
                                                                              .step = exchange.step,
                                                                              .device = onlyDevice});
        work.kind = NodeKind::Transfer;
        work.source = static_cast<std::int32_t>(all.size() - 1);
        work.lane = work.lane != noId ? work.lane : -3 - exchange.group;
    }
    return all;
}

void addStreamTasks(const Activity& activity, std::vector<DeviceWork>& all, bool hasOneDevice) {
    const std::int32_t onlyDevice = all.front().device;
    for (std::int32_t index = 0; index < std::ssize(activity.streamTasks); ++index) {
        const StreamTask& task = activity.streamTasks[index];
        // A blocking copy of CANN is the host's work.
        if (task.stream == noId)
            continue;
        DeviceWork work{task.kind == StreamTaskKind::EventWait ? task.end : task.start,
                        task.end,
                        task.kind <= StreamTaskKind::Fill ? NodeKind::Copy : NodeKind::Event,
                        index,
                        noId,
                        stepAt(activity.steps, task.callTime),
                        hasOneDevice ? onlyDevice : task.device,
                        task.stream};
        setHostTimes(work, activity, task.callTime, task.launchTime, task.route);
        all.push_back(work);
    }
}

/// Puts the kernels that a twin ran between two of its calls between the same two of this rank, as near to their own
/// lengths as they fit.
void borrowInterval(std::span<const DeviceWork> lent, TimeRange there, TimeRange here, std::vector<DeviceWork>& all) {
    if (here.length() <= 0 || there.length() <= 0)
        return;
    const double scale = std::min(1.0, static_cast<double>(here.length()) / static_cast<double>(there.length()));
    const auto place = [&](Ns time) {
        return std::min(here.end, here.start + static_cast<Ns>(static_cast<double>(time - there.start) * scale));
    };
    const auto first = std::ranges::lower_bound(lent, there.start, {}, &DeviceWork::start);
    for (DeviceWork work : std::span(first, std::ranges::lower_bound(lent, there.end, {}, &DeviceWork::start))) {
        work.end = place(work.end);
        work.start = place(work.start);
        work.device = noId;
        all.push_back(work);
    }
}

std::vector<DeviceWork> computeOf(const Rank& rank) {
    std::vector<DeviceWork> all;
    for (std::int32_t row = 0; hasTimedKernels(rank) && row < rank.kernels.size(); ++row)
        if (rank.kernels.role[row] == KernelRole::Compute)
            all.push_back(workOfKernel(rank.kernels, row));
    return all;
}

/// `twin` holds the lender's exchanges, or nothing if there is no lender.
void fillBetweenCalls(std::vector<DeviceWork>& all, const std::vector<Exchange>& twin,
                      std::span<const DeviceWork> lent) {
    const std::size_t calls = all.size();
    if (!lent.empty()) {
        const TimeRange before{lent.front().start, twin.front().start};
        borrowInterval(lent, before, before.shifted(all.front().start - before.end), all);
    }
    Ns busy = all.front().end;
    Ns twinBusy = twin.empty() ? 0 : twin.front().end;
    for (std::size_t index = 1; index < calls; ++index) {
        const DeviceWork next = all[index];
        const TimeRange there = twin.empty() ? TimeRange() : TimeRange{twinBusy, twin[index].start};
        borrowInterval(lent, there, {busy, next.start}, all);
        if (const Ns rest = busy + std::max<Ns>(0, there.length()); next.start - rest > longestSwitch)
            all.push_back({.start = rest, .end = next.start, .kind = NodeKind::Unrecorded, .step = next.step});
        busy = std::max(busy, next.end);
        twinBusy = twin.empty() ? 0 : std::max(twinBusy, twin[index].end);
    }
    if (!lent.empty()) {
        const TimeRange after{twinBusy, lent.back().end};
        borrowInterval(lent, after, after.shifted(busy - twinBusy), all);
    }
}

} // namespace

bool hasHostSide(const Rank& rank) {
    return hasTimedKernels(rank) && rank.activity &&
           std::ranges::count_if(rank.kernels.callTime, [](Ns time) { return time >= 0; }) * 2 > rank.kernels.size();
}

std::vector<std::uint32_t> findLenders(const Profile& profile) {
    // A few copied folders beside a summary of thousands of ranks would otherwise fill the memory.
    constexpr qsizetype mostBorrowed = 4'000'000;
    const Meetings& meetings = meetingsOf(profile);
    std::vector<std::uint32_t> lenders(profile.ranks.size());
    std::iota(lenders.begin(), lenders.end(), 0);
    if (std::ranges::all_of(profile.ranks, hasTimedKernels) || std::ranges::none_of(profile.ranks, hasTimedKernels))
        return lenders;
    const auto callsOf = [&](std::uint32_t rank) {
        std::size_t hash = 0;
        for (const Exchange& exchange : meetings.ofRank[rank])
            hash = qHash(bytesOf(typeOfOperator(profile.strings->view(exchange.name))), hash + exchange.step);
        return std::tuple(clusterOf(profile).places[rank].stage, meetings.ofRank[rank].size(), hash);
    };
    std::map<decltype(callsOf(0)), std::uint32_t> withKernels;
    for (std::uint32_t rank = 0; rank < lenders.size(); ++rank)
        if (hasTimedKernels(profile.ranks[rank]) && !meetings.ofRank[rank].empty())
            withKernels.emplace(callsOf(rank), rank);
    qsizetype borrowed = 0;
    for (std::uint32_t rank = 0; rank < lenders.size(); ++rank) {
        const auto twin = hasTimedKernels(profile.ranks[rank]) ? withKernels.end() : withKernels.find(callsOf(rank));
        if (twin != withKernels.end() && (borrowed += profile.ranks[twin->second].kernels.size()) <= mostBorrowed)
            lenders[rank] = twin->second;
    }
    return lenders;
}

std::vector<DeviceWork> deviceWorkOf(const Profile& profile, std::uint32_t index, std::uint32_t lender) {
    const Rank& rank = profile.ranks[index];
    const Meetings& meetings = meetingsOf(profile);
    std::vector<DeviceWork> all = workOfExchanges(rank, meetings.ofRank[index]);
    const std::vector<DeviceWork> compute = computeOf(profile.ranks[lender]);
    if (hasTimedKernels(rank))
        all.insert(all.end(), compute.begin(), compute.end());
    else if (!all.empty())
        fillBetweenCalls(all, lender != index ? meetings.ofRank[lender] : std::vector<Exchange>(), compute);

    // A communication operator may name no device where the kernels do.
    const bool hasOneDevice = rank.devices().size() <= 1;
    for (DeviceWork& work : all) {
        work.device = hasOneDevice ? std::int32_t{noId} : work.device;
        work.step = profile.sharesSteps(rank) || !hasTimedKernels(rank) ? work.step : std::int32_t{noId};
        if (const KernelTable& kernels = rank.kernels; work.row != noId && lender == index && rank.activity)
            setHostTimes(work, *rank.activity, kernels.callTime[work.row], kernels.launchTime[work.row],
                         rank.activity->routes[work.row]);
    }
    if (hasHostSide(rank) && !all.empty())
        addStreamTasks(*rank.activity, all, hasOneDevice);
    sortNearlySorted(all, [](const DeviceWork& work) { return std::pair(work.start, work.end); });
    return all;
}

} // namespace npulens
