#include "core/advisor/advisor.h"

#include "core/advisor/aicpu_check.h"
#include "core/advisor/rank_checks.h"
#include "core/advisor/slow_group_check.h"
#include "core/advisor/slow_link_check.h"
#include "core/advisor/slow_rank_check.h"

#include <algorithm>

namespace npulens {

Advice advise(const Dataset& data, const Filter& filter, const AdviceSettings& settings) {
    const Rules& rules = settings.rules;
    Advice advice;
    for (const auto& [id, check] : {std::pair("aicpu-operator", &checkAiCpuOperators),
                                    {"slow-rank", checkSlowRanks},
                                    {"slow-link", checkSlowLinks},
                                    {"slow-parallel-group", checkSlowGroups}})
        if (!rules.checks[id].isMuted)
            check(data, filter.scope(), settings, advice);
    checkEachRank(data, filter.scope(), settings, advice);
    advice.captureSnippet = advice.notRun.empty() ? QString() : rules.captureSnippet;
    for (auto check = rules.checks.cbegin(); check != rules.checks.cend(); ++check)
        if (check->isMuted)
            advice.notRun.push_back({check.key(), rules.text("checks.muted")});

    for (Finding& finding : advice.findings)
        finding.category = rules.checks[finding.id].category;
    std::ranges::stable_sort(advice.findings, std::greater(), [](const Finding& finding) {
        return std::pair(finding.severity != Severity::Note, finding.lost);
    });
    return advice;
}

} // namespace npulens
