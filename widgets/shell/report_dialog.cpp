#include "widgets/shell/report_dialog.h"

#include "core/base/format.h"
#include "core/import/assemble/run_choice.h"
#include "core/workflows/notebook_use.h"
#include "widgets/state/command_words.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace npulens {
namespace {

/// The languages come before it, in their order.
constexpr int bothLanguagesItem = 2;

/// As when the pinned run is the open one.
bool comparesWithItself(const Session& session) {
    const Profile& own = session.wholeData()->profile();
    const Profile& other = session.opened().baseline()->profile();
    return own.path == other.path && runSelector(own) == runSelector(other) &&
           session.filter().scope() == session.opened().baselineFilter().scope();
}

} // namespace

QStringList reportCommandWords(const Session& session, const ReportChoice& choice) {
    const bool compares = choice.holdsComparison && session.opened().canCompare();
    if (session.filter().time || (compares && session.opened().baselineFilter().time))
        return {};
    QStringList words = compares ? comparingCommand("report", session) : profileCommand("report", session);
    if (compares)
        words.insert(1, "--baseline");
    // The command takes from the notebook what it is not given.
    const auto add = [&words](const QString& option, const QString& value, const QString& inNotebook = {}) {
        if (!value.isEmpty())
            words << option + '=' + value;
        else if (!inNotebook.isEmpty())
            words << option << QString();
    };
    const ReportOptions& options = choice.options;
    const std::shared_ptr<const RunNotes> notes = session.inputs().notes;
    const Profile& profile = session.wholeData()->profile();
    add("--label", options.run.label, notes->of(profile).label);
    add("--run-note", options.run.note, notes->of(profile).note);
    if (compares) {
        const RunNote written = notes->of(session.opened().baseline()->profile());
        add("--baseline-label", options.baselineRun.label, written.label);
        add("--baseline-note", options.baselineRun.note, written.note);
    } else if (!pinnedBaselineOf(profile, *notes).isEmpty()) {
        words << "--no-baseline";
    }
    add("--note", options.notes);
    if (options.findings)
        words << "--finding" << (options.findings->isEmpty() ? "none" : options.findings->join(','));
    words << "--lang" << languageCode(choice.language);
    if (options.hasBothLanguages)
        words << "--both-languages";
    if (choice.showsSource)
        words << "--include-source";
    for (const QString& folder : choice.showsSource ? preferences::sourceFolders() : QStringList())
        words << "--source-root" << folder;
    if (preferences::exportsFullPaths())
        words << "--full-paths";
    return words << "-o"
                 << "report.html";
}

ReportDialog::ReportDialog(Session& session, const ReportChoice& proposed, QWidget* parent)
    : QDialog(parent), m_session(session), m_proposed(proposed), m_label(new QLineEdit(proposed.options.run.label)),
      m_runNote(new QPlainTextEdit(proposed.options.run.note)), m_compares(new QCheckBox),
      m_baselineLabel(new QLineEdit(proposed.options.baselineRun.label)),
      m_baselineNote(new QPlainTextEdit(proposed.options.baselineRun.note)), m_findings(new QListWidget),
      m_notes(new QPlainTextEdit(proposed.options.notes)), m_languages(new QComboBox), m_status(new QLabel) {
    setObjectName("reportDialog");
    setWindowTitle(shown(Text::tr("HTML report")));
    resize(720, 600);
    withText(m_compares, Text::tr("Include the comparison with the baseline"))->setObjectName("reportCompares");
    m_compares->setChecked(proposed.holdsComparison);
    m_findings->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_findings->setWordWrap(true);
    m_notes->setTabChangesFocus(true);
    m_notes->setPlaceholderText(shown(Text::tr("What you tried, and what the reader should do next")));
    m_languages->addItems({"English", "简体中文", shown(Text::tr("Both, with a switch"))});
    m_languages->setCurrentIndex(proposed.options.hasBothLanguages ? bothLanguagesItem
                                                                   : static_cast<int>(proposed.language));
    m_status->setObjectName("reportStatus");
    m_status->setTextFormat(Qt::PlainText);
    m_status->setWordWrap(true);
    m_status->setText(shown(Text::tr("The report says how many findings you left out.")));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    QPushButton* copy =
        withText(buttons->addButton(QString(), QDialogButtonBox::ActionRole), Text::tr("Copy as command"));
    copy->setObjectName("copyReportCommand");
    connect(copy, &QPushButton::clicked, this, &ReportDialog::copyCommand);

    auto* form = new QFormLayout(this);
    const auto addRow = [form](const Text& title, QWidget* field, const char* name) {
        form->addRow(shown(title), named(field, name, title));
    };
    addRow(Text::tr("Name of this run"), m_label, "reportLabel");
    addRow(Text::tr("Note on this run"), m_runNote, "reportRunNote");
    form->addRow(QString(), m_compares);
    addRow(Text::tr("Name of the baseline"), m_baselineLabel, "reportBaselineLabel");
    addRow(Text::tr("Note on the baseline"), m_baselineNote, "reportBaselineNote");
    addRow(Text::tr("Findings"), m_findings, "reportFindings");
    addRow(Text::tr("Your notes"), m_notes, "reportNotes");
    addRow(Text::tr("Language"), m_languages, "reportLanguages");
    form->addRow(m_status);
    form->addRow(buttons);
    m_notes->setMaximumHeight(fontMetrics().height() * 8);
    for (QPlainTextEdit* note : {m_runNote, m_baselineNote}) {
        note->setTabChangesFocus(true);
        note->setFixedHeight(fontMetrics().height() * 3);
    }

    connect(&session, &Session::adviceChanged, this, &ReportDialog::listFindings);
    connect(&session.opened(), &OpenProfile::baselineChanged, this, &ReportDialog::takeNewBaseline);
    connect(m_compares, &QCheckBox::toggled, this, &ReportDialog::showBaseline);
    listFindings();
    showBaseline();
}

