#pragma once

#include "core/result/lead.h"
#include "core/result/table.h"

#include <functional>
#include <variant>

namespace npulens {

struct PictureSeries {
    Text name;
    std::uint32_t colour = 0; ///< 0xRRGGBB
};

/// Points on two axes, such as a roofline plot.
struct PointChart {
    struct Axis {
        Text title;
        Column::Kind kind = Column::Kind::Number;
        bool isLogarithmic = false;
    };
    struct Point {
        double x = 0;
        double y = 0;
        double weight = 1; ///< Its area grows with this.
        std::size_t series = 0;
        Text description;
        std::optional<Lead> lead;
    };
    struct Line {
        Text label;
        std::vector<std::pair<double, double>> corners;
    };

    Axis x;
    Axis y;
    std::vector<Point> points;
    std::vector<Line> lines;
};

/// Boxes along a time axis, such as the micro-batches of a pipeline.
struct LaneChart {
    struct Box {
        std::size_t lane = 0;
        TimeRange time; ///< From the chart's start.
        std::size_t series = 0;
        QString label; ///< Drawn where it fits.
        Text description;
        std::optional<Lead> lead;
    };
    struct Arrow {
        std::size_t fromLane = 0;
        Ns from = 0;
        std::size_t toLane = 0;
        Ns to = 0;
    };

    std::vector<Text> lanes;
    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
};

/// A value in colour for each row and column. Where there are more cells than pixels, the highest stays in sight.
struct GridChart {
    Text rowTitle;
    Text columnTitle;
    QStringList rows;
    QStringList columns;
    Column::Kind kind = Column::Kind::Duration;
    std::vector<double> values; ///< Row by row; NaN where there is none.
    std::function<Text(std::size_t row, std::size_t column)> describe;
    std::function<std::optional<Lead>(std::size_t row, std::size_t column)> leadOf;
};

/// Rectangles on two axes that begin at zero, such as blocks of memory over time. Later ones lie on top.
struct BoxChart {
    struct Axis {
        Text title;
        Column::Kind kind = Column::Kind::Count;
        double end = 1;
    };
    struct Box {
        double left = 0;
        double right = 0;
        double bottom = 0;
        double top = 0;
        std::size_t series = 0;
    };

    Axis x;
    Axis y;
    /// If there are row names, y counts the rows from the top, and the names replace the y axis.
    QStringList rows;
    std::vector<Box> backdrop; ///< Behind the boxes, and never pointed at.
    std::vector<Box> boxes;
    std::vector<PointChart::Line> lines;
    Text note; ///< What is left out.
    std::function<Text(std::size_t box)> describe;
};

struct Picture {
    Text title;
    std::variant<PointChart, LaneChart, GridChart, BoxChart> chart;
    std::vector<PictureSeries> series;
};

} // namespace npulens
