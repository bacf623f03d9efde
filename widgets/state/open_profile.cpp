#include "widgets/state/open_profile.h"

#include "core/advisor/rules/rule_loader.h"
#include "core/advisor/rules/under_rules.h"
#include "core/advisor/rules/window_rules.h"
#include "core/derive/full_timeline.h"
#include "core/import/assemble/run_choice.h"
#include "core/query/counter.h"
#include "core/runs/desk.h"
#include "core/workflows/notebook_use.h"
#include "core/workflows/require_chosen.h"
#include "widgets/state/preferences.h"

#include <QFileInfo>

namespace npulens {
namespace {

bool haveSameRows(const Profile& one, const Profile& other) {
    return std::ranges::equal(one.ranks, other.ranks, [](const Rank& left, const Rank& right) {
        return left.id == right.id && left.kernels.start == right.kernels.start &&
               left.kernels.duration == right.kernels.duration && left.kernels.step == right.kernels.step;
    });
}

Loaded seenWith(const ProfilePtr& profile, const AdviceSettings& settings) {
    return {profile, std::make_shared<const Dataset>(profile, settings.rules.libraries)};
}

LoadOptions countedWith(LoadOptions options, const AdviceSettings& settings, bool withAllColumns = false) {
    options.withAllColumns = withAllColumns;
    return underRules(std::move(options), settings.rules);
}

} // namespace

OpenProfile::OpenProfile(Jobs& jobs, AdviceSettings settings)
    : m_settings(std::make_shared<const AdviceSettings>(std::move(settings))),
      m_load(jobs, JobKind::Task, Text::tr("Loading…")),
      m_baselineLoad(jobs, JobKind::Task, Text::tr("Loading the baseline…")), m_rebuild(jobs, JobKind::View, {}) {}

void OpenProfile::open(const QString& path, const LoadOptions& options, const Filter& filter) {
    m_wantsAllColumns = false;
    Request request{path, options, filter};
    request.options.defaultRun = runAsLeft(path);
    load(std::move(request));
}

void OpenProfile::reopen(const LoadOptions& options) {
    if (m_open.profile)
        load({m_open.profile->path, options});
}

void OpenProfile::useGraphCapture(const QString& path) {
    if (!m_open.profile)
        return;
    LoadOptions options = m_options;
    options.graphCapture = path;
    // As a reload, so that the filter stays, and the profile too if the capture is refused.
    load({m_open.profile->path, options, {}, isComplete()});
}

void OpenProfile::reload() {
    if (isComplete())
        load({m_open.profile->path, m_options, {}, true});
    else if (m_open.profile)
        load(m_request);
}

void OpenProfile::requireAllColumns() {
    m_wantsAllColumns = true;
    // The caller may be answering a change of the profile.
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (m_wantsAllColumns && !m_loadedAllColumns && isComplete() && !isLoading() &&
                !hasAllColumns(*m_open.profile))
                reload();
        },
        Qt::QueuedConnection);
}

void OpenProfile::close() {
    m_load.drop();
    if (isLoadingBaseline())
        m_baselinePath.clear();
    m_baselineLoad.drop();
    m_request = {};
    take({});
}

void OpenProfile::load(Request request) {
    m_request = std::move(request);
    m_loadedAllColumns = m_wantsAllColumns;
    m_load.startInStages(
        [path = m_request.path, options = m_request.options, filter = m_request.filter,
         withAllColumns = m_wantsAllColumns,
         settings = m_settings](Progress& progress, const Job<Loaded>::Take& publish) {
            const ProfilePtr whole =
                loadProfile(path, countedWith(options, *settings, withAllColumns), progress,
                            [&](const ProfilePtr& tables) { publish(seenWith(tables, *settings)); });
            progress.throwIfCancelled();
            requireChosen(*whole, filter);
            return seenWith(whole, *settings);
        },
        [this](const Loaded& stage) { take(stage); },
        [this](const Diagnostic& reason) {
            dropIfIncomplete();
            Q_EMIT loadStateChanged();
            report(reason, m_request.path);
        });
    dropIfIncomplete();
    Q_EMIT loadStateChanged();
}