void ReportDialog::listFindings() {
    m_findings->clear();
    const Advice* advice = m_session.advice();
    m_findings->setEnabled(advice != nullptr);
    if (advice == nullptr) {
        m_findings->addItem(shown(Text::tr("(loading…)")));
        return;
    }
    // The command chooses by id, so the findings of one check share a box.
    QHash<QString, QListWidgetItem*> ofId;
    for (const Finding& finding : advice->findings) {
        const QString line = shown(Text::tr("%1: %2").arg(severityTitle(finding.severity)).arg(finding.title));
        QListWidgetItem*& item = ofId[finding.id];
        if (item != nullptr) {
            item->setText(item->text() + '\n' + line);
            continue;
        }
        item = new QListWidgetItem(line, m_findings);
        item->setData(Qt::UserRole, finding.id);
        item->setToolTip(plainTooltip(shown(Text::lines({Text::literal(finding.id), describeSaving(finding)}))));
        item->setCheckState(Qt::Checked);
    }
}

/// It may finish loading while the dialog is open.
void ReportDialog::takeNewBaseline() {
    const std::shared_ptr<const Dataset> baseline = m_session.opened().baseline();
    const RunNote written = baseline ? m_session.inputs().notes->of(baseline->profile()) : RunNote();
    m_baselineLabel->setText(written.label);
    m_baselineNote->setPlainText(written.note);
    showBaseline();
}

void ReportDialog::showBaseline() {
    const OpenProfile& opened = m_session.opened();
    m_compares->setEnabled(opened.canCompare());
    if (const QSignalBlocker quiet(m_compares); !opened.canCompare())
        m_compares->setChecked(false);
    else if (sender() != m_compares)
        m_compares->setChecked(m_proposed.holdsComparison && !comparesWithItself(m_session));
    m_label->setPlaceholderText(m_session.data() ? shown(profileTitle(m_session.data()->profile())) : QString());
    m_baselineLabel->setEnabled(m_compares->isChecked());
    m_baselineNote->setEnabled(m_compares->isChecked());
    m_baselineLabel->setPlaceholderText(shown(opened.canCompare() ? profileTitle(opened.baseline()->profile())
                                              : opened.isLoadingBaseline()
                                                  ? Text::tr("(loading…)")
                                                  : Text::tr("Choose one on the Compare page.")));
}

ReportChoice ReportDialog::choice() const {
    ReportChoice choice = m_proposed;
    choice.options.run = {m_label->text().trimmed(), m_runNote->toPlainText().trimmed()};
    choice.options.baselineRun = {m_baselineLabel->text().trimmed(), m_baselineNote->toPlainText().trimmed()};
    choice.options.notes = m_notes->toPlainText().trimmed();
    choice.options.hasBothLanguages = m_languages->currentIndex() == bothLanguagesItem;
    if (!choice.options.hasBothLanguages)
        choice.language = static_cast<Language>(m_languages->currentIndex());
    if (m_compares->isEnabled())
        choice.holdsComparison = m_compares->isChecked();
    QStringList ticked;
    for (int row = 0; row < m_findings->count(); ++row)
        if (m_findings->item(row)->checkState() == Qt::Checked)
            ticked << m_findings->item(row)->data(Qt::UserRole).toString();
    choice.options.findings.reset();
    if (m_findings->isEnabled() && ticked.size() < m_findings->count())
        choice.options.findings = ticked;
    return choice;
}

void ReportDialog::copyCommand() {
    const QStringList words = m_session.data() ? reportCommandWords(m_session, choice()) : QStringList();
    if (!words.isEmpty())
        QGuiApplication::clipboard()->setText(shellLine(words));
    m_status->setText(shown(words.isEmpty() ? Text::tr("Nothing was copied: the command line has no time range.")
                                            : Text::tr("Copied: %1").arg(elided(shellLine(words).simplified(), 300))));
}

} // namespace npulens
