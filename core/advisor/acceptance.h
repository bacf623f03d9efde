#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// Returns the advice under `settings`, whose rules may accept places. `adviseUnder` runs the checks. They first run as
/// if nothing were accepted, so that the consequences of an accepted cause stay folded into it. The checks that have
/// accepted places then run again without those places. Accepting a place therefore changes no other check's finding.
Advice adviseWithAcceptances(const AdviceSettings& settings,
                             const std::function<Advice(const AdviceSettings&)>& adviseUnder);

} // namespace npulens
