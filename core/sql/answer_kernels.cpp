#include "core/sql/answer_kernels.h"

#include "core/sql/row_index.h"

#include <QSet>

#include <map>

namespace npulens {
namespace {

using ComparedValues = std::vector<SqlValue>;

struct InSqlOrder {
    bool operator()(const ComparedValues& one, const ComparedValues& other) const {
        return std::ranges::lexicographical_compare(
            one, other, [](const SqlValue& left, const SqlValue& right) { return compareSqlValues(left, right) < 0; });
    }
};

struct FittingKernels {
    std::size_t count = 0;
    std::size_t row = 0;
};

SqlValue sqlValueOfAnswer(const AnswerCells& answer, std::size_t row, qsizetype column) {
    const RecordedValue& value = answer.values[row * answer.names.size() + column];
    if (const auto* text = std::get_if<StringId>(&value))
        return answer.texts->view(*text);
    if (const auto* whole = std::get_if<std::int64_t>(&value))
        return *whole;
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? SqlValue(*real) : SqlValue();
}

} // namespace

std::vector<std::int64_t> kernelsWithValuesOf(const AnswerCells& answer, const SqlTable& kernels,
                                              const std::function<bool(const QString& column)>& reads) {
    constexpr std::size_t mostRows = 10'000;
    const std::size_t rows = answer.values.size() / answer.names.size();
    const auto placeOf = [&answer](const QString& name) {
        const auto found = std::ranges::find(answer.names, name, [](const QString& own) { return own.toLower(); });
        return found != answer.names.end() ? qsizetype{found - answer.names.begin()} : qsizetype{-1};
    };
    const qsizetype durationPlace = placeOf("duration_ns");
    if (rows > mostRows || durationPlace < 0 || !reads("duration_ns") || placeOf("kernel_id") >= 0 ||
        placeOf("start_ns") >= 0)
        return {};
    std::vector<std::pair<const SqlColumn*, qsizetype>> shared;
    for (const SqlColumn& column : kernels.columns)
        if (const qsizetype place = placeOf(column.name); place >= 0 && reads(column.name))
            shared.emplace_back(&column, place);

    std::map<ComparedValues, FittingKernels, InSqlOrder> fitting;
    std::vector<const FittingKernels*> ofRow(rows);
    QSet<std::int64_t> durations;
    ComparedValues values(shared.size());
    for (std::size_t row = 0; row < rows; ++row) {
        std::ranges::transform(shared, values.begin(),
                               [&](const auto& column) { return sqlValueOfAnswer(answer, row, column.second); });
        ofRow[row] = &fitting[values];
        const SqlValue duration = sqlValueOfAnswer(answer, row, durationPlace);
        if (const auto* whole = std::get_if<std::int64_t>(&duration))
            durations.insert(*whole);
    }

    const auto wholeNumbersOf = [&kernels](const QString& name) {
        const SqlColumn* column = &*std::ranges::find(kernels.columns, name, &SqlColumn::name);
        return [column](std::size_t row) { return std::get<std::int64_t>(column->at(row)); };
    };
    const auto durationOf = wholeNumbersOf("duration_ns");
    for (std::size_t row = 0; row < kernels.rows; ++row) {
        if (!durations.contains(durationOf(row)))
            continue;
        std::ranges::transform(shared, values.begin(), [row](const auto& column) { return column.first->at(row); });
        if (const auto found = fitting.find(values); found != fitting.end())
            found->second = {found->second.count + 1, row};
    }
    const auto idOf = wholeNumbersOf("kernel_id");
    std::vector<std::int64_t> ids(rows);
    std::ranges::transform(ofRow, ids.begin(), [&idOf](const FittingKernels* found) {
        return found->count == 1 ? idOf(found->row) : std::int64_t{noId};
    });
    return ids;
}

} // namespace npulens
