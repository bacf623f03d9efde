#pragma once

#include "core/model/kernel_table.h"

#include <optional>
#include <vector>

namespace npulens {

/// The times in the first rows of a kernel table. None if it cannot be read, or a spreadsheet has ruined them.
std::vector<Kernel> firstKernelsOf(const QString& table);
/// The calendar time of a trace's first event.
std::optional<Ns> timeOfTrace(const QString& trace);
/// Empty for a clock that counts from a boot or from the capture's own start.
std::optional<Ns> ifCalendarTime(Ns time);

} // namespace npulens
