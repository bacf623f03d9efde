#include "core/sql/model_tables.h"

namespace npulens {
namespace {

/// The figure whose samples are a component's rows.
const Levels& leadingLevels(const ComponentMemory& component) {
    return component.allocated.isEmpty() ? component.reserved : component.allocated;
}

Text whereMemoryIs(const Profile& profile) {
    const bool hasOtherRecords = std::ranges::any_of(profile.ranks, [](const Rank& rank) {
        return rank.memory && rank.memory->components.empty() && rank.memory->blocks.empty();
    });
    return hasOtherRecords ? Text::tr("Its memory data is in the tables whose names begin with memory_.")
                           : whatToCapture(Need::Memory);
}

} // namespace

SqlTable openMemoryRows(TableInputs& in) {
    struct Ref {
        std::uint32_t rank = 0;
        std::int32_t step = noId;
        const ComponentMemory* component = nullptr;
        std::size_t sample = 0;

        Ns time() const { return leadingLevels(*component).samples()[sample].time; }
    };
    const Profile& profile = in.profile();
    const auto hasLevels = [&profile](std::uint32_t rank) {
        return profile.ranks[rank].memory && !profile.ranks[rank].memory->components.empty();
    };
    std::vector<Ref> chosen;
    for (const std::uint32_t rank : in.ranksWith("memory", hasLevels, whereMemoryIs(profile))) {
        const StepsOfMoments steps(profile.ranks[rank], in.context().filter);
        for (const ComponentMemory& component : profile.ranks[rank].memory->components) {
            const std::vector<Levels::Sample>& samples = leadingLevels(component).samples();
            for (std::size_t sample = 0; sample < samples.size(); ++sample)
                if (steps.isChosen(samples[sample].time))
                    chosen.push_back({rank, steps.at(samples[sample].time), &component, sample});
        }
    }

    TableOf<Ref> table = in.tableOf(std::move(chosen));
    addRankColumn(table, profile);
    table.add("step", SqlType::Integer, Text::tr("The step in which it begins."),
              [](const Ref& ref) { return unlessNegative(ref.step); });
    table.add("device", SqlType::Integer, Text::tr("The device's number on its host."),
              [](const Ref& ref) { return unlessNegative(ref.component->device); });
    table.add("component", SqlType::Text,
              Text::tr("PTA is PyTorch's allocator, GE the graph engine's, and APP the whole process."),
              [&in](const Ref& ref) { return in.keep(ref.component->name); });
    table.add("start_ns", SqlType::Integer, Text::tr("The moment from which these figures apply, until the next row."),
              [](const Ref& ref) { return ref.time(); });
    const auto addLevel = [&table](const char* name, const Text& meaning, Levels ComponentMemory::*figure) {
        table.add(name, SqlType::Integer, meaning, [figure](const Ref& ref) {
            const Levels& levels = ref.component->*figure;
            // Several records may share a moment, and each keeps its own figures.
            const bool isOfRecord =
                ref.sample < levels.samples().size() && levels.samples()[ref.sample].time == ref.time();
            return isOfRecord ? SqlValue(levels.samples()[ref.sample].value) : optionalValue(levels.at(ref.time()));
        });
    };
    addLevel("allocated_bytes", Text::tr("The memory that tensors hold."), &ComponentMemory::allocated);
    addLevel("reserved_bytes", Text::tr("The memory that has been taken from the device."), &ComponentMemory::reserved);
    addLevel("active_bytes",
             Text::tr("The memory that tensors hold, plus what was released but is still in use on a stream."),
             &ComponentMemory::active);
    return table.finish();
}

SqlTable openAllocationRows(TableInputs& in) {
    struct Ref {
        std::uint32_t rank = 0;
        std::int32_t step = noId;
        const MemoryBlock* block = nullptr;
    };
    const Profile& profile = in.profile();
    const auto hasBlocks = [&profile](std::uint32_t rank) {
        return profile.ranks[rank].memory && !profile.ranks[rank].memory->blocks.empty();
    };
    std::vector<Ref> chosen;
    for (const std::uint32_t rank : in.ranksWith("allocations", hasBlocks, whereMemoryIs(profile))) {
        const StepsOfMoments steps(profile.ranks[rank], in.context().filter);
        for (const MemoryBlock& block : profile.ranks[rank].memory->blocks)
            if (steps.isChosen(block.allocated))
                chosen.push_back({rank, steps.at(block.allocated), &block});
    }

    TableOf<Ref> table = in.tableOf(std::move(chosen));
    addRankColumn(table, profile);
    table.add("step", SqlType::Integer, Text::tr("The step in which it begins."),
              [](const Ref& ref) { return unlessNegative(ref.step); });
    table.add("device", SqlType::Integer, Text::tr("The device's number on its host."),
              [](const Ref& ref) { return unlessNegative(ref.block->device); });
    table.add("op", SqlType::Text, Text::tr("The framework operator that launched the kernel or allocated the block."),
              [&in](const Ref& ref) { return in.text(ref.block->name); });
    table.add("bytes", SqlType::Integer, Text::tr("The amount of data."),
              [](const Ref& ref) { return ref.block->bytes; });
    table.add("start_ns", SqlType::Integer, Text::tr("When it was allocated; NULL if that was before the capture."),
              [](const Ref& ref) { return unlessNegative(ref.block->allocated); });
    table.add("end_ns", SqlType::Integer, Text::tr("When it was released; NULL if it outlives the capture."),
              [](const Ref& ref) { return valueIf(ref.block->released != MemoryBlock::never, ref.block->released); });
    return table.finish();
}

} // namespace npulens
