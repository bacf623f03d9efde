#pragma once

#include "core/import/assemble/step_marks.h"
#include "core/import/digest/stored_forms.h"
#include "core/import/readers.h"

#include <cmath>

// The columns of a rank's digest. Any change here is a change of digestFormat.
namespace npulens {

template <>
inline constexpr std::optional<KernelRole> lastStoredValue<KernelRole> = KernelRole::Mistimed;
template <>
inline constexpr std::optional<ShapeState> lastStoredValue<ShapeState> = ShapeState::Static;
template <>
inline constexpr std::optional<Phase> lastStoredValue<Phase> = Phase::Mixed;
template <>
inline constexpr std::optional<StreamTaskKind> lastStoredValue<StreamTaskKind> = StreamTaskKind::EventWait;
template <>
inline constexpr std::optional<CopyDirection> lastStoredValue<CopyDirection> = CopyDirection::WithinHost;
template <>
inline constexpr std::optional<HostMemory> lastStoredValue<HostMemory> = HostMemory::Pinned;
template <>
inline constexpr std::optional<SyncKind> lastStoredValue<SyncKind> = SyncKind::Copy;
template <>
inline constexpr std::optional<LaunchData> lastStoredValue<LaunchData> = LaunchData::WithStacks;

/// A FileKind is stored as its reader's name and not as its number, so that formats can be added in any order.
template <>
struct StoredAs<FileKind> {
    using Form = std::string;
    static Form formOf(FileKind kind) { return readerOf(kind).name; }
    static FileKind restored(Form& name) {
        const auto reader = std::ranges::find_if(readers(), [&name](const Reader& each) { return name == each.name; });
        return reader != readers().end() ? reader->kind : FileKind::FrameworkTrace;
    }
};

template <>
struct StoredAs<StackOrigin> {
    using Form = std::pair<bool, bool>;
    static Form formOf(StackOrigin origin) { return {bool{origin.backward}, bool{origin.functionLevel}}; }
    static StackOrigin restored(Form& form) { return {form.first, form.second}; }
};

template <>
struct StoredAs<Levels> {
    using Form = std::vector<Levels::Sample>;
    static Form formOf(const Levels& levels) { return levels.samples(); }
    static Levels restored(Form& samples) { return Levels(std::move(samples)); }
};

/// A snapshot is never digested.
template <>
struct StoredAs<std::shared_ptr<const MemorySnapshot>> {
    using Form = std::uint8_t;
    static Form formOf(const std::shared_ptr<const MemorySnapshot>&) { return 0; }
    static std::shared_ptr<const MemorySnapshot> restored(Form&) { return nullptr; }
};

/// A cell of a RecordedColumn.
struct StoredCell {
    enum Kind : std::uint8_t { Nothing, Whole, Thousandths, Real, Words };

