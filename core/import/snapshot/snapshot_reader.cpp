#include "core/import/snapshot/snapshot_reader.h"

#include "core/import/snapshot/pool_rewind.h"
#include "core/import/snapshot/snapshot_stacks.h"
#include "core/io/files.h"

#include <algorithm>

namespace npulens {
namespace {

/// One device as the file has it: its final state, and the events that led there.
struct RecordedPool {
    PoolHistory pool;
    std::vector<PoolEvent> events;
    std::set<std::int64_t> workspaces; ///< Their addresses.

    bool isUnused() const {
        return pool.segments == 0 && pool.failures.empty() && std::ranges::all_of(events, [](const PoolEvent& each) {
                   return each.action == PoolEvent::Action::Other;
               });
    }
};

struct RecordedSnapshot {
    std::map<std::int64_t, RecordedPool> devices;
    AllocatorMaker maker = AllocatorMaker::Unknown;
};

std::optional<std::int64_t> integerUpTo(PickleValue value, std::int64_t most) {
    const auto number = value.integer();
    return number && *number >= 0 && *number <= most ? number : std::nullopt;
}

PoolEvent::Action poolActionCalled(std::string_view name) {
    using enum PoolEvent::Action;
    static constexpr std::array<std::pair<std::string_view, PoolEvent::Action>, 8> actions{
        {{"alloc", Allocate},
         {"free_requested", Drop},
         {"free_completed", Complete},
         {"free", Free},
         {"segment_alloc", Reserve},
         {"segment_free", Release},
         {"segment_map", Map},
         {"segment_unmap", Unmap}}};
    for (const auto& [known, action] : actions)
        if (known == name)
            return action;
    return Other;
}

class SnapshotReader {
public:
    SnapshotReader(QString path, qint64 fileSize, ReadContext context)
        : m_path(std::move(path)), m_context(context), m_stacks(context), m_recordsLeft(1000 + fileSize / 4) {}

    RecordedSnapshot read(PickleValue root) {
        const auto [listed, traces, settings] =
            PickleFields<3>({"segments", "device_traces", "allocator_settings"}).of(root);
        // The oldest form is a bare list of segments.
        const PickleValue segments = root.kind() == PickleValue::Kind::List ? root : listed;
        for (std::size_t device = 0; device < traces.items().size(); ++device)
            if (const auto events = traces.items()[device].items(); !events.empty())
                readEvents(events, m_snapshot.devices[static_cast<std::int64_t>(device)]);
        spend(segments.items().size());
        for (const PickleValue segment : segments.items())
            m_invalid += readSegment(segment) ? 0 : 1;
        // An earlier snapshot of the process leaves an event on each device that it can see.
        std::erase_if(m_snapshot.devices, [](const auto& device) { return device.second.isUnused(); });

        if (segments.kind() != PickleValue::Kind::List || (m_snapshot.devices.empty() && m_invalid > 0))
            throw Error("no-profile", m_path, Text::tr("This pickle is not a memory snapshot."),
                        Text::tr("Write one with torch_npu.npu.memory._dump_snapshot() or its CUDA equivalent."));
        if (m_snapshot.devices.empty())
            throw Error("no-profile", m_path, Text::tr("The snapshot has no segments and no events."),
                        Text::tr("Take it in the process that uses the device, after it has allocated memory."));
        if (m_invalid > 0)
            m_context.diagnostics.push_back(
                {"bad-records", Diagnostic::Level::Loss, m_path,
                 Text::tr("Segments, blocks and events without a valid address, size or state were skipped: %1.")
                     .arg(m_invalid),
                 Text::tr("Use the snapshot as PyTorch wrote it."), 0, -1, m_invalid});
        const auto [cudaSettings] = PickleFields<1>({"PYTORCH_CUDA_ALLOC_CONF"}).of(settings);
        m_snapshot.maker = m_hasWorkspace || m_stacks.mentionTorchNpu()     ? AllocatorMaker::Npu
                           : cudaSettings.kind() == PickleValue::Kind::Text ? AllocatorMaker::Cuda
                                                                            : AllocatorMaker::Unknown;
        return std::move(m_snapshot);
    }

private:
    /// Under these, no sum overflows.
    static constexpr std::int64_t highestAddress = std::int64_t{1} << 61;
    static constexpr std::int64_t largestSize = std::int64_t{1} << 42;
    static constexpr std::int64_t mostBytesInAll = std::int64_t{1} << 61;
    static constexpr std::int64_t latestMicrosecond = std::int64_t{1} << 52;

