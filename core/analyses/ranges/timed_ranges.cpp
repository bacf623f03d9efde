#include "core/analyses/ranges/timed_ranges.h"

#include "core/base/sorted.h"
#include "core/derive/steps/step_table.h"
#include "core/import/assemble/marked_communication.h"

namespace npulens {
namespace {

std::optional<TimeRange> deviceTimeOf(const MarkedRange& first, const MarkedRange& last) {
    return first.deviceStart >= 0 && last.deviceEnd >= first.deviceStart
               ? std::optional(TimeRange{first.deviceStart, last.deviceEnd})
               : std::nullopt;
}

/// A mark X_stop ends the latest X_start of its thread and domain.
std::vector<TimedRange> mstxRangesOf(const Activity& activity, StringPool& strings) {
    constexpr std::string_view opening = "_start";
    constexpr std::string_view closing = "_stop";
    std::vector<TimedRange> ranges;
    std::map<std::tuple<ThreadNumber, StringId, std::string_view>, std::vector<std::size_t>> open;
    std::vector<const MarkedRange*> sources;
    std::map<std::pair<StringId, StringId>, StringId> shownNames;
    for (const MarkedRange& marked : activity.ranges) {
        const std::string_view name = strings.view(marked.name);
        const bool isMark = marked.start == marked.end;
        if (isMark && name.ends_with(closing)) {
            const std::string_view stem = name.substr(0, name.size() - closing.size());
            if (auto& starts = open[{marked.thread, marked.domain, stem}]; !starts.empty()) {
                TimedRange& pair = ranges[starts.back()];
                pair.host.end = marked.end;
                pair.device = deviceTimeOf(*sources[starts.back()], marked);
                pair.name = strings.intern(stem);
                pair.source = RangeSource::Marks;
                starts.pop_back();
                continue;
            }
        }
        if (isMark && name.ends_with(opening))
            open[{marked.thread, marked.domain, name.substr(0, name.size() - opening.size())}].push_back(ranges.size());
        // The message of an HCCL call holds its size, and would make a row of each.
        const auto [shown, isNew] = shownNames.try_emplace({marked.name, marked.domain}, marked.name);
        if (const auto call = isNew ? markedCallOf(marked, strings) : std::nullopt)
            shown->second = strings.intern((call->operation + ' ' + call->group).toStdString());
        ranges.push_back({.host = {marked.start, marked.end},
                          .device = isMark ? std::nullopt : deviceTimeOf(marked, marked),
                          .name = shown->second,
                          .domain = marked.domain,
                          .thread = marked.thread,
                          .source = isMark ? RangeSource::LoneMark : RangeSource::Range});
        sources.push_back(&marked);
    }
    return ranges;
}

void nestRanges(std::vector<TimedRange>& ranges) {
    std::map<ThreadNumber, std::vector<const TimedRange*>> open;
    std::map<std::tuple<ThreadNumber, StringId, StringId>, Ns> openUntil;
    for (TimedRange& range : ranges) {
        std::vector<const TimedRange*>& around = open[range.thread];
        while (!around.empty() &&
               (around.back()->host.end < range.host.end || around.back()->host.end <= range.host.start))
            around.pop_back();
        range.parent = around.empty() ? StringId::None : around.back()->name;
        around.push_back(&range);
        Ns& until = openUntil[{range.thread, range.name, range.domain}];
        range.isInsideItself = range.host.start < until && range.host.end <= until;
        until = std::max(until, range.host.end);
    }
}

/// The backward pass runs on a thread of its own while the range's waits, so the calls of all threads count. A range
/// on a thread that never launches, such as a data loader's, has none.
void addKernelTimes(const Rank& rank, std::vector<TimedRange>& ranges) {
    const KernelTable& kernels = rank.kernels;
    std::vector<std::pair<Ns, Ns>> sums;
    std::set<ThreadNumber> launching;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        if (kernels.role[row] == KernelRole::Compute && kernels.callTime[row] >= 0) {
            sums.emplace_back(kernels.callTime[row], kernels.duration[row]);
            launching.insert(rank.activity->routes[row].callThread);
        }
    }
    if (sums.empty())
        return;
    sortNearlySorted(sums, &std::pair<Ns, Ns>::first);
    for (std::size_t index = 1; index < sums.size(); ++index)
        sums[index].second += sums[index - 1].second;
    const auto before = [&sums](Ns time) {
        const auto next = std::ranges::lower_bound(sums, time, {}, &std::pair<Ns, Ns>::first);
        return next == sums.begin() ? 0 : next[-1].second;
    };
    for (TimedRange& range : ranges)
        if (range.source != RangeSource::LoneMark)
            range.kernels = launching.contains(range.thread) ? before(range.host.end) - before(range.host.start) : 0;
}

} // namespace

std::vector<TimedRange> timedRangesOf(const Profile& profile, std::uint32_t rank, const Filter& filter) {
    const Rank& whole = profile.wholeJob().ranks[rank];
    if (!whole.activity)
        return {};
    std::vector<TimedRange> ranges = mstxRangesOf(*whole.activity, *profile.strings);
    if (ranges.empty())
        return {};
    sortNearlySorted(ranges, [](const TimedRange& range) { return std::pair(range.host.start, -range.host.end); });
    nestRanges(ranges);
    addKernelTimes(whole, ranges);
    const std::optional<TimeRange>& cut = profile.ranks[rank].range;
    for (TimedRange& range : ranges)
        range.step = cut ? std::int32_t{noId} : stepAt(whole.activity->steps, range.host.start);
    std::erase_if(ranges, [&](const TimedRange& range) {
        return cut ? range.host.start < cut->start || range.host.start >= cut->end : !filter.hasStep(range.step);
    });
    return ranges;
}

} // namespace npulens
