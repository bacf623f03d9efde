#include "widgets/state/job_inputs.h"

#include "core/advisor/rules/under_rules.h"
#include "core/derive/open_profile.h"
#include "core/query/time_cut.h"
#include "core/workflows/run_analysis.h"

namespace npulens {

std::array<Side, 2> JobInputs::sides() const {
    if (!baseline)
        throw Error("wrong-usage", {}, Text::tr("There is no baseline."), Text::tr("Choose one on the Compare page."));
    return {Side{*baseline, baselineFilter}, Side{*data, filter.scope()}};
}

std::shared_ptr<const Advice> JobInputs::requireAdvice() const {
    return advice ? advice : std::make_shared<const Advice>(advise(*data, filter.scope(), *settings, progress));
}

JobInputs JobInputs::withAllColumns() const {
    const Profile& shown = wholeData->profile();
    LoadOptions all = underRules(options, settings->rules);
    all.withAllColumns = true;
    const ProfilePtr again = loadProfile(shown.path, all, *progress);
    if (!std::ranges::equal(shown.ranks, again->ranks, [](const Rank& one, const Rank& other) {
            return one.id == other.id && one.kernels.start == other.kernels.start &&
                   one.kernels.duration == other.kernels.duration;
        }))
        throw Error("changed-profile", shown.path, Text::tr("The profile has changed since it was opened."),
                    Text::tr("Reload it first."));
    JobInputs inputs = *this;
    inputs.data = std::make_shared<const Dataset>(
        filter.time ? std::make_shared<const Profile>(cutTo(*again, *filter.time)) : again, settings->rules.libraries);
    return inputs;
}

Context JobInputs::context(Purpose purpose) const {
    Context made = makeContext(data, filter, *settings, *progress);
    made.purpose = purpose;
    if (advice)
        made.advice = [known = advice] { return known; };
    made.events = [cache = events, own = progress](std::uint32_t rank) { return cache->load(rank, *own); };
    return made;
}

} // namespace npulens
