#include "core/advisor/advisor.h"

#include "core/advisor/checks/aicpu_check.h"
#include "core/advisor/checks/slow_group_check.h"
#include "core/advisor/checks/slow_link_check.h"
#include "core/advisor/checks/slow_rank_check.h"
#include "core/advisor/rank_checks.h"

#include <algorithm>

namespace npulens {

Advice advise(const Dataset& data, const Filter& filter, const AdviceSettings& given) {
    AdviceSettings settings = given;
    Rules& rules = settings.rules;
    Advice advice;
    for (auto check = rules.checks.begin(); check != rules.checks.end(); ++check) {
        if (check->isMuted || (data.profile().isGpu() && !check->suitsGpus))
            advice.notRun.push_back(
                {check.key(), rules.text(std::exchange(check->isMuted, true) ? "checks.muted" : "needs.ascend")});
    }
    const std::size_t skipped = advice.notRun.size();

    for (const auto& [id, check] : {std::pair("aicpu-operator", &checkAiCpuOperators),
                                    {"slow-rank", checkSlowRanks},
                                    {"slow-link", checkSlowLinks},
                                    {"slow-parallel-group", checkSlowGroups}})
        if (!rules.checks[id].isMuted)
            check(data, filter.scope(), settings, advice);
    checkEachRank(data, filter.scope(), settings, advice);
    if (advice.notRun.size() > skipped && !data.profile().isGpu())
        advice.captureSnippet = rules.captureSnippet;
    std::rotate(advice.notRun.begin(), advice.notRun.begin() + static_cast<std::ptrdiff_t>(skipped),
                advice.notRun.end());

    for (Finding& finding : advice.findings) {
        const CheckInfo check = rules.checks[finding.id];
        finding.category = check.category;
        if ((finding.id == "aicpu-operator" || isClusterCheck(finding.id)) && !(check.code + check.url).isEmpty())
            finding.remedies.push_back({.url = check.url, .code = check.code});
    }
    std::ranges::stable_sort(advice.findings, std::greater(), [](const Finding& finding) {
        return std::pair(finding.severity != Severity::Note, finding.lost);
    });
    return advice;
}

Occurrences occurrencesOf(const Finding& finding, const Dataset& data, std::uint32_t rank,
                          const AdviceSettings& settings) {
    if (finding.id != "aicpu-operator" && !isClusterCheck(finding.id))
        return occurrencesOfCheck(finding.id, data, rank, finding.filter.scope(), settings);
    const bool ofCluster = isClusterCheck(finding.id);
    Occurrences all;
    for (const KernelRef ref : selectKernels(data, {{data.profile().ranks[rank].id},
                                                    finding.filter.steps,
                                                    {std::string(ofCluster ? cores::communication : cores::aiCpu)}}))
        if (ofCluster || data.at(&KernelTable::role, ref) == KernelRole::Compute)
            all.kernels.push_back(ref.row);
    return all;
}

} // namespace npulens
