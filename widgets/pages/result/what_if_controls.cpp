#include "widgets/pages/result/what_if_controls.h"

#include "core/base/format.h"
#include "widgets/common/controls.h"
#include "widgets/common/fitted_name.h"
#include "widgets/state/ui_language.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QProcess>
#include <QPushButton>
#include <QSlider>

namespace npulens {
namespace {

constexpr int percentPerTick = 5;
constexpr int unchangedTicks = 100 / percentPerTick;

QLabel* plainLabel(const Text& text, bool isHeading = false) {
    auto* label = withText(new QLabel, text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    QFont font = label->font();
    font.setBold(isHeading);
    label->setFont(font);
    return label;
}

void deleteParts(QLayout* layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)})
        delete item->widget();
}

/// The reverse of QProcess::splitCommand().
QString joinedWords(QStringList words) {
    for (QString& word : words)
        if (word.contains(' ') || word.contains('"'))
            word = '"' + word.replace('"', R"(""")") + '"';
    return words.join(' ');
}

auto scalesSubject(const QString& subject) {
    return [subject](const QString& scaling) { return scaling.left(scaling.lastIndexOf(':')) == subject; };
}

} // namespace

WhatIfControls::WhatIfControls()
    : m_fixBoxes(new QVBoxLayout), m_noFixes(plainLabel(Text::tr("No finding has a fix that can be replayed."))),
      m_level(withText(new QCheckBox, Text::tr("Make all ranks equally fast"))), m_grid(new QGridLayout) {
    m_level->setObjectName("whatif-level");
    connect(m_level, &QCheckBox::clicked, this, &WhatIfControls::changed);
    m_grid->setColumnStretch(1, 1);
    auto* column = new QVBoxLayout(this);
    column->addWidget(plainLabel(Text::tr("Fix"), true));
    column->addWidget(m_noFixes);
    column->addLayout(m_fixBoxes);
    column->addSpacing(8);
    column->addWidget(plainLabel(Text::tr("Make faster or slower"), true));
    column->addLayout(m_grid);
    column->addWidget(m_level);
    column->addWidget(makeButton("whatif-reset", Text::tr("Undo all changes"),
                                 [this] {
                                     setValues({{}, {}, {}});
                                     Q_EMIT changed();
                                 }),
                      0, Qt::AlignLeft);
    column->addStretch();
}

QStringList WhatIfControls::values() const {
    return {joinedWords(m_scalings), m_level->isChecked() ? "on" : "", joinedWords(m_fixes)};
}

void WhatIfControls::setValues(const QStringList& values) {
    m_scalings = QProcess::splitCommand(values[0]);
    m_level->setChecked(!values[1].isEmpty());
    m_fixes = QProcess::splitCommand(values[2]);
    showValues();
}

bool WhatIfControls::isDragged() const {
    return std::ranges::any_of(m_dials, [](const Dial& dial) { return dial.slider->isSliderDown(); });
}

void WhatIfControls::showValues() {
    for (QCheckBox* box : findChildren<QCheckBox*>())
        if (const QVariant id = box->property("fix"); id.isValid())
            box->setChecked(m_fixes.contains(id.toString()));
    for (const Dial& dial : m_dials) {
        const auto scaling = std::ranges::find_if(std::as_const(m_scalings), scalesSubject(dial.subject));
        const double factor = scaling != m_scalings.cend() ? scaling->section(':', -1).toDouble() : 1;
        const QSignalBlocker quiet(dial.slider);
        dial.slider->setValue(qRound(std::clamp(factor, 0.0, 2.0) * unchangedTicks));
        dial.factor->setText(formatFactor(factor));
    }
}

