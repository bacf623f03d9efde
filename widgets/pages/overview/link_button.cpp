#include "widgets/pages/overview/link_button.h"

#include "widgets/state/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace npulens {

LinkButton::LinkButton(const QString& name, Wrap wrap, const std::function<void()>& follow) {
    setObjectName(name);
    QSizePolicy policy(wrap == Wrap::Never ? QSizePolicy::Fixed : QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(wrap == Wrap::AtWords);
    setSizePolicy(policy);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    connect(this, &QAbstractButton::clicked, this, follow);
}

void LinkButton::setLabel(const QString& label) {
    m_label = label;
    setAccessibleName(label);
    setVisible(!label.isEmpty());
    updateGeometry();
    update();
}

QRect LinkButton::textBox(int width) const {
    return fontMetrics().boundingRect(QRect(0, 0, width, 0), Qt::TextWordWrap, m_label);
}

QSize LinkButton::sizeHint() const {
    return textBox(QWIDGETSIZE_MAX).size() + QSize(2, 0);
}

QSize LinkButton::minimumSizeHint() const {
    return hasHeightForWidth() ? QSize(fontMetrics().averageCharWidth() * 16, fontMetrics().height()) : sizeHint();
}

int LinkButton::heightForWidth(int width) const {
    return textBox(width).height();
}

void LinkButton::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (hasFocus())
        painter.fillRect(textBox(width()), mixed(palette().base().color(), palette().highlight().color(), 0.25));
    QFont face = font();
    face.setUnderline(underMouse() || hasFocus());
    painter.setFont(face);
    painter.setPen(linkColour(palette()));
    painter.drawText(rect(), Qt::TextWordWrap, m_label);
}

void LinkButton::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else if (event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down)
        event->ignore(); // Let the page scroll.
    else
        QAbstractButton::keyPressEvent(event);
}

} // namespace npulens
