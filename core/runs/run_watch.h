#pragma once

#include "core/runs/run_scan.h"

#include <QDeadlineTimer>
#include <QSet>

#include <chrono>

namespace npulens {

struct Arrival {
    RunEntry run;
    std::optional<RunEntry> previous;
    bool seemsWhole = true; ///< Otherwise it has only stopped changing.
};

/// Tells when a new capture in a folder is complete. It looks when it is asked to, since a network's file systems send
/// no word of changes. For one thread at a time.
class RunWatch {
public:
    struct News {
        bool hasChanged = false;       ///< Files have changed, and come to rest.
        std::vector<Arrival> arrivals; ///< Oldest first.
    };

    /// `known` are the identities of the runs that are no news. Without them, those of the first look are not.
    /// A run that lacks ranks or files is reported once it has not changed for `patience`.
    RunWatch(QString folder, std::optional<QSet<QString>> known,
             std::chrono::milliseconds patience = std::chrono::minutes(2));

    /// A run is complete if it has not changed since the last look, its files end as whole ones do, and it has the
    /// ranks and the kinds of file that are to be expected. Throws Error and Cancelled.
    News look(Progress& progress);

private:
    struct Waiting {
        QString stamp;
        QDeadlineTimer giveUp;
    };

    void lookAtRuns(News& news, Progress& progress);
    /// Those of its runs that are new.
    RunEntries openArchive(const RunEntry& archive, Progress& progress) const;

    QString m_folder;
    bool m_knowsRuns;
    QSet<QString> m_known; ///< Identities, and the stamps of archives.
    std::chrono::milliseconds m_patience;
    Ns m_start;
    QString m_stamp;
    bool m_wasChanging = false;
    QMap<QString, Waiting> m_waiting; ///< By RunEntry::key().
    RunEntries m_packed;              ///< The runs of the archives that have arrived.
};

} // namespace npulens
