#include "core/analyses/memory/memory_analysis.h"

#include "core/analyses/memory/block_places.h"
#include "core/analyses/memory/memory_peak.h"
#include "core/analyses/memory/memory_tables.h"
#include "core/analyses/memory/snapshot_result.h"
#include "core/result/job_tables.h"

#include <algorithm>

namespace npulens {
namespace {

Result runMemory(const Context& context) {
    if (isMemorySnapshot(context.profile()))
        return snapshotResult(context);
    if (context.arguments.flag("at") || context.arguments.flag("device"))
        throw UsageError("wrong-usage", context.profile().path,
                         Text::tr("--at and --device apply to memory snapshots, not to a profiler capture."),
                         Text::tr("Choose with --rank and --step."));
    using Kind = Column::Kind;
    Table peaks{Text::tr("Peak memory"),
                {{"rank", Text::tr("Rank"), Kind::Id},
                 {"device", Text::tr("Device"), Kind::Id},
                 {"component", Text::tr("Component"), Kind::Text, Column::Audience::All,
                  Text::tr("PTA is PyTorch's allocator, GE the graph engine's, and APP the whole process.")},
                 {"allocated_bytes", Text::tr("Allocated memory"), Kind::Memory, Column::Audience::All,
                  Text::tr("The most that it held in the chosen steps or range.")},
                 {"reserved_bytes", Text::tr("Reserved memory"), Kind::Memory, Column::Audience::All,
                  Text::tr("The most that it held in the chosen steps or range.")}}};
    struct Peak {
        const Rank* rank;
        TimeRange range;
        Levels::Sample at;
    };
    std::vector<Peak> ofRanks;
    for (const Rank& rank : context.profile().ranks) {
        const std::vector<TimeRange> ranges = memoryScopeOf(rank, context.filter);
        if (!rank.memory || !context.filter.hasRank(rank.id) || ranges.empty())
            continue;
        const auto highest = [&ranges](const Levels& levels) {
            const auto peak = highestWithin(levels, ranges);
            return peak ? Cell(peak->value) : Cell();
        };
        for (const ComponentMemory& component : rank.memory->components)
            peaks.rows.push_back({rank.id, idCell(component.device), component.name, highest(component.allocated),
                                  highest(component.reserved)});
        const TimeRange range = ranges.front().united(ranges.back());
        const ComponentMemory* total = rank.memory->total();
        ofRanks.push_back({&rank, range,
                           (total != nullptr ? highestWithin(total->allocated, ranges) : std::nullopt)
                               .value_or(Levels::Sample{range.end - 1, 0})});
    }
    // A report has room for one rank's blocks, and the fullest runs out of memory first.
    if (context.purpose == Purpose::Report && !ofRanks.empty())
        ofRanks = {std::ranges::max(ofRanks, {}, [](const Peak& peak) { return peak.at.value; })};

    std::array<Table, 5> tables;
    for (const auto& [rank, range, at] : ofRanks) {
        context.progress.throwIfCancelled();
        const MemoryBlocks blocks(*context.data, *rank);
        const AliveBlocks alive = blocksAlive(*context.data, *rank->memory, at.time, rank->memory->total());
        addRowsOfRank(tables[0], rank->id, blocks.grouped(Text::tr("Live blocks at the peak"), alive).table);
        addRowsOfRank(tables[1], rank->id, blocks.neverReleased(range).table);
        addRowsOfRank(tables[2], rank->id, moduleMemoryTable(*rank->memory, range, at.time));
        const auto [phases, modules] = BlockPlaces(*context.data, *rank, blocks).split(alive);
        addRowsOfRank(tables[3], rank->id, phases);
        addRowsOfRank(tables[4], rank->id, modules);
    }
    tables[3].title = Text::tr("Peak by phase");
    tables[4].title = Text::tr("Peak by module");
    return {.sections = {{Text::tr("Memory"),
                          {Listing{"peaks", peaks}, Listing{"alive", tables[0]}, Listing{"by_phase", tables[3]},
                           Listing{"by_module", tables[4]}, Listing{"never_released", tables[1]},
                           Listing{"modules", tables[2]}}}}};
}

} // namespace

Analysis memoryAnalysis() {
    return {.id = "memory",
            .title = Text::tr("Memory"),
            .help = Text::tr("Show what is live at peak memory, or why a snapshot ran out of memory"),
            .needs = {Need::Memory},
            .scope = Analysis::Scope::Ranks,
            .parameters = {momentParameter(), deviceParameter()},
            .examples = {"./profile --rank 0", "./profile --table alive -o blocks.csv",
                         "snapshot.pickle --at peak -o memory.html"},
            .run = runMemory,
            .takesSnapshots = true};
}

} // namespace npulens
