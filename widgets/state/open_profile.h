#pragma once

#include "core/advisor/advisor.h"
#include "core/advisor/rules/rule_draft.h"
#include "core/derive/open_profile.h"
#include "core/import/assemble/event_cache.h"
#include "widgets/state/job.h"

namespace npulens {

/// A loading stage, and how the rules see it.
struct Loaded {
    ProfilePtr profile;
    std::shared_ptr<const Dataset> data;
};

/// What the window has read: the profile, the baseline, and the rules that both are seen with.
class OpenProfile : public QObject {
    Q_OBJECT

public:
    enum class Change {
        Replaced,      ///< By another profile, or by none.
        Refined,       ///< The same load has reached its next stage, or the rules are others.
        Reloaded,      ///< Its kernels are no longer the same.
        ReloadedAlike, ///< Its kernels are the same.
    };

    OpenProfile(Jobs& jobs, AdviceSettings settings);

    /// What is open stays until the new profile has something to show. It starts out under `filter`, and fails if it
    /// lacks the ranks or steps of that. Unless the options name a run, the one that was left open there is.
    void open(const QString& path, const LoadOptions& options = {}, const Filter& filter = {});
    /// Opens the same path again.
    void reopen(const LoadOptions& options);
    /// For the baseline too. An empty path uses none.
    void useGraphCapture(const QString& path);
    /// Likewise, and keeps the view as far as the profile still has it.
    void reload();
    /// Reloads it with every column of the capture, which at first would double the time until the first table.
    void requireAllColumns();
    void close();
    bool isLoading() const { return m_load.isRunning(); }
    bool isComplete() const { return m_open.profile && m_open.profile->complete; }
    /// They choose the open run again, whatever has arrived beside it.
    const LoadOptions& options() const { return m_options; }
    /// Of the last load that was started, whatever came of it. Empty after close().
    const QString& requestedPath() const { return m_request.path; }
    const LoadOptions& requestedOptions() const { return isLoading() ? m_request.options : m_options; }
    const Filter& firstFilter() const { return m_request.filter; }
    /// Both are null if nothing is open.
    const Loaded& stage() const { return m_open; }
    /// Null until loading is complete.
    const std::shared_ptr<EventCache>& events() const { return m_events; }

    const std::shared_ptr<const AdviceSettings>& settings() const { return m_settings; }
    /// Reads the user's folder, these and the window's own files again. A file with a mistake is left out, and
    /// ruleProblems() says why.
    void useRules(const QStringList& paths);
    /// At the start: the files that were added in earlier runs, and then those of the command line.
    void useStoredRules(const QStringList& given = {}, const QStringList& skipped = {});
    /// These two are remembered.
    void addRuleFiles(const QStringList& paths);
    void removeRuleFile(const QString& path);
    /// Saves a change to the window's own file, and applies it. Throws Error, and then changes nothing.
    void changeRules(const std::function<void(RuleDraft&)>& change);
    const QStringList& rulePaths() const { return m_rulePaths; }
    const QStringList& windowRulePaths() const { return m_windowRulePaths; }
    const QStringList& skippedRules() const { return m_skippedRules; }
    /// What the window's own file holds.
    const RuleDraft& windowRules() const { return m_windowRules; }
    const Diagnostics& ruleProblems() const { return m_ruleProblems; }
    /// The files of both kinds.
    QStringList rulesLeftOut() const {
        QStringList files = m_skippedRules;
        for (const Diagnostic& problem : m_ruleProblems)
            files << problem.file;
        return files;
    }
    /// The profile and the baseline are still seen with earlier rules.
    bool isApplyingRules() const { return m_rebuild.isRunning(); }

    /// `run` is as in LoadOptions.
    void openBaseline(const QString& path, const QString& run = {});
    void closeBaseline();
    /// Makes the open profile, with that filter, the baseline.
    void useAsBaseline(const Filter& filter);
    void setBaselineFilter(const Filter& filter);
    /// Null unless one has loaded.
    const std::shared_ptr<const Dataset>& baseline() const { return m_baseline.data; }
    const QString& baselinePath() const { return m_baselinePath; }
    /// As it was asked for. The baseline's own profile tells which run that was.
    const QString& baselineRun() const { return m_baselineRun; }
    const Filter& baselineFilter() const { return m_baselineFilter; }
    bool isLoadingBaseline() const { return m_baselineLoad.isRunning(); }
    bool canCompare() const { return m_baseline.data && isComplete() && !isLoading(); }

    /// Those that no export may replace.
    QStringList inputFiles() const;

Q_SIGNALS:
    void changed(npulens::OpenProfile::Change change);
    void rulesLoaded();
    void baselineChanged();
    void loadStateChanged();
    void finished();
    void failed(const npulens::Diagnostic& reason);

private:
    struct Request {
        QString path;
        LoadOptions options;
        Filter filter;
        bool isReload = false;
    };

    void load(Request request);
    void take(const Loaded& stage);
    void dropIfIncomplete();
    void loadBaseline(const QString& path, const QString& run, const RunChooser& defaultRun);
    void reloadBaseline();
    void applyRules();
    void report(Diagnostic reason, const QString& path);

    std::shared_ptr<const AdviceSettings> m_settings;
    QStringList m_rulePaths;
    QStringList m_windowRulePaths;
    QStringList m_skippedRules;
    RuleDraft m_windowRules;
    Diagnostics m_ruleProblems;
    bool m_wantsAllColumns = false;
    bool m_loadedAllColumns = false; ///< The last load was asked to, whatever became of it.
    Request m_request;
    LoadOptions m_options;
    Loaded m_open;
    std::shared_ptr<EventCache> m_events;
    QString m_baselinePath;
    QString m_baselineRun;
    RunChooser m_sameBaseline; ///< Set once it has loaded.
    Loaded m_baseline;
    Filter m_baselineFilter;
    Job<Loaded> m_load;
    Job<Loaded> m_baselineLoad;
    Job<std::vector<Loaded>> m_rebuild;
};

} // namespace npulens