    std::uint8_t kind = Nothing;
    std::int64_t number = 0;
    StringId text = StringId::None;
};

template <>
struct StoredAs<RecordedColumn> {
    using Form = std::vector<StoredCell>;
    static Form formOf(const RecordedColumn& column);
    static RecordedColumn restored(Form& cells);
};

// clang-format off
NPULENS_STORED_FIELDS(StoredCell, kind, number, text);
NPULENS_STORED_FIELDS(Levels::Sample, time, value);
NPULENS_STORED_FIELDS(TimeRange, start, end);
NPULENS_STORED_FIELDS(CubeCounters, cycles, time, occupancy, flops, usesHf32);
NPULENS_STORED_FIELDS(OperatorCall, number, arguments);
NPULENS_STORED_FIELDS(KernelTable, start, duration, name, type, core, inputDtypes, outputDtypes, inputShapes, outputShapes,
    inputFormats, outputFormats, role, recordedRole, hasSoundCounters, step, device, stream, graph, connection, blocks,
    mixBlocks, shapeState, cube, pipeRatios, recorded, hostOperator, frameworkOperator, operatorCall, stack, stackOrigin,
    modules, range, hostPhase, callTime, launchTime);
NPULENS_STORED_FIELDS(StepTime, step, device, compute, exposedCommunication, idle, columns, beyond, between, busyBetween,
    lacksTail, copyInside, copyBetween);
NPULENS_STORED_FIELDS(StepWindow, start, end, step);

NPULENS_STORED_FIELDS(OperatorKey, name, group, step, pointToPoint);
NPULENS_STORED_FIELDS(Call, key, firstTransfer, transferCount, unusedTransports, start, times, waitRatio,
    synchronizationRatio);
NPULENS_STORED_FIELDS(Transfer, transport, firstPackets, packetSizes, size, time, bandwidth, largePacketRatio);
NPULENS_STORED_FIELDS(Packets, size, count, time);
NPULENS_STORED_FIELDS(CallTable, calls, transfers, packets, profilerSteps);
NPULENS_STORED_FIELDS(LinkRecord, key, source, target, transport, example, size, time, fromMsprof);
NPULENS_STORED_FIELDS(ListedGroup, hash, id, role, members);
NPULENS_STORED_FIELDS(ParallelLayout, groups, arguments);

NPULENS_STORED_FIELDS(HostEvent, start, end, name, stack, step, thread, isInsideAten);
NPULENS_STORED_FIELDS(Piece, row, duration, bytes, isCopy, isOnChip);
NPULENS_STORED_FIELDS(FrequencySample, time, megahertz);
NPULENS_STORED_FIELDS(QueueItem, enqueueStart, enqueueEnd, dequeueStart, dequeueEnd, producer, consumer);
NPULENS_STORED_FIELDS(LaunchRoute, queueItem, callThread, launchThread);
NPULENS_STORED_FIELDS(CopyFacts, bytes, direction, memory);
NPULENS_STORED_FIELDS(AwaitedRecord, callTime, stream);
NPULENS_STORED_FIELDS(StreamTask, start, end, name, kind, device, stream, copy, awaited, callTime, launchTime, route, stack);
NPULENS_STORED_FIELDS(Synchronisation, start, end, name, stack, thread, kind, stream, awaited);
NPULENS_STORED_FIELDS(MarkedRange, start, end, name, domain, thread, device, stream, deviceStart, deviceEnd);
NPULENS_STORED_FIELDS(CopyWait, task, step, time);
NPULENS_STORED_FIELDS(Activity, operators, runtimeCalls, collections, steps, pieces, frequencies, threads, queue, routes,
    streamTasks, synchronisations, ranges);

NPULENS_STORED_FIELDS(ComponentMemory, name, device, allocated, reserved, active);
NPULENS_STORED_FIELDS(MemoryBlock, allocated, released, bytes, name, device);
NPULENS_STORED_FIELDS(MemoryUse, components, blocks, modules, snapshot);

NPULENS_STORED_FIELDS(CaptureInfo, framework, frameworkVersion, cannVersion, level, chip, rank, worldSize, endTime,
    synthetic, isGpu, traceLabel, host, hostUid, device, layout, environment, profilerOptions, metadata, detectsCollections, cubeCores, vectorCores,
    ratedMegahertz, isForeignTrace);
NPULENS_STORED_FIELDS(DigestedRank, file, eventBytes);
NPULENS_STORED_FIELDS(Rank, id, idIsAssumed, folder, files, info, kernels, hasKernelTable, startTimesUsable, hasOnlyTotals,
    stepTimes, launchData, profilerSteps, markerSteps, calls, links, activity, memory, eventFiles, eventKind, range,
    wholeRows, isOnlySummarised, kernelOfCall, copyWaits, coresOfRenamed, digested);
NPULENS_STORED_FIELDS(StepMarks, ofProfiler, ofUser, onDevice, activity);
NPULENS_STORED_FIELDS(KernelNames, communication, schedulers, compute, classes);
// clang-format on

} // namespace npulens
