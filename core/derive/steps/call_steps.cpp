#include "core/derive/steps/call_steps.h"

#include "core/base/parallel.h"
#include "core/derive/derived.h"
#include "core/derive/steps/step_table.h"
#include "core/model/device_use.h"

namespace npulens {
namespace {

std::optional<Ns> startOfCall(const Call& call) {
    return call.start >= 0 && call.start < 4e15 ? std::optional<Ns>(std::llround(call.start * 1000)) : std::nullopt;
}

void renumberCalls(Rank& rank, const std::function<std::int32_t(std::size_t row)>& stepOf) {
    CallTable table = *rank.calls;
    table.profilerSteps.reserve(table.calls.size());
    for (std::size_t row = 0; row < table.calls.size(); ++row)
        table.profilerSteps.push_back(std::exchange(table.calls[row].key.step, stepOf(row)));
    rank.calls = std::make_shared<const CallTable>(std::move(table));
}

void placeCallsByKernels(Rank& rank) {
    const std::vector<qsizetype> rows = kernelRowsOfCalls(rank);
    const std::map<std::int32_t, DeviceUse> devices = deviceUse(rank.kernels);
    renumberCalls(rank, [&](std::size_t row) -> std::int32_t {
        if (rows[row] != noId)
            return rank.kernels.step.at(rows[row]);
        const std::optional<Ns> start = startOfCall(rank.calls->calls[row]);
        for (const auto& [device, use] : devices)
            if (const std::int64_t step = start ? stepAt(use.steps, *start) : noId; step != noId)
                return static_cast<std::int32_t>(step);
        return noId;
    });
    for (std::size_t row = 0; row < rows.size(); ++row)
        rank.markerSteps.emplace(rank.calls->calls[row].key.step, rank.calls->profilerStepOf(row));
}

void placeCallsByPeers(Profile& profile) {
    const auto operatorOf = [](const CallTable& table, std::size_t row) {
        return std::tuple(table.calls[row].key.name, table.calls[row].key.group, table.profilerStepOf(row));
    };
    std::map<std::tuple<StringId, StringId, std::int32_t>, std::int32_t> known;
    for (const Rank& rank : profile.ranks)
        for (std::size_t row = 0; rank.calls && profile.sharesSteps(rank) && row < rank.calls->calls.size(); ++row)
            known.emplace(operatorOf(*rank.calls, row), rank.calls->calls[row].key.step);
    for (Rank& rank : profile.ranks)
        if (rank.calls && !profile.sharesSteps(rank))
            renumberCalls(rank, [&](std::size_t row) {
                const auto found = known.find(operatorOf(*rank.calls, row));
                return found != known.end() ? found->second : std::int32_t{noId};
            });
}

/// For each step of a marker, the profiler's steps that it touches on any rank.
std::map<std::int32_t, std::set<std::int32_t>> touchedProfilerSteps(const Profile& profile) {
    std::map<std::int32_t, std::set<std::int32_t>> touched;
    for (const Rank& rank : profile.ranks)
        for (const auto& [step, ofProfiler] : rank.markerSteps)
            if (step != noId)
                touched[step].insert(ofProfiler);
    return touched;
}

} // namespace

std::vector<qsizetype> kernelRowsOfCalls(const Rank& rank) {
    const std::span<const Call> calls = rank.calls ? std::span(rank.calls->calls) : std::span<const Call>();
    const KernelTable& kernels = rank.kernels;
    struct Named {
        int calls = 0;
        std::vector<qsizetype> rows;
    };
    QHash<StringId, Named> names;
    for (const Call& call : calls)
        ++names[call.key.name].calls;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        if (const auto named = names.find(kernels.name[row]); named != names.end())
            named->rows.push_back(row);

    // The two files give the start differently, so the time only chooses among operators of one name.
    const auto rowOf = [&](const Call& call) -> qsizetype {
        constexpr Ns slack = 1'000'000;
        const Named& named = names[call.key.name];
        if (named.calls == 1 && named.rows.size() == 1)
            return named.rows.front();
        const std::optional<Ns> known = startOfCall(call);
        if (!known || named.rows.empty())
            return noId;
        const Ns start = *known;
        const auto distance = [&](qsizetype row) { return std::abs(kernels.start[row] - start); };
        auto nearest =
            std::ranges::lower_bound(named.rows, start, {}, [&](qsizetype row) { return kernels.start[row]; });
        if (nearest == named.rows.end() ||
            (nearest != named.rows.begin() && distance(nearest[-1]) < distance(*nearest)))
            --nearest;
        return distance(*nearest) <= slack ? *nearest : noId;
    };
    std::vector<qsizetype> rows(calls.size());
    std::ranges::transform(calls, rows.begin(), rowOf);
    return rows;
}

void placeCallsInSteps(Profile& profile) {
    profile.hasMarkerSteps =
        std::ranges::any_of(profile.ranks, [](const Rank& rank) { return !rank.markerSteps.empty(); });
    if (!profile.hasMarkerSteps)
        return;
    parallelFor(profile.ranks.size(), [&profile](std::size_t index, std::size_t) {
        if (Rank& rank = profile.ranks[index]; rank.calls && profile.sharesSteps(rank))
            placeCallsByKernels(rank);
    });
    if (std::ranges::any_of(profile.ranks, [&profile](const Rank& rank) { return !profile.sharesSteps(rank); }))
        placeCallsByPeers(profile);
}

Steps linkSteps(const Profile& profile, const Steps& steps) {
    if (!profile.hasMarkerSteps || steps.empty())
        return steps;
    // A matrix that names no step is that of the whole capture, which every step touches.
    Steps result{noId};
    for (const auto& [step, ofProfiler] : derived<touchedProfilerSteps>(profile))
        if (steps.contains(step))
            result.insert(ofProfiler.begin(), ofProfiler.end());
    return result;
}

std::int64_t countStepsWithin(const Profile& profile, const std::set<std::int32_t>& profilerSteps) {
    std::int64_t count = profile.hasMarkerSteps ? 0 : std::ssize(profilerSteps);
    for (const auto& [step, ofProfiler] : derived<touchedProfilerSteps>(profile))
        count += static_cast<int>(profilerSteps.contains(noId) ||
                                  std::ranges::find_first_of(ofProfiler, profilerSteps) != ofProfiler.end());
    return std::max<std::int64_t>(1, count);
}

std::int64_t countCallSteps(const Profile& profile, const Steps& steps) {
    return std::max<std::int64_t>(1, !steps.empty()           ? std::ssize(steps)
                                     : profile.hasMarkerSteps ? std::ssize(derived<touchedProfilerSteps>(profile))
                                                              : std::ssize(profile.steps()));
}

} // namespace npulens
