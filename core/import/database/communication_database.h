#pragma once

#include "core/import/tables/communication_json.h"
#include "core/io/database.h"

namespace npulens {

// From analysis.db or communication_analyzer.db. Empty at Level0.
CallTable readDatabaseCalls(const Database& database, ReadContext context);
LinkRecords readDatabaseLinks(const Database& database, ReadContext context);

// From cluster_analysis.db.
CallsByRank readClusterDatabaseCalls(const Database& database, ReadContext context);
LinkRecords readClusterDatabaseLinks(const Database& database, ReadContext context);

} // namespace npulens
