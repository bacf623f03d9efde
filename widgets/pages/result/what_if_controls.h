#pragma once

#include "core/result/finding.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;
class QSlider;
class QVBoxLayout;

namespace npulens {

/// Tick boxes and sliders for the options of `whatif`. What was typed and has no control here stays as it is.
class WhatIfControls : public QWidget {
    Q_OBJECT
public:
    WhatIfControls();

    /// Those of --scale, --level and --fix, as a ParameterBar has them.
    QStringList values() const;
    void setValues(const QStringList& values);
    void offerFixes(const std::vector<Finding>& findings);
    void offerParts(const QStringList& types, const std::set<std::int64_t>& ranks);
    bool isDragged() const;

Q_SIGNALS:
    void changed();

private:
    struct Dial {
        QString subject; ///< As --scale has it before the colon.
        QSlider* slider = nullptr;
        QLabel* factor = nullptr;
    };

    void addDial(const QString& subject, QWidget* title, const Text& spoken);
    void setFactor(const QString& subject, int percent);
    void showValues();

    QStringList m_scalings;
    QStringList m_fixes;
    std::vector<std::pair<QString, Ns>> m_offeredFixes;
    QVBoxLayout* m_fixBoxes;
    QLabel* m_noFixes;
    QCheckBox* m_level;
    QGridLayout* m_grid;
    std::vector<Dial> m_dials;
};

} // namespace npulens
