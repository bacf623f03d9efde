#pragma once

#include "core/analyses/parameters.h"

#include <QWidget>

namespace npulens {

/// A control for each parameter of an analysis.
class ParameterBar : public QWidget {
    Q_OBJECT

public:
    /// By parameter, as it would be typed. Empty for the default.
    using Values = QStringList;

    explicit ParameterBar(const std::vector<Parameter>& parameters);

    const Values& values() const { return m_values; }
    void setValues(const Values& values);

Q_SIGNALS:
    void changed();

private:
    QWidget* makeControl(const Parameter& parameter, qsizetype index);
    void setValue(qsizetype index, const QString& value);

    Values m_values;
};

/// Throws UsageError for a value that its parameter cannot have.
Arguments argumentsOf(const std::vector<Parameter>& parameters, const ParameterBar::Values& values);

} // namespace npulens
