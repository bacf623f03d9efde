#include "widgets/shell/banner.h"

#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace npulens {

Banner::Banner(const char* name) : m_label(new QLabel) {
    setObjectName("banner");
    setStyleSheet("#banner { background: rgba(230, 159, 0, 0.22); border-left: 4px solid #e69f00; }");
    m_label->setObjectName(name);
    m_label->setTextFormat(Qt::PlainText);
    m_label->setWordWrap(true);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* close = withText(new QPushButton, Text::tr("Close"));
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(m_label, 1);
    layout->addWidget(close, 0, Qt::AlignTop);
    keepTranslated(this, [this] { m_label->setText(shown(m_message)); });
    hide();
}

void Banner::addButton(QWidget* button) {
    auto* row = static_cast<QHBoxLayout*>(layout());
    row->insertWidget(row->count() - 1, button, 0, Qt::AlignTop);
}

void Banner::setMessage(const Text& message) {
    m_message = message;
    m_label->setText(shown(message));
    setVisible(!message.isEmpty());
}

} // namespace npulens
