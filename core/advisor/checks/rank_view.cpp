#include "core/advisor/checks/rank_view.h"

#include "core/advisor/checks/rank_edits.h"
#include "core/derive/steps/step_means.h"
#include "core/model/by_string.h"
#include "core/model/operator_names.h"

#include <algorithm>

namespace npulens {
namespace {

/// Asks once for each name.
class NameTest {
public:
    NameTest(const Dataset& data, const std::function<bool(const QString&)>& passes) : m_data(data), m_passes(passes) {}

    bool operator()(StringId name) {
        std::optional<bool>& answer = m_known[name];
        if (!answer)
            answer = m_passes(m_data.text(name));
        return *answer;
    }

private:
    const Dataset& m_data;
    const std::function<bool(const QString&)>& m_passes;
    ByString<std::optional<bool>> m_known;
};

} // namespace

std::function<bool(const QString&)> containing(const QStringList& parts) {
    QStringList wildcards;
    for (const QString& part : parts)
        wildcards << '*' + part + '*';
    return Wildcards(wildcards);
}

RankView::RankView(const Dataset& data, std::uint32_t index, const Filter& scope, const AdviceSettings& settings,
                   CompiledTables& compiled)
    : data(data), settings(settings), scope(scope), compiledTables(compiled), index(index),
      rank(data.profile().ranks[index]), kernels(rank.kernels) {
    const bool kernelsHaveSteps = rank.kernelsHaveSteps();
    for (std::uint32_t row = 0; row < kernels.size(); ++row) {
        m_busy.add(kernels.start[row], kernels.end(row));
        if (const StringId name = kernels.name[row];
            kernels.type[row] == StringId::None && !m_typeOfName.contains(name))
            m_typeOfName.insert(name,
                                data.profile().strings->intern(
                                    (rank.info.isGpu ? data.text(name) : typeInName(data.text(name))).toStdString()));
        if (!isCounted(kernels.role[row]) || !scope.hasStep(kernels.step[row]) ||
            (kernelsHaveSteps && kernels.step[row] == noId))
            continue;
        rows.push_back(row);
        if (kernels.role[row] == KernelRole::Compute) {
            compute.push_back(row);
            computeTime += kernels.duration[row];
        }
    }
    for (const StepTime& time : rank.stepTimes) {
        if (scope.hasStep(time.step) && time.device == rank.stepTimes.front().device) {
            stepTimes.push_back(time);
            hasSteps = time.step != noId;
        }
    }
    std::vector<StepTime> whole = stepsForMeans(rank, scope.steps);
    std::erase_if(whole, [this](const StepTime& time) { return time.device != rank.stepTimes.front().device; });
    meanStep = meanStepOf(whole);
    period = meanStep.length() * std::ssize(stepTimes);
    idle = meanStep.allIdle() * std::ssize(stepTimes);
}

Events RankView::events(const std::vector<HostEvent>& list, const std::function<bool(const QString&)>& passes) const {
    NameTest test(data, passes);
    Events found;
    for (const HostEvent& event : list) {
        const bool isNested = !found.empty() && found.back()->thread == event.thread &&
                              event.start < found.back()->end && event.end <= found.back()->end;
        if (test(event.name) && inScope(event) && !isNested)
            found.push_back(&event);
    }
    std::ranges::stable_sort(found, {}, &HostEvent::start);
    return found;
}

Rows RankView::ofTypes(const std::function<bool(const QString&)>& passes) const {
    NameTest test(data, passes);
    Rows found;
    std::ranges::copy_if(compute, std::back_inserter(found), [&](std::uint32_t row) { return test(typeOf(row)); });
    return found;
}

RankOutcome RankView::stalledBy(const Events& events) const {
    Coverage host;
    for (const HostEvent* event : events)
        host.add(event->start, event->end);
    const Ns inside = rank.range            ? host.total()
                      : kernels.size() == 0 ? 0
                                            : host.within(kernels.start.front(), m_busy.end());
    const Ns outside = host.total() - inside;
    const Edit edit{changeOn(*this, Change::Target::Host, placesOfEvents(events))};
    if (!hasSteps)
        return {.clues = clues(events), .lost = host.outside(m_busy), .lostOutsideSteps = outside, .edit = edit};
    // What comes before the first kernel and after the last stands for one more time between steps. The rest of it is
    // the start of the capture, which no step pays for.
    return {.clues = clues(events),
            .lost = host.outside(m_busy) - outside + std::min(outside, meanStep.between),
            .edit = edit};
}

std::vector<Ns> RankView::idleAfter(const Events& events) const {
    std::vector<Ns> gaps;
    Ns countedUntil = 0;
    for (const HostEvent* event : events) {
        const auto next = std::ranges::lower_bound(kernels.start, event->end);
        const bool counts = next != kernels.start.end() && next != kernels.start.begin() && *next > countedUntil;
        gaps.push_back(counts ? idleWithin(event->end, *next) : 0);
        countedUntil = counts ? *next : countedUntil;
    }
    return gaps;
}

std::optional<Ns> RankView::exposed(const Rows& suspects) const {
    if (!rank.startTimesUsable)
        return std::nullopt;
    Coverage own;
    Coverage others;
    auto next = suspects.begin();
    for (std::uint32_t row = 0; row < kernels.size(); ++row) {
        const bool isSuspect = next != suspects.end() && *next == row;
        next += static_cast<int>(isSuspect);
        (isSuspect ? own : others).add(kernels.start[row], kernels.end(row));
    }
    return own.outside(others);
}

std::vector<Clue> RankView::clues(const Rows& kernelRows, const std::vector<GroupKey>& keys,
                                  const std::function<Text(const Group&)>& detail) const {
    std::vector<KernelRef> refs(kernelRows.size());
    std::ranges::transform(kernelRows, refs.begin(), [this](std::uint32_t row) { return KernelRef{index, row}; });
    std::vector<Clue> result;
    for (const Group& group : groupKernels(data, refs, keys)) {
        const KernelRef longest =
            std::ranges::max(group.kernels, {}, [this](KernelRef ref) { return kernels.duration[ref.row]; });
        std::vector<Text> labels(keys.size());
        std::ranges::transform(keys, labels.begin(), [&](GroupKey key) {
            return key != keys.front() && keyValue(data, key, longest) == 0 ? Text() : keyLabel(data, key, longest);
        });
        result.push_back({Text::list(labels), group.statistics.count, group.statistics.total,
                          detail ? detail(group) : Text(), kernels.stack[longest.row], longest});
        for (const KernelRef ref : group.kernels)
            result.back().where.kernels.push_back(ref.row);
    }
    return result;
}

std::vector<Clue> RankView::clues(const Events& events, std::span<const Ns> times) const {
    std::vector<Clue> result;
    std::map<std::pair<StringId, StackId>, std::size_t> places;
    for (std::size_t index = 0; index < events.size(); ++index) {
        const HostEvent& event = *events[index];
        if (!times.empty() && times[index] == 0)
            continue;
        const auto [place, isNew] = places.try_emplace({event.name, event.stack}, result.size());
        if (isNew)
            result.push_back({Text::literal(data.text(event.name)), 0, 0, {}, event.stack});
        Clue& clue = result[place->second];
        ++clue.count;
        *clue.time += times.empty() ? event.duration() : times[index];
        clue.where.hostEvents.push_back({event.start, event.end});
    }
    return result;
}

double Limits::operator[](const char* key) const {
    const QLatin1String wanted(key);
    for (auto limit = m_check.rules.numbers.cbegin(); limit != m_check.rules.numbers.cend(); ++limit)
        if (limit.key() == wanted)
            return *limit;
    return 0;
}

Ns totalOf(const Events& events) {
    Ns total = 0;
    for (const HostEvent* event : events)
        total += event->duration();
    return total;
}

} // namespace npulens
