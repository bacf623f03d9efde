#include "core/render/drawing/layout_parts.h"

#include <bit>

namespace npulens {

Bands::Bands(std::size_t count, double from, double share, Room room)
    : m_start(room.start), m_length(std::min(room.length, room.widest * static_cast<double>(count))),
      m_from(from * static_cast<double>(count)), m_pitch(m_length / (share * static_cast<double>(count))),
      m_smallestShare(m_length / (room.widest * static_cast<double>(count))),
      m_perBin(static_cast<std::size_t>(std::ceil(room.thinnest / m_pitch))),
      m_first(std::min(static_cast<std::size_t>(m_from), count - 1) / m_perBin * m_perBin),
      m_end(std::min(count, (static_cast<std::size_t>(m_from + m_length / m_pitch) / m_perBin + 1) * m_perBin)) {}

Bands Bands::rows(std::size_t count, const Canvas& canvas, double top, double bottom) {
    return {count,
            canvas.window.top(),
            canvas.window.height(),
            {top, bottom - top, canvas.grain + 2, linesOfTallestRow * canvas.lineHeight}};
}

double Bands::edgeOfBin(std::size_t bin) const {
    return edge(std::min(m_first + bin * m_perBin, m_end));
}

std::vector<std::size_t> Bands::named(double room) const {
    // Ranks and layers come in powers of two.
    const std::size_t step = std::bit_ceil(static_cast<std::size_t>(std::ceil(room / m_pitch)));
    std::vector<std::size_t> bands;
    for (std::size_t band = m_first / step * step; band < m_end; band += step)
        if (middle(band) >= m_start && middle(band) <= m_start + m_length)
            bands.push_back(band);
    return bands;
}

std::uint32_t colourOfSeries(const Picture& picture, std::size_t series) {
    constexpr std::uint32_t unnamed = 0x56B4E9;
    return series < picture.series.size() ? picture.series[series].colour : unnamed;
}

double addNamesAtLeft(Drawing& drawing, const Canvas& canvas, const std::vector<std::pair<double, QString>>& names) {
    const auto before = std::ssize(drawing.labels);
    // On a phone, a quarter of the width would leave no name readable.
    const double room = std::max(canvas.size.width() / 4, std::min(canvas.size.width() / 2, 18 * canvas.lineHeight));
    double widest = canvas.lineHeight;
    for (const auto& [y, name] : names) {
        drawing.labels.push_back({{0, y}, Drawing::Anchor::End, canvas.fitted(name, room)});
        widest = std::max(widest, canvas.widthOf(drawing.labels.back().text));
    }
    for (Drawing::Label& label : std::span(drawing.labels).subspan(before))
        label.at.setX(widest + labelGap);
    return widest + 2 * labelGap;
}

void addTopLine(Drawing& drawing, const Canvas& canvas, const Text& title, const Text& note) {
    const double y = canvas.lineHeight / 2;
    const double width = canvas.size.width() - 2 * labelGap;
    const QString left = canvas.fitted(title, note.isEmpty() ? width : width / 2);
    if (!left.isEmpty())
        drawing.labels.push_back({{labelGap, y}, Drawing::Anchor::Start, left});
    if (!note.isEmpty())
        drawing.labels.push_back({{width + labelGap, y},
                                  Drawing::Anchor::End,
                                  canvas.fitted(note, width - canvas.widthOf(left) - 2 * labelGap)});
}

void addBelow(Drawing& drawing, const Canvas& canvas, int line, double x, const QString& text) {
    const double half = canvas.widthOf(text) / 2;
    if (!text.isEmpty() && x >= half && x + half <= canvas.size.width())
        drawing.labels.push_back(
            {{x, drawing.plot.bottom() + (line + 0.7) * canvas.lineHeight}, Drawing::Anchor::Middle, text});
}

void labelLastMark(Drawing& drawing, const Canvas& canvas, const std::function<QString()>& text) {
    const Drawing::Mark& mark = drawing.marks.back();
    if (mark.box.height() < canvas.lineHeight * 0.8 || mark.box.width() < canvas.lineHeight * 0.6)
        return;
    const QString label = canvas.mask(text()).simplified();
    const std::uint32_t brightness =
        (11 * (mark.colour >> 16 & 0xFF) + 16 * (mark.colour >> 8 & 0xFF) + 5 * (mark.colour & 0xFF)) / 32;
    if (!label.isEmpty() && canvas.widthOf(label) + 3 <= mark.box.width())
        drawing.labels.push_back({mark.box.center(), Drawing::Anchor::Middle, label, brightness > 135 ? 0 : 0xFFFFFF});
}

} // namespace npulens
