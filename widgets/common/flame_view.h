#pragma once

#include "core/result/flame_layout.h"
#include "widgets/common/snapshot.h"

#include <QWidget>

namespace npulens {

/// A flame graph with its root at the top. A click zooms to a box.
class FlameView : public QWidget, public Restorable {
    Q_OBJECT

public:
    FlameView();

    /// The zoom stays as far as its path still exists.
    void setFlame(std::shared_ptr<const Dataset> data, Flame flame);
    bool hasFlame() const { return m_data != nullptr; }
    const Flame& flame() const { return m_flame; }
    std::uint32_t focus() const { return m_focus; }
    void zoomTo(std::uint32_t node);
    /// Returns the time that matches.
    Ns search(const QString& words);
    /// Null if the node is not drawn.
    QRect rectOf(std::uint32_t node) const;
    Restore snapshot() override;

Q_SIGNALS:
    void zoomed();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 6; }
    QRect rectOf(const FlameBox& box) const;
    std::optional<std::uint32_t> nodeAt(QPoint point) const;
    void layOut();

    std::shared_ptr<const Dataset> m_data;
    Flame m_flame;
    std::uint32_t m_focus = 0;
    std::vector<FlameBox> m_boxes;
    std::vector<bool> m_matches; ///< Empty without a search.
};

} // namespace npulens
