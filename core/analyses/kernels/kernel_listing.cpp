#include "core/analyses/kernels/kernel_listing.h"

#include "core/analyses/kernels/capture_columns.h"
#include "core/result/operator_tables.h"
#include "core/result/path_lead.h"

namespace npulens {

Table kernelListing(const Dataset& data, std::vector<KernelRef> kernels) {
    using Kind = Column::Kind;
    static const std::vector<GroupKey> keys{GroupKey::Rank,  GroupKey::Step,   GroupKey::Name,     GroupKey::Type,
                                            GroupKey::Core,  GroupKey::Line,   GroupKey::Operator, GroupKey::Dtype,
                                            GroupKey::Shape, GroupKey::Format, GroupKey::Graph};
    Table table{Text::tr("Kernels"), columnsOf(keys)};
    // Readers get the duration first, since the row is wider than any window.
    table.columns.insert(table.columns.begin(),
                         {"duration_ns", Text::tr("Duration"), Kind::Duration, Column::Audience::Readers});
    // A spreadsheet keeps 15 digits, too few for an epoch time.
    table.columns.insert(table.columns.end(),
                         {{"stream", Text::tr("Stream"), Kind::Id},
                          {"start_offset_ns", Text::tr("Start after the rank's first kernel"), Kind::Duration},
                          {"duration_ns", Text::tr("Duration"), Kind::Duration, Column::Audience::Programs}});
    std::ranges::copy(markColumns(), std::back_inserter(table.columns));
    const CaptureColumns ofCapture(data.profile(), table.columns);
    table.columns.push_back(pathColumn());

    const std::size_t count = kernels.size();
    table.rows = {
        count, [&data, ofCapture,
                kernels = std::make_shared<const std::vector<KernelRef>>(std::move(kernels))](std::size_t index) {
            const KernelRef ref = (*kernels)[index];
            const Rank& rank = data.rank(ref);
            const Cell duration = rank.hasOnlyTotals ? Cell() : Cell(rank.kernels.duration[ref.row]);
            Row row = cellsOf(data, keys, ref);
            row.insert(row.begin(), duration);
            row.insert(row.end(),
                       {idCell(rank.kernels.stream[ref.row]),
                        rank.startTimesUsable ? Cell(rank.kernels.start[ref.row] - rank.kernels.start[0]) : Cell(),
                        duration});
            std::ranges::move(markCells(statisticsOf(data, {&ref, 1})), std::back_inserter(row));
            ofCapture.appendCells(data, ref, row);
            row.push_back(optionalCell(timeOnPath(data, {&ref, 1})));
            return row;
        }};
    return table;
}

} // namespace npulens
