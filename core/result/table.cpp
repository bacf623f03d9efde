#include "core/result/table.h"

#include "core/base/format.h"
#include "core/model/kernel_table.h"
#include "core/query/cluster_selection.h"

#include <cmath>

namespace npulens {

std::vector<std::size_t> Table::columnsFor(Column::Audience audience) const {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < columns.size(); ++index)
        if (columns[index].audience == Column::Audience::All || columns[index].audience == audience)
            indices.push_back(index);
    return indices;
}

QString displayText(const Cell& cell, Column::Kind kind, Language language) {
    using Kind = Column::Kind;
    const auto* whole = std::get_if<std::int64_t>(&cell);
    const auto* real = std::get_if<double>(&cell);
    if ((kind == Kind::Flops || kind == Kind::FlopRate) && (whole != nullptr || real != nullptr))
        return formatFlops(whole != nullptr ? static_cast<double>(*whole) : *real) +
               (kind == Kind::FlopRate ? "/s" : "");
    // A mean of whole numbers may come as a real one, and a round factor as a whole one.
    if (real != nullptr && (kind == Kind::Id || kind == Kind::Count || kind == Kind::Duration || kind == Kind::Change ||
                            kind == Kind::Bytes || kind == Kind::Memory))
        return displayText(std::isfinite(*real) ? Cell(std::int64_t{std::llround(*real)}) : Cell(), kind, language);
    if (whole != nullptr && kind == Kind::Factor)
        return formatFactor(static_cast<double>(*whole));
    if (whole != nullptr)
        return kind == Kind::Duration ? formatDuration(*whole)
               : kind == Kind::Change ? formatChange(*whole)
               : kind == Kind::Bytes  ? formatBytes(*whole)
               : kind == Kind::Memory ? formatMemory(*whole)
               : kind == Kind::Count  ? formatCount(*whole)
                                      : QString::number(*whole);
    if (real != nullptr)
        return kind == Kind::Factor      ? formatFactor(*real)
               : kind == Kind::Number    ? QString::number(*real, 'g', 4)
               : kind == Kind::Bandwidth ? formatBandwidth(*real)
                                         : formatShare(*real);
    if (const auto* text = std::get_if<Text>(&cell))
        return text->in(language);
    if (const auto* ids = std::get_if<QStringList>(&cell); ids != nullptr && kind == Kind::Id) {
        std::set<std::int64_t> numbers;
        for (const QString& id : *ids)
            numbers.insert(id.toLongLong());
        return '[' + formatRanges(numbers) + ']';
    }
    if (const auto* frames = std::get_if<QStringList>(&cell))
        return kind == Kind::Link ? frames->value(0) : frames->join('\n');
    const auto* text = std::get_if<QString>(&cell);
    if (text == nullptr || text->isEmpty())
        return "–";
    switch (kind) {
    case Kind::Name:
        return demangled(*text);
    case Kind::Shapes:
        return formatShapes(*text);
    case Kind::Frame:
        return Frame::parse(*text).brief();
    default:
        return *text;
    }
}

Cell idCell(std::int64_t id) {
    return id == noId ? Cell() : Cell(id);
}

Cell endCell(LinkEnd end) {
    return end.isResolved() ? Cell(std::int64_t{end.rank}) : Cell(endLabel(end));
}

Cell optionalCell(const std::optional<std::int64_t>& value) {
    return value ? Cell(*value) : Cell();
}

} // namespace npulens
