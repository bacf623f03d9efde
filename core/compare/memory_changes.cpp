#include "core/compare/memory_changes.h"

#include "core/analyses/memory/memory_peak.h"
#include "core/analyses/memory/snapshot_result.h"
#include "core/base/append.h"
#include "core/compare/time_change.h"
#include "core/query/rank_scope.h"
#include "core/result/operator_tables.h"

#include <algorithm>

namespace npulens {
namespace {

struct HeldMemory {
    std::int64_t atPeak = 0;
    double perStep = 0;
};

/// Whether the blocks are older than the recording, and else their operator or function.
using MemoryHolder = std::pair<bool, QString>;

struct SideMemory {
    std::map<MemoryHolder, HeldMemory> holders;
    bool hasSteps = true;
};

bool recordsBlocksAndPeak(const Side& side, const Rank& rank) {
    if (const MemorySnapshot* snapshot = memorySnapshotOf(rank))
        return std::ranges::any_of(snapshot->pools, &PoolHistory::recordsBlocks);
    const ComponentMemory* total = rank.memory ? rank.memory->total() : nullptr;
    return total != nullptr && !rank.memory->blocks.empty() &&
           highestWithin(total->allocated, memoryScopeOf(rank, side.filter));
}

/// Without its line, which any edit of the file moves.
void addSnapshotMemory(const Side& side, const MemorySnapshot& snapshot, SideMemory& memory) {
    const PoolHistory& pool = *std::ranges::max_element(snapshot.pools, {}, &PoolHistory::knownPeak);
    const BlockOwners owners(side.data, pool);
    for (const OwnedBlocks& group : owners.group(PoolState(pool, pool.peakAt).blocks, BlockOwners::By::Line)) {
        const Frame frame = side.data.frame(group.owner.frame);
        const QString name = (frame.file.section('/', -1) + ' ' + frame.function).trimmed();
        memory.holders[{group.owner.isOlder, name}].atPeak += group.bytes;
    }
    memory.hasSteps = false;
}

void addCaptureMemory(const Side& side, const Rank& rank, SideMemory& memory) {
    const ComponentMemory* total = rank.memory->total();
    const Ns peak = highestWithin(total->allocated, memoryScopeOf(rank, side.filter))->time;
    const AliveBlocks alive = blocksAlive(side.data, *rank.memory, peak, total);
    for (const MemoryBlock* block : alive.blocks) {
        const bool isOlder = block->allocated == MemoryBlock::before;
        memory.holders[{isOlder, isOlder ? QString() : side.data.text(block->name)}].atPeak += block->bytes;
    }
    if (alive.unlisted > 0)
        memory.holders[{true, {}}].atPeak += alive.unlisted;

    // On the host, where blocks are allocated and steps do not overlap.
    std::vector<StepWindow> steps;
    if (rank.activity && !side.filter.time && rank.markerSteps.empty())
        std::ranges::copy_if(rank.activity->steps, std::back_inserter(steps),
                             [&side](const StepWindow& window) { return side.filter.hasStep(window.step); });
    std::ranges::sort(steps, {}, &StepWindow::start);
    memory.hasSteps = memory.hasSteps && !steps.empty();
    QHash<StringId, std::int64_t> allocated;
    for (const MemoryBlock& block : rank.memory->blocks)
        if (const auto next = std::ranges::upper_bound(steps, block.allocated, {}, &StepWindow::start);
            next != steps.begin() && block.allocated <= std::prev(next)->end)
            allocated[block.name] += block.bytes;
    for (auto each = allocated.cbegin(); each != allocated.cend(); ++each)
        memory.holders[{false, side.data.text(each.key())}].perStep +=
            static_cast<double>(each.value()) / static_cast<double>(steps.size());
}

Table memoryChangeTable(std::array<SideMemory, 2>& memory, std::int64_t ranks, bool ofSnapshots) {
    using enum Column::Audience;
    constexpr Column::Kind bytes = Column::Kind::Memory;
    const bool perStep = memory[0].hasSteps && memory[1].hasSteps;
    const Text atPeak = Text::tr("The memory that it holds at that side's peak, averaged across ranks.");
    const Text inStep = Text::tr("The memory that it allocates per step on that side, averaged across ranks.");
    Table table{Text::tr("Memory by operator"),
                {{"item", ofSnapshots ? Text::tr("Function") : Text::tr("Operator")},
                 {"baseline_bytes", Text::tr("Baseline, at the peak"), bytes, All, atPeak},
                 {"candidate_bytes", Text::tr("Candidate, at the peak"), bytes, All, atPeak},
                 {"change_bytes", Text::tr("Change"), bytes, All, Text::tr("Candidate minus baseline, at the peak.")},
                 {"baseline_step_bytes", Text::tr("Baseline, per step"), bytes, perStep ? All : Programs, inStep},
                 {"candidate_step_bytes", Text::tr("Candidate, per step"), bytes, perStep ? All : Programs, inStep}}};
    for (const auto& entry : memory[1].holders)
        memory[0].holders.try_emplace(entry.first);
    std::multimap<std::tuple<std::int64_t, double, std::int64_t>, Row, std::greater<>> rows;
    for (const auto& [holder, before] : memory[0].holders) {
        const HeldMemory after = memory[1].holders[holder];
        const auto stepCell = [&](const HeldMemory& held) {
            return optionalCell(perStep ? std::optional<std::int64_t>(std::llround(held.perStep) / ranks)
                                        : std::nullopt);
        };
        const Text name = holder.first              ? Text::tr("(allocated before the capture)")
                          : holder.second.isEmpty() ? Text::tr("(not recorded)")
                                                    : Text::literal(holder.second);
        const std::int64_t change = after.atPeak / ranks - before.atPeak / ranks;
        if (perStep || before.atPeak > 0 || after.atPeak > 0)
            rows.insert(
                {{std::abs(change), perStep ? std::abs(after.perStep - before.perStep) : 0.0, after.atPeak},
                 {name, before.atPeak / ranks, after.atPeak / ranks, change, stepCell(before), stepCell(after)}});
    }
    for (const auto& [order, row] : rows)
        table.rows.push_back(row);
    return table;
}

/// By how the baseline's peak varies from step to step. A candidate must not excuse itself by memory that grows.
Difference differenceOfPeaks(const Rank& baseline, const Filter& filter, std::int64_t before, std::int64_t after) {
    // Finding a step's span takes a pass over the rank's kernels.
    constexpr std::size_t mostSteps = 12;
    const std::set<std::int64_t> steps = filter.time ? std::set<std::int64_t>() : baseline.steps();
    std::vector<double> peaks;
    for (auto step = steps.rbegin(); step != steps.rend() && peaks.size() < mostSteps; ++step)
        if (const auto peak = filter.hasStep(*step) ? peakMemory(baseline, {.steps = {*step}}) : std::nullopt)
            peaks.push_back(static_cast<double>(*peak));
    const Spread spread = spreadOfValues(peaks);
    return differenceOf(Spread{static_cast<double>(before), spread.deviation, 1, spread.freedom},
                        Spread{static_cast<double>(after), 0, 1});
}

} // namespace

Table peakMemoryChanges(const std::array<Side, 2>& sides) {
    using Kind = Column::Kind;
    Table table{Text::tr("Peak memory"),
                {{"item", Text::tr("Rank")},
                 {"baseline_bytes", Text::tr("Baseline"), Kind::Memory},
                 {"candidate_bytes", Text::tr("Candidate"), Kind::Memory},
                 {"ratio", Text::tr("Candidate / baseline"), Kind::Number}}};
    bool hasNoise = false;
    for (const auto& indices : matchRanks(sides)) {
        std::array<const Rank*, 2> ranks{};
        std::array<std::optional<std::int64_t>, 2> peaks;
        QStringList ids;
        for (std::size_t side = 0; side < 2; ++side) {
            if (const std::optional<std::uint32_t> index = indices[side]) {
                ranks[side] = &sides[side].data.profile().ranks[*index];
                peaks[side] = peakMemory(*ranks[side], sides[side].filter);
                ids << QString::number(ranks[side]->id);
            }
        }
        const auto& [before, after] = peaks;
        if (!before && !after)
            continue;
        std::optional<Difference> difference;
        if (before && after)
            difference = differenceOfPeaks(*ranks[0], sides[0].filter, *before, *after);
        hasNoise = hasNoise || (difference && difference->noise);
        ids.removeDuplicates();
        Row row{Text::tr("Rank %1").arg(ids.join(" → ")), optionalCell(before), optionalCell(after),
                realCell(before && after && *before > 0 ? std::optional(shareOf(*after, *before)) : std::nullopt)};
        append(row, noiseCells(difference, Kind::Memory));
        row.emplace_back(remarkOn(difference));
        table.rows.push_back(std::move(row));
    }
    append(table.columns, noiseColumns("noise_bytes", Kind::Memory, hasNoise));
    table.columns.push_back(remarkColumn());
    return table;
}

Table memoryChanges(const std::array<Side, 2>& sides, std::vector<Text>& notes) {
    const bool ofSnapshots = isMemorySnapshot(sides[1].data.profile());
    const bool areAlike = isMemorySnapshot(sides[0].data.profile()) == ofSnapshots;
    std::array<SideMemory, 2> memory;
    std::array<bool, 2> isRecorded{};
    std::int64_t ranks = 0;
    for (const auto& pair : matchRanks(sides)) {
        std::array<const Rank*, 2> both{};
        for (std::size_t side = 0; side < 2; ++side) {
            const Rank* rank = pair[side] ? &sides[side].data.profile().ranks[*pair[side]] : nullptr;
            both[side] = rank != nullptr && recordsBlocksAndPeak(sides[side], *rank) ? rank : nullptr;
            isRecorded[side] = isRecorded[side] || both[side] != nullptr;
        }
        if (!areAlike || both[0] == nullptr || both[1] == nullptr)
            continue;
        ++ranks;
        for (std::size_t side = 0; side < 2; ++side) {
            if (ofSnapshots)
                addSnapshotMemory(sides[side], *memorySnapshotOf(*both[side]), memory[side]);
            else
                addCaptureMemory(sides[side], *both[side], memory[side]);
        }
    }
    const auto ranOut = [](const Side& side) {
        return std::ranges::any_of(side.data.profile().ranks, [&side](const Rank& rank) {
            return side.filter.hasRank(rank.id) && ranOutOfMemory(rank);
        });
    };
    if (ranOut(sides[0]))
        notes.push_back(Text::tr("The baseline ran out of memory, so it needed more than its peak."));
    if (ranOut(sides[1]))
        notes.push_back(Text::tr("The candidate ran out of memory, so it needed more than its peak."));
    if (!areAlike)
        notes.push_back(Text::tr("Only one side is a memory snapshot. Its peak counts requested sizes, which are a "
                                 "little below allocated ones, and its blocks are not compared."));
    else if (isRecorded[0] != isRecorded[1])
        notes.push_back(notRecordedOn(isRecorded[0] ? 1 : 0, Text::tr("Memory by operator")));
    return memoryChangeTable(memory, ranks, ofSnapshots);
}

} // namespace npulens
