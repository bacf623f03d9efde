#include "core/sql/listing_rows.h"

#include "core/result/column_meaning.h"

#include <QLocale>

namespace npulens {
namespace {

/// A lazy table makes a whole row for each cell that is asked for, and SQLite asks for them in turn.
class ListingReader {
public:
    explicit ListingReader(std::shared_ptr<const Table> table) : m_table(std::move(table)) {}

    const Cell& at(std::size_t row, std::size_t column) {
        if (m_row != row) {
            m_cells = m_table->rows[row];
            m_row = row;
        }
        return m_cells[column];
    }

private:
    std::shared_ptr<const Table> m_table;
    std::size_t m_row = SIZE_MAX;
    Row m_cells;
};

/// A column's kind does not always tell: one of ids may hold lists, and one of texts numbers.
std::vector<SqlType> typesOfListing(const Table& table) {
    constexpr std::size_t rowsToJudgeBy = 200;
    std::vector<SqlType> types;
    types.reserve(table.columns.size());
    for (const Column& column : table.columns)
        types.push_back(column.isNumeric() || column.kind == Column::Kind::Flag ? SqlType::Numeric : SqlType::Text);
    for (std::size_t index = 0; index < std::min(table.rows.size(), rowsToJudgeBy); ++index) {
        const Row row = table.rows[index];
        for (std::size_t column = 0; column < types.size(); ++column)
            if (std::holds_alternative<QStringList>(row[column]))
                types[column] = SqlType::Text;
            else if (std::holds_alternative<std::int64_t>(row[column]) || std::holds_alternative<double>(row[column]))
                types[column] = SqlType::Numeric;
    }
    return types;
}

/// What a column of that type would make of it in a table of SQLite's own.
SqlValue valueOfText(std::string_view text, SqlType type) {
    if (type == SqlType::Text)
        return text;
    const QByteArray bytes = bytesOf(text).toByteArray();
    bool isNumber = false;
    if (const std::int64_t whole = bytes.toLongLong(&isNumber); isNumber)
        return whole;
    const double real = bytes.toDouble(&isNumber);
    return isNumber && std::isfinite(real) ? SqlValue(real) : SqlValue(text);
}

SqlValue valueOfCell(TableInputs& in, const Cell& cell, Column::Kind kind, SqlType type) {
    using Kind = Column::Kind;
    if (const auto* whole = std::get_if<std::int64_t>(&cell))
        return type == SqlType::Text ? SqlValue(in.keep(QString::number(*whole))) : SqlValue(*whole);
    if (const auto* real = std::get_if<double>(&cell); real != nullptr && std::isfinite(*real))
        return type == SqlType::Text ? SqlValue(in.keep(QString::number(*real, 'g', QLocale::FloatingPointShortest)))
                                     : SqlValue(*real);
    if (const auto* text = std::get_if<QString>(&cell))
        return kind == Kind::Flag ? SqlValue(std::int64_t{*text == "true" ? 1 : 0}) : valueOfText(in.keep(*text), type);
    if (const auto* text = std::get_if<Text>(&cell))
        return valueOfText(in.keep(*text), type);
    if (const auto* list = std::get_if<QStringList>(&cell))
        return in.keep(kind == Kind::Id ? jsonListOfIds(*list) : list->join(kind == Kind::Stack ? " < " : "\n"));
    return {};
}

} // namespace

SqlTable rowsOfListing(TableInputs& in, const std::shared_ptr<const Table>& table) {
    const auto reader = std::make_shared<ListingReader>(table);
    const std::vector<SqlType> types = typesOfListing(*table);
    SqlTable rows{table->rows.size()};
    for (const std::size_t index : table->columnsFor(Column::Audience::Programs)) {
        const Column& column = table->columns[index];
        const Text meaning = columnMeaning(column);
        if (std::ranges::count(rows.columns, column.key, &SqlColumn::name) == 0)
            rows.columns.push_back({column.key, types[index], meaning.isEmpty() ? column.title : meaning,
                                    [&in, reader, index, kind = column.kind, type = types[index]](std::size_t row) {
                                        return valueOfCell(in, reader->at(row, index), kind, type);
                                    }});
    }
    return rows;
}

} // namespace npulens
