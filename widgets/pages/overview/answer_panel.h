#pragma once

#include "core/result/answer.h"
#include "widgets/state/session.h"

#include <QWidget>

class QCheckBox;
class QGridLayout;
class QLabel;
class QPushButton;

namespace npulens {

class LinkButton;
class WaterfallBar;

/// Gives the page that shows the analysis with that id.
using PageFinder = Page (*)(const QString& analysis);

/// The top of the Overview: three sentences, the waterfall and the best fixes. It has jobs of its own, so that the rest
/// of the page need not wait for the checks.
class AnswerPanel : public QWidget {
public:
    AnswerPanel(Session& session, PageFinder pageOf);

    /// Null while it is being worked out.
    const Answer* answer() const { return m_answer.get(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct StatementRow {
        QLabel* sentence = nullptr;
        QLabel* detail = nullptr;
        LinkButton* evidence = nullptr;
    };
    struct FixRow {
        QWidget* line = nullptr;
        QCheckBox* tick = nullptr;
        LinkButton* title = nullptr;
        QLabel* place = nullptr;
        QLabel* gain = nullptr;
        LinkButton* evidence = nullptr;
    };

    QLayout* makeStatements();
    QLayout* makeFixes();
    QLayout* makeFooter();

    /// Drops an answer that no longer fits the session, and starts the next as soon as there is advice.
    void followSession();
    void showAnswer();
    void showStatement(const StatementRow& row, const Statement* statement);
    void showFix(const FixRow& row, const Fix* fix);
    void replayTicked();
    void showTogether();
    void openFinding(const Fix& fix);
    void openEvidence(const EvidencePage& page);
    void copySummary();

    Session& m_session;
    PageFinder m_pageOf;
    std::shared_ptr<const Advice> m_advice; ///< That of the answer which is shown or being worked out.
    std::shared_ptr<const Answer> m_answer;
    JointGain m_together;
    Text m_problem;
    Job<std::shared_ptr<const Answer>> m_answering;
    Job<JointGain> m_replaying;

    QLabel* m_status = nullptr;
    QWidget* m_body = nullptr;
    std::array<StatementRow, 3> m_statements;
    QLabel* m_waterfallTitle = nullptr;
    WaterfallBar* m_waterfall = nullptr;
    std::array<FixRow, Answer::mostFixes> m_fixes;
    QGridLayout* m_fixGrid = nullptr;
    QLabel* m_gainTitle = nullptr;
    QLabel* m_togetherLabel = nullptr;
    QLabel* m_checks = nullptr;
    LinkButton* m_allFindings = nullptr;
    QPushButton* m_copy = nullptr;
};

} // namespace npulens
