#include "core/workflows/require_chosen.h"

#include "core/base/format.h"

namespace npulens {

void requireChosen(const Profile& profile, const Filter& filter) {
    for (const std::int64_t rank : filter.ranks)
        if (profile.findRank(rank) == nullptr)
            throw UsageError("no-such-rank", profile.path, Text::tr("There is no rank %1.").arg(rank),
                             Text::tr("The ranks are: %1.").arg(formatRanges(profile.rankIds())));
    const std::set<std::int64_t> present = filter.steps.empty() ? filter.steps : profile.steps();
    for (const std::int64_t step : filter.steps)
        if (!present.contains(step))
            throw UsageError("no-such-step", profile.path, Text::tr("There is no step %1.").arg(step),
                             present.empty() ? Text::tr("The capture has no step markers; see --step-marker.")
                                             : Text::tr("The steps are: %1.").arg(formatRanges(present)));
}

} // namespace npulens
