#pragma once

#include "core/result/result.h"

namespace npulens {

/// Columns of a query's result.
struct ChartAxes {
    std::optional<std::size_t> across; ///< For a point per row. Without it each row is a bar.
    std::size_t value = 0;
};

inline bool isChartable(const Column& column) {
    return column.isNumeric() && column.kind != Column::Kind::Id;
}

/// Empty if the result has nothing to draw.
std::optional<ChartAxes> usualAxes(const Table& table);
/// A BarChart of the first rows, in their order, or a Picture of points. Its title says if rows are left out.
ResultBlock chartOfAnswer(const Table& table, ChartAxes axes);

/// Of a result of runQuery().
inline const Table& rowsOfAnswer(const Result& answer) {
    return answer.listings().front()->table;
}
/// With its chart and its notices, for the formats that can show them.
Result answerToSend(Result answer, const std::optional<ChartAxes>& axes);

} // namespace npulens
