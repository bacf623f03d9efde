#pragma once

#include "core/workflows/report/make_report.h"
#include "widgets/state/session.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace npulens {

/// What the user wants of an HTML report, as far as the session does not say it.
struct ReportChoice {
    ReportOptions options; ///< Without the baseline.
    Language language = Language::English;
    bool holdsComparison = true; ///< If there is a baseline.
    bool showsSource = false;
};

/// The arguments with which npulens-cli writes the same report. None under a time range.
QStringList reportCommandWords(const Session& session, const ReportChoice& choice);

/// Asks for the findings, notes and languages of an HTML report.
class ReportDialog : public QDialog {
public:
    ReportDialog(Session& session, const ReportChoice& proposed, QWidget* parent);

    ReportChoice choice() const;

private:
    void listFindings();
    void takeNewBaseline();
    void showBaseline();
    void copyCommand();

    Session& m_session;
    ReportChoice m_proposed;
    QLineEdit* m_label;
    QPlainTextEdit* m_runNote;
    QCheckBox* m_compares;
    QLineEdit* m_baselineLabel;
    QPlainTextEdit* m_baselineNote;
    QListWidget* m_findings;
    QPlainTextEdit* m_notes;
    QComboBox* m_languages;
    QLabel* m_status;
};

} // namespace npulens
