#pragma once

#include "core/base/sorted.h"
#include "core/import/assemble/event_words.h"
#include "core/import/assemble/launch_events.h"
#include "core/io/database.h"

namespace npulens {

/// Reads the copies, event records and waits, and the MSTX ranges. `launchers` gives the operator of a connection id,
/// and `calls` its runtime call.
void readStreamsAndRanges(const Database& database, const DatabaseStrings& text, const IdMap<HostPoint>& launchers,
                          const IdMap<HostPoint>& calls, const StringPool& strings, LaunchEvents& events);

/// The tables that hold timed work but that no reader uses.
UnreadData unreadTablesOf(const Database& database);

} // namespace npulens
