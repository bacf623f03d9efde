#include "widgets/common/slice_painter.h"

#include "core/base/format.h"
#include "core/query/grouping.h"
#include "core/result/phase_colour.h"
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
    return isDeviceUse(lane.key.kind);
}

/// The extremes of each column of pixels. Most hold few samples, so it walks them, and searches only past many.
template <typename Take>
void forEachColumn(const Levels& levels, const TimeScale& scale, const Take& take) {
    constexpr std::ptrdiff_t few = 64;
    const std::vector<Levels::Sample>& samples = levels.samples();
    auto next = std::ranges::upper_bound(samples, scale.view.start, {}, &Levels::Sample::time);
    for (int x = 0; x < static_cast<int>(scale.width); ++x) {
        const Ns end = scale.timeAt(x + 1);
        if (next == samples.begin() && next->time > end)
            continue;
        const std::int64_t held = (next == samples.begin() ? next : std::prev(next))->value;
        Levels::Extremes extremes{held, held};
        if (samples.end() - next > few && next[few].time <= end) {
            extremes = levels.within(scale.timeAt(x), end).value_or(extremes);
            next = std::ranges::upper_bound(next, samples.end(), end, {}, &Levels::Sample::time);
        }
        for (; next != samples.end() && next->time <= end; ++next)
            extremes = {std::min(extremes.low, next->value), std::max(extremes.high, next->value)};
        take(x, extremes);
    }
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
    if (kind == LaneKind::Stream && slice.link == noLink)
        return row.lane.copyOf(slice) != nullptr ? 0xE8D9A0 : 0xC5CACF;
    if (kind == LaneKind::Stream)
        return lightened(coreKindColour(m_data->coreKind({row.rank.index, slice.link})));
    if (kind == LaneKind::Phases || kind == LaneKind::Layers) {
        const Phase phase = ModelLink::of(slice.link).phase;
        return phase == Phase::Optimizer ? 0xC5CACF : lightened(phaseColour(phase));
    }
    if (isTrack(kind) && slice.duration() == 0)
        return 0x6B7580;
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
    for (Block& block : m_blocks) {
        // A moment has no width of its own.
        if (isTrack(row.lane.key.kind) && row.slices[block.first].duration() == 0)
            block.right = std::min(std::max(block.right, block.left + 3), m_image.width());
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

void SlicePainter::addLevels(const ShownRank& rank, const Lane& lane, int top, int height, int firstVisible) {
    const int highest = qRound((top + 3) * m_ratio);
    const int lowest = qRound((top + height - 2) * m_ratio) - 1;
    const std::int64_t floor = std::min<std::int64_t>(0, lane.extremes.low);
    const double pixelsPerLevel = shareOf(lowest - highest, std::max<std::int64_t>(0, lane.extremes.high) - floor);
    const auto yOf = [&](std::int64_t level) {
        return lowest - static_cast<int>(static_cast<double>(level - floor) * pixelsPerLevel);
    };
    const QColor colour(coreKindColour(CoreKind::Mixed));
    const QRgb ink = colour.rgb();
    const QRgb fill = mixed(m_ground, colour, 0.2).rgb();
    const int first = std::max(0, qRound(firstVisible * m_ratio));
    const int last = std::min(lowest, m_image.height() - 1);
    auto* pixels = reinterpret_cast<QRgb*>(m_image.bits());
    const qsizetype stride = m_image.bytesPerLine() / qsizetype{sizeof(QRgb)};
    forEachColumn(lane.levels, {m_scale.view.shifted(-rank.shift), m_scale.width}, [&](int x, Levels::Extremes column) {
        const int low = yOf(column.low);
        for (int y = std::max(first, yOf(column.high) - 1); y <= last; ++y)
            pixels[y * stride + x] = y <= low ? ink : fill;
    });
}

SlicePainter::LabelKey SlicePainter::keyOf(const Label& label) {
    const Slice& slice = *label.slice;
    if (slice.name == StringId::None)
        return {(static_cast<quint64>(label.lane->key.kind) + 1) << 32, slice.link};
    const CopyFacts* copy = label.lane->copyOf(slice);
    return {static_cast<quint64>(slice.name),
            copy != nullptr ? copy->bytes * 8 + static_cast<int>(copy->direction) : 0};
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
        const LabelKey key = keyOf(label);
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
