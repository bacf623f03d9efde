#include "core/result/heat_map.h"

#include "core/base/format.h"
#include "core/result/heat_colour.h"

#include <algorithm>
#include <bit>

namespace npulens {
namespace {

constexpr std::uint32_t offScaleColour = 0xB4BBC2;
constexpr std::array<std::uint32_t, 6> transportColours{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00};
/// So little traffic takes its latency, and would pass for a slow link.
constexpr double leastMegabytesForBandwidth = 0.1;

} // namespace

Text linkMetricTitle(LinkMetric metric) {
    static const std::array<Text, linkMetricCount> titles{Text::tr("Bandwidth"), Text::tr("Size"), Text::tr("Time"),
                                                          Text::tr("Transport")};
    return titles[static_cast<std::size_t>(metric)];
}

HeatMap::HeatMap(const Profile& profile, LinkMatrix matrix, LinkMetric metric,
                 const std::vector<std::pair<std::int64_t, std::int64_t>>& slowLinks)
    : m_strings(profile.strings), m_matrix(std::move(matrix)), m_metric(metric) {
    const std::set<std::pair<std::int64_t, std::int64_t>> slow(slowLinks.begin(), slowLinks.end());
    std::set<std::string_view> transports;
    for (const LinkMatrix::Entry& entry : m_matrix.entries) {
        m_isSlow.push_back(slow.contains({m_matrix.axis[entry.source].end.rank, m_matrix.axis[entry.target].end.rank}));
        m_scaleEnd = std::max(m_scaleEnd, valueOf(entry).value_or(0));
        if (entry.source != entry.target)
            transports.insert(m_strings->view(entry.transport));
    }
    m_transports.assign(transports.begin(), transports.end());
}

std::optional<double> HeatMap::valueOf(const LinkMatrix::Entry& entry) const {
    // Copies within a device are many times faster than any link, and would flatten the scale.
    if (entry.source == entry.target || m_metric == LinkMetric::Transport)
        return std::nullopt;
    if (m_metric == LinkMetric::Bandwidth)
        return entry.size >= leastMegabytesForBandwidth ? entry.bandwidth() : std::nullopt;
    return m_metric == LinkMetric::Size ? entry.size : entry.time;
}

double HeatMap::concernOf(std::size_t entry) const {
    const LinkMatrix::Entry& link = m_matrix.entries[entry];
    const auto value = valueOf(link);
    if (!value)
        return link.source == link.target ? -2 : -1 / (1 + link.size);
    return m_metric == LinkMetric::Bandwidth ? m_scaleEnd - *value : *value;
}

std::vector<HeatMap::Bin> HeatMap::binsFor(int visible, int mostBins) const {
    const std::vector<LinkMatrix::Place>& axis = m_matrix.axis;
    const int size = static_cast<int>(axis.size());
    std::vector<Bin> units;
    for (int place = 0; place < size; ++place) {
        if (visible > mostBins && place > 0 && !axis[place].host.isEmpty() && axis[place].host == axis[place - 1].host)
            ++units.back().end;
        else
            units.push_back({place, place + 1});
    }
    const double visibleUnits = static_cast<double>(units.size()) * visible / std::max(size, 1);
    const std::size_t together = std::bit_ceil(static_cast<std::size_t>(std::ceil(visibleUnits / mostBins)));
    std::vector<Bin> bins;
    for (std::size_t unit = 0; unit < units.size(); unit += together)
        bins.push_back({units[unit].first, units[std::min(unit + together, units.size()) - 1].end});
    return bins;
}

HeatMap::View HeatMap::view(int visible, int mostBins) const {
    View view{binsFor(visible, mostBins)};
    std::vector<int> binOf;
    for (int bin = 0; bin < std::ssize(view.bins); ++bin)
        binOf.resize(view.bins[bin].end, bin);
    QHash<std::pair<int, int>, std::size_t> tileAt;
    for (std::size_t entry = 0; entry < m_matrix.entries.size(); ++entry) {
        const std::pair place(binOf[m_matrix.entries[entry].source], binOf[m_matrix.entries[entry].target]);
        std::size_t& numberPlusOne = tileAt[place];
        if (numberPlusOne == 0) {
            view.tiles.push_back({view.bins[place.first], view.bins[place.second], entry});
            numberPlusOne = view.tiles.size();
        }
        Tile& tile = view.tiles[numberPlusOne - 1];
        ++tile.links;
        tile.holdsSlowLink = tile.holdsSlowLink || m_isSlow[entry];
        tile.worst = concernOf(entry) > concernOf(tile.worst) ? entry : tile.worst;
    }
    return view;
}

QString HeatMap::label(Bin bin) const {
    const LinkMatrix::Place& first = m_matrix.axis[bin.first];
    const LinkMatrix::Place& last = m_matrix.axis[bin.end - 1];
    if (&first == &last)
        return endLabel(first.end);
    if (first.host.isEmpty() || last.host.isEmpty())
        return endLabel(first.end) + "–" + endLabel(last.end);
    return elided(first.host, 18) + (first.host == last.host ? "" : "+");
}

bool HeatMap::isUnrecorded(Bin bin) const {
    return std::ranges::none_of(std::span(m_matrix.axis).subspan(bin.first, bin.end - bin.first),
                                &LinkMatrix::Place::isRecorded);
}

QString HeatMap::scaleText(double value) const {
    if (m_metric == LinkMetric::Bandwidth)
        return formatBandwidth(value);
    return m_metric == LinkMetric::Size ? formatBytes(fromMegabytes(value)) : formatDuration(fromMilliseconds(value));
}

QString HeatMap::valueText(std::size_t entry) const {
    const LinkMatrix::Entry& link = m_matrix.entries[entry];
    if (m_metric == LinkMetric::Transport)
        return m_strings->text(link.transport);
    if (m_metric == LinkMetric::Bandwidth)
        return link.time > 0 ? scaleText(link.size / link.time) : "–";
    return scaleText(m_metric == LinkMetric::Size ? link.size : link.time);
}

Text HeatMap::describe(const Tile& tile) const {
    const LinkMatrix::Entry& link = m_matrix.entries[tile.worst];
    const LinkMatrix::Place& source = m_matrix.axis[link.source];
    const LinkMatrix::Place& target = m_matrix.axis[link.target];
    const bool hasHosts = !source.host.isEmpty() && !target.host.isEmpty();
    return Text::lines({tile.links > 1 ? Text::tr("The worst of %1 links:").arg(tile.links) : Text(),
                        Text::list({Text::tr("Rank %1").arg(linkLabel(source.end, target.end)),
                                    Text::literal(m_strings->text(link.transport))}),
                        Text::literal(hasHosts ? source.host + " → " + target.host : QString()),
                        Text::list({Text::literal(link.time > 0 ? formatBandwidth(link.size / link.time) : QString()),
                                    Text::literal(formatBytes(fromMegabytes(link.size))),
                                    Text::literal(formatDuration(fromMilliseconds(link.time)))}),
                        source.end.isResolved() && target.end.isResolved()
                            ? Text()
                            : Text::tr("?n means position n in the group, whose rank was not profiled.")});
}

std::uint32_t HeatMap::scaleColour(double fraction) const {
    return heatColour(m_metric == LinkMetric::Bandwidth ? 1 - fraction : fraction);
}

std::uint32_t HeatMap::colour(std::size_t entry) const {
    const LinkMatrix::Entry& link = m_matrix.entries[entry];
    if (m_metric == LinkMetric::Transport && link.source != link.target)
        return transportColours[(std::ranges::find(m_transports, m_strings->view(link.transport)) -
                                 m_transports.begin()) %
                                transportColours.size()];
    const auto value = valueOf(link);
    return value && m_scaleEnd > 0 ? scaleColour(*value / m_scaleEnd) : offScaleColour;
}

std::vector<HeatMap::Swatch> HeatMap::legend() const {
    std::vector<Swatch> swatches;
    for (std::size_t index = 0; m_metric == LinkMetric::Transport && index < m_transports.size(); ++index)
        swatches.push_back({Text::literal(QString::fromUtf8(bytesOf(m_transports[index]))),
                            transportColours[index % transportColours.size()]});
    swatches.push_back({m_metric == LinkMetric::Bandwidth ? Text::tr("Within a device, or too little traffic to judge")
                                                          : Text::tr("Within a device"),
                        offScaleColour});
    if (!std::ranges::all_of(m_matrix.axis, &LinkMatrix::Place::isRecorded))
        swatches.push_back({Text::tr("Source not profiled"), unrecordedColour});
    return swatches;
}

} // namespace npulens
