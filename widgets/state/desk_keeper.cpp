#include "widgets/state/desk_keeper.h"

#include "core/import/assemble/run_choice.h"

#include <QFileInfo>
#include <QScopedValueRollback>

namespace npulens {

DeskKeeper::DeskKeeper(OpenProfile& opened, OpenNotebook& notebook, RunFolder& folder)
    : m_opened(opened), m_notebook(notebook), m_folder(folder) {
    connect(&opened, &OpenProfile::finished, this, [this] {
        const QString path = m_opened.stage().profile->path;
        if (std::exchange(m_path, path) != path && path != samplePath)
            restore();
        save();
    });
    connect(&opened, &OpenProfile::baselineChanged, this, &DeskKeeper::save);
    connect(&notebook, &OpenNotebook::changed, this, &DeskKeeper::save);
    connect(&folder, &RunFolder::pathChanged, this, &DeskKeeper::save);
}

QString DeskKeeper::pinnedId() const {
    const std::vector<RunSummary>& runs = m_opened.stage().profile->runs;
    const std::optional<std::size_t> pinned = m_notebook.notes()->pinnedAmong(runs);
    return pinned ? runs[*pinned].id : QString();
}

void DeskKeeper::restore() {
    const QScopedValueRollback restoring(m_isRestoring, true);
    const ProfilePtr profile = m_opened.stage().profile;
    m_saved = {};
    m_notebook.reload();
    m_notebook.useQuietly([this](const Notebook& file) { m_saved = readDesk(file, m_path); });
    if (m_folder.path() == m_path && QFileInfo(m_saved.folder).isDir())
        m_folder.setPath(m_saved.folder);

    Desk wanted = m_saved;
    // A comparison with the run before was for that moment, and a pin is for all that come.
    const std::optional<std::size_t> pinned = m_notebook.notes()->pinnedAmong(profile->runs);
    if (pinned && (m_saved.pinned != pinnedId() || m_saved.newest != profile->runs.front().id))
        wanted = {.baselinePath = m_path, .baselineRun = runSelector(profile->runs, *pinned)};
    else if (pinned)
        m_offeredIn = m_folder.path();
    const bool isGone = wanted.baselinePath == m_path ? !findRun(profile->runs, wanted.baselineRun)
                                                      : !QFileInfo::exists(wanted.baselinePath);
    const bool isChosen = !m_opened.baselinePath().isEmpty() &&
                          m_restoredBaseline != std::pair(m_opened.baselinePath(), m_opened.baselineRun());
    if (isGone || isChosen)
        return;
    m_restoredBaseline = {wanted.baselinePath, wanted.baselineRun};
    m_opened.openBaseline(wanted.baselinePath, wanted.baselineRun);
    m_opened.setBaselineFilter({wanted.baselineRanks, wanted.baselineSteps});
}

void DeskKeeper::offerPinned(const RunEntry& run) {
    if (!m_opened.isComplete() || m_opened.isLoading() ||
        std::exchange(m_offeredIn, m_folder.path()) == m_folder.path() || !m_opened.baselinePath().isEmpty())
        return;
    m_restoredBaseline = {run.path, run.selector};
    m_opened.openBaseline(run.path, run.selector);
}

Desk DeskKeeper::current() const {
    const Profile& profile = *m_opened.stage().profile;
    Desk desk{.run = profile.run > 0 ? runSelector(profile) : QString(),
              .newest = profile.runs.front().id,
              .pinned = pinnedId(),
              .folder = m_path.startsWith(m_folder.path() + '/') ? m_folder.path() : QString()};
    if (!m_opened.baseline())
        return desk;
    const Profile& baseline = m_opened.baseline()->profile();
    const Filter& filter = m_opened.baselineFilter();
    // Some ranks of a run against others make no sense without the toolbar's choice, which is not kept.
    if (baseline.runs[baseline.run].id == profile.runs[profile.run].id && filter != Filter())
        return desk;
    desk.baselinePath = baseline.path;
    desk.baselineRun = runSelector(baseline);
    desk.baselineRanks = filter.ranks;
    desk.baselineSteps = filter.steps;
    return desk;
}

void DeskKeeper::save() {
    if (m_isRestoring || !m_opened.isComplete() || m_opened.isLoading() || m_opened.isLoadingBaseline() ||
        m_opened.stage().profile->path != m_path || m_path == samplePath || m_folder.path().isEmpty())
        return;
    const Desk desk = current();
    if (desk == m_saved || (desk.isPlain() && m_saved.isPlain()))
        return;
    m_saved = desk;
    m_notebook.useQuietly([this](const Notebook& file) { writeDesk(file, m_path, m_saved); });
}

} // namespace npulens
