#include "core/import/assemble/activity_builder.h"

#include "core/base/parallel.h"
#include "core/import/assemble/event_words.h"
#include "core/model/by_string.h"

#include <algorithm>

namespace npulens {
namespace {

/// Asks `test` once for each name.
template <typename Test>
auto remembering(const StringPool& strings, Test test) {
    using Answer = std::optional<std::invoke_result_t<Test, const QString&>>;
    return [&strings, test, known = ByString<Answer>()](StringId name) mutable {
        Answer& answer = known[name];
        if (!answer)
            answer = test(strings.text(name));
        return *answer;
    };
}

std::vector<HostEvent> operatorsOf(LaunchJoin& join, const LaunchRoutes& routes, const StringPool& strings) {
    const SliceNest<HostOperator>& nest = join.operators();
    std::vector<HostEvent> events;
    events.reserve(nest.slices().size());
    for (const HostOperator& op : nest.slices()) {
        const HostOperator* parent = nest.parent(&op);
        const bool isInside = parent != nullptr && (events[nest.indexOf(parent)].isInsideAten ||
                                                    strings.view(parent->name).starts_with("aten::"));
        const ThreadNumber thread =
            parent != nullptr ? events[nest.indexOf(parent)].thread : routes.numberOf(op.thread);
        events.push_back({op.start, op.end, op.name,
                          op.stack != StackId::None || isInside ? op.stack : join.stackAt({op.thread, op.start}), noId,
                          thread, isInside});
    }
    // Some data loaders show only as Python functions.
    auto isLoader =
        remembering(strings, [](const QString& name) { return name.contains("dataloader", Qt::CaseInsensitive); });
    for (const HostSlice& function : join.functions().slices())
        if (isLoader(function.name))
            events.push_back({function.start, function.end, function.name,
                              join.stackAt({function.thread, function.start}), noId, routes.numberOf(function.thread)});
    const auto place = [](const HostEvent& event) { return std::tuple(event.thread, event.start, -event.end); };
    const auto firstFunction = events.begin() + std::ssize(nest.slices());
    std::ranges::sort(firstFunction, events.end(), {}, place);
    std::ranges::inplace_merge(events, firstFunction, {}, place);
    return events;
}

std::vector<HostEvent> eventsOf(const std::vector<HostSlice>& slices, LaunchJoin& join, const LaunchRoutes& routes,
                                const std::function<bool(StringId)>& wantsStack) {
    std::vector<HostEvent> events;
    events.reserve(slices.size());
    for (const HostSlice& slice : slices)
        events.push_back({slice.start, slice.end, slice.name,
                          wantsStack(slice.name) ? join.stackAt({slice.thread, slice.start}) : StackId::None, noId,
                          routes.numberOf(slice.thread)});
    sortNearlySorted(events, &HostEvent::start);
    return events;
}

std::vector<Piece> piecesOf(const LaunchEvents& events, const TaskMatch& match) {
    QHash<std::pair<quint32, qint64>, std::uint32_t> rowOfTask;
    for (std::uint32_t row = 0; row < match.taskOfKernel.size() && !events.pieces.empty(); ++row)
        if (const DeviceTask* task = match.taskOfKernel[row])
            rowOfTask.insert({static_cast<quint32>(task->name), task->start}, row);
    std::vector<Piece> pieces;
    for (const TaskPiece& piece : events.pieces)
        if (const auto row = rowOfTask.constFind({static_cast<quint32>(piece.operatorName), piece.operatorStart});
            row != rowOfTask.cend())
            pieces.emplace_back(piece.piece).row = *row;
    return pieces;
}

std::vector<Synchronisation> synchronisationsOf(const std::vector<HostEvent>& calls, std::vector<SyncTarget> targets,
                                                const LaunchRoutes& routes, const StringPool& strings) {
    auto kindOf = remembering(strings, [](const QString& name) { return syncKindOf(name.toStdString()); });
    const auto placeOf = [&routes](const SyncTarget& target) {
        return std::pair(target.callAt.time, routes.numberOf(target.callAt.thread));
    };
    sortNearlySorted(targets, placeOf);
    std::vector<Synchronisation> found;
    for (const HostEvent& call : calls) {
        const std::optional<SyncKind> kind = kindOf(call.name);
        if (!kind)
            continue;
        Synchronisation sync{call.start, call.end, call.name, call.stack, call.thread, *kind};
        const std::pair place(call.start, call.thread);
        if (const auto target = std::ranges::lower_bound(targets, place, {}, placeOf);
            target != targets.end() && placeOf(*target) == place) {
            sync.stream = target->stream;
            sync.awaited = target->awaited;
        }
        found.push_back(sync);
    }
    return found;
}

std::vector<StreamTask> streamTasksOf(const LaunchEvents& events, const Activity& activity, LaunchJoin& join,
                                      const LaunchRoutes& routes) {
    std::vector<StreamTask> tasks;
    tasks.reserve(events.streamTasks.size());
    const auto add = [&](const RecordedTask& recorded) {
        const Launch launch = join.launchOf({.operatorAt = recorded.operatorAt, .launchAt = recorded.launchAt});
        StreamTask& task = tasks.emplace_back(static_cast<const StreamTask&>(recorded));
        task.callTime = launch.time;
        task.launchTime = recorded.launchAt.time;
        task.route = routes.routeOf(launch, recorded.launchAt);
        task.stack = launch.stack;
    };
    std::ranges::for_each(events.streamTasks, add);
    for (const Synchronisation& sync : activity.synchronisations)
        if (sync.kind == SyncKind::Copy && !events.isOfGpu && sync.thread != noThread)
            add({{sync.start, sync.end, sync.name}, {}, {routes.threads()[sync.thread], sync.start}});
    sortNearlySorted(tasks, &StreamTask::start);
    return tasks;
}

std::vector<MarkedRange> rangesOf(const LaunchEvents& events, const LaunchRoutes& routes) {
    std::vector<MarkedRange> ranges;
    ranges.reserve(events.ranges.size());
    for (const RecordedRange& range : events.ranges)
        ranges.emplace_back(static_cast<const MarkedRange&>(range)).thread = routes.numberOf(range.threadId);
    sortNearlySorted(ranges, &MarkedRange::start);
    return ranges;
}

} // namespace

Activity makeActivity(LaunchEvents& events, LaunchJoin& join, const LaunchRoutes& routes, const TaskMatch& match,
                      const StringPool& strings) {
    // Finding a stack takes a search, which only the calls that may stall the device are worth.
    const auto mayStall = remembering(strings, [](const QString& name) {
        return syncKindOf(name.toStdString()).has_value() ||
               std::ranges::any_of(std::array{"CompileAndExecute", "Malloc", "Free"},
                                   [&name](const char* part) { return name.contains(QLatin1String(part)); });
    });
    Activity activity{
        .frequencies = std::move(events.frequencies), .threads = routes.threads(), .queue = routes.queue()};
    runTogether({[&] { activity.operators = operatorsOf(join, routes, strings); },
                 [&] {
                     activity.runtimeCalls = eventsOf(events.runtimeCalls, join, routes, mayStall);
                     activity.collections = eventsOf(events.collections, join, routes, [](StringId) { return true; });
                     activity.pieces = piecesOf(events, match);
                     activity.synchronisations =
                         synchronisationsOf(activity.runtimeCalls, std::move(events.syncTargets), routes, strings);
                     activity.streamTasks = streamTasksOf(events, activity, join, routes);
                     activity.ranges = rangesOf(events, routes);
                 }});
    return activity;
}

} // namespace npulens
