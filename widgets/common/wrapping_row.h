#pragma once

#include <QLayout>

#include <memory>
#include <vector>

namespace npulens {

/// A row of controls that goes on in a further line where the window is too narrow for it.
class WrappingRow : public QLayout {
public:
    void addItem(QLayoutItem* item) override { m_items.emplace_back(item); }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override;
    QLayoutItem* takeAt(int index) override;

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize minimumSize() const override;
    QSize sizeHint() const override;
    void setGeometry(const QRect& rect) override;

private:
    using Line = std::vector<QLayoutItem*>;
    std::vector<Line> linesFor(int room) const;
    /// The places of the visible items, in their order.
    std::vector<std::pair<QLayoutItem*, QRect>> arrange(const QRect& rect) const;

    std::vector<std::unique_ptr<QLayoutItem>> m_items;
};

} // namespace npulens
