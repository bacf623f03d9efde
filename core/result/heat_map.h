#pragma once

#include "core/query/link_matrix.h"

namespace npulens {

enum class LinkMetric { Bandwidth, Size, Time, Transport };
inline constexpr int linkMetricCount = 4;
Text linkMetricTitle(LinkMetric metric);

/// A LinkMatrix in colours. The window draws it with QCustomPlot and the report as SVG.
class HeatMap {
public:
    /// Neighbouring places of the axis that are drawn as one.
    struct Bin {
        int first = 0;
        int end = 0;
    };
    /// The links from one bin to another, shown by the worst of them so that a single slow one stays in sight.
    struct Tile {
        Bin source;
        Bin target;
        std::size_t worst = 0; ///< An index into the matrix's entries.
        int links = 0;
        bool holdsSlowLink = false;
    };
    struct View {
        std::vector<Bin> bins;
        std::vector<Tile> tiles; ///< None where there is no traffic.
    };
    struct Swatch {
        Text label;
        std::uint32_t colour = 0;
    };

    static constexpr std::uint32_t unrecordedColour = 0xEAE4F0;

    HeatMap() = default;
    HeatMap(const Profile& profile, LinkMatrix matrix, LinkMetric metric,
            const std::vector<std::pair<std::int64_t, std::int64_t>>& slowLinks);

    const LinkMatrix& matrix() const { return m_matrix; }
    LinkMetric metric() const { return m_metric; }
    /// Bins the axis by rank, by host or by blocks of those. It takes the finest choice that puts `visible` places into
    /// at most `mostBins` bins.
    View view(int visible, int mostBins) const;
    QString label(Bin bin) const;
    /// Whether no rank of the bin has a matrix of its own, so that its empty cells are unknown.
    bool isUnrecorded(Bin bin) const;
    Text describe(const Tile& tile) const;
    QString valueText(std::size_t entry) const;
    /// 0xRRGGBB
    std::uint32_t colour(std::size_t entry) const;

    /// The scale runs from zero to this. Transports have none.
    double scaleEnd() const { return m_scaleEnd; }
    std::uint32_t scaleColour(double fraction) const;
    QString scaleText(double value) const;
    /// The colours outside the scale.
    std::vector<Swatch> legend() const;

private:
    /// Empty for traffic that is kept off the scale.
    std::optional<double> valueOf(const LinkMatrix::Entry& entry) const;
    double concernOf(std::size_t entry) const;
    std::vector<Bin> binsFor(int visible, int mostBins) const;

    std::shared_ptr<const StringPool> m_strings;
    LinkMatrix m_matrix;
    LinkMetric m_metric = LinkMetric::Bandwidth;
    std::vector<bool> m_isSlow;
    std::vector<std::string_view> m_transports;
    double m_scaleEnd = 0;
};

} // namespace npulens
