#include "core/analyses/steps/steps_analysis.h"

#include "core/result/job_tables.h"

namespace npulens {
namespace {

Result runSteps(const Context& context) {
    const Filter scope = context.filter.scope();
    Listing steps{"steps", stepTable(stepsIn(context.profile(), scope))};
    Listing ranks{"ranks", rankTable(*context.data, scope, selectKernels(*context.data, scope))};
    return {.sections = {{Text::tr("Ranks and steps"), {std::move(steps), std::move(ranks)}}}};
}

} // namespace

Analysis stepsAnalysis() {
    return {.id = "steps",
            .title = Text::tr("Steps"),
            .help = Text::tr("List the time of each step on each rank"),
            .scope = Analysis::Scope::Ranks,
            .examples = {"./profile --rank 0 -o steps.csv"},
            .run = runSteps};
}

} // namespace npulens
