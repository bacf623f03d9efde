#include "core/derive/steps/step_correction.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/model/device_use.h"

#include <algorithm>

namespace npulens {
namespace {

bool hasRecastKernels(const Rank& rank) {
    for (qsizetype row = 0; row < rank.kernels.size(); ++row)
        if (rank.kernels.recordedRole[row] == KernelRole::Compute && rank.kernels.role[row] != KernelRole::Compute)
            return true;
    return false;
}

/// Whether the kernels tell what ran in each of the rank's steps.
bool showsItsSteps(const Rank& rank) {
    return rank.stepTimes.empty() ||
           (rank.kernels.size() > 0 && rank.startTimesUsable && (rank.kernelsHaveSteps() || rank.steps().size() <= 1));
}

class StepCorrection {
public:
    explicit StepCorrection(const KernelTable& kernels) : m_counted(deviceUse(kernels)) {
        KernelTable asRecorded = kernels;
        asRecorded.role = kernels.recordedRole;
        m_recorded = deviceUse(asRecorded);
    }

    void apply(StepTime& time, bool withColumns) const {
        const auto use =
            m_counted.size() == 1 ? m_counted.begin() : m_counted.find(static_cast<std::int32_t>(time.device));
        if (use == m_counted.end())
            return;
        const std::vector<StepWindow>& windows = use->second.steps;
        const auto window = std::ranges::find(windows, time.step, &StepWindow::step);
        if (time.step == noId || windows.front().step == noId)
            shift(time, use->first, use->second.span, withColumns);
        else if (window != windows.end())
            shift(time, use->first, {window->start, window->end}, withColumns);
    }

private:
    void shift(StepTime& time, std::int32_t device, TimeRange range, bool withColumns) const {
        const StepTime before = m_recorded.at(device).timeWithin(range, noId, noId);
        const StepTime after = m_counted.at(device).timeWithin(range, noId, noId);
        // Times that were worked out from the kernels, or by a profiler that knows these kernels, are right already.
        if (std::abs(time.compute - after.compute) <= std::abs(time.compute - before.compute))
            return;
        const Ns moved = std::min(time.compute, before.compute - after.compute);
        const Ns exposed = std::clamp<Ns>(after.exposedCommunication - before.exposedCommunication, 0, moved);
        time.compute -= moved;
        time.exposedCommunication += exposed;
        time.idle += moved - exposed;
        const Ns communication = m_counted.at(device).communication.within(range.start, range.end) -
                                 m_recorded.at(device).communication.within(range.start, range.end);
        const std::array<std::pair<StepColumn, Ns>, 6> changes{{{ComputingColumn, -moved},
                                                                {ExposedColumn, exposed},
                                                                {ExposedWithoutReceiveColumn, exposed},
                                                                {CommunicationColumn, communication},
                                                                {OverlappedColumn, communication - exposed},
                                                                {FreeColumn, moved - exposed}}};
        for (const auto& [column, change] : changes)
            time.columns[column] += withColumns ? static_cast<double>(change) / 1000 : 0;
    }

    std::map<std::int32_t, DeviceUse> m_counted;
    std::map<std::int32_t, DeviceUse> m_recorded;
};

} // namespace

void correctRecordedSteps(Profile& profile) {
    if (std::ranges::none_of(profile.ranks, hasRecastKernels))
        return;
    std::set<std::int64_t> blind;
    for (const Rank& rank : profile.ranks)
        if (!showsItsSteps(rank))
            blind.insert(rank.id);
    // A rank that kept its waiting as compute would look slow beside the corrected ones.
    if (!blind.empty()) {
        profile.diagnostics.push_back(
            {"uncorrected-steps", Diagnostic::Level::Warning, profile.path,
             Text::tr("The profiler's step times count communication and scheduling kernels as compute, which can hide "
                      "a straggler. They were not corrected, because these ranks have no kernels with steps: %1.")
                 .arg(formatRanges(blind)),
             Text::tr("Copy their kernel_details.csv or profiler database.")});
        return;
    }
    parallelFor(profile.ranks.size(), [&profile](std::size_t index, std::size_t) {
        Rank& rank = profile.ranks[index];
        if (!hasRecastKernels(rank))
            return;
        const StepCorrection correction(rank.kernels);
        for (StepTime& time : rank.stepTimes)
            correction.apply(time, true);
        KernelTable inProfilerSteps = rank.kernels;
        if (!rank.markerSteps.empty()) {
            // A marker's step that touches several of the profiler's goes with the first of them.
            const std::map<std::int32_t, std::int32_t> ofProfiler(rank.markerSteps.begin(), rank.markerSteps.end());
            for (std::int32_t& step : inProfilerSteps.step)
                step = step != noId && ofProfiler.contains(step) ? ofProfiler.at(step) : std::int32_t{noId};
        }
        const StepCorrection ofProfilerSteps = rank.markerSteps.empty() ? correction : StepCorrection(inProfilerSteps);
        for (StepTime& time : rank.profilerSteps)
            ofProfilerSteps.apply(time, false);
    });
}

} // namespace npulens