    [[noreturn]] void exceed(const Text& cause) const {
        throw Error("limit-exceeded", m_path, cause, Text::tr("Check that this is the file you meant."));
    }

    /// The memo can repeat a whole list in two bytes.
    void spend(std::size_t records) {
        m_context.progress.throwIfCancelled();
        if ((m_recordsLeft -= static_cast<qint64>(records)) < 0)
            exceed(Text::tr("The snapshot repeats its segments, blocks or events more often than its size allows."));
    }

    std::optional<std::int64_t> sizeIn(PickleValue value) {
        const auto size = integerUpTo(value, largestSize);
        if ((m_bytesInAll += size.value_or(0)) > mostBytesInAll)
            exceed(Text::tr("The snapshot's sizes add up to more than 2 EB."));
        return size;
    }

    void readEvents(std::span<const PickleValue> events, RecordedPool& device) {
        spend(events.size());
        PoolHistory& pool = device.pool;
        pool.events = static_cast<Moment>(events.size());
        device.events.resize(events.size());
        std::optional<std::int64_t> firstTime;
        int restOfWorkspace = 0;
        for (std::size_t index = 0; index < events.size(); ++index) {
            m_context.progress.throwIfCancelled();
            const auto [name, addressField, size, stream, frames, time, deviceFree] = m_eventFields.of(events[index]);
            const auto address = integerUpTo(addressField, highestAddress);
            const PoolEvent::Action action = poolActionCalled(name.text());
            if (name.text() == "workspace_snapshot" && address) {
                // torch_npu lists its workspaces before the history, each as if it were reserved and allocated there.
                device.workspaces.insert(*address);
                m_hasWorkspace = true;
                restOfWorkspace = 2;
                continue;
            }
            if (restOfWorkspace > 0 && address && device.workspaces.contains(*address) &&
                action == (restOfWorkspace == 2 ? PoolEvent::Action::Reserve : PoolEvent::Action::Allocate)) {
                --restOfWorkspace;
                continue;
            }
            restOfWorkspace = 0;

            const auto microseconds = integerUpTo(time, latestMicrosecond);
            if (microseconds && !firstTime) {
                firstTime = microseconds;
                pool.times.resize(events.size());
            }
            if (firstTime)
                pool.times[index] = microseconds ? (*microseconds - *firstTime) * 1000 : pool.times[index - 1];

            if (const auto asked = integerUpTo(size, highestAddress); asked && name.text() == "oom")
                pool.failures.push_back({static_cast<Moment>(index + 1), *asked, integerUpTo(deviceFree, largestSize),
                                         stream.integer().value_or(0), m_stacks.of(frames)});
            else if (action == PoolEvent::Action::Other)
                m_invalid += name.text().empty() || name.text() == "oom" ? 1 : 0;
            else if (const auto bytes = sizeIn(size); bytes && address)
                device.events[index] = {*address, *bytes, stream.integer().value_or(0), m_stacks.of(frames), action};
            else
                ++m_invalid;
        }
    }

    bool readSegment(PickleValue segment) {
        const auto [deviceField, addressField, sizeField, stream, type, poolId, isExpandable, blocks] =
            m_segmentFields.of(segment);
        const auto address = integerUpTo(addressField, highestAddress);
        const auto size = sizeIn(sizeField);
        if (!address || !size || blocks.kind() != PickleValue::Kind::List)
            return false;
        RecordedPool& device =
            m_snapshot.devices[integerUpTo(deviceField, std::numeric_limits<std::int32_t>::max()).value_or(0)];
        PoolHistory& pool = device.pool;
        PoolRange range{.address = *address,
                        .size = *size,
                        .stream = stream.integer().value_or(0),
                        .use = type.text() == "small"   ? PoolRange::Use::Small
                               : type.text() == "large" ? PoolRange::Use::Large
                                                        : PoolRange::Use::Unknown,
                        .isExpandable = isExpandable.integer().value_or(0) != 0};
        for (std::size_t part = 0; part < std::min(poolId.items().size(), range.privatePool.size()); ++part)
            range.privatePool[part] = poolId.items()[part].integer().value_or(0);
        // The history does not follow them.
        if (device.workspaces.contains(range.address)) {
            range.use = PoolRange::Use::Workspace;
            range.life.from = pool.end();
        }
        ++pool.segments;
        pool.reserved += range.size;
        if (range.size > 0)
            pool.ranges.push_back(range);
        readBlocks(blocks.items(), range, pool);
        return true;
    }

