#include "core/render/svg_picture.h"

#include "core/base/format.h"
#include "core/render/drawing/drawing.h"
#include "core/render/svg.h"

namespace npulens {

namespace {

/// A tenth of a pixel is enough, and there may be thousands of these.
QString tenths(double value) {
    return QString::number(std::round(value * 10) / 10, 'g', 7);
}

QString outlineOf(const QRectF& box) {
    return 'M' + tenths(box.left()) + ' ' + tenths(box.top()) + 'H' + tenths(box.right()) + 'V' + tenths(box.bottom()) +
           'H' + tenths(box.left()) + 'z';
}

Html filledPath(const QString& outline, std::uint32_t colour, const Html& content = {}) {
    return Html::element("path", content, {{"d", outline}, {"fill", svg::colour(colour)}});
}

Html strokedPath(const std::vector<QLineF>& lines, const char* cssClass) {
    QString path;
    for (const QLineF& line : lines)
        path += 'M' + tenths(line.x1()) + ' ' + tenths(line.y1()) + 'L' + tenths(line.x2()) + ' ' + tenths(line.y2());
    return path.isEmpty() ? Html() : Html::element("path", {}, {{"d", path}, {"class", cssClass}});
}

Html svgMarks(const Picture& picture, const Drawing& drawing, const Canvas& canvas, std::size_t mostTooltips) {
    std::vector<std::size_t> byWeight(drawing.marks.size());
    std::iota(byWeight.begin(), byWeight.end(), 0);
    std::ranges::stable_sort(byWeight, std::greater(), [&](std::size_t at) { return drawing.marks[at].weight; });
    Html html;
    // The light ones come last, and so stay on top. Those of one colour make one path.
    std::map<std::uint32_t, QString> plain;
    for (const auto& [box, colour] : drawing.scale)
        plain[colour] += outlineOf(box);
    for (const auto& [colour, outlines] : std::exchange(plain, {}))
        html += filledPath(outlines, colour);
    for (std::size_t place = 0; place < byWeight.size(); ++place) {
        const Drawing::Mark& mark = drawing.marks[byWeight[place]];
        const Html tooltip =
            place >= mostTooltips
                ? Html()
                : Html::element("title",
                                Html::text(elided(canvas.mask(describeMark(picture, mark).in(canvas.language)), 400)));
        if (drawing.marksAreRound)
            html += Html::element("circle", tooltip,
                                  {{"cx", tenths(mark.box.center().x())},
                                   {"cy", tenths(mark.box.center().y())},
                                   {"r", tenths(mark.box.width() / 2)},
                                   {"fill", svg::colour(mark.colour)}});
        else if (tooltip.isEmpty())
            plain[mark.colour] += outlineOf(mark.box);
        else
            html += filledPath(outlineOf(mark.box), mark.colour, tooltip);
    }

    for (const auto& [colour, outlines] : plain)
        html += filledPath(outlines, colour);
    return Html::element("g", drawing.marksAreRound ? "points" : "boxes", html);
}

Html svgLabels(const Drawing& drawing) {
    constexpr std::array anchors{"start", "middle", "end"};
    constexpr double toBaseline = 4;
    std::map<std::optional<std::uint32_t>, Html> byColour;
    for (const Drawing::Label& label : drawing.labels)
        byColour[label.colour] += svg::label(label.at.x(), label.at.y() + toBaseline,
                                             anchors.at(static_cast<std::size_t>(label.anchor)), label.text);
    Html html;
    for (const auto& [colour, labels] : byColour)
        html += colour ? Html::element("g", labels, {{"class", "inside"}, {"fill", svg::colour(*colour)}}) : labels;
    return html;
}

Html svgDrawing(const Picture& picture, Canvas canvas, std::size_t mostMarks, std::size_t mostTooltips,
                const char* cssClass) {
    Drawing drawing = layOut(picture, canvas);
    while (drawing.marks.size() > mostMarks && canvas.grain < 16) {
        canvas.grain *= 1.5;
        drawing = layOut(picture, canvas);
    }
    return svg::drawing(canvas.mask(picture.title.in(canvas.language)),
                        strokedPath(drawing.grid, "grid") + svgMarks(picture, drawing, canvas, mostTooltips) +
                            strokedPath(drawing.lines, "line") + svgLabels(drawing),
                        canvas.size.width(), drawing.height, cssClass);
}

} // namespace

Html svgPicture(const Picture& picture, Language language, const PathMask& mask, std::size_t mostTooltips) {
    if (isBlank(picture))
        return {};
    const bool isWide = wantsWholeWidth(picture);
    const Canvas canvas{.size =
                            QSizeF(isWide ? 1110 : 540, std::holds_alternative<PointChart>(picture.chart) ? 330 : 480),
                        // The reader's font is unknown, and this is a wide one's mean.
                        .widthOf = [](const QString& text) { return 6.6 * terminalWidth(text); },
                        .language = language,
                        .mask = mask};
    // Scaled down to a phone, the other's words could not be read.
    Canvas narrow = canvas;
    narrow.size.setWidth(350);
    narrow.grain = 2;

    Html legend;
    for (const PictureSeries& series : picture.series)
        legend += svg::swatch(series.colour, mask(series.name.in(language)));
    return svg::figure(mask(picture.title.in(language)), legend,
                       svgDrawing(picture, canvas, 6000, mostTooltips, "roomy") +
                           svgDrawing(picture, narrow, 1000, mostTooltips / 10, "narrow"),
                       isWide);
}

} // namespace npulens
