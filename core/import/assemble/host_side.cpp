#include "core/import/assemble/host_side.h"

#include "core/base/parallel.h"
#include "core/import/assemble/activity_builder.h"
#include "core/import/assemble/completeness.h"
#include "core/import/assemble/gpu_replays.h"
#include "core/import/assemble/launch_context.h"
#include "core/import/assemble/lost_kernels.h"
#include "core/import/assemble/marked_communication.h"
#include "core/import/assemble/operator_shapes.h"
#include "core/import/assemble/rank_tables.h"
#include "core/import/assemble/stray_times.h"
#include "core/import/discover/unpack.h"
#include "core/import/trace/gpu_trace.h"

namespace npulens {
namespace {

std::vector<LaunchRoute> findLaunches(KernelTable& kernels, const TaskMatch& match, LaunchJoin& launches,
                                      const LaunchContexts& contexts, const LaunchRoutes& routes,
                                      const Progress& progress) {
    std::vector<LaunchRoute> ofKernels(kernels.size());
    // The first snapshot shares these columns, and threads must not race to copy them.
    [](auto&... column) { (column.detach(), ...); }(kernels.hostOperator, kernels.frameworkOperator, kernels.stack,
                                                    kernels.stackOrigin, kernels.modules, kernels.callTime,
                                                    kernels.launchTime, kernels.range, kernels.hostPhase);
    constexpr qsizetype rowsAtOnce = 4096;
    parallelFor(kernels.size() / rowsAtOnce + 1, [&](std::size_t part, std::size_t) {
        progress.throwIfCancelled();
        const qsizetype first = static_cast<qsizetype>(part) * rowsAtOnce;
        for (qsizetype row = first; row < std::min(first + rowsAtOnce, kernels.size()); ++row) {
            if (match.taskOfKernel[row] == nullptr)
                continue;
            const Launch launch = launches.launchOf(*match.taskOfKernel[row]);
            kernels.hostOperator[row] = launch.hostOperator;
            kernels.frameworkOperator[row] = launch.frameworkOperator;
            kernels.stack[row] = launch.stack;
            kernels.stackOrigin[row] = launch.origin;
            const LaunchContexts::Context context = contexts.of(launch);
            kernels.modules[row] = context.modules;
            kernels.range[row] = context.range;
            kernels.hostPhase[row] = context.phase;
            kernels.callTime[row] = launch.time;
            kernels.launchTime[row] = match.taskOfKernel[row]->launchAt.time;
            ofKernels[row] = routes.routeOf(launch, match.taskOfKernel[row]->launchAt);
        }
    });
    return ofKernels;
}

StepMarks joinHostSide(LaunchEvents events, CaptureFiles& files, std::optional<FileKind> kernelSource, Rank& rank) {
    const ReadContext context = files.context();
    const QString& file = rank.eventFiles.first();
    KernelTable& kernels = rank.kernels;
    const TaskMatch match = matchTasks(kernels, events.tasks);
    labelFromTasks(kernels, match, context.strings);
    files.reportIfIncomplete(kernelSource, kernelsMissingAfterEnd(kernels, events.tasks, match));

    // Another loss would explain them.
    if (!isPartial(context.diagnostics))
        reportLaunchesWithoutKernels(events, match, context.strings, file, context.diagnostics);
    LaunchJoin launches(events, context.strings, context.stacks);
    const LaunchRoutes routes(events, launches);
    const LaunchContexts contexts(events, launches, context.strings, context.stacks);
    std::vector<LaunchRoute> ofKernels = findLaunches(kernels, match, launches, contexts, routes, context.progress);
    rank.launchData = kernels.stack.count(StackId::None) < kernels.size()           ? LaunchData::WithStacks
                      : kernels.hostOperator.count(StringId::None) < kernels.size() ? LaunchData::WithoutStacks
                      : launches.hasOperators()                                     ? LaunchData::Unmatched
                                                                                    : LaunchData::NoOperators;
    StepMarks marks{hostWindows(events.profilerSteps, context.strings),
                    markerWindows(events.userMarkers, files.options().trace.stepMarker, context.strings),
                    iterationWindows(events.iterations, -match.clockOffset)};
    if (events.isOfGpu) {
        markReplayedKernels(kernels, events.runtimeCalls, context.strings);
        takeOperatorShapes(kernels, match, launches, context.strings);
        rank.info.isGpu = true;
        rank.info.framework = "PyTorch (GPU)";
    }
    if (!events.allocatorEvents.empty())
        rank.memory = std::make_shared<const MemoryUse>(memoryOfGpuEvents(std::move(events.allocatorEvents), launches));
    // Host times mean nothing beside kernels on another clock.
    if (match.clockOffset == 0 && (match.matched > 0 || (kernels.size() == 0 && !events.ranges.empty()))) {
        rank.activity = marks.activity =
            std::make_shared<Activity>(makeActivity(events, launches, routes, match, context.strings));
        marks.activity->routes = std::move(ofKernels);
    }

    // The trace may draw a kernel that carries out a collective as the collective.
    qsizetype unmatched = 0;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        unmatched += static_cast<int>(match.taskOfKernel[row] == nullptr &&
                                      kernels.role.at(row) != KernelRole::CommunicationHelper);
    if (unmatched > 0)
        context.diagnostics.push_back(
            {"unmatched-kernels", Diagnostic::Level::Warning, file,
             Text::tr("Kernels that have no stack because this file lacks them: %1 of %2.")
                 .arg(unmatched)
                 .arg(kernels.size()),
             Text::tr("Check that it is complete and comes from the same capture as the kernel table."), 0, -1,
             unmatched});
    if (match.clockOffset != 0)
        context.diagnostics.push_back(
            {"shifted-trace",
             Diagnostic::Level::Note,
             file,
             Text::tr("The trace's clock has a constant offset from the kernel table's, which was corrected."),
             {}});
    return marks;
}

} // namespace

std::function<void()> HostSide::earlyRead(CaptureFiles& files) {
    const CaptureFiles::Readers sources = files.sourcesOf(&Reader::launches);
    // A database's launches start from its kernels.
    if (sources.empty() || sources.front()->isDatabase() || files.options().forClusterOutput ||
        std::ranges::any_of(files.pathsOf(sources.front()->kind), isCompressedFile))
        return [] {};
    return [this, &files, reader = sources.front(), paths = files.pathsOf(sources.front()->kind)] {
        EarlyTrace& early = m_early.emplace(EarlyTrace());
        const ReadContext shared = files.context();
        CaptureInfo unheeded = files.info();
        try {
            early.events = reader->launches.read({paths,
                                                  files.options(),
                                                  {shared.strings, shared.stacks, shared.progress, early.diagnostics},
                                                  unheeded});
        } catch (const Error&) {
            // It fails again in its turn, and is reported then.
            m_early.reset();
        }
    };
}

LaunchEvents HostSide::eventsOf(const Reader& reader, const ReadRequest& request) {
    auto early = std::exchange(m_early, std::nullopt);
    if (!early)
        return reader.launches.read(request);
    std::ranges::move(early->diagnostics, std::back_inserter(request.context.diagnostics));
    return std::move(early->events);
}

StepMarks HostSide::read(CaptureFiles& files, std::optional<FileKind> kernelSource, Rank& rank) {
    std::optional<LaunchEvents> best;
    // An export that was interrupted has the host side only; another file may have both.
    files.tryEach(files.sourcesOf(&Reader::launches), [&](const Reader& reader, const QStringList& paths) {
        LaunchEvents events = eventsOf(reader, {paths, files.options(), files.context(), rank.info,
                                                kernelSource == reader.kind ? &rank.kernels : nullptr});
        dropStrayEvents(events, rank.kernels.size() == 0, paths.first(), files.context());
        reportBrokenLinks(events.brokenLinks, paths.first(), files.diagnostics());
        if (!best || !events.tasks.empty()) {
            best = std::move(events);
            rank.eventFiles = files.pathsOf(reader.kind);
            rank.eventKind = reader.kind;
        }
        return !best->tasks.empty();
    });
    if (!best)
        return {};
    if (rank.kernels.size() == 0)
        takeKernelsFrom(best->tasks, best->untimedTasks, rank.eventFiles.first(), rank, files);
    takeCommunicationFromRanges(*best, rank, files.context());
    try {
        return joinHostSide(std::move(*best), files, kernelSource, rank);
    } catch (const Error& error) {
        files.report(error, rank.eventFiles.first());
        return {};
    }
}

} // namespace npulens
