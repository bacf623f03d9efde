#pragma once

#include "core/derive/replay/edit.h"
#include "core/derive/steps/call_steps.h"

namespace npulens {

/// How well the graph explains the capture, as the mean of some steps.
struct ReplayCheck {
    static constexpr double mostError = 0.05;

    Ns measured = 0; ///< 0 if there is nothing to replay.
    Ns replayed = 0;
    Ns withUsualLags = 0;
    /// The idle time with no recorded reason, on the rank that has most. error() need not show it, because another
    /// chain, such as a host whose waiting was not recorded, can keep the replayed step just as long.
    Ns unexplainedIdle = 0;

    /// The larger miss, as a share of the measured step.
    double error() const;
    bool holds() const { return measured > 0 && error() <= mostError; }
    /// If this is false, a change may seem to gain nothing only because unexplained idle time is replayed as a fixed
    /// delay.
    bool explainsIdleTime() const {
        return static_cast<double>(unexplainedIdle) <= mostError * static_cast<double>(measured);
    }
};

ReplayCheck checkReplay(const Profile& profile, const Steps& steps);
/// The fixed delays that may really be waits, per step, on the rank that has most.
Ns doubtfulTimeOf(const Profile& profile);

/// The message for a capture that has nothing to replay.
Text whyNoReplay();

/// By how much an edit shortens the mean of the steps. It is negative if they get longer.
Ns gainOf(const Profile& profile, const Edit& edit, const Steps& steps);

struct Prediction {
    Ns likely = 0;
    Ns low = 0;
    std::optional<Ns> high; ///< Empty where the capture sets no bound.
};

/// The step after an edit. Empty unless the replay holds.
std::optional<Prediction> predict(const Profile& profile, const Edit& edit, const Steps& steps);

/// Reports what the graph lacks or assumes, and whether the replay misses the measured step.
Diagnostics replayDiagnostics(const Profile& profile, const Steps& steps);

} // namespace npulens
