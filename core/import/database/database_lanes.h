#pragma once

#include "core/base/sorted.h"
#include "core/import/assemble/launch_events.h"
#include "core/io/database.h"

namespace npulens {

enum ApiType : std::int64_t {
    RuntimeApi = 5000,
    HcclApi = 5500,
    NodeApi = 10000,
    ModelApi = 15000,
    AclApi = 20000,
    OperatorApi = 50001,
    QueueApi = 50002,
    FunctionApi = 50003,
    MarkApi = 50004,
};

/// Takes startNs, endNs and globalTid from the first three columns.
std::optional<HostSlice> readSlice(const SqlRow& row);

/// Adds what a trace would hold. `launchers` gives the operator of a connection id.
void readDatabaseLanes(const Database& database, const DatabaseStrings& text, const IdMap<HostPoint>& launchers,
                       StringPool& strings, LaneEvents& lanes);

} // namespace npulens
