#include "core/analyses/memory/memory_analysis.h"

#include "core/analyses/memory/memory_tables.h"
#include "core/result/job_tables.h"

#include <algorithm>

namespace npulens {
namespace {

/// The stretches of a rank's time that the filter chooses.
std::vector<TimeRange> memoryScopeOf(const Rank& rank, const Filter& filter) {
    if (filter.time)
        return {filter.time->on(rank.id)};
    if (filter.steps.empty())
        return {{0, std::numeric_limits<Ns>::max()}};
    std::vector<TimeRange> ranges;
    for (const std::int64_t step : filter.steps)
        if (const auto span = rank.spanOfSteps({step}))
            ranges.push_back(*span);
    return ranges;
}

std::optional<Levels::Sample> highestWithin(const Levels& levels, const std::vector<TimeRange>& ranges) {
    std::optional<Levels::Sample> highest;
    for (const TimeRange range : ranges)
        if (const auto peak = levels.peak(range.start, range.end); peak && (!highest || peak->value > highest->value))
            highest = peak;
    return highest;
}

Result runMemory(const Context& context) {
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

    std::array<Table, 3> tables;
    for (const auto& [rank, range, at] : ofRanks) {
        context.progress.throwIfCancelled();
        const MemoryBlocks blocks(*context.data, *rank);
        addRowsOfRank(tables[0], rank->id, blocks.aliveAt(at.time, rank->memory->total()).table);
        addRowsOfRank(tables[1], rank->id, blocks.neverReleased(range).table);
        addRowsOfRank(tables[2], rank->id, moduleMemoryTable(*rank->memory, range, at.time));
    }
    tables[0].title = Text::tr("Blocks alive at the peak");
    return {.sections = {{Text::tr("Memory"),
                          {Listing{"peaks", peaks}, Listing{"alive", tables[0]}, Listing{"never_released", tables[1]},
                           Listing{"modules", tables[2]}}}}};
}

} // namespace

Analysis memoryAnalysis() {
    return {.id = "memory",
            .title = Text::tr("Memory"),
            .help = Text::tr("Show the peak of memory, and the blocks that make it up"),
            .needs = {Need::Memory},
            .scope = Analysis::Scope::Ranks,
            .examples = {"./profile --rank 0", "./profile --table alive -o blocks.csv"},
            .run = runMemory};
}

} // namespace npulens
