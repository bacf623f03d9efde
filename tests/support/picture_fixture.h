#pragma once

#include "core/result/picture.h"

namespace npulens::fixture {

/// A roof, and a point at (10, 1e12), (100, 1e13) and (1000, 1e14), each four times as heavy as the last.
inline Picture rooflinePicture() {
    PointChart chart{.x = {Text::literal("FLOPs a byte"), Column::Kind::Number, true},
                     .y = {Text::literal("Rate"), Column::Kind::FlopRate, true},
                     .lines = {{Text::literal("Peak"), {{1, 1e12}, {300, 3e14}, {10'000, 3e14}}}}};
    for (int index = 0; index < 3; ++index)
        chart.points.push_back({std::pow(10, index + 1), std::pow(10, index + 12), std::pow(4, index), index % 2U,
                                Text::literal("point " + QString::number(index))});
    return {Text::literal("Roofline"),
            chart,
            {{Text::literal("Matmul"), 0x0072B2}, {Text::literal("Attention"), 0xE69F00}}};
}

/// Batch `b` runs on lane `l` from `l + b` ms for 1 ms, and is item `l * batches + b`. An arrow hands it on.
inline Picture pipelinePicture(std::size_t lanes, std::size_t batches) {
    constexpr Ns unit = 1'000'000;
    LaneChart chart;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        chart.lanes.push_back(Text::literal("Stage " + QString::number(lane)));
        for (std::size_t batch = 0; batch < batches; ++batch) {
            const Ns start = static_cast<Ns>(lane + batch) * unit;
            chart.boxes.push_back({lane, {start, start + unit}, batch % 2, QString::number(batch)});
            if (lane > 0)
                chart.arrows.push_back({lane - 1, start, lane, start});
        }
    }
    return {Text::literal("Pipeline"), chart, {{Text::literal("Even"), 0x56B4E9}, {Text::literal("Odd"), 0x009E73}}};
}

/// About 1 ms in every cell, and 5 ms in cell `hot`.
inline Picture gridPicture(int rows, int columns, std::size_t hot) {
    GridChart chart{Text::literal("Rank"), Text::literal("Layer")};
    for (int row = 0; row < rows; ++row)
        chart.rows << QString::number(row);
    for (int column = 0; column < columns; ++column)
        chart.columns << QString::number(column);
    for (int cell = 0; cell < rows * columns; ++cell)
        chart.values.push_back(1e6 + cell % 97 * 1e4);
    chart.values[hot] = 5e6;
    return {Text::literal("Layers by ranks"), chart};
}

/// Model > (Layers > (attention, mlp), head), then optimizer.
inline Table treeTable() {
    const QStringList names{"model", "layers", "attention", "mlp", "head", "optimizer"};
    const QList<std::int64_t> times{90, 40, 10, 30, 50, 95};
    Table table{Text::literal("Parts"),
                {{"part", Text::literal("Part")}, {"time", Text::literal("Time"), Column::Kind::Duration}}};
    for (qsizetype row = 0; row < names.size(); ++row)
        table.rows.push_back({names[row], times[row]});
    table.depthOf = [](std::size_t row) { return std::array{0, 1, 2, 2, 1, 0}.at(row); };
    return table;
}

} // namespace npulens::fixture
