#pragma once

#include "core/render/drawing/drawing.h"

namespace npulens {

Drawing layOutChart(const Picture& picture, const PointChart& chart, const Canvas& canvas);
Drawing layOutChart(const Picture& picture, const LaneChart& chart, const Canvas& canvas);
Drawing layOutChart(const Picture& picture, const GridChart& chart, const Canvas& canvas);
Drawing layOutChart(const Picture& picture, const BoxChart& chart, const Canvas& canvas);

/// Between a label and what it names.
inline constexpr double labelGap = 6;
inline constexpr double linesOfTallestRow = 2.2;

/// Rows or columns of one size along an axis. Where they are too thin to see, neighbours share a bin.
class Bands {
public:
    struct Room {
        double start = 0;
        double length = 0;
        double thinnest = 1; ///< Of a bin.
        double widest = 1;   ///< Of a band.
    };

    /// `from` and `share` are the part of all `count` that is in view.
    Bands(std::size_t count, double from, double share, Room room);
    static Bands rows(std::size_t count, const Canvas& canvas, double top, double bottom);

    double start() const { return m_start; }
    double length() const { return m_length; }
    double pitch() const { return m_pitch; }
    double smallestShare() const { return m_smallestShare; }

    /// Those in view, in whole bins.
    std::size_t first() const { return m_first; }
    std::size_t end() const { return m_end; }
    bool areBinned() const { return m_perBin > 1; }
    std::size_t bins() const { return binOf(m_end - 1) + 1; }
    std::size_t binOf(std::size_t band) const { return (band - m_first) / m_perBin; }
    double edgeOfBin(std::size_t bin) const;
    double middle(std::size_t band) const { return edge(band) + m_pitch / 2; }

    /// The bands to name, if a name needs that much room.
    std::vector<std::size_t> named(double room) const;

private:
    double edge(std::size_t band) const { return m_start + (static_cast<double>(band) - m_from) * m_pitch; }

    double m_start;
    double m_length;
    double m_from;
    double m_pitch;
    double m_smallestShare;
    std::size_t m_perBin;
    std::size_t m_first;
    std::size_t m_end;
};

std::uint32_t colourOfSeries(const Picture& picture, std::size_t series);

/// Puts names that end at one edge before the plot, and gives the plot's left edge.
double addNamesAtLeft(Drawing& drawing, const Canvas& canvas, const std::vector<std::pair<double, QString>>& names);
/// The line above the plot: what its rows are, and what is left out.
void addTopLine(Drawing& drawing, const Canvas& canvas, const Text& title, const Text& note);
/// In the line with that number below the plot, unless it would stick out.
void addBelow(Drawing& drawing, const Canvas& canvas, int line, double x, const QString& text);
/// Inside the last mark, if it fits. `text` is asked only if it might.
void labelLastMark(Drawing& drawing, const Canvas& canvas, const std::function<QString()>& text);

} // namespace npulens
