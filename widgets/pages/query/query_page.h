#pragma once

#include "core/sql/query_examples.h"
#include "widgets/common/page_widget.h"
#include "widgets/pages/query/query_work.h"
#include "widgets/state/command_words.h"

class QPushButton;

namespace npulens {

class AnswerView;
class Hint;
class QueryEditor;
class QueryLibrary;

/// SQL on the open profile. The last query follows the chosen ranks, steps and time.
class QueryPage : public PageWidget, public HasCommand {
public:
    explicit QueryPage(Session& session);

    std::vector<Export> exports() override;
    QStringList command() const override;

protected:
    void refresh() override;

private:
    /// What an answer depends on. The search and the page are no part of it.
    struct Basis {
        std::weak_ptr<const Dataset> data;
        std::weak_ptr<const AdviceSettings> settings;
        Filter scope;
        Language language = Language::English;
    };

    QWidget* makeEditorPane();
    /// Also while the page is hidden, since it would keep a closed profile in memory.
    void forgetWhatIsOutdated();
    /// Fits the first query to the profile, unless the user has written or chosen another.
    void suitOpeningQuery();
    void ask();
    void start();
    void showOutcome(const QueryOutcome& outcome);
    void stop(const Text& why);
    /// That of the rows in view, else the editor's.
    QString currentQuery() const;

    QueryLibrary* m_library;
    QueryEditor* m_editor;
    QPushButton* m_cancel;
    Hint* m_status;
    AnswerView* m_view;
    std::optional<QString> m_asked;
    QString m_opening = queryExamples().front().sql; ///< What the page last put into the editor by itself.
    bool m_isDue = true;                             ///< That query has yet to start on the present basis.
    Basis m_basis;
    std::weak_ptr<const Dataset> m_countedData;
    std::shared_ptr<LateCounters> m_counters;
    Job<QueryOutcome> m_query;
    Job<QuerySchema> m_schema;
};

} // namespace npulens
