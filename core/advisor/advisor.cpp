#include "core/advisor/advisor.h"

#include "core/advisor/aicpu_check.h"
#include "core/advisor/slow_link_check.h"
#include "core/advisor/slow_rank_check.h"

#include <algorithm>

namespace npulens {

Advice advise(const Dataset& data, const Filter& filter, const AdviceSettings& settings) {
    Advice advice;
    for (const auto check : {checkAiCpuOperators, checkSlowRanks, checkSlowLinks})
        check(data, filter.scope(), settings, advice);
    std::ranges::stable_sort(advice.findings, std::greater(),
                             [](const Finding& finding) { return std::pair(finding.severity, finding.lost); });
    return advice;
}

} // namespace npulens
