#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// Nobody chose to leave out what lies outside found passes, such as a prefill. A check that is more severe on the
/// whole capture gives that finding.
void weighWholeCapture(const Profile& profile, const std::function<Advice(std::shared_ptr<const Profile>)>& adviseOn,
                       Advice& advice);

} // namespace npulens
