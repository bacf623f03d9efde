#include "widgets/state/job_inputs.h"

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

Context JobInputs::context(Purpose purpose) const {
    Context made = makeContext(data, filter, *settings, *progress);
    made.purpose = purpose;
    if (advice)
        made.advice = [known = advice] { return known; };
    made.events = [cache = events, own = progress](std::uint32_t rank) { return cache->load(rank, *own); };
    return made;
}

} // namespace npulens
