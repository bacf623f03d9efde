#include "core/import/assemble/marked_communication.h"

#include "core/import/assemble/step_marks.h"
#include "core/model/core_kind.h"
#include "core/model/operator_names.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace npulens {
namespace {

struct MarkedOperator {
    const RecordedRange* range;
    MarkedCall call;
};

/// In the order of the host's calls, which is the same on every rank of a group.
std::vector<MarkedOperator> markedOperatorsOf(const std::vector<RecordedRange>& ranges, const StringPool& strings) {
    std::vector<MarkedOperator> found;
    QHash<std::pair<quint32, quint32>, std::optional<MarkedCall>> known;
    for (const RecordedRange& range : ranges) {
        if (!isPlausibleInterval(range.deviceStart, range.deviceEnd - range.deviceStart))
            continue;
        const std::pair key(static_cast<quint32>(range.name), static_cast<quint32>(range.domain));
        if (!known.contains(key))
            known.insert(key, markedCallOf(range, strings));
        if (const std::optional<MarkedCall>& call = known[key])
            found.push_back({&range, *call});
    }
    std::ranges::stable_sort(found, {}, [](const MarkedOperator& each) { return each.range->start; });
    return found;
}

/// That of the host's call or, where the host marks none, of the last kernel to start before it.
std::int32_t stepOfMarked(const RecordedRange& range, const std::vector<StepWindow>& onHost,
                          const KernelTable& kernels) {
    if (onHost.empty()) {
        const auto after = std::ranges::upper_bound(kernels.start, range.deviceStart);
        return kernels.step.value(std::max<qsizetype>(0, after - kernels.start.begin() - 1), noId);
    }
    const auto after = std::ranges::upper_bound(onHost, range.start, {}, &StepWindow::start);
    return after != onHost.begin() && range.start <= after[-1].end ? after[-1].step : std::int32_t{noId};
}

/// A kernel that carries out a collective counted for it while the operator was missing.
void demoteHelpersOf(const std::vector<MarkedOperator>& operators, KernelTable& kernels) {
    std::vector<TimeRange> times;
    times.reserve(operators.size());
    for (const MarkedOperator& each : operators)
        times.push_back({each.range->deviceStart, each.range->deviceEnd});
    std::ranges::sort(times, {}, &TimeRange::start);
    Coverage marked;
    for (const TimeRange time : times)
        marked.add(time.start, time.end);
    for (qsizetype row = 0; row < kernels.size(); ++row)
        if (kernels.recordedRole.at(row) == KernelRole::CommunicationHelper &&
            marked.within(kernels.start.at(row), kernels.end(row)) > 0)
            kernels.role[row] = KernelRole::CommunicationHelper;
}

} // namespace

std::optional<MarkedCall> markedCallOf(const MarkedRange& range, const StringPool& strings) {
    if (range.domain != StringId::None && strings.view(range.domain) != "communication")
        return std::nullopt;
    // Its quotes are escaped once more than JSON needs, in some versions.
    const QJsonObject message = QJsonDocument::fromJson(strings.text(range.name).remove('\\').toUtf8()).object();
    const auto field = [&message](const char* key) { return message[QLatin1String(key)].toVariant().toString(); };
    const MarkedCall call{field("opName"), field("groupName"), field("dataType"), field("count")};
    return call.operation.isEmpty() || call.group.isEmpty() ? std::nullopt : std::optional(call);
}

void takeCommunicationFromRanges(LaunchEvents& events, Rank& rank, ReadContext context) {
    StringPool& strings = context.strings;
    if (rank.kernels.recordedRole.contains(KernelRole::Communication))
        return;
    const std::vector<MarkedOperator> operators = markedOperatorsOf(events.ranges, strings);
    if (operators.empty())
        return;

    const auto intern = [&strings](const QString& text) { return strings.intern(text.toStdString()); };
    const std::vector<StepWindow> onHost = hostWindows(events.profilerSteps, strings);
    const KernelTable before = rank.kernels;
    const bool hasSteps = rank.kernelsHaveSteps();
    // Some kernel tables name no device, and a second number would pass for a second device.
    const bool hasOneDevice = before.size() > 0 && before.device.count(before.device.front()) == before.size();
    demoteHelpersOf(operators, rank.kernels);
    std::map<std::pair<QString, QString>, std::int64_t> ordinals;
    std::map<QString, QString> hashes;
    CallTable calls;
    for (const auto& [range, call] : operators) {
        const QString& hash = hashes.try_emplace(call.group, groupHash(call.group)).first->second;
        const std::int32_t step = stepOfMarked(*range, onHost, before);
        const Kernel kernel{.start = range->deviceStart,
                            .duration = range->deviceEnd - range->deviceStart,
                            .name = intern(call.operation + "__" + hash.right(3) + '_' +
                                           QString::number(ordinals[{call.group, call.operation}]++) + "_1"),
                            .type = intern(call.operation + '_'),
                            .core = strings.intern(cores::communication),
                            .inputDtypes = intern(call.dtype),
                            .inputShapes = intern(call.count),
                            .role = KernelRole::Communication,
                            .step = hasSteps ? step : noId,
                            .device = hasOneDevice ? before.device.front() : range->device};
        rank.kernels.append(kernel);
        events.tasks.push_back({.start = kernel.start,
                                .duration = kernel.duration,
                                .name = kernel.name,
                                .core = kernel.core,
                                .device = kernel.device,
                                .launchAt = {range->threadId, range->start}});
        // Neither transit nor waiting was recorded, and the profiler calls all other time of a call idle.
        const double elapsed = static_cast<double>(kernel.duration) / 1e6;
        calls.calls.push_back({.key = {kernel.name, intern(hash), step, isPointToPoint(call.operation.toStdString())},
                               .start = static_cast<double>(kernel.start) / 1000,
                               .times = {elapsed, 0, 0, 0, elapsed}});
    }
    rank.kernels.finish();
    if (!rank.calls)
        rank.calls = std::make_shared<const CallTable>(std::move(calls));
    std::vector<ListedGroup>& groups = rank.info.layout.groups;
    for (const auto& [id, hash] : hashes)
        if (std::ranges::count(groups, hash, &ListedGroup::hash) == 0)
            groups.push_back({hash, id});
    // The profiler's table has their time as idle, so it is worked out anew.
    rank.stepTimes.clear();

    const auto count = std::ssize(operators);
    context.diagnostics.push_back(
        {"marked-communication", before.size() > 0 ? Diagnostic::Level::Note : Diagnostic::Level::Warning, rank.folder,
         Text::sentences(
             {Text::tr("Communication operators that were taken from MSTX ranges: %1. They have no transit "
                       "times and no links.")
                  .arg(count),
              before.size() > 0 ? Text() : Text::tr("No kernel was recorded, so compute and idle time are unknown.")}),
         Text::tr("For more, capture with profiler_level=Level1."), 0, -1, count});
}

bool hasOnlyMarkedCommunication(const Rank& rank, const StringPool& strings) {
    return rank.kernels.size() > 0 && rank.kernels.role.count(KernelRole::Communication) == rank.kernels.size() &&
           rank.activity && std::ranges::any_of(rank.activity->ranges, [&strings](const MarkedRange& range) {
               return markedCallOf(range, strings).has_value();
           });
}

} // namespace npulens
