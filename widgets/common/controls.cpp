#include "widgets/common/controls.h"

#include "core/render/html.h"
#include "widgets/state/ui_language.h"

#include <QLineEdit>
#include <QPushButton>

namespace npulens {

Hint::Hint(const char* name) {
    setObjectName(name);
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setWordWrap(true);
    setContentsMargins(10, 2, 10, 6);
    hide();
}

void Hint::setHint(const Text& text) {
    setText(shown(text));
    setVisible(!text.isEmpty());
}

QPushButton* makeButton(const char* name, const Text& text, const std::function<void()>& act) {
    auto* button = withText(new QPushButton, text);
    button->setObjectName(name);
    QObject::connect(button, &QPushButton::clicked, button, act);
    return button;
}

QLabel* makeCaption(const Text& text) {
    QLabel* label = withText(new QLabel, text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QLineEdit* makeSearchBox(const char* name, const Text& placeholder) {
    auto* box = new QLineEdit;
    box->setObjectName(name);
    box->setClearButtonEnabled(true);
    box->setMinimumWidth(80);
    box->setMaximumWidth(220);
    keepTranslated(box, [box, placeholder] {
        box->setPlaceholderText(shown(placeholder));
        box->setAccessibleName(shown(placeholder));
    });
    return box;
}

QString legendMarkup(const std::vector<std::pair<Text, std::uint32_t>>& entries) {
    Html html;
    for (const auto& [name, colour] : entries)
        html += Html::markup(" &nbsp; ") +
                Html::element("nobr", Html::element("font", Html::text("■"), {{"color", QColor(colour).name()}}) +
                                          Html::text(' ' + shown(name)));
    return html.toString();
}

} // namespace npulens
