#pragma once

#include "core/io/csv_table.h"
#include "core/io/database.h"
#include "core/model/profile.h"

#include <map>

namespace npulens {

bool isStepTimeHeader(const CsvHeader& header);
/// The slices of step_trace_time.csv. Throws Error if all are bad.
std::vector<StepTime> readStepTimeCsv(const QStringList& paths, ReadContext context);
/// From analysis.db.
std::vector<StepTime> readDatabaseStepTimes(const Database& database, ReadContext context);

/// The step table of a cluster summary.
struct ClusterSteps {
    std::map<std::int64_t, std::vector<StepTime>> ofRank;
    std::set<QList<std::int32_t>> stages;
    std::map<std::int64_t, ParallelIndices> indices;
};

ClusterSteps readClusterStepCsv(const QString& path, ReadContext context);
ClusterSteps readClusterDatabaseSteps(const Database& database, ReadContext context);

} // namespace npulens
