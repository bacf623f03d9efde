#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

// A report cannot replay, so it carries the steps that its tick boxes and its slider can ask for.

/// Every combination of these findings' fixes.
Table fixChoices(const Context& context, const Steps& steps, std::span<const Finding* const> findings);
/// The host, the transfers and the kernel types with most time on the path, each at several factors.
Table factorChoices(const Context& context, const Steps& steps);
/// Whether the job is small enough for those dozens of replays to go unnoticed.
bool hasTimeForChoices(const Profile& profile);

Column predictedColumn();
Column gainColumn();

} // namespace npulens