/// Its stacks would stay pending for ever.
void OpenProfile::dropIfIncomplete() {
    if (m_open.profile && !m_open.profile->complete)
        take({});
}

void OpenProfile::take(const Loaded& stage) {
    const ProfilePtr& profile = stage.profile;
    Change change = Change::Replaced;
    if (profile && m_open.profile && m_request.isReload) {
        // What is open stays in view until all of it can be replaced.
        if (!profile->complete)
            return;
        change = haveSameRows(*m_open.profile, *profile) ? Change::ReloadedAlike : Change::Reloaded;
    } else if (profile && m_open.profile && profile->strings == m_open.profile->strings) {
        // The stages of one load share their strings.
        change = Change::Refined;
    }
    const bool changesGraphs = profile && m_open.profile && profile->path == m_open.profile->path &&
                               m_options.graphCapture != m_request.options.graphCapture;
    if (profile) {
        m_request.options.run.clear();
        m_request.options.defaultRun = sameRunAs(*profile);
    }
    m_options = m_request.options;
    m_open = stage;
    m_events = isComplete() ? std::make_shared<EventCache>(profile, EventCache::defaultBudget, fullTimeline) : nullptr;
    Q_EMIT changed(change);
    // Otherwise only one side of a comparison would know the operators and shapes of its replayed kernels.
    if (changesGraphs && !m_baselinePath.isEmpty())
        reloadBaseline();
    Q_EMIT loadStateChanged();
    if (isComplete())
        Q_EMIT finished();
}

void OpenProfile::report(Diagnostic reason, const QString& path) {
    if (isCancellation(reason))
        return;
    // An unexpected failure has no code, and does not know what was being read.
    if (reason.code.isEmpty())
        reason.file = path;
    Q_EMIT failed(reason);
}

void OpenProfile::useStoredRules(const QStringList& given, const QStringList& skipped) {
    QStringList paths = preferences::ruleFiles();
    for (const QString& path : given)
        paths.removeAll(QFileInfo(path).absoluteFilePath());
    m_skippedRules = skipped;
    useRules(paths + given);
}

void OpenProfile::addRuleFiles(const QStringList& paths) {
    const auto with = [&paths](QStringList list) {
        for (const QString& path : paths)
            list << QFileInfo(path).absoluteFilePath();
        list.removeDuplicates();
        return list;
    };
    preferences::setRuleFiles(with(preferences::ruleFiles()));
    useRules(with(m_rulePaths));
}

void OpenProfile::removeRuleFile(const QString& path) {
    const auto without = [&path](QStringList list) {
        list.removeAll(path);
        list.removeAll(QFileInfo(path).absoluteFilePath());
        return list;
    };
    preferences::setRuleFiles(without(preferences::ruleFiles()));
    useRules(without(m_rulePaths));
}

void OpenProfile::changeRules(const std::function<void(RuleDraft&)>& change) {
    changeWindowRules(m_rulePaths, change);
    useRules(m_rulePaths);
}

void OpenProfile::useRules(const QStringList& paths) {
    m_rulePaths = paths;
    m_windowRulePaths = windowRuleFiles();
    m_windowRules = npulens::windowRules();
    m_ruleProblems.clear();
    const std::shared_ptr<const AdviceSettings> earlier = m_settings;
    m_settings = std::make_shared<const AdviceSettings>(
        AdviceSettings{loadSoundRules(withUserRules(paths + m_windowRulePaths), m_ruleProblems, m_skippedRules),
                       m_settings->cannVersion});
    Q_EMIT rulesLoaded();
    // A load under way took the old rules along, and kernels are counted by their names as they are read.
    const auto lacksColumns = [](const Loaded& side) { return side.profile && !hasAllColumns(*side.profile); };
    const bool recounts = !openAlike(m_settings->rules, earlier->rules) ||
                          (m_settings->rules.needAllColumns() && (lacksColumns(m_open) || lacksColumns(m_baseline)));
    if (isLoading())
        load(m_request);
    else if (recounts)
        reload();
    if (isLoadingBaseline() || (recounts && m_baseline.data))
        reloadBaseline();
    applyRules();
    Q_EMIT changed(Change::Refined);
}

