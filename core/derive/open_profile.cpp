#include "core/derive/open_profile.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/cluster/given_layout.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/steps/call_steps.h"
#include "core/derive/steps/copy_waits.h"
#include "core/derive/steps/cut_step.h"
#include "core/derive/steps/passes.h"
#include "core/derive/steps/step_correction.h"
#include "core/derive/steps/step_table.h"
#include "core/derive/work/peak.h"
#include "core/import/assemble/graph_capture.h"
#include "core/import/assemble/loader.h"
#include "core/model/memory_snapshot.h"

namespace npulens {
namespace {

void reportGaps(Profile& profile, const LoadOptions& options) {
    const Cluster& cluster = clusterOf(profile);
    const auto report = [&](const char* code, Diagnostic::Level level, const std::set<std::int64_t>& ranks,
                            const Text& cause, const Text& nextStep) {
        if (!ranks.empty())
            profile.diagnostics.push_back({code, level, profile.path, cause.arg(formatRanges(ranks)), nextStep});
    };
    if (profile.ranks.size() > 1 && options.ranks.empty())
        report("missing-ranks", Diagnostic::Level::Note, cluster.missingRanks,
               Text::tr("These ranks of the job are missing: %1."),
               Text::tr("Totals cover only the ranks that are present."));

    std::set<std::int64_t> withoutKernels;
    std::set<std::int64_t> withoutCalls;
    for (const Rank& rank : profile.ranks) {
        if (rank.kernels.size() == 0 && !rank.isOnlySummarised && !options.forClusterOutput)
            withoutKernels.insert(rank.id);
        if (!rank.calls)
            withoutCalls.insert(rank.id);
    }
    if (isMemorySnapshot(profile))
        profile.diagnostics.push_back(onlyMemoryNotice(profile));
    else
        report(
            "no-kernels", Diagnostic::Level::Warning, withoutKernels,
            Text::tr("These ranks have no kernels, so operator totals leave them out: %1."),
            profile.isForeignTrace()
                ? Text::tr("This trace is not from an NPU or GPU profiler, so only the window's timeline can show it.")
                : Text::tr(
                      "Copy their kernel_details.csv or profiler database, or capture with ProfilerActivity.NPU."));
    if (std::ranges::any_of(cluster.groups, [](const CommunicationGroup& group) { return group.hash.isEmpty(); }))
        profile.diagnostics.push_back(
            {"unnamed-groups",
             Diagnostic::Level::Warning,
             profile.path,
             Text::tr("The communication files do not name their groups, so all are treated as one group."),
             {}});
    if (options.forClusterOutput && cluster.groups.empty())
        profile.diagnostics.push_back(
            {"no-communication", Diagnostic::Level::Warning, profile.path,
             Text::tr("The capture has no communication data, so there are only step times to write."),
             Text::tr("Capture a distributed job with profiler_level=Level1 or higher. With msprof, run msprof "
                      "--analyze=on.")});
    if (withoutCalls.size() < profile.ranks.size())
        report("no-communication", Diagnostic::Level::Warning, withoutCalls,
               Text::tr("These ranks have no communication times, so the cluster's tables leave them out: %1."),
               Text::tr("Copy their communication.json or analysis.db."));
}

} // namespace

ProfilePtr loadProfile(const QString& path, const LoadOptions& options, Progress& progress,
                       const std::function<void(ProfilePtr)>& onTables) {
    if (options.workRules && !options.givenPeak.chip.isEmpty())
        requireChip(*options.workRules, options.givenPeak.chip);
    const auto publishTables = [&onTables](const ProfilePtr& tables) {
        // Otherwise the window would be the first to ask, on the thread that draws it.
        clusterOf(*tables);
        requireLayoutFits(*tables);
        onTables(tables);
    };
    const std::shared_ptr<Profile> profile = readProfile(path, options, progress, placeInSteps,
                                                         onTables ? publishTables : std::function<void(ProfilePtr)>());
    if (!options.graphCapture.isEmpty() && !options.forClusterOutput)
        takeFromGraphCapture(*profile, options, progress, placeInSteps);
    if (!options.forClusterOutput)
        correctRecordedSteps(*profile);
    if (options.trace.stepMarker.isEmpty() && !options.forClusterOutput)
        makeStepsOfPasses(*profile);
    if (!options.forClusterOutput)
        leaveOutCutStep(*profile);
    parallelFor(profile->ranks.size(), [&profile](std::size_t index, std::size_t) {
        Rank& rank = profile->ranks[index];
        if (rank.kernels.size() > 0)
            for (const qsizetype row : kernelRowsOfCalls(rank))
                rank.kernelOfCall.push_back(static_cast<std::int32_t>(row));
        measureCopyWaits(rank);
    });
    placeCallsInSteps(*profile);
    requireLayoutFits(*profile);
    reportGaps(*profile, options);
    profile->wasReadWithAllColumns = options.withAllColumns && !options.forClusterOutput;
    profile->complete = true;
    return profile;
}

} // namespace npulens
