#include "core/derive/parallel/absent_waits.h"

#include "core/derive/parallel/step_choice.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/prediction.h"

namespace npulens {

bool isHiddenByAbsentRanks(const Profile& profile, const Edit& edit, Ns bound, const Steps& steps) {
    // A time range has no whole steps to replay.
    if (profile.whole || edit.empty())
        return false;
    Ns longest = 0;
    for (std::uint32_t rank = 0; rank < profile.ranks.size(); ++rank) {
        const StepChoice choice(profile, rank, steps);
        Ns waiting = 0;
        for (const Exchange& exchange : meetingsOf(profile).ofRank[rank])
            if (choice.has(exchange.step, {exchange.start, exchange.end}))
                waiting += exchange.isUnsplit && exchange.isPointToPoint ? exchange.transfer() : exchange.forAbsent;
        longest = std::max(longest, choice.perStep(waiting));
    }
    return longest * 2 > bound && checkReplay(profile, steps).holds() && gainOf(profile, edit, steps) * 2 < bound;
}

} // namespace npulens
