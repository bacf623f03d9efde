#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/model/profile.h"

#include <functional>

namespace npulens {

/// Markers named "name#<n>" keep their numbers; others count from 1.
std::vector<StepWindow> hostWindows(std::vector<HostSlice> markers, const StringPool& strings);

/// Makes steps from the events that match `marker`. If some have exactly that name, only those count.
std::vector<StepWindow> markerWindows(std::vector<HostSlice> matches, const QString& marker, const StringPool& strings);

/// A graph's iterations, moved by `shift`. None where several graphs or devices each count their own.
std::vector<StepWindow> iterationWindows(std::vector<StepWindow> iterations, Ns shift);

/// What the host recorded of a rank's steps.
struct StepMarks {
    std::vector<StepWindow> ofProfiler;
    std::vector<StepWindow> ofUser;     ///< Those that match the step marker that was asked for.
    std::vector<StepWindow> onDevice;   ///< A graph's iterations, used if the host marks no steps.
    std::shared_ptr<Activity> activity; ///< The rank's, which is not yet shared with anyone. May be null.
};

/// Gives a rank its steps as soon as it has been read, on the thread that read it. Readers only find the marks.
using StepPlacer = std::function<void(Rank&, const StepMarks&, const StringPool&, Diagnostics&)>;

} // namespace npulens
