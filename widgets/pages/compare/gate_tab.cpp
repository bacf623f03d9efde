#include "widgets/pages/compare/gate_tab.h"

#include "core/render/junit.h"
#include "widgets/common/controls.h"
#include "widgets/common/layouts.h"
#include "widgets/common/path_field.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/compare/tokens_bar.h"

#include <QComboBox>
#include <QFileDialog>

namespace npulens {

StandardBox::StandardBox(const char* name)
    : m_standard(new QComboBox), m_device(makeSearchBox("device", Text::tr("Device"))) {
    named(m_standard, name, Text::tr("Standard"));
    m_standard->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const QString& standard : builtInStandards + QStringList{QString()})
        m_standard->addItem(QString(), QVariant(standard));
    keepTranslated(this, [this] {
        for (int index = 0; index < m_standard->count(); ++index) {
            const QString standard = QFileInfo(m_standard->itemData(index).toString()).fileName();
            m_standard->setItemText(index, shown(standard.isEmpty() ? Text::tr("A standard of your own…")
                                                                    : Text::tr("Standard: %1").arg(standard)));
        }
    });
    m_device->setMaximumWidth(110);
    connect(m_standard, &QComboBox::activated, this, [this](int index) {
        if (index + 1 == m_standard->count()) {
            const QString path =
                QFileDialog::getOpenFileName(this, m_standard->currentText(), {}, "YAML (*.yaml *.yml)");
            if (!path.isEmpty())
                m_standard->insertItem(index, shown(Text::tr("Standard: %1").arg(QFileInfo(path).fileName())), path);
            m_standard->setCurrentIndex(path.isEmpty() ? 0 : index);
        }
        Q_EMIT changed();
    });
    connect(m_device, &QLineEdit::editingFinished, this, &StandardBox::changed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(m_standard);
    row->addWidget(m_device);
}

std::function<GateOptions()> StandardBox::options() const {
    return [standard = m_standard->currentData().toString(), device = m_device->text().trimmed()] {
        return GateOptions{loadStandard(standard), device};
    };
}

QStringList StandardBox::usedPaths() const {
    const QString standard = m_standard->currentData().toString();
    return builtInStandards.contains(standard) ? QStringList() : QStringList{standard};
}

QStringList StandardBox::arguments() const {
    QStringList words{"--standard", m_standard->currentData().toString()};
    if (const QString device = m_device->text().trimmed(); !device.isEmpty())
        words << "--device=" + device;
    return words;
}

GateTab::GateTab(Session& session)
    : PageWidget(session), m_standard(new StandardBox("gateStandard")),
      m_outputs{new PathField("baselineOutputs", Text::tr("Baseline's output arrays"), PathField::Target::Folder),
                new PathField("candidateOutputs", Text::tr("Candidate's output arrays"), PathField::Target::Folder)},
      m_outputKind(new QComboBox), m_verdict(new QLabel), m_notes(new Hint("gateNotes")),
      m_checks(new TablePane("gateChecks")), m_unmatched(new TablePane("gateUnmatched")),
      m_worst(new TablePane("gateWorst")) {
    m_verdict->setObjectName("gateVerdict");
    m_verdict->setTextFormat(Qt::PlainText);
    m_verdict->setWordWrap(true);
    m_verdict->setStyleSheet("font-weight: bold; font-size: 11pt; padding: 2px 6px;");
    named(m_outputKind, "outputKind", Text::tr("Output dtypes"));
    m_outputKind->addItems({{}, "bfloat16", "hfloat32", {}});
    m_outputKind->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    keepTranslated(this, [this] {
        m_outputKind->setItemText(0, shown(Text::tr("Dtypes as stored")));
        m_outputKind->setItemText(3, shown(Text::tr("Only moves data")));
    });
    connect(m_standard, &StandardBox::changed, this, &PageWidget::outdate);
    connect(m_outputKind, &QComboBox::activated, this, &PageWidget::outdate);
    connect(&session.opened(), &OpenProfile::baselineChanged, this, &PageWidget::outdate);
    for (QLineEdit* field : m_outputs)
        connect(field, &QLineEdit::editingFinished, this, &PageWidget::outdate);
    QBoxLayout* column = layOutWithControls(
        this, {m_standard, m_outputs[0], m_outputs[1], m_outputKind},
        split("checksAndRest", Qt::Vertical, m_checks,
              split("unmatchedAndWorst", Qt::Horizontal, m_unmatched, m_worst, {600, 600}), {500, 160}));
    column->insertWidget(1, m_verdict);
    column->insertWidget(2, m_notes);
}

OutputOptions GateTab::outputs() const {
    if (m_outputs[0]->text().isEmpty() || m_outputs[1]->text().isEmpty())
        return {};
    return {{m_outputs[0]->text(), m_outputs[1]->text()},
            m_outputKind->currentIndex() % 3 == 0 ? QString() : m_outputKind->currentText(),
            m_outputKind->currentIndex() == 3};
}

Work<GateResult> GateTab::prepare() const {
    return [readOptions = m_standard->options(), own = outputs(), tokens = m_tokens,
            rules = session().opened().rulePaths(), leftOut = session().opened().rulesLeftOut()](const JobInputs& in) {
        GateOptions options = readOptions();
        options.outputs = own;
        options.tokens = tokens;
        const std::array sides = in.sides();
        // Personal rules never change a gate; files that were added do, as with --rules.
        return gate(&sides, options, {loadRules(rules, leftOut), in.settings->cannVersion});
    };
}

void GateTab::setTokens(const GivenTokens& tokens) {
    m_tokens = tokens;
    outdate();
}

void GateTab::refresh() {
    if (!session().opened().canCompare())
        return;
    job().start(
        [make = prepare()](const JobInputs& in) -> std::pair<GateResult, Text> {
            try {
                GateResult result = make(in);
                Text verdict = gateVerdict(result);
                return {std::move(result), std::move(verdict)};
            } catch (const Error& error) {
                return {GateResult(),
                        Text::tr("%1: %2").arg(error.diagnostic().place()).arg(error.diagnostic().message())};
            }
        },
        [this](const std::pair<GateResult, Text>& made) { showResult(made.first, made.second); });
}

void GateTab::showResult(const GateResult& result, const Text& verdict) {
    m_verdict->setText(shown(verdict));
    std::vector<Text> notes;
    notes.push_back(Text::sentences(result.notes));

    for (const NotRun& part : result.notRun)
        notes.push_back(Text::sentences({Text::tr("%1 could not run.").arg(part.id), part.reason}));
    m_notes->setHint(Text::lines(notes));
    m_checks->setTable(gateTable(result));
    m_unmatched->setTable(unmatchedTable(result));
    m_worst->setTable(result.worstElements);
    for (TablePane* pane : {m_unmatched, m_worst})
        pane->setVisible(!pane->table().rows.empty());
    m_worst->parentWidget()->setVisible(!result.unmatched.empty() || !result.worstElements.rows.empty());
}

std::vector<PageWidget::Export> GateTab::exports() {
    const auto table = [this] { return [make = prepare()](const JobInputs& in) { return gateTable(make(in)); }; };
    const auto junit = [this] {
        return [make = prepare()](const JobInputs& in, const QString&, const Sink& sink) {
            sink(gateJunit(make(in), in.language));
        };
    };
    return {csvExport(Text::tr("Gate"), "gate", table), {Text::tr("Gate as JUnit XML…"), "junit", {"xml"}, junit}};
}

QStringList GateTab::command() const {
    QStringList words = comparingCommand("gate", session()) + m_standard->arguments();
    const OutputOptions own = outputs();
    if (!own.folders[0].isEmpty())
        words << "--outputs" << QFileInfo(own.folders[0]).absoluteFilePath()
              << QFileInfo(own.folders[1]).absoluteFilePath();
    if (!own.dtype.isEmpty())
        words << "--dtype" << own.dtype;
    if (own.onlyMoves)
        words << "--op-kind"
              << "move";
    return words;
}

} // namespace npulens
