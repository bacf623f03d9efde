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
/// The members of each group, as text, by its hash. An older file has them in every row.
std::map<QString, QString> readOldClusterDatabaseGroups(const Database& database);

} // namespace npulens
