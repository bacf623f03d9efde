#include "core/compare/largest_changes.h"

#include "core/base/append.h"
#include "core/compare/step_changes.h"

namespace npulens {
namespace {

std::pair<QString, Text> kindOfLargeChange(Table Comparison::*table) {
    if (table == &Comparison::kernels)
        return {"kernel", Text::tr("Kernels")};
    if (table == &Comparison::communication)
        return {"communication", Text::tr("Communication")};
    if (table == &Comparison::copies)
        return {"copy", Text::tr("Copies")};
    return {"idle", Text::tr("Idle")};
}

QString lineOfSubject(const std::array<Side, 2>& sides, const RowSubject& subject) {
    for (const std::size_t side : {1, 0}) {
        const Dataset& data = sides[side].data;
        if (const StringId line = data.ownFrame(costliestStackOf(data, subject.sides[side]).stack);
            line != StringId::None)
            return data.text(line);
    }
    return {};
}

} // namespace

void addLargestChanges(const ComparisonBasis& basis, std::vector<LargeChange> changes, Comparison& comparison) {
    using Audience = Column::Audience;
    using Kind = Column::Kind;
    std::erase_if(changes, [](const LargeChange& change) { return change.entry.time.size() == 0; });
    std::ranges::stable_sort(changes, std::greater(),
                             [](const LargeChange& change) { return std::abs(change.entry.time.size()); });
    changes.resize(std::min(changes.size(), mostLargestChanges));

    const bool isScaled = basis.tokens.scale && !basis.mixesPasses();
    const bool hasNoise =
        std::ranges::any_of(changes, [](const LargeChange& change) { return change.entry.time.hasNoise(); });
    Table& table = comparison.largest = {Text::tr("Largest changes"),
                                         {{"item", Text::tr("Item")},
                                          {"kind", Text::tr("Kind"), Kind::Text, Audience::Programs},
                                          {"kind_label", Text::tr("Kind"), Kind::Text, Audience::Readers,
                                           Text::tr("The table that this row is from.")}}};
    append(table.columns, timeChangeColumns({isScaled, true, hasNoise, basis.perStep || basis.mixesPasses()}));
    table.columns.insert(table.columns.end(),
                         {remarkColumn(), {"line", keyTitle(GroupKey::Line), Kind::Frame, Audience::Programs}});
    std::vector<ChangeList::Entry> entries;
    entries.reserve(changes.size());
    for (const auto& [source, entry] : changes) {
        const Comparison::RowRef ref = comparison.largestRows.emplace_back(Comparison::RowRef{source, entry.row});
        const std::optional<RowSubject> subject = comparison.subjectOf(basis.sides, ref);
        const QString line = subject ? lineOfSubject(basis.sides, *subject) : QString();
        if (!line.isEmpty())
            table.columns.back().audience = Audience::All;
        const auto [kind, kindTitle] = kindOfLargeChange(source);
        Row row{entry.label, kind, kindTitle};
        append(row, entry.time.cells(isScaled));
        row.emplace_back(!entry.time.times[0]   ? Text::tr("added")
                         : !entry.time.times[1] ? Text::tr("removed")
                                                : entry.time.remark());
        row.emplace_back(line);
        table.rows.push_back(std::move(row));
        entries.push_back(entry);
    }
    comparison.largestChart =
        changeChart(isScaled ? Text::tr("Largest changes at equal tokens") : table.title, entries);
}

} // namespace npulens
