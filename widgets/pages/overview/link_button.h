#pragma once

#include <QAbstractButton>

namespace npulens {

/// A link of plain text that wraps. Unlike a link in a label, it is one stop for Tab, and Enter or Space follows it.
class LinkButton : public QAbstractButton {
public:
    enum class Wrap { Never, AtWords };

    LinkButton(const QString& name, Wrap wrap, const std::function<void()>& follow);

    /// Unlike setText(), it takes no "&" for the mark of a shortcut.
    void setLabel(const QString& label);
    const QString& label() const { return m_label; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    /// Only the text is the link, and not the empty room beside it.
    bool hitButton(const QPoint& point) const override { return textBox(width()).contains(point); }

private:
    QRect textBox(int width) const;

    QString m_label;
};

} // namespace npulens
