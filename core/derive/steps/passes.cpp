#include "core/derive/steps/passes.h"

#include "core/base/parallel.h"
#include "core/derive/steps/pass_finder.h"
#include "core/derive/steps/step_table.h"
#include "core/model/operator_names.h"

#include <algorithm>

namespace npulens {
namespace {

struct DevicePasses {
    std::vector<qsizetype> rows;
    std::vector<std::int64_t> bounds; ///< Into `rows`.

    std::int64_t count() const { return std::max<std::int64_t>(0, std::ssize(bounds) - 1); }
};
using RankPasses = std::map<std::int32_t, DevicePasses>;

KernelSequence sequenceOfRows(const KernelTable& kernels, const std::vector<qsizetype>& rows,
                              const StringPool& strings) {
    const auto labelOf = [](auto& labelsPlusOne, const auto& key) {
        std::uint32_t& known = labelsPlusOne[key];
        if (known == 0)
            known = labelsPlusOne.size();
        return known - 1;
    };
    QHash<StringId, std::uint32_t> kindOfName;
    QHash<QByteArrayView, std::uint32_t> kinds;
    QHash<quint64, std::uint32_t> forms;
    KernelSequence sequence;
    for (const qsizetype row : rows) {
        const StringId name = kernels.typeOrName(row);
        auto kind = kindOfName.find(name);
        if (kind == kindOfName.end()) {
            // Each call of a communication operator has a name of its own.
            const std::string_view text = strings.view(name);
            const std::size_t at = text.find("hcom_");
            const std::string_view type = at == std::string_view::npos ? text : typeOfOperator(text.substr(at));
            kind = kindOfName.insert(name, labelOf(kinds, bytesOf(type)));
        }
        sequence.kinds.push_back(*kind);
        sequence.forms.push_back(labelOf(forms, quint64{*kind} << 32 | static_cast<quint64>(kernels.inputShapes[row])));
        sequence.starts.push_back(kernels.start[row]);
        sequence.ends.push_back(kernels.end(row));
    }
    return sequence;
}

RankPasses passesOfRank(const KernelTable& kernels, const StringPool& strings) {
    RankPasses devices;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        devices[kernels.device[row]].rows.push_back(row);
    for (auto& [device, passes] : devices)
        passes.bounds = findPassBounds(sequenceOfRows(kernels, passes.rows, strings));
    return devices;
}

/// Devices that work together must give one pass one number. False if that cannot be told.
bool alignPasses(std::vector<RankPasses>& ranks, bool workTogether) {
    std::set<std::int64_t> counts;
    bool endWithPass = true;
    for (const RankPasses& devices : ranks) {
        for (const auto& [device, passes] : devices) {
            if (passes.count() == 0)
                return false;
            counts.insert(passes.count());
            endWithPass = endWithPass && passes.bounds.back() == std::ssize(passes.rows);
        }
    }
    if (!workTogether || counts.size() == 1)
        return true;
    // A first pass is a warm-up only on the ranks that waited in it for the others to start.
    for (RankPasses& devices : ranks)
        for (auto& [device, passes] : devices)
            passes.bounds.erase(passes.bounds.begin(), passes.bounds.end() - *counts.begin() - 1);
    return endWithPass && *counts.rbegin() - *counts.begin() == 1;
}

/// On the host, a pass lasts from the operator that launches its first kernel until the next pass begins.
std::vector<StepWindow> hostWindowsOfPasses(const Rank& rank, const QList<std::int32_t>& steps) {
    const KernelTable& kernels = rank.kernels;
    std::map<std::int32_t, StepWindow> launches;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        if (steps[row] == noId)
            continue;
        const Ns time = kernels.callTime[row] >= 0     ? kernels.callTime[row]
                        : kernels.launchTime[row] >= 0 ? kernels.launchTime[row]
                                                       : kernels.start[row];
        StepWindow& window = launches.try_emplace(steps[row], StepWindow{time, time, steps[row]}).first->second;
        window = {std::min(window.start, time), std::max(window.end, time), window.step};
    }
    std::vector<StepWindow> windows;
    windows.reserve(launches.size());
    for (const auto& [step, window] : launches)
        windows.push_back(window);
    const std::vector<StepWindow> ofLaunches = windows;
    const Ns lastLaunch = windows.back().end;
    for (const HostEvent& event : rank.activity->operators) {
        const auto next = std::ranges::lower_bound(ofLaunches, event.start, {}, &StepWindow::start);
        // One that holds a whole pass, or launches kernels of two, belongs to none.
        if (next != ofLaunches.end() && next->start <= event.end &&
            (next == ofLaunches.begin() || std::prev(next)->end < event.start) &&
            (next + 1 == ofLaunches.end() || event.end < next[1].start)) {
            Ns& start = windows[next - ofLaunches.begin()].start;
            start = std::min(start, event.start);
        }
    }
    for (std::size_t index = 1; index < windows.size(); ++index) {
        windows[index].start = std::max(windows[index].start, windows[index - 1].start + 1);
        windows[index - 1].end = windows[index].start - 1;
    }
    // Nothing shows where the last one ends, so it gets the time that the one before had after its launches.
    const Ns tail = windows[windows.size() - 2].end - ofLaunches[windows.size() - 2].end;
    windows.back().end = std::max(lastLaunch, windows.back().start) + std::max<Ns>(0, tail);
    return windows;
}

void followPasses(Rank& rank, const RankPasses& devices, const StringPool& strings) {
    QList<std::int32_t> steps(rank.kernels.size(), noId);
    for (const auto& [device, passes] : devices)
        for (std::int32_t pass = 1; pass <= passes.count(); ++pass)
            for (std::int64_t place = passes.bounds[pass - 1]; place < passes.bounds[pass]; ++place)
                steps[passes.rows[place]] = pass;
    // The loader made the activity, and has shown it to nobody. A copy would double the largest table of a rank.
    if (rank.activity)
        placeHostEvents(*std::const_pointer_cast<Activity>(rank.activity), hostWindowsOfPasses(rank, steps));
    rank.kernels.step = steps;
    for (const std::int32_t step : std::as_const(steps))
        rank.markerSteps.emplace(step, noId);
    timeStepsByKernels(rank, strings);
}

Diagnostic foundPassesNote(const Profile& profile) {
    std::int64_t all = 0;
    std::int64_t outside = 0;
    for (const Rank& rank : profile.ranks) {
        all += rank.kernels.size();
        outside += rank.kernels.step.count(noId);
    }
    const Text cause =
        outside == 0
            ? Text::tr("The capture has no step markers, but its kernels repeat. Its %1 passes are treated as steps.")
                  .arg(std::ssize(profile.steps()))
            : Text::tr("The capture has no step markers, but its kernels repeat. Its %1 complete passes are treated as "
                       "steps. Kernels outside them, such as warm-up, prefill or a truncated pass: %2 of %3.")
                  .arg(std::ssize(profile.steps()))
                  .arg(outside)
                  .arg(all);
    return {"found-passes", Diagnostic::Level::Note, profile.path, cause,
            Text::tr("To define steps differently, name their range with --step-marker.")};
}

} // namespace

void makeStepsOfPasses(Profile& profile) {
    const auto hasTimedKernels = [](const Rank& rank) { return rank.startTimesUsable && rank.kernels.size() > 0; };
    if (!profile.steps().empty() || !std::ranges::all_of(profile.ranks, hasTimedKernels))
        return;
    std::vector<RankPasses> passes(profile.ranks.size());
    parallelFor(passes.size(), [&](std::size_t index, std::size_t) {
        passes[index] = passesOfRank(profile.ranks[index].kernels, *profile.strings);
    });
    const bool workTogether = std::ranges::any_of(profile.ranks, [](const Rank& rank) {
        return rank.calls || rank.kernels.role.contains(KernelRole::Communication);
    });
    if (!alignPasses(passes, workTogether))
        return;
    parallelFor(passes.size(), [&](std::size_t index, std::size_t) {
        followPasses(profile.ranks[index], passes[index], *profile.strings);
    });
    profile.hasFoundSteps = true;
    profile.diagnostics.push_back(foundPassesNote(profile));
}

} // namespace npulens
