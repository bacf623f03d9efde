#include "core/analysis/grouping.h"

#include <algorithm>
#include <cmath>

namespace npulens {
namespace {

Ns percentile(std::vector<Ns>& durations, std::int64_t percent) {
    const std::int64_t hundredths = (std::ssize(durations) - 1) * percent;
    const auto lower = durations.begin() + hundredths / 100;
    std::ranges::nth_element(durations, lower);
    if (hundredths % 100 == 0)
        return *lower;
    const Ns upper = *std::min_element(lower + 1, durations.end());
    return *lower + ((upper - *lower) * (hundredths % 100) + 50) / 100;
}

} // namespace

Ns totalDuration(const Dataset& data, KernelRefs kernels) {
    Ns total = 0;
    for (const KernelRef ref : kernels)
        total += data.at(&KernelTable::duration, ref);
    return total;
}

Statistics statisticsOf(const Dataset& data, KernelRefs kernels) {
    Statistics result{std::ssize(kernels)};
    if (kernels.empty())
        return result;
    std::vector<Ns> durations;
    durations.reserve(kernels.size());
    for (const KernelRef ref : kernels) {
        result.total += durations.emplace_back(data.at(&KernelTable::duration, ref));
        const StackOrigin origin = data.at(&KernelTable::stackOrigin, ref);
        result.backward += static_cast<int>(origin.backward);
        result.functionLevel += static_cast<int>(origin.functionLevel);
        result.replayed += static_cast<int>(data.at(&KernelTable::graph, ref) != noId);
    }
    result.mean = (result.total + result.count / 2) / result.count;
    const auto extremes = std::ranges::minmax(durations);
    result.min = extremes.min;
    result.max = extremes.max;
    result.median = percentile(durations, 50);
    result.p99 = percentile(durations, 99);
    return result;
}

std::vector<Group> groupKernels(const Dataset& data, KernelRefs kernels, const std::vector<GroupKey>& keys) {
    // Each key splits the groups of the keys before it. Groups are numbered as they first appear.
    std::vector<std::uint32_t> groupOf(kernels.size());
    std::size_t groupCount = kernels.empty() ? 0 : 1;
    for (const GroupKey key : keys) {
        QHash<std::pair<std::uint32_t, quint64>, std::uint32_t> numbers;
        for (std::size_t index = 0; index < kernels.size(); ++index) {
            std::uint32_t& numberPlusOne = numbers[{groupOf[index], keyValue(data, key, kernels[index])}];
            if (numberPlusOne == 0)
                numberPlusOne = numbers.size();
            groupOf[index] = numberPlusOne - 1;
        }
        groupCount = numbers.size();
    }

    std::vector<Group> groups(groupCount);
    for (std::size_t index = 0; index < kernels.size(); ++index)
        groups[groupOf[index]].kernels.push_back(kernels[index]);
    for (Group& group : groups)
        group.statistics = statisticsOf(data, group.kernels);
    std::ranges::stable_sort(groups, std::greater(), [](const Group& group) { return group.statistics.total; });
    return groups;
}

Text stackMarks(const Statistics& statistics) {
    const auto mark = [&statistics](std::int64_t marked, const Text& all, const Text& some) {
        return marked == 0 ? Text() : marked == statistics.count ? all : some;
    };
    return Text::list({mark(statistics.backward, Text::tr("backward"), Text::tr("forward and backward")),
                       mark(statistics.functionLevel, Text::tr("function-level"), Text::tr("partly function-level")),
                       mark(statistics.replayed, Text::tr("graph replay"), Text::tr("partly graph replay"))});
}

} // namespace npulens
