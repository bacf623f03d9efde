#pragma once

#include "widgets/common/page_widget.h"
#include "widgets/pages/rules/check_outcomes.h"
#include "widgets/state/command_words.h"

namespace npulens {

class CheckPanel;
class DocumentView;
class Hint;
class LimitForm;
class TablePane;

/// Every check with its limits and its outcome. It also works while no profile is open.
class RulesPage : public PageWidget, public HasCommand {
public:
    explicit RulesPage(Session& session);
    QStringList command() const override;

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeSeverityButton();
    void noteOutcomes();
    void showCheck();
    /// PageWidget waits for one.
    void refreshWithoutProfile();

    TablePane* m_checks;
    CheckPanel* m_panel;
    DocumentView* m_finding;
    Hint* m_effect;
    LimitForm* m_severities;
    QStringList m_ids; ///< Of the table's rows.
    QString m_shownCheck;

    /// The last that were complete, and what they were of.
    CheckOutcomes m_outcomes;
    std::shared_ptr<const AdviceSettings> m_settings;
    std::pair<QString, Filter> m_subject;
    Text m_changes;
};

} // namespace npulens
