#pragma once

#include "core/compare/token_basis.h"
#include "core/query/source_locator.h"
#include "core/result/lead.h"
#include "widgets/state/desk_keeper.h"
#include "widgets/state/filtered_data.h"
#include "widgets/state/history.h"
#include "widgets/state/job_inputs.h"

namespace npulens {

/// Joins the parts of the state that all pages share, and gives what they most often ask of them.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(AdviceSettings settings);

    Jobs& jobs() { return m_jobs; }
    OpenProfile& opened() { return m_opened; }
    const OpenProfile& opened() const { return m_opened; }
    Selection& selection() { return m_selection; }
    const Selection& selection() const { return m_selection; }
    History& history() { return m_history; }
    OpenNotebook& notebook() { return m_notebook; }
    RunFolder& runFolder() { return m_runFolder; }
    DeskKeeper& desk() { return m_desk; }

    /// Whether every job has finished, and the pages have their results.
    bool isIdle() const { return m_jobs.isIdle() && !m_history.isRestoring(); }
    /// Whether data() is yet to catch up with the time filter or the rules. Nothing may be made from it meanwhile.
    bool isPending() const { return m_filtered.isCutting() || m_opened.isApplyingRules(); }
    JobInputs inputs() const;

    /// Cut to the filter's time, if it has one. Null if nothing is open.
    std::shared_ptr<const Dataset> data() const { return m_filtered.data(); }
    std::shared_ptr<const Dataset> wholeData() const { return m_opened.stage().data; }
    bool isComplete() const { return m_opened.isComplete(); }
    const AdviceSettings& settings() const { return *m_opened.settings(); }
    /// For the ranks and steps of the filter. Null until the checks have run.
    const Advice* advice() const { return m_filtered.advice().get(); }
    Text whyNoAdvice() const { return m_filtered.whyNoAdvice(); }
    /// Empty unless the checks failed or were cancelled.
    Text checksProblem() const { return m_filtered.problem(); }

    /// Those that the user typed for the comparison, which the report holds too.
    const GivenTokens& givenTokens() const { return m_givenTokens; }
    void setGivenTokens(const GivenTokens& tokens) { m_givenTokens = tokens; }

    SourceLocator sourceLocator() const;
    void addSourceFolder(const QString& folder);

    Page page() const { return m_selection.page(); }
    const Filter& filter() const { return m_selection.filter(); }
    void go(Page page, const Filter& filter) { m_history.go(page, filter); }
    /// The next profile opens on the present page, even if another suits it better.
    void keepPage() { m_keepsPage = true; }
    void close();
    /// It replaces the steps and the conditions.
    void setTimeFilter(const std::optional<TimeFilter>& time);
    void showInTimeline(Spotlight spotlight);
    void showInTimeline(const Text& title, const std::vector<KernelRef>& kernels);
    void showInTimeline(const Finding& finding);
    /// The chosen steps or time range stay, unless the lead has its own.
    void followLead(const Lead& lead);

Q_SIGNALS:
    /// What pages show is out of date: the data, the rules or the filter changed.
    void changed();
    void adviceChanged();
    void moved();
    /// The Advice page should scroll to the finding of that check.
    void findingWanted(const QString& id);
    void failed(const npulens::Diagnostic& reason);

private:
    void follow(OpenProfile::Change change);
    void update();

    GivenTokens m_givenTokens;
    Jobs m_jobs;
    OpenProfile m_opened;
    Selection m_selection;
    History m_history;
    FilteredData m_filtered;
    OpenNotebook m_notebook;
    RunFolder m_runFolder{m_opened, m_notebook};
    DeskKeeper m_desk{m_opened, m_notebook, m_runFolder};
    bool m_keepsPage = false;
};

} // namespace npulens
