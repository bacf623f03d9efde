#pragma once

#include "core/import/assemble/load_options.h"
#include "core/import/assemble/step_marks.h"
#include "core/import/discover/capture.h"
#include "core/import/tables/communication_json.h"
#include "core/import/tables/step_tables.h"

namespace npulens {

/// Loads a cluster_analysis_output, which stands in for the ranks whose folders are not there.
class SummaryLoader {
public:
    /// Reads the step table, which is small and tells whose summary this is.
    SummaryLoader(Capture files, const LoadOptions& options, ReadContext context);

    /// Reads the rest and adds it to `profile`, unless its ranks hold all of that themselves or are of another run.
    /// Returns the ranks that it can stand in for.
    std::set<std::int64_t> supply(Profile& profile, const StepPlacer& placeInSteps);

    const ClusterSteps& steps() const { return m_steps; }

private:
    /// A file that fails becomes a diagnostic.
    void read(FileKind kind, const std::function<void(const QString&)>& reader);
    bool describes(const Rank& rank) const;
    void readText();
    void readDatabase(const Database& database);
    /// Until the large files are read, whether it may.
    bool addsTo(const Profile& profile, bool isRead) const;
    void addRanks(Profile& profile, const StepPlacer& placeInSteps);

    Capture m_files;
    const LoadOptions& m_options;
    ReadContext m_context;
    ClusterSteps m_steps;
    CallsByRank m_calls;
    std::map<std::int64_t, CaptureInfo> m_hosts;
    ClusterSummary m_summary;
};

/// The step table of one form of a summary. Empty if it cannot be read.
ClusterSteps summarisedSteps(const Capture& summary, Source source);

} // namespace npulens
