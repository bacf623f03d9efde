#include "widgets/state/session.h"

#include "core/advisor/rules/rule_loader.h"
#include "core/query/time_cut.h"
#include "widgets/state/preferences.h"

namespace npulens {
namespace {

bool haveSameRows(const Profile& one, const Profile& other) {
    return std::ranges::equal(one.ranks, other.ranks, [](const Rank& left, const Rank& right) {
        return left.id == right.id && left.kernels.start == right.kernels.start &&
               left.kernels.duration == right.kernels.duration && left.kernels.step == right.kernels.step;
    });
}

/// What still makes sense of a filter once the files have changed.
Filter carriedOver(Filter filter, const Profile& profile) {
    std::erase_if(filter.ranks, [&profile](std::int64_t rank) { return profile.findRank(rank) == nullptr; });
    std::erase_if(filter.steps, [steps = profile.steps()](std::int64_t step) { return !steps.contains(step); });

    filter.time.reset();
    return filter;
}

} // namespace

Session::Session(AdviceSettings settings) : m_settings(std::move(settings)) {
    connect(&m_load, &BackgroundLoad::loaded, this, &Session::take);
    connect(&m_load, &BackgroundLoad::failed, this, [this](const Diagnostic& reason) {
        dropIfIncomplete();
        Q_EMIT loadStateChanged();
        Q_EMIT failed(reason);
    });
    connect(&m_baselineLoad, &BackgroundLoad::loaded, this, [this](const Loaded& stage) {
        if (stage.profile->complete) {
            m_baseline = stage.data;
            setBaselineFilter({});
        }
    });
    connect(&m_baselineLoad, &BackgroundLoad::failed, this, [this](const Diagnostic& reason) {
        m_baselinePath.clear();
        setBaselineFilter({});
        Q_EMIT failed(reason);
    });
}

void Session::open(const QString& path, const LoadOptions& options, const Filter& filter) {
    m_isReloading = false;
    m_requestedOptions = options;
    m_requestedFilter = filter;
    m_requestedPath = path;
    m_load.start(path, options, m_settings, filter.time ? std::nullopt : std::optional(filter));
    dropIfIncomplete();
    Q_EMIT loadStateChanged();
}

void Session::reopen(const LoadOptions& options) {
    if (m_profile)
        open(QString(m_profile->path), options);
}

void Session::reload() {
    if (!m_profile)
        return;
    open(QString(m_profile->path), LoadOptions(m_options), {.ranks = filter().ranks, .steps = filter().steps});
    m_isReloading = m_profile != nullptr;
}

void Session::close() {
    cancel();
    m_requestedFilter = {};
    m_isReloading = false;
    take({});
    go(Page::Overview, {});
}

void Session::cancel() {
    m_load.cancel();
    if (m_baselineLoad.isRunning())
        m_baselinePath.clear();
    m_baselineLoad.cancel();
    dropIfIncomplete();
    Q_EMIT loadStateChanged();
}

/// Its stacks would stay pending for ever.
void Session::dropIfIncomplete() {
    if (m_profile && !m_profile->complete)
        take({});
}

void Session::take(const Loaded& stage) {
    const ProfilePtr& profile = stage.profile;
    // What is open stays in view until all of it can be replaced.
    if (m_isReloading && profile && !profile->complete)
        return;
    const bool isReloaded = std::exchange(m_isReloading, false) && profile;
    const bool keepsView = isReloaded && haveSameRows(*m_profile, *profile);
    if (keepsView) {
        leaveView();
    } else if (!profile || !m_profile || profile->strings != m_profile->strings) {
        // The stages of one load share their strings. Filters name rows, so they end with their profile.
        m_options = m_requestedOptions;
        m_history = {{page(), isReloaded ? carriedOver(filter(), *profile) : m_requestedFilter}};
        m_position = 0;
        m_timeView.reset();
        m_clockShifts.clear();
        m_spotlight.reset();
    }
    show(stage);
    Q_EMIT moved();
    if (keepsView)
        restoreView();
    Q_EMIT loadStateChanged();
    if (isComplete())
        Q_EMIT finished();
}

void Session::show(const Loaded& stage) {
    m_profile = stage.profile;
    m_wholeData = stage.data;
    m_timelines.setProfile(m_profile);
    cutData();
    m_advice = filter().scope() == m_requestedFilter.scope() ? stage.advice : nullptr;
    Q_EMIT changed();
}

void Session::cutData() {
    m_data = !m_profile || !filter().time
                 ? m_wholeData
                 : std::make_shared<const Dataset>(std::make_shared<const Profile>(cutTo(*m_profile, *filter().time)),
                                                   m_settings.rules.libraries);
}

const Advice* Session::advice() {
    if (!m_advice && isComplete())
        m_advice = std::make_shared<const Advice>(advise(*m_data, filter(), m_settings));
    return m_advice.get();
}

void Session::useRules(const QStringList& paths) {
    m_rulePaths = paths;
    m_ruleProblems.clear();
    const KernelNames earlierNames = m_settings.rules.kernelNames;
    m_settings.rules = loadSoundRules(withUserRules(paths), m_ruleProblems);
    Q_EMIT rulesLoaded();
    show({m_profile, m_profile ? std::make_shared<const Dataset>(m_profile, m_settings.rules.libraries) : nullptr});
    // It took the old rules along.
    const bool recounts = m_settings.rules.kernelNames != earlierNames;
    if (m_load.isRunning())
        open(QString(m_requestedPath), m_requestedOptions, m_requestedFilter);
    else if (recounts)
        reload();
    if (recounts && (m_baseline || m_baselineLoad.isRunning())) {
        const Filter chosen = m_baselineFilter;
        openBaseline(QString(m_baselinePath));
        setBaselineFilter(chosen);
    }
}

void Session::openBaseline(const QString& path) {
    m_baseline.reset();
    m_baselinePath = path;
    const LoadOptions& like = m_load.isRunning() ? m_requestedOptions : m_options;
    m_baselineLoad.start(path, {.trace = like.trace}, m_settings, std::nullopt);
    setBaselineFilter({});
}

void Session::useAsBaseline(const Filter& filter) {
    m_baselineLoad.cancel();
    m_baseline = m_wholeData;
    m_baselinePath = m_profile->path;
    setBaselineFilter(filter);
}

void Session::setBaselineFilter(const Filter& filter) {
    m_baselineFilter = filter;
    Q_EMIT baselineChanged();
}

std::array<Side, 2> Session::sides() const {
    if (!m_baseline)
        throw Error("wrong-usage", {}, Text::tr("There is no baseline."), Text::tr("Choose one on the Compare page."));
    return {Side{*m_baseline, m_baselineFilter}, Side{*m_data, filter().scope()}};
}

QStringList Session::inputFiles() const {
    return (m_profile ? m_profile->files() : QStringList()) +
           (m_baseline ? m_baseline->profile().files() : QStringList());
}

SourceLocator Session::sourceLocator() const {
    return {*m_profile, preferences::sourceFolders()};
}

void Session::addSourceFolder(const QString& folder) {
    preferences::addSourceFolder(folder);
    Q_EMIT changed();
}

void Session::go(Page page, const Filter& filter) {
    const View before = m_history[m_position];
    View next{page, filter};
    if (page == before.page && filter == before.filter)
        return;
    leaveView();
    // Typing a search is one move, not one per letter.
    Filter retyped = before.filter;
    retyped.text = filter.text;
    const bool isTyping = page == before.page && retyped == filter && !before.filter.text.isEmpty();
    m_position += isTyping ? 0 : 1;
    m_history.resize(m_position);
    m_history.push_back(std::move(next));
    announce(before.filter);
}

void Session::go(int offset) {
    if (!canGo(offset))
        return;
    const Filter before = filter();
    leaveView();
    m_position += offset;
    announce(before);
    restoreView();
}

void Session::leaveView() {
    m_history[m_position].timeView = m_timeView;
    if (m_takeSnapshot && m_data)
        m_history[m_position].restore = m_takeSnapshot();
}

void Session::restoreView() {
    const View view = m_history[m_position];
    m_timeView = view.timeView;
    Q_EMIT timeViewChanged();
    if (view.restore)
        view.restore();
}

void Session::setTimeFilter(const std::optional<TimeFilter>& time) {
    go(page(), {.ranks = filter().ranks, .cores = filter().cores, .text = filter().text, .time = time});
}

void Session::setTimeView(TimeRange view) {
    m_timeView = view;
    Q_EMIT timeViewChanged();
}

void Session::setClockShifts(const std::map<std::int64_t, Ns>& shifts) {
    m_clockShifts = shifts;
    Q_EMIT changed();
}

void Session::showInTimeline(Spotlight spotlight) {
    m_spotlight = std::move(spotlight);
    Q_EMIT spotlightChanged();
    go(Page::Timeline, filter());
}

void Session::showInTimeline(const Text& title, const std::vector<KernelRef>& kernels) {
    std::set<std::int64_t> ranks;
    std::map<std::uint32_t, Occurrences> ofRank;
    for (const KernelRef ref : kernels) {
        ranks.insert(m_data->rank(ref).id);
        ofRank[ref.rank].kernels.push_back(m_data->rank(ref).wholeRow(ref.row));
    }
    showInTimeline({title, ranks, [ofRank](std::uint32_t rank, const RankTimeline&) {
                        return ofRank.contains(rank) ? ofRank.at(rank) : Occurrences();
                    }});
}

void Session::showInTimeline(const Finding& finding) {
    std::set<std::int64_t> ranks = finding.ranks;
    for (const auto& [source, target] : finding.links)
        ranks.insert({source, target});
    showInTimeline(
        {finding.title, ranks, [parts = finding.occurrences, data = m_data](std::uint32_t index, const RankTimeline&) {
             const Rank& rank = data->profile().ranks[index];
             const auto part = std::ranges::find(parts, rank.id, &RankPart::rank);
             Occurrences found = part != parts.end() ? *part->where : Occurrences();
             for (std::uint32_t& row : found.kernels)
                 row = rank.wholeRow(row);
             return found;
         }});
}

void Session::announce(const Filter& before) {
    if (filter().time != before.time)
        cutData();
    if (filter().time != before.time || filter().steps != before.steps)
        m_timeView.reset();
    if (filter().scope() != before.scope())
        m_advice.reset();
    if (filter() != before)
        Q_EMIT changed();
    Q_EMIT moved();
}

} // namespace npulens
