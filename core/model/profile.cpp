#include "core/model/profile.h"

#include <algorithm>

namespace npulens {
namespace {

std::set<std::int64_t> distinctIds(const QList<std::int32_t>& column, const std::vector<StepTime>& stepTimes,
                                   std::int64_t StepTime::*member) {
    std::set<std::int64_t> ids;
    std::int64_t previous = noId;
    for (const std::int64_t id : column)
        if (std::exchange(previous, id) != id)
            ids.insert(id);
    for (const StepTime& time : stepTimes)
        ids.insert(time.*member);
    ids.erase(noId);
    return ids;
}

} // namespace

std::set<std::int64_t> Rank::devices() const {
    return distinctIds(kernels.device, stepTimes, &StepTime::device);
}

std::set<std::int64_t> Rank::steps() const {
    return distinctIds(kernels.step, stepTimes, &StepTime::step);
}

bool Rank::kernelsHaveSteps() const {
    return std::ranges::any_of(kernels.step, [](std::int32_t step) { return step != noId; });
}

std::optional<TimeRange> Rank::spanOfSteps(const std::set<std::int64_t>& ids) const {
    std::optional<TimeRange> span;
    const auto add = [&span](TimeRange more) { span = more.united(span.value_or(more)); };
    for (qsizetype row = 0; startTimesUsable && row < kernels.size(); ++row)
        if (ids.contains(kernels.step[row]))
            add({kernels.start[row], kernels.end(row)});
    for (const StepWindow& window : activity ? std::span(activity->steps) : std::span<const StepWindow>())
        if (ids.contains(window.step))
            add({window.start, window.end});
    return span;
}

const Rank* Profile::findRank(std::int64_t id) const {
    const auto found = std::ranges::lower_bound(ranks, id, {}, &Rank::id);
    return found != ranks.end() && found->id == id ? &*found : nullptr;
}

QStringList Profile::files() const {
    QStringList all = summary ? summary->files : QStringList();
    if (unpacked)
        all << path;
    for (const Rank& rank : ranks)
        if (!rank.isOnlySummarised)
            all += rank.files;
    return all;
}

std::set<std::int64_t> Profile::rankIds() const {
    std::set<std::int64_t> ids;
    for (const Rank& rank : ranks)
        ids.insert(rank.id);
    return ids;
}

std::set<std::int64_t> Profile::steps() const {
    std::set<std::int64_t> ids;
    for (const Rank& rank : ranks)
        ids.merge(rank.steps());
    if (!ids.empty() || stepsOfRange)
        return ids;
    const auto add = [&ids](const auto& records) {
        std::int32_t previous = noId;
        for (const auto& record : records)
            if (std::exchange(previous, record.key.step) != record.key.step)
                ids.insert(record.key.step);
    };
    for (const Rank& rank : ranks) {
        if (rank.calls)
            add(rank.calls->calls);
        if (rank.links)
            add(*rank.links);
    }
    if (summary)
        add(summary->links);
    ids.erase(noId);
    return ids;
}

bool Profile::isPartial() const {
    return npulens::isPartial(diagnostics);
}

} // namespace npulens
