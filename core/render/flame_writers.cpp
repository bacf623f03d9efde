#include "core/render/flame_writers.h"

#include "core/base/format.h"
#include "core/query/grouping.h"
#include "core/render/svg.h"
#include "core/render/table_writers.h"
#include "core/result/flame_layout.h"
#include "core/result/result.h"

#include <algorithm>

namespace npulens {
namespace {

constexpr double flameWidth = 1140;
constexpr double rowHeight = 18;
constexpr double characterWidth = 6.8;

using svg::number;

Html flameRectangle(double left, double top, double length, double height, std::uint32_t colour) {
    return Html::element("rect", Html(),
                         {{"x", number(left)},
                          {"y", number(top)},
                          {"width", number(length)},
                          {"height", number(height)},
                          {"fill", svg::colour(colour)}});
}

std::vector<FlameBox> widestFlameBoxes(const Flame& flame, double narrowest, std::size_t most) {
    std::vector<FlameBox> boxes = layOutFlame(flame, 0, flameWidth, narrowest);
    std::ranges::stable_sort(boxes, std::greater(), &FlameBox::width);
    boxes.resize(std::min(boxes.size(), most));
    return boxes;
}

/// The drawing and its height. For a page, each box has the figures from which the script lays it out anew.
std::pair<Html, double> draw(const Dataset& data, const Flame& flame, Language language,
                             const std::vector<FlameBox>& boxes, const PathMask& mask, bool isForPage) {
    Html drawing;
    double height = 0;
    for (const FlameBox& box : boxes) {
        const FlameNode& node = flame.nodes[box.node];
        const double top = node.depth * rowHeight;
        const double length = std::max(box.width - 1, box.width / 2);
        Html parts = Html::element(
                         "title", Html::text(elided(mask(flameDescription(data, flame, box.node).in(language)), 300))) +
                     flameRectangle(box.left, top, length, rowHeight - 1, flameColour(node.frame));
        if (node.aiCpu > 0)
            parts += flameRectangle(box.left, top + rowHeight - 4, length * shareOf(node.aiCpu, node.total), 3,
                                    coreKindColour(CoreKind::AiCpu));
        const QString label = mask(flameLabel(data, flame, box.node).in(language)).left(200);
        const auto room =
            static_cast<qsizetype>((length - 4) / characterWidth) * label.size() / std::max(1, terminalWidth(label));
        if (room >= 3 || isForPage)
            parts += svg::label(box.left + 3, top + 12, "start", room >= 3 ? elided(label, room) : QString());
        const QString place = QString("%1 %2 %3").arg(node.depth).arg(node.offset).arg(node.total);
        drawing += isForPage ? Html::element("g", parts, {{"data-box", place}, {"data-label", label}})
                             : Html::element("g", parts);
        height = std::max(height, top + rowHeight);
    }
    return {Html::element("g", drawing, {{"fill", "#1c2329"}, {"font-size", "11.5"}, {"font-family", "sans-serif"}}),
            height};
}

} // namespace

QByteArray foldedStacks(const Dataset& data, const Flame& flame) {
    std::vector<QString> paths(flame.nodes.size());
    QStringList lines;
    for (std::uint32_t node = 1; node < flame.nodes.size(); ++node) {
        const std::uint32_t parent = flame.nodes[node].parent;
        paths[node] = (parent == 0 ? QString() : paths[parent] + ';') +
                      printable(flameLabel(data, flame, node).in(Language::English).simplified()).replace(';', ',');
        if (flame.selfOf(node) > 0)
            lines << paths[node] + ' ' + QString::number(flame.selfOf(node)) + '\n';
    }
    lines.sort();
    return lines.join(QString()).toUtf8();
}

QByteArray flameSvg(const Dataset& data, const Flame& flame, Language language, const PathMask& mask) {
    auto [drawing, height] = draw(data, flame, language, widestFlameBoxes(flame, 0.3, flame.nodes.size()), mask, false);
    if (const Text warning = partialWarning(data.profile().diagnostics); !warning.isEmpty()) {
        drawing += Html::element("g", svg::label(3, height + 14, "start", mask(warning.in(language))),
                                 {{"fill", "#b3400a"}, {"font-size", "12"}, {"font-family", "sans-serif"}});
        height += rowHeight + 2;
    }
    return Html::element("svg", Html::element("title", Html::text(flameTitle(flame.options).in(language))) + drawing,
                         {{"xmlns", "http://www.w3.org/2000/svg"},
                          {"viewBox", "0 0 " + number(flameWidth) + ' ' + number(height)}})
        .toString()
        .toUtf8();
}

std::pair<Html, std::size_t> flameFigure(const Dataset& data, const Flame& flame, Language language,
                                         std::size_t mostBoxes, const PathMask& mask) {
    const std::vector<FlameBox> boxes = widestFlameBoxes(flame, 0, mostBoxes);
    const auto [drawing, height] = draw(data, flame, language, boxes, mask, true);
    Html legend;
    for (const auto& [name, colour] : flameLegend(flame))
        legend += svg::swatch(colour, name.in(language));
    const QString title = flameTitle(flame.options).in(language);
    return {svg::figure(title, legend, svg::drawing(title, drawing, flameWidth, height, "flame")),
            flame.nodes.size() - boxes.size()};
}

} // namespace npulens
