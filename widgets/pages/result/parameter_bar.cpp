#include "widgets/pages/result/parameter_bar.h"

#include "widgets/state/ui_language.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace npulens {

ParameterBar::ParameterBar(const std::vector<Parameter>& parameters) : m_values(std::ssize(parameters), QString()) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, 0, 0, 0);
    for (qsizetype index = 0; index < m_values.size(); ++index) {
        const Parameter& parameter = parameters[index];
        QWidget* control =
            named(makeControl(parameter, index), qPrintable("parameter-" + parameter.name), parameter.help);
        if (parameter.kind == Parameter::Kind::Flag)
            form->addRow(control);
        else
            form->addRow(withText(new QLabel, parameter.help), control);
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
        if (!values[index].isEmpty())
            arguments.set(parameters[index], values[index]);
    return arguments;
}

} // namespace npulens
