#include "core/runs/run_listing.h"

#include "core/advisor/rules/under_rules.h"
#include "core/derive/open_profile.h"
#include "core/import/discover/discovery.h"
#include "core/import/discover/first_times.h"
#include "core/runs/file_stamps.h"
#include "core/runs/run_scan.h"

#include <QDir>
#include <QElapsedTimer>

namespace npulens {
namespace {

/// Whether the same files would fail in the same way again, as opposed to a full disk or a network that was down.
bool isLasting(const Diagnostic& reason) {
    return !reason.code.startsWith("unwritable") && reason.code != "unreadable-file" && reason.code != "limit-exceeded";
}

/// The newest few, if a search of all would keep the user waiting.
QStringList subfoldersForFirstRows(const QString& path) {
    constexpr qsizetype few = 16;
    const QStringList all = QDir(path).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time);
    return all.size() > 3 * few ? all.first(few) : QStringList();
}

class RunLister {
public:
    RunLister(const RunReading& reading, const Notebook& notebook, Progress& progress,
              const std::function<void(RunListing)>& onStage)
        : m_reading(reading), m_method(methodOf(reading)), m_notebook(notebook), m_progress(progress),
          m_onStage(onStage) {
        m_sinceStoring.start();
    }

    RunListing list(const QString& path) {
        // A file brings others with it, and a capture's results their description, which no stamp of the path covers.
        const bool hasStamp = QFileInfo(path).isDir() && !isResultFolder(path);
        const QString stamp = hasStamp ? stampOfTree(path, m_progress) : QString();
        if (RunEntries known = hasStamp ? cached(path, stamp) : RunEntries(); !known.empty())
            return {std::move(known), m_diagnostics};
        if (const QStringList some = m_onStage ? subfoldersForFirstRows(path) : QStringList(); !some.isEmpty())
            showFirstRows(scanRuns(path, m_progress, some));

        begin(scanRuns(path, m_progress));
        for (const std::size_t index : pendingNewestFirst()) {
            if (!m_sincePublishing.isValid() || m_sincePublishing.hasExpired(200))
                publish();
            complete(index);
            if (m_sinceStoring.hasExpired(2000))
                store();
        }
        if (const RunEntries all = rows(); hasStamp && m_isCacheable && !all.empty())
            m_unstored.push_back({path, stamp, storedForm(all)});
        store();
        return {rows(), m_diagnostics, m_runsRead};
    }

    void store() {
        m_sinceStoring.start();
        if (!m_unstored.empty() && m_diagnostics.empty())
            withNotebook([this] { m_notebook.storeSummaries(m_unstored, m_method); });
        m_unstored.clear();
    }

private:
    void withNotebook(const std::function<void()>& use) {
        try {
            use();
        } catch (const Error& error) {
            m_diagnostics.emplace_back(error.diagnostic()).level = Diagnostic::Level::Warning;
        }
    }

    RunEntries cached(const QString& subject, const QString& stamp) {
        RunEntries known;
        if (m_diagnostics.empty())
            withNotebook([&] { known = fromStoredForm(m_notebook.summary(subject, m_method, stamp)); });
        return known;
    }

    /// A run may have ranks in the folders that were left out, so only one that is known to be whole gets figures.
    void showFirstRows(std::vector<FoundRun> found) {
        constexpr qint64 quicklyRead = 64 << 20;
        std::erase_if(found, [](const FoundRun& each) { return !each.run; });
        for (FoundRun& each : found) {
            each.entry.number = 0;
            if (each.entry.worldSize != std::ssize(each.entry.ranks)) {
                each.entry.ranks.clear();
                each.entry.id.clear();
            }
        }
        begin(std::move(found));
        publish();
        const std::vector<std::size_t> pending = pendingNewestFirst();
        if (pending.empty() || m_found[pending.front()].entry.id.isEmpty())
            return;
        qint64 bytes = 0;
        for (const QString& file : m_found[pending.front()].files())
            bytes += QFileInfo(file).size();
        if (bytes < quicklyRead) {
            complete(pending.front());
            publish();
            store();
        }
    }

    /// Takes what the cache has. Names and places are the search's, since a run may have moved.
    void begin(std::vector<FoundRun> found) {
        m_found = std::move(found);
        m_rows.clear();
        m_stamps.clear();
        m_sincePublishing.invalidate();
        for (const FoundRun& each : m_found) {
            m_progress.throwIfCancelled();
            const QString& stamp = m_stamps.emplace_back(stampOfFiles(each.files()));
            const bool isPending = each.entry.state == RunEntry::State::Pending;
            RunEntries known = isPending ? cached(subjectOf(each, stamp), stamp) : RunEntries();
            if (!known.empty() && !each.isArchive) {
                RunEntry entry = each.entry;
                entry.ranks = known.front().ranks;
                entry.worldSize = known.front().worldSize;
                entry.captured = entry.captured ? entry.captured : known.front().captured;
                entry.state = known.front().state;
                entry.problem = known.front().problem;
                entry.figures = known.front().figures;
                known = {entry};
            }
            m_rows.push_back(known.empty() ? RunEntries{each.entry} : known);
        }
    }

