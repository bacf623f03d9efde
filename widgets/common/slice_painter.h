#pragma once

#include "core/analyses/timeline/folding.h"
#include "core/analyses/timeline/shown_rank.h"

#include <QImage>
#include <QPainter>

namespace npulens {

/// Draws rows of slices. A frame can hold 50,000 blocks, far more than QPainter fills in 16 ms, so a row is one line of
/// pixels, copied down its height, and each label is rendered once.
class SlicePainter {
public:
    struct Row {
        const ShownRank& rank;
        const Lane& lane;
        std::span<const Slice> slices;
        std::span<const Slice> highlighted;
        int top = 0; ///< Within the area.
    };

    /// Forgets all colours and labels.
    void reset(std::shared_ptr<const Dataset> data);
    /// While `dims` is set, only what is highlighted has a colour.
    void begin(const QWidget& widget, const QRect& area, const TimeScale& scale, int rowHeight, bool dims);
    /// Rows above `firstVisible` are cut there.
    void add(const Row& row, int firstVisible);
    /// A counter, from 0 or its lowest value to its highest. Each column reaches the highest value within it.
    void addLevels(const ShownRank& rank, const Lane& lane, int top, int height, int firstVisible);
    /// False if labels were put off until the next frame.
    bool end(QPainter& painter);

private:
    struct Label {
        const Lane* lane;
        const Slice* slice;
        QRect box;  ///< In the image.
        int hidden; ///< The lines at its top that are cut.
    };

    /// Equal for slices of one label.
    using LabelKey = std::pair<quint64, qint64>;

    static LabelKey keyOf(const Label& label);
    QRgb colourOf(const Row& row, const Block& block);
    void shadeByCover(const Row& row, const TimeScale& scale, const Block& block, QRgb* line);
    QImage render(const Label& label) const;

    std::shared_ptr<const Dataset> m_data;
    QHash<StringId, QRgb> m_colours;
    QHash<LabelKey, QImage> m_renderedLabels;
    QImage m_image;
    QRect m_area;
    TimeScale m_scale;
    QFont m_font;
    QColor m_ground;
    double m_ratio = 1;
    int m_rowHeight = 0;
    bool m_dims = false;
    std::vector<Block> m_blocks;
    std::vector<Label> m_labels;
};

/// That of compute, exposed communication or idle time, as in all charts.
QColor overlapColour(LaneKind kind);
inline constexpr QRgb highlightColour = 0xFFFFC21A;

} // namespace npulens
