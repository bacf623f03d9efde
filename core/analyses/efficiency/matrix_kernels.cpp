#include "core/analyses/efficiency/matrix_kernels.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/kernel_classes.h"
#include "core/result/brief_cells.h"
#include "core/result/operator_tables.h"

namespace npulens {
namespace {

const std::vector<GroupKey> matrixKeys{GroupKey::Type, GroupKey::Shape, GroupKey::Dtype};

QString nameOfMatrixGroup(const Dataset& data, const Group& group, std::span<const Group> neighbours = {}) {
    const auto nameOf = [&data](const Group& each) {
        return keyLabel(data, GroupKey::Type, each.first()).in(Language::English);
    };
    QStringList others;
    std::ranges::transform(neighbours, std::back_inserter(others), nameOf);
    return briefKernelName(nameOf(group), others);
}

QString shapesOfMatrixGroup(const Dataset& data, const Group& group) {
    return briefShapes(data.text(data.at(&KernelTable::inputShapes, group.first())));
}

Text labelOfMatrixGroup(const Dataset& data, const Group& group) {
    return Text::list({Text::literal(nameOfMatrixGroup(data, group)), Text::literal(shapesOfMatrixGroup(data, group))});
}

Lead leadOfMatrixGroup(const Dataset& data, const Filter& scope, const Group& group) {
    Lead lead{Lead::Place::Kernels, scope, labelOfMatrixGroup(data, group)};
    for (const GroupKey key : matrixKeys)
        lead.filter.conditions.push_back(Condition::like(data, key, group.first()));
    return lead;
}

Table matrixKernelTable(const Dataset& data, const Filter& scope, std::span<const Group> groups,
                        const std::vector<RankEfficiency>& ranks) {
    using Kind = Column::Kind;
    constexpr auto everyone = Column::Audience::All;
    Table table{Text::tr("Top matrix kernels"), columnsOf(matrixKeys)};
    for (Column& column : table.columns)
        column.audience = Column::Audience::Programs;
    append(table.columns,
           std::vector<Column>{
               {"kernel", Text::tr("Kernel"), Kind::Text, Column::Audience::Readers,
                Text::tr("Its type, or the beginning of its name.")},
               {"shapes", Text::tr("Input shapes"), Kind::Text, Column::Audience::Readers,
                Text::tr("The dimensions of each tensor.")},
               {"calls", Text::tr("Calls"), Kind::Number, everyone, Text::tr("Per step, on a rank that runs it.")},
               {"time_ns", Text::tr("Time"), Kind::Duration, everyone, Text::tr("Per step, on a rank that runs it.")},
               {"flop_rate", Text::literal("FLOP/s"), Kind::FlopRate, everyone,
                Text::tr("Its FLOPs divided by its time.")},
               {"gb_per_s", Text::tr("Memory traffic"), Kind::Bandwidth, everyone,
                Text::tr("The bytes of its tensors divided by its time, including L2 cache hits.")},
               workColumns().back()});
    std::vector<std::shared_ptr<const Lead>> leads;
    for (const Group& group : groups) {
        double periods = 0;
        for (auto next = group.kernels.begin(); next != group.kernels.end();
             next = std::ranges::upper_bound(group.kernels, next->rank, {}, &KernelRef::rank))
            periods +=
                static_cast<double>(std::ranges::lower_bound(ranks, next->rank, {}, &RankEfficiency::index)->periods);
        const WorkSum work = sumWork(data, group.kernels);
        const std::optional<double> bytes = work.byteRate();
        Row row = cellsOf(data, matrixKeys, group.first());
        append(row, Row{nameOfMatrixGroup(data, group, groups), shapesOfMatrixGroup(data, group),
                        static_cast<double>(group.statistics.count) / periods,
                        std::int64_t{std::llround(static_cast<double>(group.statistics.total) / periods)},
                        realCell(work.flopRate()), bytes ? Cell(*bytes / 1e9) : Cell(), realCell(work.peakShare())});
        table.rows.push_back(std::move(row));
        leads.push_back(std::make_shared<const Lead>(leadOfMatrixGroup(data, scope, group)));
    }
    table.leadOf = [leads](std::size_t row) { return leads[row]; };
    return table;
}

/// A roof for each peak that some point is measured against.
void addRoofs(PointChart& chart, const std::set<std::pair<double, std::optional<double>>>& roofs) {
    constexpr std::size_t mostRoofs = 4;
    const auto extremes = std::ranges::minmax(chart.points, {}, &PointChart::Point::x);
    for (const auto& [peak, bandwidth] : roofs) {
        if (chart.lines.size() == mostRoofs)
            return;
        const double ridge = bandwidth ? peak / *bandwidth : extremes.min.x;
        const double left = std::min(extremes.min.x, ridge) / 2;
        const double right = std::max(extremes.max.x, ridge) * 2;
        const Text rate = Text::literal(formatFlops(peak) + "/s");
        if (bandwidth)
            chart.lines.push_back({Text::list({rate, Text::literal(formatBandwidth(*bandwidth / 1e9))}),
                                   {{left, left * *bandwidth}, {ridge, peak}, {right, peak}}});
        else
            chart.lines.push_back({rate, {{left, peak}, {right, peak}}});
    }
}

std::shared_ptr<const Picture> rooflineOf(const Dataset& data, const Filter& scope, std::span<const Group> groups) {
    PointChart chart{{Text::tr("FLOPs per byte"), Column::Kind::Number, true},
                     {Text::literal("FLOP/s"), Column::Kind::FlopRate, true}};
    std::vector<KernelClass> classes;
    std::set<std::pair<double, std::optional<double>>> roofs;
    for (const Group& group : groups) {
        const WorkSum work = sumWork(data, group.kernels);
        const double rate = work.flopRate().value_or(0);
        const double bytes = work.bytes().value_or(0);
        if (rate <= 0 || bytes <= 0)
            continue;
        const KernelRef first = group.first();
        const KernelClass kind = classesOf(data.profile(), first.rank)[data.rank(first).wholeRow(first.row)];
        if (std::ranges::find(classes, kind) == classes.end())
            classes.push_back(kind);
        const Peak& peak = workOf(data.profile(), first.rank).peak;
        if (const double top = peak.flopsPerSecond[workOf(data, first).precision]; top > 0)
            roofs.emplace(top, peak.bytesPerSecond);
        const std::optional<double> share = work.peakShare();
        const Text figures = Text::list(
            {Text::literal(formatFlops(rate) + "/s"), share ? Text::tr("%1 of peak").arg(formatShare(*share)) : Text(),
             kernelCount(group.statistics.count), Text::literal(formatDuration(group.statistics.total))});
        chart.points.push_back({work.flops().value_or(0) / bytes, rate, static_cast<double>(group.statistics.total),
                                static_cast<std::size_t>(std::ranges::find(classes, kind) - classes.begin()),
                                Text::lines({labelOfMatrixGroup(data, group), figures}),
                                leadOfMatrixGroup(data, scope, group)});
    }
    if (chart.points.empty())
        return nullptr;
    addRoofs(chart, roofs);
    Picture picture{Text::tr("Roofline"), std::move(chart)};
    for (const KernelClass kind : classes)
        picture.series.push_back(
            {kernelClassTitle(kind), coreKindColour(kind == KernelClass::Matmul        ? CoreKind::Cube
                                                    : kind == KernelClass::Attention   ? CoreKind::Mixed
                                                    : kind == KernelClass::Convolution ? CoreKind::Vector
                                                                                       : CoreKind::Other)});
    return std::make_shared<const Picture>(std::move(picture));
}

} // namespace

MatrixKernels describeMatrixKernels(const Dataset& data, const Filter& scope, const std::vector<RankEfficiency>& ranks,
                                    std::size_t mostRows) {
    constexpr std::size_t mostPoints = 200;
    std::vector<KernelRef> kernels;
    for (const RankEfficiency& rank : ranks)
        std::ranges::copy_if(rank.kernels, std::back_inserter(kernels), [&data](KernelRef ref) {
            const KernelWork& work = workOf(data, ref);
            return work.isCompute && work.hasFlops();
        });
    const Partition parts(data, kernels, matrixKeys);
    const std::vector<Group> groups = parts.costliest(std::max(mostRows, mostPoints));
    const auto first = [&groups](std::size_t most) { return std::span(groups).first(std::min(most, groups.size())); };
    return {matrixKernelTable(data, scope, first(mostRows), ranks), rooflineOf(data, scope, first(mostPoints))};
}

} // namespace npulens
