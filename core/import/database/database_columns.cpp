#include "core/import/database/database_columns.h"

#include "core/base/decimal.h"
#include "core/import/tables/column_keys.h"

#include <QRegularExpression>
#include <cmath>

namespace npulens {
namespace {

bool hasFieldInModel(const QString& table, const QString& column, bool hasBlockNum) {
    static const QStringList fields{"startNs",        "endNs",           "name",        "opName",       "opType",
                                    "inputDataTypes", "outputDataTypes", "inputShapes", "outputShapes", "inputFormats",
                                    "outputFormats",  "opState",         "blockNum",    "mixBlockNum",  "mixBlockDim",
                                    "deviceId",       "modelId",         "streamId"};
    // The task list has words of its own for the core. Where there is a blockNum, blockDim is the id of a text.
    return fields.contains(column, Qt::CaseInsensitive) || (column == "taskType" && table != "TASK") ||
           (column == "blockDim" && !hasBlockNum);
}

} // namespace

RecordedValue DatabaseColumns::valueOf(const SqlRow& row, int column, Content content) {
    const auto text = [this](std::string_view cell) {
        return cell == "N/A" ? StringId::None : m_strings.intern(unquoted(cell));
    };
    if (!row.bytes(column).empty())
        return text(row.bytes(column));
    const std::optional<double> real = row.real(column);
    if (!real || !std::isfinite(*real))
        return {};
    if (content == Content::Time && std::abs(*real) < 0x1p53)
        return std::int64_t{std::llround(*real)};
    const std::optional<std::int64_t> integer = *real == std::trunc(*real) ? row.integer(column) : std::nullopt;
    if (!integer)
        return *real;
    if (content == Content::TextId)
        return text(m_strings.view(m_texts.all().value(*integer)));
    if (content == Content::DataType && m_dataTypes.contains(*integer))
        return m_dataTypes.value(*integer);
    return content == Content::Id && idOrNone(integer) == noId ? RecordedValue() : *integer;
}

void DatabaseColumns::readTable(const QString& table, const QStringList& keys, const KernelsOfRow& kernelsOf,
                                const QStringList& only) {
    static const QStringList textIds{"attrInfo", "hf32Eligible", "blockDim", "gridDim",
                                     "taskType", "groupName",    "algType"};
    // The name goes into a query.
    static const QRegularExpression plainName(R"(\A[^"\x00]+\z)");
    const QStringList present = m_database.columnsOf(table);
    if (present.contains("dataType"))
        m_database.forEachRow("ENUM_HCCL_DATA_TYPE", {"id", "name"}, [this](const SqlRow& row) {
            m_dataTypes.insert(row.id(0), m_strings.intern(row.bytes(1)));
        });
    QStringList columns = keys;
    std::vector<Target> targets;
    for (const QString& column : present) {
        if (hasFieldInModel(table, column, present.contains("blockNum")) || !plainName.match(column).hasMatch() ||
            !(only.isEmpty() || only.contains(column)))
            continue;
        const ColumnKey name = keyOfTitle(column);
        columns << column;
        targets.push_back({&m_kernels.recorded[name.key], textIds.contains(column)   ? Content::TextId
                                                          : column == "dataType"     ? Content::DataType
                                                          : name.key.endsWith("_id") ? Content::Id
                                                          : name.timeScale           ? Content::Time
                                                                                     : Content::Plain});
    }
    m_database.forEachRow(table, columns, [&](const SqlRow& row) {
        const std::span<const qsizetype> kernels = kernelsOf(row);
        for (std::size_t index = 0; !kernels.empty() && index < targets.size(); ++index) {
            const RecordedValue value = valueOf(row, static_cast<int>(keys.size() + index), targets[index].content);
            for (const qsizetype kernel : kernels)
                targets[index].column->set(kernel, value);
        }
    });
}

void DatabaseColumns::addCounter(const SqlRow& row, std::span<const qsizetype> rows) {
    const qint64 id = row.integer(1).value_or(noId);
    Target& target = m_counters[id];
    if (target.column == nullptr) {
        const ColumnKey name = keyOfCounter(m_strings.text(m_texts.all().value(id)));
        target = {&m_kernels.recorded[name.key], name.timeScale ? Content::Time : Content::Plain};
    }
    const auto unset = std::ranges::partition_point(rows, [&](qsizetype kernel) { return target.column->has(kernel); });
    if (unset != rows.end())
        target.column->set(*unset, valueOf(row, 2, target.content));
}

} // namespace npulens
