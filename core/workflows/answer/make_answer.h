#pragma once

#include "core/analyses/analysis.h"
#include "core/result/answer.h"

namespace npulens {

/// The answer for the ranks, steps and time of the context's filter. It draws on several analyses, which is why it is
/// none itself. If `findings` is given, the fixes come only from the checks with those ids.
std::shared_ptr<const Answer> makeAnswer(const Context& context, const std::optional<QStringList>& findings = {});

/// Replays some fixes of an answer together. Bit 0 of `ticked` stands for the first fix.
JointGain replayFixes(const Profile& profile, const Filter& filter, const Answer& answer, unsigned ticked);

} // namespace npulens
