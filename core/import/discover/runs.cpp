#include "core/import/discover/runs.h"

#include <QDateTime>

#include <algorithm>

namespace npulens {
namespace {

template <typename Id>
bool haveCommonId(const std::set<Id>& all, const std::set<Id>& some) {
    return std::ranges::any_of(some, [&all](const Id& id) { return all.contains(id); });
}

/// Who took part in a run: ranks or, where msprof knows none, devices.
struct Identity {
    std::set<std::int64_t> ranks;
    std::set<std::pair<std::int64_t, std::int64_t>> seats; ///< Each rank with its engine.
    std::set<std::int64_t> devices;
    bool anonymous = false;
    std::optional<std::int64_t> worldSize;

    bool operator<(const Identity& other) const {
        return std::tie(seats, devices, anonymous, worldSize) <
               std::tie(other.seats, other.devices, other.anonymous, other.worldSize);
    }

    void add(const Run& run) {
        for (const Capture& capture : run.captures) {
            if (capture.info.rank) {
                ranks.insert(*capture.info.rank);
                seats.emplace(capture.engine, *capture.info.rank);
            } else if (capture.device) {
                devices.insert(*capture.device);
            } else {
                anonymous = true;
            }
            worldSize = std::max(worldSize, capture.info.worldSize);
        }
    }

    bool clashesWith(const Identity& other) const {
        return anonymous || other.anonymous || ranks.empty() != other.ranks.empty() ||
               haveCommonId(seats, other.seats) || haveCommonId(devices, other.devices);
    }
};

struct Forming {
    Run run;
    Identity identity;
    Ns time;
    CaptureTime clocks;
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

Forming formingOf(Run run) {
    Forming forming{{}, {}, run.time(), run.clocks()};
    forming.identity.add(run);
    forming.run = std::move(run);
    return forming;
}

Ns distanceBetween(const Forming& one, const Forming& other) {
    return std::abs(timeAfter(one.clocks, other.clocks).value_or(one.time - other.time));
}

bool canJoin(const Forming& target, const Forming& window) {
    const Identity& identity = window.identity;
    if (target.identity.clashesWith(identity) ||
        (identity.worldSize && target.identity.worldSize && identity.worldSize != target.identity.worldSize))
        return false;
    // Engines repeat each other's ranks as re-runs do, so they must be known to have run together.
    constexpr Ns enginesApart = 300'000'000'000;
    if (haveCommonId(target.identity.ranks, identity.ranks))
        return timeBetween(target.clocks, window.clocks).value_or(enginesApart) < enginesApart;
    // A file's date tells only when it was copied. It counts where there are mere devices, which prove no common job.
    const Ns withoutClocks = identity.devices.empty() ? 0 : std::abs(target.time - window.time);
    return timeBetween(target.clocks, window.clocks).value_or(withoutClocks) < gapBetweenRuns;
}

void absorb(Forming& target, Forming& window) {
    target.identity.add(window.run);
    std::ranges::move(window.run.captures, std::back_inserter(target.run.captures));
}

Forming* nearestToJoin(std::vector<Forming>& forming, const Forming& window) {
    Forming* best = nullptr;
    for (Forming& target : forming)
        if (canJoin(target, window) &&
            (best == nullptr || distanceBetween(target, window) < distanceBetween(*best, window)))
            best = &target;
    return best;
}

/// Puts the profiling windows of the same ranks, oldest first, into the runs formed so far.
void place(std::vector<Forming>& windows, std::vector<Forming>& forming) {
    std::vector<Forming*> open;
    for (Forming& target : forming)
        if (std::ranges::any_of(windows, [&](const Forming& window) { return canJoin(target, window); }))
            open.push_back(&target);
    std::ranges::stable_sort(open, {}, &Forming::time);
    // Hosts' clocks can differ by more than windows do, so order is the better guide where the counts allow it.
    if (std::ranges::equal(open, windows,
                           [](const Forming* target, const Forming& window) { return canJoin(*target, window); })) {
        for (std::size_t index = 0; index < windows.size(); ++index)
            absorb(*open[index], windows[index]);
        return;
    }
    for (Forming& window : windows) {
        if (Forming* target = nearestToJoin(forming, window))
            absorb(*target, window);
        else
            forming.push_back(std::move(window));
    }
}

/// For runs of one standing.
std::vector<Forming> combineEquals(std::vector<std::vector<Run>> members) {
    std::vector<Forming> result;
    const bool keepApart = holdsSeveralJobs(members);
    std::map<Identity, std::vector<Forming>> windowsOf;
    for (std::vector<Run>& runs : members) {
        const bool isOneCapture = runs.size() == 1 && runs.front().captures.size() == 1;
        for (Run& run : runs) {
            Forming window = formingOf(std::move(run));
            std::vector<Forming>& home = keepApart && !isOneCapture ? result : windowsOf[window.identity];
            home.push_back(std::move(window));
        }
    }

    // The ranks with the most windows define the runs.
    std::vector<std::vector<Forming>> groups;
    groups.reserve(windowsOf.size());
    for (auto& [identity, windows] : windowsOf)
        groups.push_back(std::move(windows));
    std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.size(); });
    std::vector<Forming> forming;
    for (std::vector<Forming>& windows : groups) {
        std::ranges::stable_sort(windows, {}, &Forming::time);
        place(windows, forming);
    }
    std::ranges::move(forming, std::back_inserter(result));
    return result;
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

CaptureTime Run::clocks() const {
    CaptureTime latest;
    for (const Capture& capture : captures)
        latest.include(capture.time);
    return latest;
}

Standing Run::standing() const {
    return captures.empty() ? Standing::Whole : std::ranges::max_element(captures, {}, &Capture::standing)->standing;
}

std::vector<Run> combineRuns(std::vector<std::vector<Run>> members) {
    std::map<Standing, std::vector<std::vector<Run>>> byStanding;
    for (std::vector<Run>& runs : members) {
        std::map<Standing, std::vector<Run>> parts;
        for (Run& run : runs) {
            const Standing standing = run.standing();
            parts[standing].push_back(std::move(run));
        }
        for (auto& [standing, part] : parts)
            byStanding[standing].push_back(std::move(part));
    }
    // Tables come last, so that they can neither take a capture's place nor make one job look like two.
    std::vector<Forming> formed = combineEquals(std::move(byStanding[Standing::Whole]));
    for (Forming& tables : combineEquals(std::move(byStanding[Standing::LoneTables]))) {
        if (Forming* target = nearestToJoin(formed, tables);
            target != nullptr && target->run.standing() == Standing::Whole)
            absorb(*target, tables);
        else
            formed.push_back(std::move(tables));
    }
    for (const Standing standing : {Standing::RenamedTable, Standing::MemorySnapshot, Standing::ForeignTrace})
        std::ranges::move(combineEquals(std::move(byStanding[standing])), std::back_inserter(formed));

    std::vector<Run> result;
    result.reserve(formed.size());
    for (Forming& each : formed)
        result.push_back(std::move(each.run));
    return result;
}

} // namespace npulens
