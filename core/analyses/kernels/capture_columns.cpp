#include "core/analyses/kernels/capture_columns.h"

#include <algorithm>

#include <QLocale>

namespace npulens {
namespace {

Cell cellOfRecorded(const Dataset& data, const RecordedValue& value, bool asText) {
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return asText ? Cell(QString::number(*integer)) : Cell(*integer);
    if (const auto* real = std::get_if<double>(&value))
        return asText ? Cell(QString::number(*real, 'g', QLocale::FloatingPointShortest)) : Cell(*real);
    const auto* text = std::get_if<StringId>(&value);
    return text != nullptr ? Cell(data.text(*text)) : Cell();
}

Column::Kind kindOfRecorded(const QString& key, RecordedColumn::Kind kind) {
    if (kind != RecordedColumn::Kind::Integer)
        return kind == RecordedColumn::Kind::Text ? Column::Kind::Text : Column::Kind::Number;
    return key.endsWith("_ns") ? Column::Kind::Duration : key.endsWith("_id") ? Column::Kind::Id : Column::Kind::Count;
}

} // namespace

CaptureColumns::CaptureColumns(const Profile& profile, std::vector<Column>& columns) {
    using Kind = Column::Kind;
    const auto add = [&columns](QString key, Kind kind, const Text& meaning) {
        while (std::ranges::find(columns, key, &Column::key) != columns.end())
            key.prepend("recorded_");
        columns.push_back({key, Text::literal(key), kind, Column::Audience::Programs, meaning});
    };
    add("device", Kind::Id, Text::tr("The device that ran the kernel."));
    add("start_ns", Kind::Id, Text::tr("The start as the capture records it, in nanoseconds on the rank's clock."));
    add("blocks", Kind::Count, Text::tr("The number of blocks that the kernel was launched with."));
    add("mix_blocks", Kind::Count, Text::tr("The number of blocks on the second kind of core."));
    add("op_state", Kind::Text, Text::tr("Whether the kernel was compiled for static or dynamic shapes."));
    for (const Rank& rank : profile.ranks)
        for (auto column = rank.kernels.recorded.cbegin(); column != rank.kernels.recorded.cend(); ++column)
            m_recorded[column.key()] = std::max(m_recorded.value(column.key()), column->kind());
    for (auto column = m_recorded.cbegin(); column != m_recorded.cend(); ++column)
        add(column.key(), kindOfRecorded(column.key(), *column), Text::tr("The capture's column of the same name."));
}

void CaptureColumns::appendCells(const Dataset& data, KernelRef ref, Row& row) const {
    const Rank& rank = data.rank(ref);
    const KernelTable& kernels = rank.kernels;
    // A time range cuts the start off a kernel that crosses its edge.
    const Ns start = data.profile().wholeJob().ranks[ref.rank].kernels.start[rank.wholeRow(ref.row)];
    const ShapeState state = kernels.shapeState[ref.row];
    row.insert(
        row.end(),
        {idCell(kernels.device[ref.row]), rank.startTimesUsable ? Cell(start) : Cell(), idCell(kernels.blocks[ref.row]),
         idCell(kernels.mixBlocks[ref.row]),
         state == ShapeState::Unknown ? Cell() : Cell(QString(state == ShapeState::Static ? "static" : "dynamic"))});
    for (auto column = m_recorded.cbegin(); column != m_recorded.cend(); ++column) {
        const auto own = kernels.recorded.constFind(column.key());
        row.push_back(own == kernels.recorded.cend()
                          ? Cell()
                          : cellOfRecorded(data, own->at(ref.row), *column == RecordedColumn::Kind::Text));
    }
}

} // namespace npulens
