#include "core/import/assemble/graph_recordings.h"

#include "core/base/decimal.h"
#include "core/import/discover/unpack.h"
#include "core/import/readers.h"

#include <QFileInfo>

namespace npulens {
namespace {

LaunchEvents eventsWithLaunchNames(const Rank& rank, ReadContext context) {
    const LoadOptions options{.trace = {.namesLaunches = true}, .withAllColumns = false};
    CaptureInfo info = rank.info;
    for (const QString& file : rank.eventFiles)
        context.progress.expect(QFileInfo(file).size());
    LaunchEvents events;
    withPlainFiles(rank.eventFiles, context, [&](const QStringList& paths) {
        events = readerOf(rank.eventKind).launches.read({paths, options, context, info});
    });
    if (events.namedLaunches.empty())
        for (const HostSlice& call : events.runtimeCalls)
            if (context.strings.view(call.name) == "launch")
                events.namedLaunches.push_back({call.start, call.end, call.thread});
    // CANN names a collective anew in each replay.
    std::erase_if(events.namedLaunches, [&](const HostSlice& launch) {
        const std::string_view name = context.strings.view(launch.name);
        return !events.isOfGpu && (name.starts_with("hcom_") || name.starts_with("Hcom"));
    });
    std::ranges::stable_sort(events.namedLaunches, {}, &HostSlice::start);
    std::ranges::stable_sort(events.graphMarks, {}, &GraphMark::time);
    return events;
}

std::optional<std::int64_t> sizeOfGraphAt(const LaunchJoin& join, HostPoint at, const StringPool& strings) {
    constexpr std::string_view prefix = "capture_";
    for (const HostOperator* op = join.operators().innermost(at); op != nullptr; op = join.operators().parent(op))
        if (const std::string_view name = strings.view(op->name); name.starts_with(prefix))
            if (const auto size =
                    parseInteger(name.substr(prefix.size(), name.find('_', prefix.size()) - prefix.size())))
                return size;
    return std::nullopt;
}

/// A compiled model is one GraphModule, which would be taken for its only layer.
StackId modulesOfModel(StackId modules, ReadContext context) {
    return context.strings.view(context.stacks.frame(modules)).starts_with("nn.Module: GraphModule") ? StackId::None
                                                                                                     : modules;
}

GraphRecording recordingOf(std::span<const HostSlice> launches, LaunchJoin& join, ReadContext context) {
    StringPool& strings = context.strings;
    GraphRecording recording;
    recording.nodes.reserve(launches.size());
    QHash<const HostOperator*, std::uint32_t> calls{{nullptr, 0}};
    for (const HostSlice& slice : launches) {
        const Launch launch = join.launchOf({.launchAt = {slice.thread, slice.start}});
        const HostOperator* op = launch.launcher;
        if (!calls.contains(op))
            calls.insert(op, static_cast<std::uint32_t>(calls.size()));
        recording.nodes.push_back(
            {slice.name, launch.hostOperator, launch.frameworkOperator, launch.stack, launch.origin,
             modulesOfModel(join.modulesAt(launch.pythonAt), context),
             op != nullptr ? readOperatorInputs(strings.view(op->inputs), strings) : OperatorInputs(),
             calls.value(op)});
        if (recording.nodes.size() == 1)
            recording.tokens = sizeOfGraphAt(join, launch.calledAt, strings);
    }
    return recording;
}

} // namespace

std::vector<GraphRecording> readGraphRecordings(const Rank& rank, ReadContext context) {
    if (rank.eventFiles.isEmpty())
        return {};
    LaunchEvents events = eventsWithLaunchNames(rank, context);
    LaunchJoin join(events, context.strings, context.stacks);
    std::vector<GraphRecording> recordings;
    for (std::size_t index = 1; index < events.graphMarks.size(); ++index) {
        const GraphMark& begin = events.graphMarks[index - 1];
        const GraphMark& end = events.graphMarks[index];
        const auto from = [&events](Ns time) {
            return std::ranges::lower_bound(std::as_const(events.namedLaunches), time, {}, &HostSlice::start);
        };
        context.progress.throwIfCancelled();
        if (begin.begins && !end.begins && from(begin.time) < from(end.time))
            recordings.push_back(recordingOf({from(begin.time), from(end.time)}, join, context));
    }
    return recordings;
}

} // namespace npulens