    void readBlocks(std::span<const PickleValue> blocks, const PoolRange& segment, PoolHistory& pool) {
        spend(blocks.size());
        std::int64_t next = segment.address;
        for (const PickleValue each : blocks) {
            const auto [addressField, sizeField, requested, stateField, frames, history] = m_blockFields.of(each);
            const auto size = sizeIn(sizeField);
            const std::int64_t address = integerUpTo(addressField, highestAddress).value_or(next);
            const std::string_view state = stateField.text();
            if (!size || address < next || address + *size > segment.end() ||
                (state != "inactive" && !state.starts_with("active"))) {
                ++m_invalid;
                continue;
            }
            next = address + *size;
            if (state == "inactive")
                continue;
            // Before PyTorch 2.1, these two stand in a list of the block's allocations.
            const auto [olderRequested, olderFrames] =
                m_historyFields.of(history.items().empty() ? PickleValue() : history.items().front());
            const bool isHeld = state == "active_allocated";
            pool.allocated += isHeld ? *size : 0;
            pool.blocks.push_back(
                {address, integerUpTo(requested, *size).value_or(integerUpTo(olderRequested, *size).value_or(*size)),
                 *size, segment.life, isHeld ? Lifetime::never : pool.end(),
                 m_stacks.of(frames.items().empty() ? olderFrames : frames)});
        }
    }

    QString m_path;
    ReadContext m_context;
    SnapshotStacks m_stacks;
    qint64 m_recordsLeft;
    std::int64_t m_bytesInAll = 0;
    std::int64_t m_invalid = 0;
    bool m_hasWorkspace = false;
    RecordedSnapshot m_snapshot;
    PickleFields<7> m_eventFields{{"action", "addr", "size", "stream", "frames", "time_us", "device_free"}};
    PickleFields<8> m_segmentFields{
        {"device", "address", "total_size", "stream", "segment_type", "segment_pool_id", "is_expandable", "blocks"}};
    PickleFields<6> m_blockFields{{"address", "size", "requested_size", "state", "frames", "history"}};
    PickleFields<2> m_historyFields{{"real_size", "frames"}};
};

RecordedSnapshot recordedSnapshotIn(const QString& path, ReadContext context) {
    QFile file(path);
    openForReading(file);
    const Pickle pickle(file, path, context.progress);
    if (pickle.size() < file.size())
        context.diagnostics.push_back({"unread-data", Diagnostic::Level::Warning, path,
                                       Text::tr("The file has more data after its first pickle, which was not read."),
                                       Text::tr("Write each snapshot into a file of its own."), 0, pickle.size()});
    return SnapshotReader(path, pickle.size(), context).read(pickle.root());
}

} // namespace

MemoryUse readMemorySnapshot(const QString& path, ReadContext context) {
    RecordedSnapshot recorded = recordedSnapshotIn(path, context);
    MemorySnapshot snapshot{.maker = recorded.maker};
    snapshot.pools.reserve(recorded.devices.size());
    std::int64_t contradictions = 0;
    for (auto& [number, device] : recorded.devices) {
        device.pool.device = number;
        contradictions += rewindPool(device.pool, std::exchange(device.events, {}), recorded.maker, context.progress);
        snapshot.pools.push_back(std::move(device.pool));
    }
    if (contradictions > 0)
        context.diagnostics.push_back({"broken-history", Diagnostic::Level::Loss, path,
                                       Text::tr("Events that contradict the snapshot's final state: %1. Figures for "
                                                "earlier moments, including the peak, may be wrong.")
                                           .arg(contradictions),
                                       Text::tr("Take the snapshot before you stop recording, and skip no actions."), 0,
                                       -1, contradictions});
    return {.snapshot = std::make_shared<const MemorySnapshot>(std::move(snapshot))};
}

} // namespace npulens
