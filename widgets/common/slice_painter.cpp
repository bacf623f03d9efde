#include "widgets/common/slice_painter.h"

#include "core/base/format.h"
#include "core/query/grouping.h"
#include "widgets/state/theme.h"
#include "widgets/state/ui_language.h"

#include <QWidget>

#include <cstring>

namespace npulens {
namespace {

constexpr QRgb opaque = 0xFF000000;
constexpr int narrowestLabelled = 26;
constexpr int newLabelsPerFrame = 40;

bool isOverlap(const Lane& lane) {
    return lane.key.kind >= LaneKind::Compute && lane.key.kind <= LaneKind::Idle;
}

} // namespace

QColor overlapColour(LaneKind kind) {
    return {coreKindColour(kind == LaneKind::Compute ? CoreKind::Cube
                           : kind == LaneKind::Idle  ? CoreKind::Unknown
                                                     : CoreKind::Communication)};
}

void SlicePainter::reset(std::shared_ptr<const Dataset> data) {
    m_data = std::move(data);
    m_colours.clear();
    m_renderedLabels.clear();
}

void SlicePainter::begin(const QWidget& widget, const QRect& area, const TimeScale& scale, int rowHeight, bool dims) {
    constexpr qsizetype mostLabelsKept = 4000;
    if (m_ratio != widget.devicePixelRatio() || m_font != widget.font() || m_renderedLabels.size() > mostLabelsKept)
        m_renderedLabels.clear();
    m_ratio = widget.devicePixelRatio();
    m_font = widget.font();
    m_ground = widget.palette().base().color();
    m_area = area;
    m_rowHeight = rowHeight;
    m_dims = dims;
    if (m_image.size() != area.size() * m_ratio)
        m_image = QImage(area.size() * m_ratio, QImage::Format_RGB32);
    m_image.fill(m_ground);
    m_scale = {scale.view, static_cast<double>(m_image.width())};
    m_labels.clear();
}

QRgb SlicePainter::colourOf(const Row& row, const Block& block) {
    // Clear of the colours of the cores.
    static constexpr std::array<QRgb, 6> hostColours{0xD9E4B8, 0xEBDDB5, 0xD6CFEA, 0xC4E0DC, 0xE4D3C6, 0xCFDAE8};
    const Slice& slice = row.slices[block.first];
    const LaneKind kind = row.lane.key.kind;
    if (isOverlap(row.lane))
        return overlapColour(kind).rgb();
    if (m_dims)
        return m_ground.lightness() < 128 ? 0x868D94 : 0xDDE1E4;
    if (kind == LaneKind::Plane || kind == LaneKind::Group)
        return lightened(coreKindColour(CoreKind::Communication));
    if (block.count > 1)
        return kind == LaneKind::Stream ? 0x7D98AD : 0xA3AAB0;
    if (kind == LaneKind::Stream)
        return slice.link == noLink ? 0xC5CACF
                                    : lightened(coreKindColour(m_data->coreKind({row.rank.index, slice.link})));
    if (slice.name == StringId::None)
        return slice.link % 2 == 0 ? 0xCBD6DF : 0xE0E6EB;
    QRgb& colour = m_colours[slice.name];
    if (colour == 0)
        colour = hostColours[qChecksum(bytesOf(m_data->profile().strings->view(slice.name))) % hostColours.size()];
    return colour;
}

/// Drawn solid, a run of short stretches would make the device look both busy and idle throughout.
void SlicePainter::shadeByCover(const Row& row, const TimeScale& scale, const Block& block, QRgb* line) {
    const QColor colour = overlapColour(row.lane.key.kind);
    for (int x = block.left; x < block.right; ++x) {
        const Ns start = scale.timeAt(x);
        const Ns end = scale.timeAt(x + 1);
        if (const Ns covered = row.lane.covered.within(start, end); covered > 0)
            line[x] = mixed(m_ground, colour, 0.15 + 0.85 * shareOf(covered, end - start)).rgb();
    }
}

void SlicePainter::add(const Row& row, int firstVisible) {
    const int rowTop = qRound(row.top * m_ratio);
    const int top = std::max(rowTop, qRound(firstVisible * m_ratio));
    const int bottom = std::min(qRound((row.top + m_rowHeight - 1) * m_ratio), m_image.height());
    if (top >= bottom)
        return;
    const TimeScale scale{m_scale.view.shifted(-row.rank.shift), m_scale.width};
    auto* line = reinterpret_cast<QRgb*>(m_image.scanLine(top));
    const auto fill = [line](const Block& block, QRgb colour) {
        std::fill(line + block.left, line + block.right - (block.right - block.left > 3 ? 1 : 0), colour | opaque);
    };
    foldRow(row.slices, scale, m_blocks);
    for (const Block& block : m_blocks) {
        if (block.count > 1 && isOverlap(row.lane))
            shadeByCover(row, scale, block, line);
        else
            fill(block, colourOf(row, block));
        if (block.count == 1 && block.right - block.left >= narrowestLabelled * m_ratio && !isOverlap(row.lane))
            m_labels.push_back({&row.lane,
                                &row.slices[block.first],
                                {block.left, top, block.right - block.left - 2, bottom - top},
                                top - rowTop});
    }
    foldRow(row.highlighted, scale, m_blocks);
    for (Block block : m_blocks) {
        block.right = std::min(std::max(block.right, block.left + 2), m_image.width());
        fill(block, highlightColour);
    }
    for (int y = top + 1; y < bottom; ++y)
        std::memcpy(m_image.scanLine(y), line, m_image.bytesPerLine());
}

QImage SlicePainter::render(const Label& label) const {
    const QString text = elided(shown(sliceLabel(*m_data, *label.lane, *label.slice)), 100).simplified();
    const QRect box(0, 0, QFontMetrics(m_font).horizontalAdvance(text) + 4, m_rowHeight - 1);
    QImage image(box.size() * m_ratio, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.scale(m_ratio, m_ratio);
    painter.setFont(m_font);
    painter.setPen(QColor(0x14181C));
    painter.drawText(box.adjusted(3, 0, 0, 0), Qt::AlignVCenter, text);
    return image;
}

bool SlicePainter::end(QPainter& painter) {
    int budget = newLabelsPerFrame;
    QPainter onImage(&m_image);
    for (const Label& label : m_labels) {
        const Slice& slice = *label.slice;
        const quint64 key =
            slice.name != StringId::None ? static_cast<quint64>(slice.name) : (quint64{slice.link} + 1) << 32;
        auto image = m_renderedLabels.constFind(key);
        if (image == m_renderedLabels.cend() && budget-- > 0)
            image = m_renderedLabels.insert(key, render(label));
        if (image != m_renderedLabels.cend())
            onImage.drawImage(label.box.topLeft(), *image,
                              QRect(QPoint(0, label.hidden), label.box.size()) & image->rect());
    }
    onImage.end();
    painter.drawImage(m_area, m_image);
    return budget >= 0;
}

} // namespace npulens
