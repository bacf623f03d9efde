#include "core/import/assemble/activity_builder.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace npulens {
namespace {

/// Asks `test` once for each name.
template <typename Test>
auto remembering(const StringPool& strings, Test test) {
    return [&strings, test, known = std::vector<std::optional<bool>>(strings.size())](StringId name) mutable {
        std::optional<bool>& answer = known[static_cast<std::size_t>(name)];
        if (!answer)
            answer = test(strings.text(name));
        return *answer;
    };
}

std::vector<HostEvent> operatorsOf(LaunchJoin& join, const StringPool& strings) {
    const SliceNest<HostOperator>& nest = join.operators();
    std::vector<HostEvent> events;
    events.reserve(nest.slices().size());
    QHash<qint64, std::uint16_t> threads;
    const auto numberOf = [&threads](std::int64_t thread) {
        return threads.contains(thread) ? threads.value(thread) : *threads.insert(thread, threads.size());
    };
    for (const HostOperator& op : nest.slices()) {
        const HostOperator* parent = nest.parent(&op);
        const bool isInside = parent != nullptr && (events[nest.indexOf(parent)].isInsideAten ||
                                                    strings.view(parent->name).starts_with("aten::"));
        const std::uint16_t thread = parent != nullptr ? events[nest.indexOf(parent)].thread : numberOf(op.thread);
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
                              join.stackAt({function.thread, function.start}), noId, numberOf(function.thread)});
    const auto place = [](const HostEvent& event) { return std::tuple(event.thread, event.start, -event.end); };
    const auto firstFunction = events.begin() + std::ssize(nest.slices());
    std::ranges::sort(firstFunction, events.end(), {}, place);
    std::ranges::inplace_merge(events, firstFunction, {}, place);
    return events;
}

std::vector<HostEvent> eventsOf(const std::vector<HostSlice>& slices, LaunchJoin& join,
                                const std::function<bool(StringId)>& wantsStack) {
    std::vector<HostEvent> events;
    events.reserve(slices.size());
    for (const HostSlice& slice : slices)
        events.push_back({slice.start, slice.end, slice.name,
                          wantsStack(slice.name) ? join.stackAt({slice.thread, slice.start}) : StackId::None});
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

} // namespace

Activity makeActivity(LaunchEvents& events, LaunchJoin& join, const TaskMatch& match, const StringPool& strings) {
    // Finding a stack takes a search, which only the calls that may stall the device are worth.
    const auto mayStall = remembering(strings, [](const QString& name) {
        return std::ranges::any_of(std::array{"Synchronize", "CompileAndExecute", "Malloc", "Free"},
                                   [&name](const char* part) { return name.contains(QLatin1String(part)); });
    });
    Activity activity{.frequencies = std::move(events.frequencies)};
    runTogether({[&] { activity.operators = operatorsOf(join, strings); },
                 [&] {
                     activity.runtimeCalls = eventsOf(events.runtimeCalls, join, mayStall);
                     activity.collections = eventsOf(events.collections, join, [](StringId) { return true; });
                     activity.pieces = piecesOf(events, match);
                 }});
    std::ranges::stable_sort(activity.frequencies, {}, &FrequencySample::time);
    return activity;
}

} // namespace npulens