void OpenProfile::applyRules() {
    std::set<ProfilePtr> profiles{m_open.profile, m_baseline.profile};
    profiles.erase(nullptr);
    if (profiles.empty())
        return;
    m_rebuild.start(
        [profiles, settings = m_settings](Progress&) {
            std::vector<Loaded> rebuilt;
            rebuilt.reserve(profiles.size());
            for (const ProfilePtr& profile : profiles)
                rebuilt.push_back(seenWith(profile, *settings));
            return rebuilt;
        },
        [this](const std::vector<Loaded>& rebuilt) {
            // A side that was loaded meanwhile has the new rules already.
            for (const Loaded& each : rebuilt)
                for (Loaded* side : {&m_open, &m_baseline})
                    if (side->profile == each.profile)
                        *side = each;
            Q_EMIT changed(Change::Refined);
        },
        [this](const Diagnostic& reason) {
            // Neither may be shown as if the new rules applied to it.
            m_baseline = {};
            m_baselinePath.clear();
            setBaselineFilter({});
            close();
            report(reason, {});
        });
}

void OpenProfile::openBaseline(const QString& path, const QString& run) {
    m_baselineRun = run;
    m_sameBaseline = nullptr;
    loadBaseline(path, run, nullptr);
}

void OpenProfile::closeBaseline() {
    m_baselineLoad.drop();
    m_baseline = {};
    m_baselinePath.clear();
    m_baselineRun.clear();
    setBaselineFilter({});
}

void OpenProfile::loadBaseline(const QString& path, const QString& run, const RunChooser& defaultRun) {
    m_baseline = {};
    m_baselinePath = path;
    const LoadOptions& like = requestedOptions();
    const auto labelled = [notebook = Notebook()](const QString& label) {
        // The window tells of a notebook that cannot be read.
        Diagnostics told;
        return runsLabelled(label, notesOrNone(told, notebook));
    };
    m_baselineLoad.start(
        [path,
         options = LoadOptions{.run = run,
                               .trace = like.trace,
                               .graphCapture = like.graphCapture,
                               .defaultRun = defaultRun,
                               .runsLabelled = labelled},
         settings = m_settings](Progress& progress) {
            return seenWith(loadProfile(path, countedWith(options, *settings), progress), *settings);
        },
        [this](const Loaded& whole) {
            m_baseline = whole;
            m_sameBaseline = sameRunAs(*whole.profile);
            Q_EMIT baselineChanged();
        },
        [this, path](const Diagnostic& reason) {
            m_baselinePath.clear();
            setBaselineFilter({});
            report(reason, path);
        });
    setBaselineFilter({});
}

void OpenProfile::reloadBaseline() {
    const Filter chosen = m_baselineFilter;
    loadBaseline(QString(m_baselinePath), m_sameBaseline ? QString() : m_baselineRun, m_sameBaseline);
    setBaselineFilter(chosen);
}

void OpenProfile::useAsBaseline(const Filter& filter) {
    m_baselineLoad.drop();
    m_baseline = m_open;
    m_baselinePath = m_open.profile->path;
    m_baselineRun = runSelector(*m_open.profile);
    m_sameBaseline = sameRunAs(*m_open.profile);
    setBaselineFilter(filter);
}

void OpenProfile::setBaselineFilter(const Filter& filter) {
    m_baselineFilter = filter;
    Q_EMIT baselineChanged();
}

QStringList OpenProfile::inputFiles() const {
    QStringList files;
    for (const Loaded* side : {&m_open, &m_baseline})
        if (side->profile)
            files += side->profile->files();
    return files;
}

} // namespace npulens
