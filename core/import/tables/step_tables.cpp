#include "core/import/tables/step_tables.h"

#include "core/import/tables/communication_json.h"
#include "core/io/slices.h"

#include <algorithm>
#include <set>

namespace npulens {
namespace {

/// Empty unless compute, exposed communication and idle are all there.
std::optional<StepTime> stepTimeOf(std::int64_t step, std::int64_t device, StepColumns columns) {
    for (double& microseconds : columns)
        microseconds = std::abs(microseconds) < 1e11 ? microseconds : NAN;
    const auto time = [&columns](StepColumn column) {
        return columns[column] >= 0 ? std::llround(columns[column] * 1000) : -1;
    };
    const StepTime result{step, device, time(ComputingColumn), time(ExposedColumn), time(FreeColumn), columns};
    return std::min({result.compute, result.exposedCommunication, result.idle}) >= 0 ? std::optional(result)
                                                                                     : std::nullopt;
}

bool hasStepTimes(const CsvHeader& header) {
    return header.find({"computing"}) && header.find({"communicationnotoverlapped"}) && header.find({"free"});
}

class StepCsv {
public:
    StepCsv(const QString& path, const HeaderTest& isHeader, ReadContext context)
        : csv(path, isHeader, "Computing, Communication(Not Overlapped), Free", context) {
        for (std::size_t index = 0; index < m_columns.size(); ++index)
            m_columns[index] =
                csv.optionalColumn({QByteArray(stepColumnNames[index].inDatabase).replace('_', "").constData()});
    }

    std::optional<StepTime> row() const {
        if (csv.isGarbled(m_device))
            return std::nullopt;
        StepColumns columns{};
        for (std::size_t index = 0; index < columns.size(); ++index)
            columns[index] =
                csv.real(m_columns[index]).value_or(NAN) * std::pow(10, m_columns[index].timeScale.value_or(3) - 3);
        return stepTimeOf(csv.id(m_step), csv.id(m_device), columns);
    }

    CsvTable csv;

private:
    CsvColumn m_step = csv.column({"step"});
    CsvColumn m_device = csv.column({"deviceid"});
    std::array<CsvColumn, stepColumnNames.size()> m_columns;
};

/// Calls `take` with each row's times and the row, whose first columns are `others`. It returns false for a bad row.
template <typename Take>
void forEachStepRow(const Database& database, const QString& table, QStringList others, ReadContext context,
                    const Take& take) {
    const int first = static_cast<int>(others.size());
    others << "step"
           << "deviceId";
    for (const StepColumnName& name : stepColumnNames)
        others << name.inDatabase;
    std::int64_t bad = 0;
    database.forEachRow(table, others, [&](const SqlRow& row) {
        StepColumns columns{};
        for (int index = 0; index < std::ssize(columns); ++index)
            columns[index] = row.real(first + 2 + index).value_or(NAN);
        const auto time = stepTimeOf(row.id(first), row.id(first + 1), columns);
        bad += static_cast<int>(!time || !take(*time, row));
    });
    database.reportBadRows(table, bad, context.diagnostics);
}

bool addClusterRow(ClusterSteps& steps, const StepTime& time, const QString& type, const QString& index,
                   const ParallelIndices& indices) {
    const QList<std::int32_t> ranks = parseMembers(index);
    if (type == "stage") {
        if (!ranks.isEmpty())
            steps.stages.insert(ranks);
        return true;
    }
    if (type != "rank" || ranks.isEmpty())
        return false;
    steps.ofRank[ranks.first()].push_back(time);
    if (std::ranges::all_of(std::array{indices.data, indices.pipeline, indices.tensor}, isPlausibleRank))
        steps.indices[ranks.first()] = indices;
    return true;
}

} // namespace

bool isStepTimeHeader(const CsvHeader& header) {
    return hasStepTimes(header) && !header.find({"index"});
}

std::vector<StepTime> readStepTimeCsv(const QStringList& paths, ReadContext context) {
    std::vector<StepTime> times;
    std::set<std::pair<std::int64_t, std::int64_t>> seen;
    readSlices(paths, context.diagnostics, [&](const QString& path) {
        StepCsv table(path, isStepTimeHeader, context);
        table.csv.forEachRow([&] {
            const auto time = table.row();
            // Among numbered steps, a row without a number is someone's sum.
            if (!time || (time->step == noId && !times.empty() && times.front().step != noId) ||
                !seen.emplace(time->device, time->step).second)
                return false;
            times.push_back(*time);
            return true;
        });
    });
    return times;
}

std::vector<StepTime> readDatabaseStepTimes(const Database& database, ReadContext context) {
    std::vector<StepTime> times;
    forEachStepRow(database, "StepTraceTime", {}, context, [&](const StepTime& time, const SqlRow&) {
        times.push_back(time);
        return true;
    });
    return times;
}

ClusterSteps readClusterStepCsv(const QString& path, ReadContext context) {
    StepCsv table(
        path, [](const CsvHeader& header) { return hasStepTimes(header) && header.find({"index"}); }, context);
    CsvTable& csv = table.csv;
    const std::array columns{csv.column({"type"}), csv.column({"index"}), csv.optionalColumn({"dpindex"}),
                             csv.optionalColumn({"ppindex"}), csv.optionalColumn({"tpindex"})};
    ClusterSteps steps;
    csv.forEachRow([&] {
        const auto text = [&](int column) { return QString::fromUtf8(bytesOf(csv.text(columns[column]))).toLower(); };
        const auto time = table.row();
        return time && addClusterRow(steps, *time, text(0), text(1),
                                     {csv.id(columns[2]), csv.id(columns[3]), csv.id(columns[4])});
    });
    return steps;
}

ClusterSteps readClusterDatabaseSteps(const Database& database, ReadContext context) {
    ClusterSteps steps;
    forEachStepRow(database, "ClusterStepTraceTime", {"type", "index", "dp_index", "pp_index", "tp_index"}, context,
                   [&](const StepTime& time, const SqlRow& row) {
                       return addClusterRow(steps, time, row.text(0), row.text(1), {row.id(2), row.id(3), row.id(4)});
                   });
    // The database has zeros where the indices are unknown.
    if (std::ranges::all_of(steps.indices, [](const auto& entry) {
            return entry.second.data + entry.second.pipeline + entry.second.tensor == 0;
        }))
        steps.indices.clear();
    return steps;
}

} // namespace npulens
