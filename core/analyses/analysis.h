#pragma once

#include "core/analyses/needs.h"
#include "core/analyses/parameters.h"
#include "core/base/progress.h"
#include "core/model/timeline.h"
#include "core/result/result.h"

namespace npulens {

/// Where a result goes. An analysis may give the same for all.
enum class Purpose : std::uint8_t {
    Alone,    ///< Its own command or page.
    Report,   ///< Its part of the HTML report.
    Workbook, ///< Its sheets of the report's workbook.
};

/// All that an analysis may know. It is a pure function of this.
struct Context {
    /// Cut to the filter's time, if it has one.
    std::shared_ptr<const Dataset> data;
    Filter filter;
    Arguments arguments;
    Purpose purpose = Purpose::Alone;
    Progress& progress;
    /// The findings under the rules in force. They are worked out once, however many analyses ask.
    std::function<std::shared_ptr<const Advice>()> advice;
    /// The same, whichever ranks are chosen.
    std::function<std::shared_ptr<const Advice>()> adviceOnAllRanks;
    /// The raw events of the rank with that index, which are read again on demand.
    std::function<std::shared_ptr<const RankTimeline>(std::uint32_t rank)> events;

    const Profile& profile() const { return data->profile(); }
};

/// From this one declaration come a command with its help, JSON and CSV, a part of the report and of its workbook, a
/// page, and the notice for a capture that lacks what it needs.
struct Analysis {
    /// What its answer depends on, besides the chosen steps.
    enum class Scope : std::uint8_t {
        Job,     ///< Ranks that are not chosen too, so all are read.
        Ranks,   ///< Only the chosen ranks.
        Kernels, ///< Only the chosen kernels, so it also takes --core, --search and --where.
    };

    QString id; ///< The command, and the page for --page. It never changes.
    Text title;
    Text help; ///< One line, as a command's.
    std::vector<Need> needs;
    Scope scope = Scope::Job;
    std::vector<Parameter> parameters;
    QStringList examples; ///< What follows the id on a command line.
    /// May throw UsageError and Cancelled.
    Result (*run)(const Context&) = nullptr;
    /// Its result holds a flame graph, so it can also be written as SVG and, by default, as folded stacks.
    bool drawsFlame = false;
    /// It reads KernelTable::recorded, which other commands do not load.
    bool needsAllColumns = false;
    /// It has something true to say of a memory snapshot.
    bool takesSnapshots = false;
};

} // namespace npulens
