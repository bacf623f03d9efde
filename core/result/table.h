#pragma once

#include "core/base/text.h"
#include "core/derive/cluster/cluster.h"
#include "core/result/table_rows.h"

#include <QStringList>

#include <variant>
#include <vector>

namespace npulens {

struct Lead;

struct Column {
    enum class Kind : std::uint8_t {
        Text,
        Name,   ///< Shown demangled.
        Shapes, ///< Shown in brackets.
        Frame,  ///< Shown briefly.
        Stack,
        Link, ///< A list of a label and an http or https address.
        Id,
        Count,
        Duration, ///< Nanoseconds.
        Change,   ///< Nanoseconds, shown with their sign.
        Number,   ///< Any other figure, shown with four digits.
        Share,    ///< From 0 to 1.
        Ratio,    ///< Shown in per cent, of any size.
        Bytes,
        Memory,    ///< Bytes, shown in powers of two.
        Bandwidth, ///< GB/s.
        Flops,     ///< Floating-point operations.
        FlopRate,  ///< Those in a second.
        Factor,    ///< Shown as "1.25×".
        Flag,      ///< "true" or "false", which JSON has without quotes.
    };
    /// Who sees the column. Programs want raw values in JSON and CSV, while people want a table that fits the screen.
    enum class Audience : std::uint8_t { All, Programs, Readers, Nobody };

    QString key; ///< In JSON and CSV; never changes.
    Text title;
    Kind kind = Kind::Text;
    Audience audience = Audience::All;
    /// Only for a column that columnMeaning() cannot know by its key.
    Text meaning;

    bool isNumeric() const { return kind >= Kind::Id && kind != Kind::Flag; }
};

/// A result on its way to a page, a report or the terminal.
struct Table {
    Text title;
    std::vector<Column> columns;
    TableRows rows;
    /// Where a row leads; null if nowhere. It may be called on any thread.
    std::function<std::shared_ptr<const Lead>(std::size_t row)> leadOf;
    /// Set if the rows form a tree. A row's parent is the nearest row above it that has a smaller depth.
    std::function<int(std::size_t row)> depthOf;
    /// This many leading columns are choices, and the table has a row for each combination of them. A page with
    /// controls may show only the chosen row, starting with the first.
    std::size_t choiceColumns = 0;

    /// The indices of the columns for `audience`.
    std::vector<std::size_t> columnsFor(Column::Audience audience) const;
};

/// A cell as people read it.
QString displayText(const Cell& cell, Column::Kind kind, Language language);
/// Missing for noId.
Cell idCell(std::int64_t id);
/// The rank, or "?3" for an unresolved position.
Cell endCell(LinkEnd end);
Cell optionalCell(const std::optional<std::int64_t>& value);

} // namespace npulens
