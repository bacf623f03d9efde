#pragma once

#include "core/advisor/advisor.h"
#include "core/analysis/source_locator.h"
#include "widgets/state/background_load.h"

namespace npulens {

enum class Page { Overview, Advice, Operators, Cluster };

/// As for --page, in the order of Page.
inline const QStringList pageNames{"overview", "advice", "operators", "cluster"};
inline const QString samplePath = ":/sample";

/// What all pages share: the profile, the rules, the filter and where the user has been.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(AdviceSettings settings);

    /// What is open stays until the new profile has something to show.
    void open(const QString& path, const LoadOptions& options = {}, const Filter& filter = {});
    /// Opens the same path again.
    void reopen(const LoadOptions& options);
    void cancel();
    const BackgroundLoad& load() const { return m_load; }
    const LoadOptions& options() const { return m_options; }

    /// Null if nothing is open.
    std::shared_ptr<const Dataset> data() const { return m_data; }
    bool isComplete() const { return m_data && m_data->profile().complete; }
    /// For the ranks and steps of the filter. Null until loading is complete.
    const Advice* advice();

    const AdviceSettings& settings() const { return m_settings; }
    /// Reads the user's folder and these again. Throws Error, and then keeps the rules that it has.
    void useRules(const QStringList& paths);
    const QStringList& rulePaths() const { return m_rulePaths; }
    SourceLocator sourceLocator() const;
    void addSourceFolder(const QString& folder);

    Page page() const { return m_history[m_position].page; }
    const Filter& filter() const { return m_history[m_position].filter; }
    void go(Page page, const Filter& filter);
    bool canGo(int offset) const { return m_position + offset >= 0 && m_position + offset < std::ssize(m_history); }
    /// Back for -1, forward for 1.
    void go(int offset);

Q_SIGNALS:
    /// What pages show is out of date: the data, the rules or the filter changed.
    void changed();
    void moved();
    void loadStateChanged();
    void finished();
    void failed(const npulens::Diagnostic& reason);

private:
    struct View {
        Page page = Page::Overview;
        Filter filter;
    };

    void take(const ProfilePtr& profile);
    void show(const ProfilePtr& profile);
    void dropIfIncomplete();
    void announce(const Filter& before);

    AdviceSettings m_settings;
    QStringList m_rulePaths;
    BackgroundLoad m_load;
    LoadOptions m_options;
    LoadOptions m_requestedOptions;
    Filter m_requestedFilter;
    ProfilePtr m_profile;
    std::shared_ptr<const Dataset> m_data;
    std::optional<Advice> m_advice;
    std::vector<View> m_history{1};
    int m_position = 0;
};

} // namespace npulens
