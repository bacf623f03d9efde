#include "core/sql/query_chart.h"

#include "core/base/format.h"
#include "core/result/picture.h"

namespace npulens {
namespace {

constexpr std::size_t mostAnswerBars = 30;
constexpr std::size_t mostAnswerPoints = 5000;
constexpr std::uint32_t answerColour = 0x4E79A7;

bool isTimeColumn(const Column& column) {
    return column.kind == Column::Kind::Duration || column.kind == Column::Kind::Change;
}

bool isMoment(const Column& column) {
    return column.kind == Column::Kind::Id && column.key.endsWith("_ns");
}

std::optional<double> numberOfCell(const Cell& cell) {
    if (const auto* whole = std::get_if<std::int64_t>(&cell))
        return static_cast<double>(*whole);
    const auto* real = std::get_if<double>(&cell);
    return real != nullptr && std::isfinite(*real) ? std::optional(*real) : std::nullopt;
}

/// The first few texts and ids of a row, else its number.
Text labelOfRow(const Table& table, const Row& row, std::size_t index) {
    QStringList parts;
    for (std::size_t at = 0; at < row.size() && parts.size() < 3; ++at) {
        const Column& column = table.columns[at];
        if (!isChartable(column) && !isMoment(column) && column.key != "kernel_id")
            parts << (column.isNumeric() ? column.key + ' ' : QString()) +
                         elided(displayText(row[at], column.kind, Language::English), 400);
    }
    return Text::literal(parts.isEmpty() ? QString::number(index + 1) : parts.join(", "));
}

Text describeRow(const Table& table, const Row& row, std::size_t index, const std::vector<std::size_t>& columns) {
    std::vector<Text> lines{labelOfRow(table, row, index)};
    for (const std::size_t at : columns)
        lines.push_back(Text::tr("%1: %2")
                            .arg(table.columns[at].key)
                            .arg(displayText(row[at], table.columns[at].kind, Language::English)));
    return Text::lines(lines);
}

Text titleOfPart(const Text& title, std::size_t most, std::size_t all) {
    return all <= most ? title
                       : Text::tr("%1: only the first %2 of %3 rows.")
                             .arg(title)
                             .arg(formatCount(static_cast<std::int64_t>(most)))
                             .arg(formatCount(static_cast<std::int64_t>(all)));
}

BarChart barsOfAnswer(const Table& table, std::size_t value) {
    const Column& column = table.columns[value];
    BarChart chart{.showsDurations = isTimeColumn(column), .series = {{column.title, answerColour}}};
    std::vector<double> numbers;
    double largest = 0;
    for (std::size_t index = 0; index < std::min(table.rows.size(), mostAnswerBars); ++index) {
        const Row row = table.rows[index];
        chart.bars.push_back({labelOfRow(table, row, index), std::nullopt, describeRow(table, row, index, {value})});
        largest = std::max(largest, std::abs(numbers.emplace_back(numberOfCell(row[value]).value_or(0))));
    }
    // Bars are whole numbers, so fractions and very large numbers are drawn in a unit that gives three digits.
    const bool needsUnit =
        largest > 1e-300 && !chart.showsDurations &&
        (largest >= 1e9 ||
         (largest < 100 && std::ranges::any_of(numbers, [](double number) { return number != std::trunc(number); })));
    const double unit = needsUnit ? std::pow(10, std::floor(std::log10(largest)) - 2) : 1;
    for (const double number : numbers)
        chart.series[0].values.push_back(std::llround(number / unit));
    chart.title = titleOfPart(needsUnit ? Text::tr("%1, in units of %2").arg(column.key).arg(QString::number(unit))
                                        : column.title,
                              mostAnswerBars, table.rows.size());
    return chart;
}

std::shared_ptr<const Picture> pointsOfAnswer(const Table& table, std::size_t across, std::size_t value) {
    const std::size_t count = std::min(table.rows.size(), mostAnswerPoints);
    // A time since 1970 says nothing on an axis.
    const auto originOfAxis = [&](std::size_t column) {
        double least = std::numeric_limits<double>::max();
        for (std::size_t index = 0; isMoment(table.columns[column]) && index < count; ++index)
            least = std::min(least, numberOfCell(table.rows.at(index, column)).value_or(least));
        return isMoment(table.columns[column]) ? least : 0;
    };
    const auto axisOf = [](const Column& column) {
        return isMoment(column)
                   ? PointChart::Axis{Text::tr("%1, from the first").arg(column.key), Column::Kind::Duration}
                   : PointChart::Axis{column.title, column.kind};
    };
    const std::pair origin(originOfAxis(across), originOfAxis(value));
    PointChart chart{axisOf(table.columns[across]), axisOf(table.columns[value])};
    for (std::size_t index = 0; index < count; ++index) {
        const Row row = table.rows[index];
        const auto lead = table.leadOf ? table.leadOf(index) : nullptr;
        chart.points.push_back({.x = numberOfCell(row[across]).value_or(NAN) - origin.first,
                                .y = numberOfCell(row[value]).value_or(NAN) - origin.second,
                                .description = describeRow(table, row, index, {across, value}),
                                .lead = lead ? std::optional(*lead) : std::nullopt});
    }
    const Text& name = table.columns[value].title;
    return std::make_shared<const Picture>(
        Picture{titleOfPart(name, mostAnswerPoints, table.rows.size()), std::move(chart), {{name, answerColour}}});
}

} // namespace

std::optional<ChartAxes> usualAxes(const Table& table) {
    const std::vector<Column>& columns = table.columns;
    auto value = std::ranges::find_if(columns, isTimeColumn);
    value = value != columns.end() ? value : std::ranges::find_if(columns, isChartable);
    if (value == columns.end() || table.rows.size() < 2)
        return std::nullopt;
    ChartAxes axes{.value = static_cast<std::size_t>(value - columns.begin())};
    auto across = std::ranges::find_if(columns, isMoment);
    if (across == columns.end() && value != columns.begin() && std::ranges::all_of(columns, &Column::isNumeric))
        across = columns.begin();
    if (across != columns.end() && table.rows.size() > mostAnswerBars)
        axes.across = static_cast<std::size_t>(across - columns.begin());
    return axes;
}

ResultBlock chartOfAnswer(const Table& table, ChartAxes axes) {
    if (axes.across)
        return pointsOfAnswer(table, *axes.across, axes.value);
    return barsOfAnswer(table, axes.value);
}

Result answerToSend(Result answer, const std::optional<ChartAxes>& axes) {
    if (axes) {
        std::vector<ResultBlock>& blocks = answer.sections.front().blocks;
        blocks.insert(blocks.begin(), chartOfAnswer(rowsOfAnswer(answer), *axes));
    }
    if (!answer.diagnostics.empty())
        answer.listNotices();
    return answer;
}

} // namespace npulens
