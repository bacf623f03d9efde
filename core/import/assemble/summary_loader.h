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
    /// Reads the step table, which is small and shows which run the summary belongs to.
    SummaryLoader(Capture files, const LoadOptions& options, ReadContext context);

    /// Reads the other files and adds their data to `profile`, unless the profile's ranks already hold all of it or
    /// belong to another run. Returns the ranks that the summary can stand in for.
    std::set<std::int64_t> supply(Profile& profile, const StepPlacer& placeInSteps);

    const ClusterSteps& steps() const { return m_steps; }

private:
    /// A file that fails becomes a diagnostic.
    void read(FileKind kind, const std::function<void(const QString&)>& reader);
    bool describes(const Rank& rank) const;
    void readText();
    void readDatabase(const Database& database);
    /// Whether the summary adds anything to the profile. Before the large files are read, this says whether it might.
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
