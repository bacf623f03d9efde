#include "core/derive/steps/call_split.h"

namespace npulens {

std::map<std::int64_t, CallSplit> callSplitOfSteps(const Rank& rank) {
    std::map<std::int64_t, CallSplit> ofStep;
    for (const Call& call : rank.calls ? std::span(rank.calls->calls) : std::span<const Call>()) {
        const double start = call.start * 1000;
        if (rank.range &&
            !(start >= static_cast<double>(rank.range->start) && start < static_cast<double>(rank.range->end)))
            continue;
        const double transit = rank.calls->transitOf(call);
        CallSplit& split = ofStep[rank.range ? noId : call.key.step];
        split.transit += fromMilliseconds(transit);
        split.waiting += fromMilliseconds(std::max(0.0, call.times[Call::Elapsed] - transit));
    }
    std::erase_if(ofStep, [](const auto& entry) { return entry.second.transit == 0; });
    return ofStep;
}

} // namespace npulens
