#include "core/result/table.h"

#include "core/base/format.h"
#include "core/model/kernel_table.h"
#include "core/query/cluster_selection.h"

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
    if (const auto* number = std::get_if<std::int64_t>(&cell))
        return kind == Kind::Duration ? formatDuration(*number)
               : kind == Kind::Change ? formatChange(*number)
               : kind == Kind::Bytes  ? formatBytes(*number)
               : kind == Kind::Memory ? formatMemory(*number)
               : kind == Kind::Count  ? formatCount(*number)
                                      : QString::number(*number);
    if (const auto* share = std::get_if<double>(&cell))
        return kind == Kind::Number      ? QString::number(*share, 'g', 4)
               : kind == Kind::Bandwidth ? formatBandwidth(*share)
                                         : formatShare(*share);
    if (const auto* text = std::get_if<Text>(&cell))
        return text->in(language);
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
