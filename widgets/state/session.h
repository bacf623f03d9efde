#pragma once

#include "core/advisor/advisor.h"
#include "core/compare/matching.h"
#include "core/query/source_locator.h"
#include "widgets/state/background_load.h"
#include "widgets/state/timeline_cache.h"

namespace npulens {

enum class Page { Overview, Advice, Operators, Flame, Timeline, Memory, Cluster, Compare };

/// As for --page, in the order of Page.
inline const QStringList pageNames{"overview", "advice", "operators", "flame",
                                   "timeline", "memory", "cluster",   "compare"};

/// Something to highlight in the timeline.
struct Spotlight {
    Text title;
    std::set<std::int64_t> ranks; ///< Where it occurs.
    /// On the rank with that index, in rows of the whole profile.
    std::function<Occurrences(std::uint32_t rank, const RankTimeline& timeline)> on;
};

/// What all pages share: the profile, the rules, the filter and where the user has been.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(AdviceSettings settings);

    /// What is open stays until the new profile has something to show.
    void open(const QString& path, const LoadOptions& options = {}, const Filter& filter = {});
    /// Opens the same path again.
    void reopen(const LoadOptions& options);
    /// Likewise, and keeps the view as far as the profile still has it.
    void reload();
    void close();
    void cancel();
    const BackgroundLoad& load() const { return m_load; }
    const LoadOptions& options() const { return m_options; }

    /// Cut to the filter's time, if it has one. Null if nothing is open.
    std::shared_ptr<const Dataset> data() const { return m_data; }
    std::shared_ptr<const Dataset> wholeData() const { return m_wholeData; }
    TimelineCache& timelines() { return m_timelines; }
    bool isComplete() const { return m_data && m_data->profile().complete; }
    /// For the ranks and steps of the filter. Null until loading is complete.
    const Advice* advice();

    const AdviceSettings& settings() const { return m_settings; }
    /// Reads the user's folder and these again. A file with a mistake is left out, and ruleProblems() says why.
    void useRules(const QStringList& paths);
    const QStringList& rulePaths() const { return m_rulePaths; }
    const Diagnostics& ruleProblems() const { return m_ruleProblems; }
    void openBaseline(const QString& path);
    /// Makes the open profile, with that filter, the baseline.
    void useAsBaseline(const Filter& filter);
    void setBaselineFilter(const Filter& filter);
    /// Null unless one has loaded.
    std::shared_ptr<const Dataset> baseline() const { return m_baseline; }
    const QString& baselinePath() const { return m_baselinePath; }
    const Filter& baselineFilter() const { return m_baselineFilter; }
    bool isLoadingBaseline() const { return m_baselineLoad.isRunning(); }
    bool canCompare() const { return m_baseline && isComplete() && !m_load.isRunning(); }
    /// The baseline and the open profile. Throws Error if there is no baseline.
    std::array<Side, 2> sides() const;
    /// Those that no export may replace.
    QStringList inputFiles() const;

    SourceLocator sourceLocator() const;
    void addSourceFolder(const QString& folder);

    Page page() const { return m_history[m_position].page; }
    const Filter& filter() const { return m_history[m_position].filter; }
    void go(Page page, const Filter& filter);
    bool canGo(int offset) const { return m_position + offset >= 0 && m_position + offset < std::ssize(m_history); }
    /// Back for -1, forward for 1.
    void go(int offset);
    /// `take` notes what is selected in a view that is being left, and gives what brings it back.
    void setSnapshots(std::function<std::function<void()>()> take) { m_takeSnapshot = std::move(take); }
    /// It replaces the steps, and whatever names rows.
    void setTimeFilter(const std::optional<TimeFilter>& time);

    /// What the timeline and the memory chart have in view. Empty until the user moves it.
    const std::optional<TimeRange>& timeView() const { return m_timeView; }
    void setTimeView(TimeRange view);
    /// By rank: what is added to its times to align it with the others.
    const std::map<std::int64_t, Ns>& clockShifts() const { return m_clockShifts; }
    void setClockShifts(const std::map<std::int64_t, Ns>& shifts);

    void showInTimeline(Spotlight spotlight);
    void showInTimeline(const Text& title, const std::vector<KernelRef>& kernels);
    void showInTimeline(const Finding& finding);
    std::optional<Spotlight> takeSpotlight() { return std::exchange(m_spotlight, std::nullopt); }

Q_SIGNALS:
    /// What pages show is out of date: the data, the rules or the filter changed.
    void changed();
    void rulesLoaded();
    void moved();
    void timeViewChanged();
    void spotlightChanged();
    void baselineChanged();
    void loadStateChanged();
    void finished();
    void failed(const npulens::Diagnostic& reason);

private:
    struct View {
        Page page = Page::Overview;
        Filter filter;
        std::optional<TimeRange> timeView;
        std::function<void()> restore;
    };

    void leaveView();
    void restoreView();

    void take(const Loaded& stage);
    void show(const Loaded& stage);
    void cutData();
    void dropIfIncomplete();
    void announce(const Filter& before);

    AdviceSettings m_settings;
    QStringList m_rulePaths;
    Diagnostics m_ruleProblems;
    BackgroundLoad m_load;
    BackgroundLoad m_baselineLoad;
    QString m_baselinePath;
    std::shared_ptr<const Dataset> m_baseline;
    Filter m_baselineFilter;
    LoadOptions m_options;
    QString m_requestedPath;
    LoadOptions m_requestedOptions;
    Filter m_requestedFilter;
    ProfilePtr m_profile;
    std::shared_ptr<const Dataset> m_wholeData;
    std::shared_ptr<const Dataset> m_data;
    TimelineCache m_timelines;
    std::optional<TimeRange> m_timeView;
    std::map<std::int64_t, Ns> m_clockShifts;
    std::optional<Spotlight> m_spotlight;
    std::shared_ptr<const Advice> m_advice;
    std::vector<View> m_history{1};
    int m_position = 0;
    std::function<std::function<void()>()> m_takeSnapshot;
    bool m_isReloading = false;
};

} // namespace npulens
