#pragma once

#include "core/io/read_context.h"
#include "core/model/kernel_names.h"
#include "core/model/profile.h"

namespace npulens {

/// Decides what each kernel counts as, so that no time counts twice and no waiting counts as compute.
void assignRoles(Rank& rank, const KernelNames& names, ReadContext context);
/// Decides the roles again, for a rank whose roles were assigned under other rules.
void reassignRoles(Rank& rank, const KernelNames& names, ReadContext context);

} // namespace npulens
