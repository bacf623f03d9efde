#pragma once

#include "core/gate/suite_gate.h"
#include "widgets/state/command_words.h"
#include "widgets/state/session.h"

#include <QWidget>

class QLineEdit;

namespace npulens {

class Hint;
class StandardBox;
class TablePane;

/// A suite's models by backend. With both folders it gates each case in the background, and a cell opens its
/// comparison.
class SuiteTab : public QWidget, public HasCommand {
    Q_OBJECT

public:
    explicit SuiteTab(Session& session);
    QStringList command() const override;

Q_SIGNALS:
    void caseOpened();

private:
    void start();
    void gateCases(const GateOptions& options);
    void showGrid();
    void openCell(std::size_t row, const QString& backend);

    Session& m_session;
    QLineEdit* m_file;
    std::array<QLineEdit*, 2> m_folderFields;
    StandardBox* m_standard;
    Hint* m_hint;
    TablePane* m_grid;
    Suite m_suite;
    Text m_problem;
    std::array<QString, 2> m_folders;    ///< Empty unless both are given.
    std::vector<CaseOutcome> m_outcomes; ///< Of the first cases, so far.
    Job<CaseOutcome> m_job;
};

} // namespace npulens
