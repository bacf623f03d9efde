#include "core/render/svg_heat_map.h"

#include "core/base/format.h"
#include "core/render/svg.h"

namespace npulens {
namespace {

using svg::label;
using svg::number;

constexpr double left = 90;
constexpr double top = 6;
constexpr double side = 360;
constexpr int mostBins = 64;

Html rectangle(double x, double y, double width, double height, const QString& fill, const Html& content = {},
               const char* stroke = "none") {
    return Html::element("rect", content,
                         {{"x", number(x)},
                          {"y", number(y)},
                          {"width", number(width)},
                          {"height", number(height)},
                          {"fill", fill},
                          {"stroke", stroke}});
}

Html scale(const HeatMap& map) {
    constexpr int bands = 36;
    Html html;
    if (map.scaleEnd() == 0)
        return html;
    for (int band = 0; band < bands; ++band)
        html += rectangle(left + side + 10, top + side * band / bands, 12, side / bands + 0.5,
                          svg::colour(map.scaleColour(1 - (band + 0.5) / bands)));
    for (const double fraction : {0.0, 0.5, 1.0})
        html += label(left + side + 26, top + 9 + (side - 9) * (1 - fraction), "start",
                      map.scaleText(map.scaleEnd() * fraction));
    return html;
}

} // namespace

Html svgHeatMap(const HeatMap& map, Language language) {
    const int places = static_cast<int>(map.matrix().axis.size());
    if (map.matrix().entries.empty())
        return {};
    const HeatMap::View view = map.view(places, mostBins);
    const double pitch = side / places;
    const auto middle = [pitch](HeatMap::Bin bin) { return pitch * (bin.first + bin.end) / 2; };
    Html drawing = rectangle(left, top, side, side, "none", {}, "#8886") + scale(map);
    for (const HeatMap::Bin bin : view.bins)
        if (map.isUnrecorded(bin))
            drawing += rectangle(left, top + pitch * bin.first, side, pitch * (bin.end - bin.first),
                                 svg::colour(HeatMap::unrecordedColour));
    Html marks;
    for (const HeatMap::Tile& tile : view.tiles) {
        const double width = pitch * (tile.target.end - tile.target.first);
        const double height = pitch * (tile.source.end - tile.source.first);
        const Html tooltip = Html::element("title", Html::text(elided(map.describe(tile).in(language), 200)));
        drawing += rectangle(left + pitch * tile.target.first, top + pitch * tile.source.first, width * 0.96,
                             height * 0.96, svg::colour(map.colour(tile.worst)), tooltip);
        if (tile.holdsSlowLink)
            marks += Html::element("circle", Html(),
                                   {{"cx", number(left + middle(tile.target))},
                                    {"cy", number(top + middle(tile.source))},
                                    {"r", number(std::max(9.0, width * 0.45))},
                                    {"fill", "none"},
                                    {"stroke", "currentColor"},
                                    {"stroke-width", "1.5"}});
    }
    const std::size_t labelsBelow = view.bins.size() == map.matrix().axis.size() ? 16 : 4;
    for (std::size_t bin = 0; bin < view.bins.size(); ++bin) {
        if (bin % ((view.bins.size() - 1) / 16 + 1) == 0)
            drawing += label(left - 5, top + middle(view.bins[bin]) + 4, "end", elided(map.label(view.bins[bin]), 13));
        if (bin % ((view.bins.size() - 1) / labelsBelow + 1) == 0)
            drawing +=
                label(left + middle(view.bins[bin]), top + side + 15, "middle", elided(map.label(view.bins[bin]), 13));
    }
    Html legend;
    for (const HeatMap::Swatch& swatch : map.legend())
        legend += svg::swatch(swatch.colour, swatch.label.in(language));
    legend += Html::element(
        "span",
        Html::text(Text::list({Text::tr("Blank: no traffic"), marks.isEmpty() ? Text() : Text::tr("Ring: a slow link"),
                               view.bins.size() < map.matrix().axis.size() ? Text::tr("Each cell shows its worst link")
                                                                           : Text()})
                       .in(language)));
    const QString title =
        Text::tr("%1, from source (rows) to target (columns)").arg(linkMetricTitle(map.metric())).in(language);
    return svg::figure(title, legend,
                       svg::drawing(title, drawing + marks, left + side + 95, top + side + 22, "matrix"));
}

} // namespace npulens
