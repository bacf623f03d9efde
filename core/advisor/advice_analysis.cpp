#include "core/advisor/advice_analysis.h"

#include "core/result/advice_result.h"
#include "core/result/finding_tables.h"

namespace npulens {
namespace {

Result runAdvice(const Context& context) {
    if (context.purpose == Purpose::Workbook)
        return {.sections = {sectionOf("findings", findingTable(*context.data, *context.advice()))}};
    Result result = adviceResult(context.data, context.advice());
    if (context.purpose == Purpose::Report) {
        result.sections[0].title = Text::tr("Findings");
        result.sections[0].anchor = "findings";
    }
    return result;
}

} // namespace

Analysis adviceAnalysis() {
    return {.id = "advise",
            .title = Text::tr("Advice"),
            .help = Text::tr("Suggest what to optimise"),
            .examples = {"./profile", "./profile --rules team.yaml --fail-on high"},
            .run = runAdvice,
            .takesSnapshots = true};
}

} // namespace npulens
