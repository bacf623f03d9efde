#pragma once

#include "core/io/read_context.h"
#include "core/model/kernel_names.h"
#include "core/model/profile.h"

namespace npulens {

/// Decides what each kernel counts as, so that no time counts twice and no waiting counts as compute.
void assignRoles(Rank& rank, const KernelNames& names, ReadContext context);
/// For a rank whose roles came from other names.
void reassignRoles(Rank& rank, const KernelNames& names, ReadContext context);

} // namespace npulens
