#include "widgets/pages/compare/suite_tab.h"

#include "widgets/common/controls.h"
#include "widgets/common/layouts.h"
#include "widgets/common/path_field.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/compare/gate_tab.h"

#include <QFileInfo>

namespace npulens {

SuiteTab::SuiteTab(Session& session)
    : m_session(session), m_file(new PathField("suiteFile", Text::tr("Suite file"), PathField::Target::YamlFile)),
      m_folderFields{new PathField("suiteBaselines", Text::tr("Folder of baselines"), PathField::Target::Folder),
                     new PathField("suiteCandidates", Text::tr("Folder of candidates"), PathField::Target::Folder)},
      m_standard(new StandardBox("suiteStandard")), m_hint(new Hint("suiteHint")), m_grid(new TablePane("suiteGrid")),
      m_job(session.jobs(), JobKind::Task, Text::tr("Gating the suite…")) {
    for (QLineEdit* field : {m_file, m_folderFields[0], m_folderFields[1]})
        connect(field, &QLineEdit::editingFinished, this, &SuiteTab::start);
    connect(m_standard, &StandardBox::changed, this, &SuiteTab::start);
    connect(m_grid, &TablePane::cellOpened, this, &SuiteTab::openCell);
    layOutWithControls(this, {m_file, m_folderFields[0], m_folderFields[1], m_standard}, m_grid)
        ->insertWidget(1, m_hint);
    keepTranslated(this, [this] { showGrid(); });
}

void SuiteTab::start() {
    m_job.drop();
    m_outcomes.clear();
    m_suite = {};
    m_problem = {};
    m_folders = {};
    try {
        m_suite = m_file->text().isEmpty() ? Suite() : loadSuite(m_file->text());
        const GateOptions options = m_standard->options()();
        if (!m_folderFields[0]->text().isEmpty() && !m_folderFields[1]->text().isEmpty())
            m_folders = {m_folderFields[0]->text(), m_folderFields[1]->text()};
        if (!m_folders[0].isEmpty() && !m_suite.cases.empty())
            gateCases(options);
    } catch (const Error& error) {
        m_problem = Text::tr("%1: %2").arg(error.diagnostic().place()).arg(error.diagnostic().message());
    }
    showGrid();
}

void SuiteTab::gateCases(const GateOptions& options) {
    m_job.startInStages(
        [cases = m_suite.cases, options, folders = m_folders](Progress& progress,
                                                              const Job<CaseOutcome>::Take& publish) {
            // Personal rules never change a gate.
            const AdviceSettings settings{loadRules()};
            const auto outcomeOf = [&](const SuiteCase& each) {
                progress.throwIfCancelled();
                try {
                    return gateCase(each, folders, {}, {}, options, settings, progress);
                } catch (const std::exception& error) {
                    return CaseOutcome{.detail = unexpectedFailure(error)};
                }
            };
            for (const SuiteCase& each : std::span(cases).first(cases.size() - 1))
                publish(outcomeOf(each));
            return outcomeOf(cases.back());
        },
        [this](CaseOutcome outcome) {
            m_outcomes.push_back(std::move(outcome));
            showGrid();
        },
        [this](const Diagnostic& reason) {
            m_problem = Text::sentences({Text::tr("Not every case was gated."), reason.message()});
            showGrid();
        });
}

void SuiteTab::showGrid() {
    QStringList backends = m_suite.columns;
    for (const SuiteCase& each : m_suite.cases)
        backends << each.backend;
    backends.removeDuplicates();
    const bool gates = !m_folders[0].isEmpty();
    m_grid->setTable(suiteGrid(m_suite, m_suite.cases, backends, [&](std::optional<std::size_t> index) {
        return !gates                       ? Cell(QString(index ? "Y" : "N"))
               : !index                     ? Cell()
               : *index < m_outcomes.size() ? Cell(m_outcomes[*index].label())
                                            : Cell(QString("…"));
    }));
    m_hint->setHint(!m_problem.isEmpty() ? m_problem
                    : !gates ? Text::tr("Choose a test configuration of lmdeploy or mmdeploy. To gate it, add two "
                                        "folders that hold a profile at BACKEND/CASE for each case.")
                             : Text::tr("Gated: %1 of %2. Failing: %3. Each cell shows baseline time / candidate time, "
                                        "and opens its comparison.")
                                   .arg(std::ssize(m_outcomes))
                                   .arg(std::ssize(m_suite.cases))
                                   .arg(std::ranges::count_if(m_outcomes, &CaseOutcome::fails)));
}

void SuiteTab::openCell(std::size_t row, const QString& backend) {
    for (std::size_t index = 0; index < m_outcomes.size(); ++index) {
        const SuiteCase& each = m_suite.cases[index];
        if (each.name != m_suite.models[row].name || each.backend != backend)
            continue;
        if (m_outcomes[index].statusName() == "missing") {
            m_hint->setHint(m_outcomes[index].detail);
            return;
        }
        m_session.opened().openBaseline(pathOfCase(m_folders[0], each));
        m_session.opened().open(pathOfCase(m_folders[1], each));
        Q_EMIT caseOpened();
    }
}

QStringList SuiteTab::command() const {
    if (m_suite.cases.empty())
        return {};
    const auto whole = [](const QString& path) { return QFileInfo(path).absoluteFilePath(); };
    if (m_folders[0].isEmpty())
        return {"suite", "table", whole(m_file->text())};
    return QStringList{"suite",
                       "gate",
                       whole(m_file->text()),
                       "--baseline",
                       whole(m_folders[0]),
                       "--candidate",
                       whole(m_folders[1])} +
           m_standard->arguments();
}

} // namespace npulens
