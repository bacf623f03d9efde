#pragma once

#include "widgets/common/page_widget.h"
#include "widgets/common/snapshot.h"
#include "widgets/state/command_words.h"

class QBoxLayout;
class QLabel;
class QPushButton;

namespace npulens {

class ParameterBar;
class ResultView;

/// The page of any analysis that has no class of its own.
class ResultPage : public PageWidget, public HasCommand, public Restorable {
public:
    /// The analysis must outlive it.
    ResultPage(Session& session, const Analysis& analysis);

    std::vector<Export> exports() override;
    QStringList command() const override;
    Restore snapshot() override;

protected:
    void refresh() override;
    ParameterBar& parameters() const { return *m_parameters; }
    /// To the left of the result.
    void addPanel(QWidget* panel);

private:
    Work<Result> prepare() const;
    /// The part of the session's filter that the analysis takes, beyond ranks, steps and time.
    QStringList narrowing() const;

    const Analysis& m_analysis;
    ParameterBar* m_parameters;
    QLabel* m_narrowing;
    QPushButton* m_showAll;
    ResultView* m_view;
    QBoxLayout* m_body;
};

} // namespace npulens
