#pragma once

#include "core/import/discover/capture.h"
#include "core/runs/run_figures.h"

namespace npulens {

/// A row of a folder's history: a run, or something that should have been one.
struct RunEntry {
    enum class State : std::uint8_t {
        Pending,
        Read,
        Partial,  ///< Data was lost, so its figures may be wrong.
        Unparsed, ///< A raw capture, or one that the profiler is still writing.
        Unreadable,
    };

    QString name;            ///< From the folder that is listed.
    QString path;            ///< What opens it: that folder, or its archive.
    QString id;              ///< Empty if it has no measurements.
    QString selector;        ///< Chooses it at `path`.
    std::int64_t number = 0; ///< As --run counts at the folder that is listed; 0 if it does not.
    std::optional<Ns> captured;
    bool hasTimeZone = true; ///< Otherwise `captured` is from a name, and reads as it did on that host's clock.
    Ns measured = 0;
    Ns written = 0;
    std::set<std::int64_t> ranks;
    std::int64_t worldSize = 0; ///< 0 if it is not recorded.
    State state = State::Pending;
    Text problem;
    RunFigures figures;
    Standing standing = Standing::Whole;

    /// As opposed to a memory snapshot or another program's trace.
    bool isProfile() const { return standing > Standing::MemorySnapshot; }

    bool canOpen() const { return !id.isEmpty() && state != State::Unreadable; }
    /// Tells it from the other rows.
    QString key() const { return selector.isEmpty() ? name : path + '\n' + selector; }
};

/// Newest first.
using RunEntries = std::vector<RunEntry>;

void sortNewestFirst(RunEntries& runs);
QStringList idsOf(const RunEntries& runs);

/// For the cache, with every text in both languages.
QByteArray storedForm(const RunEntries& runs);
RunEntries fromStoredForm(const QByteArray& content);

} // namespace npulens
