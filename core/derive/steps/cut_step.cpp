#include "core/derive/steps/cut_step.h"

#include "core/base/parallel.h"
#include "core/derive/steps/step_table.h"

namespace npulens {
namespace {

/// Whether the two steps before `last` run about as many kernels as each other, and `last` runs only a part of those.
bool endsWithinStep(const KernelTable& kernels, std::int32_t last) {
    constexpr double mostOfCutStep = 0.9;
    constexpr double mostUnsteady = 0.02;
    const auto countIn = [&kernels](std::int32_t step) { return static_cast<double>(kernels.step.count(step)); };
    const double whole = countIn(last - 1);
    if (countIn(last) >= whole * mostOfCutStep || std::abs(countIn(last - 2) - whole) > whole * mostUnsteady)
        return false;
    // A step of another kind, such as a decode after prefills, has kernels of its own. The names of communication
    // operators are numbered, so they cannot be matched.
    QHash<StringId, std::int64_t> excess;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        if (const std::int32_t step = kernels.step[row]; step >= last - 1 && kernels.role[row] == KernelRole::Compute)
            excess[kernels.typeOrName(row)] += step == last ? 1 : -1;
    return std::ranges::all_of(std::as_const(excess), [](std::int64_t count) { return count <= 0; });
}

void leaveOutStep(Rank& rank, std::int32_t last) {
    const bool followsMarker = !rank.markerSteps.empty();
    std::set<std::pair<std::int32_t, std::int32_t>> touched = std::exchange(rank.markerSteps, {});
    if (!followsMarker)
        for (const std::int64_t step : rank.steps())
            touched.emplace(step, step);
    for (const auto& [step, ofProfiler] : touched)
        rank.markerSteps.emplace(step == last ? std::int32_t{noId} : step, ofProfiler);
    std::ranges::replace(rank.kernels.step, last, std::int32_t{noId});
    std::erase_if(rank.stepTimes, [last](const StepTime& time) { return time.step == last; });
    if (rank.activity) {
        std::vector<StepWindow> windows = rank.activity->steps;
        std::erase_if(windows, [last](const StepWindow& window) { return window.step >= last; });
        // The loader made the activity, and has shown it to nobody.
        placeHostEvents(*std::const_pointer_cast<Activity>(rank.activity), windows);
    }
}

} // namespace

void leaveOutCutStep(Profile& profile) {
    const std::set<std::int64_t> steps = profile.steps();
    const auto hasKernelsInSteps = [](const Rank& rank) { return rank.kernelsHaveSteps() && !rank.hasOnlyTotals; };
    if (steps.size() < 3 || profile.hasFoundSteps || !std::ranges::all_of(profile.ranks, hasKernelsInSteps))
        return;
    const auto last = static_cast<std::int32_t>(*steps.rbegin());
    // A rank that has nothing of the step is not averaged over it.
    const auto isCut = [last](const Rank& rank) {
        return rank.steps().contains(last) && endsWithinStep(rank.kernels, last);
    };
    std::atomic<bool> isAnyCut = false;
    parallelFor(profile.ranks.size(), [&](std::size_t index, std::size_t) {
        if (isCut(profile.ranks[index]))
            isAnyCut = true;
    });
    // Ranks that follow a marker and ranks that do not have different steps.
    const auto followsMarker = [](const Rank& rank) { return !rank.markerSteps.empty(); };
    if (!isAnyCut ||
        (std::ranges::any_of(profile.ranks, followsMarker) && !std::ranges::all_of(profile.ranks, followsMarker)))
        return;
    parallelFor(profile.ranks.size(),
                [&](std::size_t index, std::size_t) { leaveOutStep(profile.ranks[index], last); });
    profile.diagnostics.push_back(
        {"cut-step", Diagnostic::Level::Warning, profile.path,
         Text::tr("The capture ends in the middle of step %1, so that is not counted as a step. Its kernels count in "
                  "totals, but not in times per step.")
             .arg(last),
         Text::tr("If the capture should have all of it, check that the files were copied whole.")});
}

} // namespace npulens
