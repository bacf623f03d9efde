#pragma once

#include "core/advisor/advisor.h"
#include "core/analyses/analysis.h"
#include "core/compare/matching.h"
#include "core/import/assemble/event_cache.h"
#include "core/io/sink.h"
#include "core/render/path_mask.h"
#include "core/runs/run_notes.h"

namespace npulens {

/// The session at the moment when a job starts, for use on the job's thread.
struct JobInputs {
    std::shared_ptr<const Dataset> data; ///< Cut to the filter's time.
    std::shared_ptr<const Dataset> wholeData;
    Filter filter;
    std::shared_ptr<const AdviceSettings> settings;
    std::shared_ptr<const Advice> advice; ///< Null until the checks have run.
    std::shared_ptr<EventCache> events;   ///< Null until loading is complete.
    std::shared_ptr<const Dataset> baseline;
    Filter baselineFilter;
    LoadOptions options; ///< Those that the profile was read with.
    /// Labels and notes, as `notes->of(profile())`.
    std::shared_ptr<const RunNotes> notes = std::make_shared<const RunNotes>();
    Language language = Language::English;
    PathMask mask = PathMask::none(); ///< Only an export has one.
    Progress* progress = nullptr;     ///< The job's own, once it runs.

    const Profile& profile() const { return data->profile(); }
    /// The baseline and the open profile. Throws Error if there is no baseline.
    std::array<Side, 2> sides() const;
    /// Runs the checks if the session has not yet.
    std::shared_ptr<const Advice> requireAdvice() const;
    /// For an analysis, which then shares the session's advice and events. Loading must be complete.
    Context context(Purpose purpose = Purpose::Alone) const;
    /// Of the rank with that index. Throws Cancelled.
    EventCache::Events requireEvents(std::uint32_t rank) const { return events->load(rank, *progress); }

    /// With the profile read again for every column of the capture, which only exports show and which would double the
    /// time until the first table. Throws Error if its files have changed.
    JobInputs withAllColumns() const;

    /// `work` on these inputs, as a Job takes it.
    template <typename Function>
    auto bind(Function work) const {
        return [inputs = *this, work = std::move(work)](Progress& own) mutable {
            inputs.progress = &own;
            return work(std::as_const(inputs));
        };
    }
};

/// It runs off the GUI thread, so it holds values and shared pointers, and never a widget or the Session.
template <typename T>
using Work = std::function<T(const JobInputs&)>;
/// Such work that writes an export. The path only says which format is wanted.
using ExportWork = std::function<void(const JobInputs&, const QString& path, const Sink&)>;

} // namespace npulens
