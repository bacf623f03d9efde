#include "core/import/runs.h"

#include <QDateTime>

#include <algorithm>

namespace npulens {
namespace {

/// Who took part in a run: ranks or, where msprof knows none, devices.
struct Identity {
    std::set<std::int64_t> ranks;
    std::set<std::int64_t> devices;
    bool anonymous = false;

    bool operator<(const Identity& other) const {
        return std::tie(ranks, devices, anonymous) < std::tie(other.ranks, other.devices, other.anonymous);
    }

    void add(const Run& run) {
        for (const Capture& capture : run.captures) {
            if (capture.info.rank)
                ranks.insert(*capture.info.rank);
            else if (capture.device)
                devices.insert(*capture.device);
            else
                anonymous = true;
        }
    }

    bool clashesWith(const Identity& other) const {
        const auto intersect = [](const auto& all, const auto& some) {
            return std::ranges::any_of(some, [&all](std::int64_t id) { return all.contains(id); });
        };
        return anonymous || other.anonymous || ranks.empty() != other.ranks.empty() || intersect(ranks, other.ranks) ||
               intersect(devices, other.devices);
    }
};

struct Forming {
    Run run;
    Identity identity;
    Ns time;
};

/// Subfolders that repeat each other's ranks are different jobs, such as the two sides of an experiment.
bool holdsSeveralJobs(const std::vector<std::vector<Run>>& members) {
    std::optional<Identity> seen;
    for (const std::vector<Run>& runs : members) {
        if (runs.empty() || (runs.size() == 1 && runs.front().captures.size() == 1))
            continue;
        Identity member;
        for (const Run& run : runs)
            member.add(run);
        if (seen && seen->clashesWith(member))
            return true;
        seen = seen.value_or(Identity());
        for (const Run& run : runs)
            seen->add(run);
    }
    return false;
}

bool canJoin(const Forming& target, const Identity& identity, Ns time) {
    // Devices alone prove no common job, so such captures must also be close in time.
    constexpr Ns hour = 3'600'000'000'000;
    return !target.identity.clashesWith(identity) && (identity.devices.empty() || std::abs(target.time - time) < hour);
}

/// Puts the profiling windows of the same ranks, oldest first, into the runs formed so far.
void place(const Identity& identity, std::vector<Run>& windows, std::vector<Forming>& forming) {
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < forming.size(); ++index)
        if (!forming[index].identity.clashesWith(identity))
            open.push_back(index);
    std::ranges::stable_sort(open, {}, [&](std::size_t index) { return forming[index].time; });
    // Hosts' clocks can differ by more than windows do, so order is the better guide where the counts allow it.
    const bool pairsInOrder = open.size() == windows.size();

    for (std::size_t window = 0; window < windows.size(); ++window) {
        const Ns time = windows[window].time();
        std::optional<std::size_t> best;
        for (const std::size_t index : pairsInOrder ? std::vector{open[window]} : open)
            if (canJoin(forming[index], identity, time) &&
                (!best || std::abs(forming[index].time - time) < std::abs(forming[*best].time - time)))
                best = index;
        Forming& target = best ? forming[*best] : forming.emplace_back(Forming{{}, {}, time});
        target.identity.add(windows[window]);
        std::ranges::move(windows[window].captures, std::back_inserter(target.run.captures));
    }
}

} // namespace

Ns Run::time() const {
    Ns latest = 0;
    for (const Capture& capture : captures) {
        if (capture.info.endTime) {
            latest = std::max(latest, *capture.info.endTime);
        } else {
            const QString path = capture.files.empty() ? capture.folder : capture.files.begin()->second.first();
            latest = std::max<Ns>(latest, QFileInfo(path).lastModified().toMSecsSinceEpoch() * 1'000'000);
        }
    }
    return latest;
}

std::vector<Run> combineRuns(std::vector<std::vector<Run>> members) {
    std::vector<Run> result;
    const bool keepApart = holdsSeveralJobs(members);
    std::map<Identity, std::vector<Run>> windowsOf;
    for (std::vector<Run>& runs : members) {
        const bool isOneCapture = runs.size() == 1 && runs.front().captures.size() == 1;
        for (Run& run : runs) {
            Identity identity;
            identity.add(run);
            (keepApart && !isOneCapture ? result : windowsOf[identity]).push_back(std::move(run));
        }
    }

    // The ranks with the most windows define the runs.
    std::vector<std::pair<Identity, std::vector<Run>>> groups(std::make_move_iterator(windowsOf.begin()),
                                                              std::make_move_iterator(windowsOf.end()));
    std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.second.size(); });
    std::vector<Forming> forming;
    for (auto& [identity, windows] : groups) {
        std::ranges::stable_sort(windows, {}, &Run::time);
        place(identity, windows, forming);
    }
    for (Forming& formed : forming)
        result.push_back(std::move(formed.run));
    return result;
}

} // namespace npulens