    static QString subjectOf(const FoundRun& found, const QString& stamp) {
        if (found.isArchive)
            return found.entry.path + '\n' + found.entry.name;
        // A rank that is not parsed yet has no files, and copies of a run have one identity.
        return found.entry.id + ' ' + QString::number(found.run ? found.run->captures.size() : 0) + ' ' + stamp;
    }

    std::vector<std::size_t> pendingNewestFirst() const {
        std::vector<std::size_t> pending;
        for (std::size_t index = 0; index < m_rows.size(); ++index)
            if (m_rows[index].front().state == RunEntry::State::Pending)
                pending.push_back(index);
        std::ranges::stable_sort(pending, std::greater(), [this](std::size_t index) {
            const RunEntry& entry = m_found[index].entry;
            return std::pair(entry.captured.value_or(entry.written), entry.written);
        });
        return pending;
    }

    void complete(std::size_t index) {
        FoundRun& found = m_found[index];
        RunEntries made;
        m_hasPassingFault = false;
        const auto readOne = [&](FoundRun& one) {
            if (one.run)
                attempt(one.entry, [&] { read(one); });
            made.push_back(one.entry);
        };
        if (!found.isArchive)
            readOne(found);
        else if (!attempt(found.entry, [&] { scanArchive(found.entry, m_progress, readOne); }))
            made = {found.entry};
        m_rows[index] = made;
        m_isCacheable = m_isCacheable && !m_hasPassingFault;
        if (!m_hasPassingFault)
            m_unstored.push_back({subjectOf(found, m_stamps[index]), m_stamps[index], storedForm(made)});
    }

    /// A failure becomes the entry's problem.
    bool attempt(RunEntry& entry, const std::function<void()>& work) {
        try {
            work();
            return true;
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& error) {
            entry.problem = describeProblem(error.diagnostic());
            m_hasPassingFault = m_hasPassingFault || !isLasting(error.diagnostic());
        } catch (const std::exception& error) {
            entry.problem = unexpectedFailure(error);
            m_hasPassingFault = true;
        }
        entry.state = RunEntry::State::Unreadable;
        return false;
    }

    void read(FoundRun& found) {
        RunEntry& entry = found.entry;
        LoadOptions options = underRules(m_reading.load, m_reading.settings->rules);
        options.run.clear();
        options.defaultRun = nullptr;
        options.ranks.clear();
        options.withAllColumns = false;
        options.discovered = std::make_shared<const Discovery>(Discovery{{*found.run}});
        ++m_runsRead;
        m_progress.restart();
        const QString place =
            found.run->captures.empty() ? found.run->summary->folder : found.run->captures.front().folder;
        const Dataset data(loadProfile(place, options, m_progress), m_reading.settings->rules.libraries);
        entry.ranks = data.profile().rankIds();
        // A digest tells these only when it is read.
        for (const Rank& rank : data.profile().ranks) {
            entry.worldSize = std::max(entry.worldSize, rank.info.worldSize.value_or(0));
            if (!entry.captured && rank.digested && rank.startTimesUsable && rank.kernels.size() > 0)
                entry.captured = ifCalendarTime(rank.kernels.start.front());
        }
        entry.figures = figuresOf(data, m_reading, m_progress);
        const Diagnostics& diagnostics = data.profile().diagnostics;
        const auto loss = std::ranges::find(diagnostics, Diagnostic::Level::Loss, &Diagnostic::level);
        if (loss != diagnostics.end()) {
            entry.problem = describeProblem(*loss);
            m_hasPassingFault = m_hasPassingFault || !isLasting(*loss);
        }
        entry.state = entry.problem.isEmpty() ? RunEntry::State::Read : RunEntry::State::Partial;
    }

    RunEntries rows() const {
        RunEntries all;
        for (const RunEntries& some : m_rows)
            all.insert(all.end(), some.begin(), some.end());
        sortNewestFirst(all);
        return all;
    }

    void publish() {
        if (m_onStage && !m_rows.empty())
            m_onStage({rows(), m_diagnostics, m_runsRead});
        m_sincePublishing.start();
    }

    const RunReading& m_reading;
    QString m_method;
    const Notebook& m_notebook;
    Progress& m_progress;
    const std::function<void(RunListing)>& m_onStage;
    std::vector<FoundRun> m_found;
    std::vector<RunEntries> m_rows; ///< By index of m_found, like the stamps. An archive may have several.
    std::vector<QString> m_stamps;
    std::vector<CachedSummary> m_unstored;
    Diagnostics m_diagnostics;
    QElapsedTimer m_sincePublishing;
    QElapsedTimer m_sinceStoring;
    std::int64_t m_runsRead = 0;
    bool m_hasPassingFault = false;
    bool m_isCacheable = true;
};

} // namespace

RunListing listRuns(const QString& path, const RunReading& reading, const Notebook& notebook, Progress& progress,
                    const std::function<void(RunListing)>& onStage) {
    RunLister lister(reading, notebook, progress, onStage);
    try {
        return lister.list(path.isEmpty() ? path : QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    } catch (const Cancelled&) {
        lister.store();
        throw;
    }
}

} // namespace npulens
