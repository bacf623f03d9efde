#pragma once

#include "core/import/trace/trace_reader.h"
#include "core/model/given_peak.h"
#include "core/model/kernel_names.h"

#include <functional>
#include <set>

namespace npulens {

/// The synthetic profile that both programs carry.
inline const QString samplePath = ":/sample";

struct Discovery;
struct RunSummary;
struct WorkRules;

/// Returns the index of the run to open. It is called on the loading thread, and may throw Error.
using RunChooser = std::function<std::size_t(const std::vector<RunSummary>&)>;

enum class Source { Auto, Text, Database };

struct LoadOptions {
    Source source = Source::Auto;
    /// A run's identity, its number from 1 for the newest, its label, or part of its name. Empty for the default.
    QString run;
    /// Empty for all.
    std::set<std::int64_t> ranks;
    TraceOptions trace;
    /// Reads only what a cluster summary is made from, and from the database where there is text as well.
    bool forClusterOutput = false;
    /// Fills KernelTable::recorded. Work that lists no single kernels loads faster without.
    bool withAllColumns = true;
    KernelNames kernelNames;
    std::shared_ptr<const WorkRules> workRules;
    GivenPeak givenPeak;
    std::vector<std::pair<QString, std::int64_t>> givenLayout;
    QString graphCapture{}; ///< A profile of the construction of the graphs that this one replays.
    /// Chooses the run if `run` is empty. Without a chooser, the newest run opens.
    RunChooser defaultRun{};
    /// Returns the identities of the runs that have a given label.
    std::function<QStringList(const QString&)> runsLabelled{};
    /// The result of searching the path, if the caller has already done that.
    std::shared_ptr<const Discovery> discovered{};
};

} // namespace npulens
