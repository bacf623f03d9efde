#include "core/import/digest/stored_model.h"

namespace npulens {
namespace {

StoredCell storedCellOf(const RecordedValue& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value))
        return {StoredCell::Whole, *whole};
    if (const auto* text = std::get_if<StringId>(&value))
        return {StoredCell::Words, 0, *text};
    const auto* real = std::get_if<double>(&value);
    if (real == nullptr)
        return {};
    // Profilers write three decimals, which take far less room than a double's bits.
    if (const double thousandths = std::round(*real * 1000);
        std::abs(thousandths) < 1e15 && thousandths / 1000 == *real)
        return {StoredCell::Thousandths, static_cast<std::int64_t>(thousandths)};
    return {StoredCell::Real, std::bit_cast<std::int64_t>(*real)};
}

RecordedValue recordedValueOf(const StoredCell& cell) {
    switch (cell.kind) {
    case StoredCell::Whole:
        return cell.number;
    case StoredCell::Thousandths:
        return static_cast<double>(cell.number) / 1000;
    case StoredCell::Real:
        return std::bit_cast<double>(cell.number);
    case StoredCell::Words:
        return cell.text;
    default:
        return {};
    }
}

} // namespace

std::vector<StoredCell> StoredAs<RecordedColumn>::formOf(const RecordedColumn& column) {
    std::vector<StoredCell> cells(column.size());
    for (qsizetype row = 0; row < column.size(); ++row)
        cells[row] = storedCellOf(column.at(row));
    return cells;
}

RecordedColumn StoredAs<RecordedColumn>::restored(Form& cells) {
    RecordedColumn column;
    column.codes(std::ssize(cells));
    for (qsizetype row = 0; row < std::ssize(cells); ++row)
        column.set(row, recordedValueOf(cells[row]));
    return column;
}

} // namespace npulens
