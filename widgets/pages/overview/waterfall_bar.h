#pragma once

#include "core/result/answer.h"

#include <QWidget>

namespace npulens {

/// The parts of a step as one bar, above a legend with their figures. A click or Enter opens a part.
class WaterfallBar : public QWidget {
public:
    explicit WaterfallBar(std::function<void(const Lead&)> open);

    void setSlices(std::vector<StepSlice> slices);
    const std::vector<StepSlice>& slices() const { return m_slices; }
    /// Where the legend shows that part.
    QRect entryOf(std::size_t slice) const;

    int heightForWidth(int width) const override;
    QSize minimumSizeHint() const override { return {entryWidth(), 0}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    int entryWidth() const;
    int columnsAt(int width) const;
    int rowsAt(int width) const;
    int rowHeight() const;
    QRectF segmentOf(std::size_t slice) const;
    std::optional<std::size_t> sliceAt(QPoint point) const;
    QString describe(std::size_t slice) const;
    void paintSegment(QPainter& painter, std::size_t slice) const;
    void paintEntry(QPainter& painter, std::size_t slice) const;

    std::function<void(const Lead&)> m_open;
    std::vector<StepSlice> m_slices;
    std::size_t m_current = 0;
    std::optional<std::size_t> m_hovered;
};

} // namespace npulens
