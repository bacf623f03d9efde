#pragma once

#include "core/render/drawing/drawing.h"

#include <QWidget>

class QLabel;

namespace npulens {

/// Paints a Picture under its title and legend. The wheel zooms, dragging pans, and a click follows a mark's lead.
class PictureView : public QWidget {
    Q_OBJECT

public:
    PictureView();

    /// The zoom stays if it has as many items as the last one.
    void setPicture(std::shared_ptr<const Picture> picture);
    /// Shown in place of a picture that has nothing to draw.
    void setWhyEmpty(const Text& reason);
    /// Beyond this it would only gain empty space.
    int usefulHeightAt(int width) const;
    /// What is painted, from origin().
    const Drawing& drawing() const;
    QPoint origin() const;
    /// What hovering there says.
    QString textAt(QPoint point) const;

Q_SIGNALS:
    void leadChosen(const npulens::Lead& lead);
    /// By a click or Enter, whether or not it has a lead.
    void itemChosen(std::size_t item);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    const Drawing::Mark* markAt(QPoint point) const;
    const Drawing::Mark* selectedMark() const;
    void selectNext(int key);
    void open(const Drawing::Mark* mark);
    void setWindow(QRectF window);
    /// What is at `anchor` of the drawing stays there. A factor below 1 zooms in.
    void zoom(double factor, QPointF anchor, bool onlyRows);
    void pan(QPointF pixels);

    std::shared_ptr<const Picture> m_picture = std::make_shared<const Picture>();
    QLabel* m_heading;
    Text m_whyEmpty;
    QRectF m_window{0, 0, 1, 1};
    std::optional<std::size_t> m_selected; ///< An item.
    std::optional<QPoint> m_grip;          ///< Where the mouse holds the picture.
    bool m_isDragging = false;
    mutable Drawing m_drawing;
    mutable std::optional<QSize> m_laidOutFor;
};

} // namespace npulens