void WhatIfControls::offerFixes(const std::vector<Finding>& findings) {
    std::vector<const Finding*> fixable;
    std::vector<std::pair<QString, Ns>> offered;
    for (const Finding& finding : findings) {
        if (finding.bound && (finding.severity != Severity::Note || m_fixes.contains(finding.id))) {
            fixable.push_back(&finding);
            offered.emplace_back(finding.id, finding.lost.value_or(0));
        }
    }
    if (std::exchange(m_offeredFixes, offered) == offered)
        return;
    deleteParts(m_fixBoxes);
    m_noFixes->setVisible(fixable.empty());
    for (const Finding* finding : fixable) {
        auto* box = named(new QCheckBox, qPrintable("whatif-fix-" + finding->id), finding->title);
        box->setProperty("fix", finding->id);
        connect(box, &QCheckBox::clicked, this, [this, id = finding->id](bool isOn) {
            m_fixes.removeAll(id);
            if (isOn)
                m_fixes << id;
            Q_EMIT changed();
        });
        // A tick box does not wrap its own text.
        auto* line = new QWidget;
        auto* row = new QHBoxLayout(line);
        row->setContentsMargins(0, 0, 0, 0);
        row->addWidget(box, 0, Qt::AlignTop);
        row->addWidget(plainLabel(finding->title), 1);
        row->addWidget(new QLabel(formatChange(-finding->lost.value_or(0))), 0, Qt::AlignTop);
        m_fixBoxes->addWidget(line);
    }
    showValues();
}

void WhatIfControls::setFactor(const QString& subject, int percent) {
    m_scalings.removeIf(scalesSubject(subject));
    if (percent != 100)
        m_scalings << subject + ':' + QString::number(percent / 100.0);
    showValues();
    Q_EMIT changed();
}

void WhatIfControls::addDial(const QString& subject, QWidget* title, const Text& spoken) {
    const auto row = static_cast<int>(m_dials.size());
    const Dial& dial = m_dials.emplace_back(Dial{
        subject, named(new QSlider(Qt::Horizontal), qPrintable("whatif-scale-" + subject.section('=', 0, 0)), spoken),
        new QLabel});
    dial.slider->setRange(0, 2 * unchangedTicks);
    dial.slider->setPageStep(5);
    dial.slider->setTickInterval(unchangedTicks);
    dial.slider->setTickPosition(QSlider::TicksBelow);
    dial.factor->setMinimumWidth(fontMetrics().horizontalAdvance("0.000×"));
    title->setFixedWidth(170);
    connect(dial.slider, &QSlider::valueChanged, this,
            [this, row](int ticks) { setFactor(m_dials[row].subject, ticks * percentPerTick); });
    m_grid->addWidget(title, row, 0);
    m_grid->addWidget(dial.slider, row, 1);
    m_grid->addWidget(dial.factor, row, 2);
}

void WhatIfControls::offerParts(const QStringList& types, const std::set<std::int64_t>& ranks) {
    deleteParts(m_grid);
    m_dials.clear();
    QStringList names;
    for (const QString& type : types)
        names << demangled(type);
    for (const QString& type : types) {
        const QString name = demangled(type);
        QLabel* title = plainLabel(Text::literal(fittedName(name, names, fontMetrics(), 165)));
        title->setToolTip(plainTooltip(name));
        addDial("type=" + type, title, Text::tr("Duration of %1").arg(name));
    }
    addDial("comm", plainLabel(Text::tr("Transfers")), Text::tr("Transfers"));
    addDial("host", plainLabel(Text::tr("Host work")), Text::tr("Host work"));
    m_level->setVisible(ranks.size() > 1);
    if (ranks.size() > 1) {
        auto* rank = named(new QComboBox, "whatif-rank", Text::tr("Rank"));
        for (const std::int64_t id : ranks)
            rank->addItem({}, qint64{id});
        keepTranslated(rank, [rank] {
            for (int index = 0; index < rank->count(); ++index)
                rank->setItemText(
                    index, shown(Text::tr("Kernels of rank %1").arg(std::int64_t{rank->itemData(index).toLongLong()})));
        });
        connect(rank, &QComboBox::currentIndexChanged, this, [this, rank] {
            m_dials.back().subject = "rank=" + rank->currentData().toString();
            showValues();
        });
        addDial("rank=" + rank->currentData().toString(), rank, Text::tr("Rank"));
    }
    showValues();
}

} // namespace npulens
