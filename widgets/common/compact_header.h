#pragma once

#include <QHeaderView>

namespace npulens {

/// The header of a table's columns. In a table that is too wide, it can put the long titles of figures on two lines.
class CompactHeader : public QHeaderView {
public:
    explicit CompactHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {}

    /// It takes effect when the columns are next sized to their contents.
    void setCompact(bool isCompact);

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int column) const override;
    QSize sectionSizeFromContents(int column) const override;

private:
    QString titleOf(int column) const;

    bool m_isCompact = false;
};

} // namespace npulens
