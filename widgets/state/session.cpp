#include "widgets/state/session.h"

#include "core/model/memory_snapshot.h"
#include "core/query/kernel_query.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

namespace npulens {
namespace {

/// What still makes sense of a filter once the files have changed.
Filter carriedOver(Filter filter, const Profile& profile) {
    std::erase_if(filter.ranks, [&profile](std::int64_t rank) { return profile.findRank(rank) == nullptr; });
    std::erase_if(filter.steps, [steps = profile.steps()](std::int64_t step) { return !steps.contains(step); });

    filter.time.reset();
    return filter;
}

} // namespace

Session::Session(AdviceSettings settings)
    : m_opened(m_jobs, std::move(settings)), m_history(m_selection, m_jobs), m_filtered(m_jobs) {
    connect(&m_opened, &OpenProfile::changed, this, &Session::follow);
    connect(&m_opened, &OpenProfile::failed, this, &Session::failed);
    connect(&m_selection, &Selection::changed, this, &Session::update);
    connect(&m_selection, &Selection::moved, this, &Session::moved);
    connect(&m_filtered, &FilteredData::cut, this, &Session::changed);
    connect(&m_filtered, &FilteredData::adviceChanged, this, &Session::adviceChanged);
    connect(&m_filtered, &FilteredData::cutStopped, this, [this](const Diagnostic& reason) {
        // The whole profile must not pass for the range.
        setTimeFilter(std::nullopt);
        if (!isCancellation(reason))
            Q_EMIT failed(reason);
    });
}

void Session::follow(OpenProfile::Change change) {
    using enum OpenProfile::Change;
    if (change == ReloadedAlike) {
        m_history.noteView();
    } else if (change != Refined) {
        m_selection.restart(change == Reloaded ? carriedOver(filter(), wholeData()->profile())
                                               : m_opened.firstFilter());
        m_history.clear();
    }
    update();
    // The Overview has next to nothing to say of a snapshot, or of a trace that no profiler wrote.
    if (change == Replaced && wholeData() && !std::exchange(m_keepsPage, false) && page() == Page::Overview &&
        (isMemorySnapshot(wholeData()->profile()) || wholeData()->profile().isForeignTrace())) {
        m_selection.moveTo(wholeData()->profile().isForeignTrace() ? Page::Timeline : Page::Memory, filter());
        m_history.clear();
    }
    Q_EMIT moved();
    if (change == ReloadedAlike)
        m_history.restoreView();
}

void Session::update() {
    if (needsAllColumns(possibleConditions(filter())))
        m_opened.requireAllColumns();
    m_filtered.follow(m_opened, filter());
    Q_EMIT changed();
}

JobInputs Session::inputs() const {
    return {.data = data(),
            .wholeData = wholeData(),
            .filter = filter(),
            .settings = m_opened.settings(),
            .advice = m_filtered.advice(),
            .events = m_opened.events(),
            .baseline = m_opened.baseline(),
            .baselineFilter = m_opened.baselineFilter(),
            .options = m_opened.options(),
            .notes = m_notebook.notes(),
            .language = UiLanguage::current()};
}

void Session::close() {
    m_opened.close();
    go(Page::Overview, {});
}

SourceLocator Session::sourceLocator() const {
    return {wholeData()->profile(), preferences::sourceFolders()};
}

void Session::addSourceFolder(const QString& folder) {
    preferences::addSourceFolder(folder);
    Q_EMIT changed();
}

void Session::setTimeFilter(const std::optional<TimeFilter>& time) {
    go(page(), {.ranks = filter().ranks, .cores = filter().cores, .text = filter().text, .time = time});
}

void Session::showInTimeline(Spotlight spotlight) {
    m_selection.setSpotlight(std::move(spotlight));
    go(Page::Timeline, filter());
}

void Session::showInTimeline(const Text& title, const std::vector<KernelRef>& kernels) {
    std::set<std::int64_t> ranks;
    std::map<std::uint32_t, Occurrences> ofRank;
    for (const KernelRef ref : kernels) {
        ranks.insert(m_filtered.data()->rank(ref).id);
        ofRank[ref.rank].kernels.push_back(m_filtered.data()->rank(ref).wholeRow(ref.row));
    }
    showInTimeline({title, ranks, [ofRank](std::uint32_t rank, const RankTimeline&) {
                        return ofRank.contains(rank) ? ofRank.at(rank) : Occurrences();
                    }});
}

void Session::followLead(const Lead& lead) {
    if (lead.place == Lead::Place::Timeline && !lead.where.empty()) {
        std::set<std::int64_t> ranks;
        for (const auto& [rank, occurrences] : lead.where)
            ranks.insert(rank);
        const auto on = [where = std::make_shared<const std::map<std::int64_t, Occurrences>>(lead.where),
                         data = wholeData()](std::uint32_t index, const RankTimeline&) {
            const auto found = where->find(data->profile().ranks[index].id);
            return found != where->end() ? found->second : Occurrences();
        };

        showInTimeline({lead.title, ranks, on, true});
        return;
    }
    Filter wanted = lead.filter;
    if (!wanted.time)
        wanted.time = filter().time;
    if (wanted.steps.empty())
        wanted.steps = filter().steps;
    go(lead.place == Lead::Place::Here      ? page()
       : lead.place == Lead::Place::Kernels ? Page::Operators
                                            : Page::Timeline,
       wanted);
}

void Session::showInTimeline(const Finding& finding) {
    std::set<std::int64_t> ranks = finding.ranks;
    for (const auto& [source, target] : finding.links)
        ranks.insert({source, target});
    showInTimeline(
        {finding.title, ranks, [parts = finding.occurrences, data = data()](std::uint32_t index, const RankTimeline&) {
             const Rank& rank = data->profile().ranks[index];
             const auto part = std::ranges::find(parts, rank.id, &RankPart::rank);
             Occurrences found = part != parts.end() ? *part->where : Occurrences();
             for (std::uint32_t& row : found.kernels)
                 row = rank.wholeRow(row);
             return found;
         }});
}

} // namespace npulens
