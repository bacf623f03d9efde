#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// When steps were found from repeated passes, the user never chose to ignore what lies outside them, such as a
/// prefill. So the checks also run on the whole capture, and a finding that is more severe there replaces the finding
/// from the passes.
void weighWholeCapture(const Profile& profile, const std::function<Advice(std::shared_ptr<const Profile>)>& adviseOn,
                       Advice& advice);

} // namespace npulens
