#include "core/query/filter.h"

#include "core/query/kernel_query.h"
#include "core/query/word_search.h"

#include <algorithm>

namespace npulens {

bool Filter::hasCall(const Profile& profile, const Rank& rank, const Call& call) const {
    if (!rank.range)
        return hasStep(call.key.step) && (call.key.step != noId || !profile.hasMarkerSteps);
    const double start = call.start * 1e3;
    return start < static_cast<double>(rank.range->end) &&
           start + call.times[Call::Elapsed] * 1e6 > static_cast<double>(rank.range->start);
}

Filter Filter::narrowed(const Dataset& data, GroupKey key, KernelRef example) const {
    Filter result = *this;
    std::erase_if(result.conditions, [key](const Condition& condition) { return condition.isOn(key); });
    result.conditions.push_back(Condition::like(data, key, example));
    return result;
}

std::vector<KernelRef> selectKernels(const Dataset& data, const Filter& filter) {
    const KernelQuery query = queryOf(data, filter);
    if (query.problem || !query.hint.isEmpty())
        return {};
    const Profile& profile = data.profile();
    std::vector<StringId> cores;
    for (const std::string& core : filter.cores)
        if (const StringId id = profile.strings->find(core); id != StringId::None || core.empty())
            cores.push_back(id);

    // What serves other kernels from the AI CPU repeats nothing in a list of that core alone.
    const bool isOfAiCpu = filter.cores.size() == 1 && *filter.cores.begin() == npulens::cores::aiCpu;
    const auto isListed = [isOfAiCpu](KernelRole role) {
        return isCounted(role) || (isOfAiCpu && role != KernelRole::Mistimed);
    };

    std::vector<KernelRef> selected;
    for (std::uint32_t rank = 0; rank < profile.ranks.size(); ++rank) {
        const KernelTable& kernels = profile.ranks[rank].kernels;
        if (!filter.hasRank(profile.ranks[rank].id))
            continue;
        if (selected.empty() && filter.steps.empty() && filter.cores.empty())
            selected.reserve(kernels.size());
        for (std::uint32_t row = 0; row < kernels.size(); ++row)
            if (isListed(kernels.role[row]) && filter.hasStep(kernels.step[row]) &&
                (filter.cores.empty() || std::ranges::find(cores, kernels.core[row]) != cores.end()))
                selected.push_back({rank, row});
    }
    for (const Condition& condition : query.conditions)
        keepMatching(data, condition, selected);
    for (const QString& word : query.words) {
        WordSearch search(data, word);
        keepWhere(selected, [&search](KernelRef ref) { return search.finds(ref); });
    }
    return selected;
}

} // namespace npulens
