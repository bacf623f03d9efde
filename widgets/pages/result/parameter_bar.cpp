#include "widgets/pages/result/parameter_bar.h"

#include "widgets/state/ui_language.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QToolButton>

namespace npulens {

namespace {

QLabel* labelOfParameter(const Parameter& parameter) {
    auto* label = withText(new QLabel, parameter.help);
    label->setTextFormat(Qt::PlainText);
    // A long line of help must not make the window wider.
    constexpr int widest = 560;
    label->setWordWrap(label->sizeHint().width() > widest);
    label->setMinimumWidth(label->wordWrap() ? widest : 0);
    return label;
}

} // namespace

ParameterBar::ParameterBar(const std::vector<Parameter>& parameters) : m_values(std::ssize(parameters), QString()) {
    auto* controls = new QWidget;
    auto* form = new QFormLayout(controls);
    form->setContentsMargins(0, 0, 0, 0);
    form->setRowWrapPolicy(QFormLayout::WrapLongRows);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    // Many rows would leave the result no room. They open by themselves when one is set.
    if (parameters.size() > 2) {
        auto* opener = named(withText(new QToolButton, Text::tr("Options")), "parameters", Text::tr("Options"));
        opener->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        opener->setArrowType(Qt::RightArrow);
        opener->setAutoRaise(true);
        opener->setCheckable(true);
        connect(opener, &QToolButton::toggled, controls, [opener, controls](bool isOpen) {
            opener->setArrowType(isOpen ? Qt::DownArrow : Qt::RightArrow);
            controls->setVisible(isOpen);
        });
        connect(this, &ParameterBar::changed, opener, [opener] { opener->setChecked(true); });
        controls->hide();
        column->addWidget(opener);
    }
    column->addWidget(controls);
    for (qsizetype index = 0; index < m_values.size(); ++index) {
        const Parameter& parameter = parameters[index];
        QWidget* control =
            named(makeControl(parameter, index), qPrintable("parameter-" + parameter.name), parameter.help);
        if (parameter.kind == Parameter::Kind::Flag)
            form->addRow(control);
        else
            form->addRow(labelOfParameter(parameter), control);
    }
}

QWidget* ParameterBar::makeControl(const Parameter& parameter, qsizetype index) {
    if (parameter.kind == Parameter::Kind::Flag) {
        auto* box = withText(new QCheckBox, parameter.help);
        connect(box, &QCheckBox::clicked, this, [this, index](bool isOn) { setValue(index, isOn ? "on" : ""); });
        connect(this, &ParameterBar::changed, box, [this, box, index] { box->setChecked(!m_values[index].isEmpty()); });
        return box;
    }
    if (parameter.kind == Parameter::Kind::Choice) {
        auto* box = new QComboBox;
        box->addItems(parameter.choices);
        connect(box, &QComboBox::activated, this, [this, box, index] { setValue(index, box->currentText()); });
        connect(this, &ParameterBar::changed, box,
                [this, box, index] { box->setCurrentIndex(std::max(0, box->findText(m_values[index]))); });
        return box;
    }
    auto* field = new QLineEdit;
    field->setMaximumWidth(parameter.kind == Parameter::Kind::Count ? 90 : 220);
    if (parameter.kind == Parameter::Kind::List) {
        field->setPlaceholderText(parameter.valueName + " …");
        keepTranslated(field, [field] {
            field->setToolTip(
                shown(Text::tr("Put spaces between values, and double quotes around one that has a space.")));
        });
    } else {
        field->setPlaceholderText(parameter.valueName);
    }
    if (parameter.kind >= Parameter::Kind::Words)
        field->setFixedWidth(260);
    connect(field, &QLineEdit::editingFinished, this,
            [this, field, index] { setValue(index, field->text().trimmed()); });
    connect(this, &ParameterBar::changed, field, [this, field, index] { field->setText(m_values[index]); });
    return field;
}

void ParameterBar::setValue(qsizetype index, const QString& value) {
    Values values = m_values;
    values[index] = value;
    setValues(values);
}

void ParameterBar::setValues(const Values& values) {
    if (std::exchange(m_values, values) != values)
        Q_EMIT changed();
}

Arguments argumentsOf(const std::vector<Parameter>& parameters, const ParameterBar::Values& values) {
    Arguments arguments;
    for (qsizetype index = 0; index < values.size(); ++index)
        for (const QString& value : parameters[index].kind == Parameter::Kind::List
                                        ? QProcess::splitCommand(values[index])
                                        : QStringList(values[index]))
            if (!value.isEmpty())
                arguments.set(parameters[index], value);
    return arguments;
}

} // namespace npulens
