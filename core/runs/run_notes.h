#pragma once

#include "core/model/profile.h"

namespace npulens {

/// What the user has written about a run.
struct RunNote {
    QString label;
    QString note;
    /// 0 unless it is pinned. Where pinned runs come to lie in one folder, the highest is its baseline.
    std::int64_t pin = 0;

    bool operator==(const RunNote&) const = default;
};

/// The notes of a notebook at one moment.
struct RunNotes {
    QMap<QString, RunNote> byId;

    /// These are empty for a run without any.
    RunNote of(const QString& id) const { return byId.value(id); }
    RunNote of(const Profile& profile) const {
        return profile.run < profile.runs.size() ? of(profile.runs[profile.run].id) : RunNote();
    }
    /// Its label, or else its name.
    QString titleOf(const RunSummary& run) const { return of(run.id).label.isEmpty() ? run.name : of(run.id).label; }

    /// The index of the baseline among runs, which have an `id`.
    template <typename Runs>
    std::optional<std::size_t> pinnedAmong(const Runs& runs) const {
        std::optional<std::size_t> pinned;
        for (std::size_t index = 0; index < runs.size(); ++index)
            if (of(runs[index].id).pin > (pinned ? of(runs[*pinned].id).pin : 0))
                pinned = index;
        return pinned;
    }

    bool operator==(const RunNotes&) const = default;
};

} // namespace npulens
