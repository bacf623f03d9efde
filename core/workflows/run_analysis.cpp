#include "core/workflows/run_analysis.h"

#include "core/base/append.h"
#include "core/base/parallel.h"
#include "core/catalog/catalog.h"
#include "core/derive/full_timeline.h"
#include "core/model/memory_snapshot.h"
#include "core/query/kernel_query.h"

namespace npulens {

Context makeContext(const std::shared_ptr<const Dataset>& data, const Filter& filter, const AdviceSettings& settings,
                    Progress& progress) {
    const auto adviceFor = [&](const Filter& chosen) {
        return [data, chosen, settings, &progress, known = std::make_shared<std::shared_ptr<const Advice>>()] {
            if (!*known)
                *known = std::make_shared<const Advice>(advise(*data, chosen, settings, &progress));
            return *known;
        };
    };
    const auto advice = adviceFor(filter);
    Filter ofAllRanks = filter;
    ofAllRanks.ranks.clear();
    const bool hasAllRanks = filter.ranks.empty() || filter.ranks == data->profile().rankIds();
    return {.data = data,
            .filter = filter,
            .progress = progress,
            .advice = advice,
            .adviceOnAllRanks = hasAllRanks ? advice : adviceFor(ofAllRanks),
            .events = [data, &progress](std::uint32_t rank) {
                return std::make_shared<const RankTimeline>(fullTimeline(data->profile(), rank, progress));
            }};
}

Result runAnalysis(const Analysis& analysis, const Context& context) {
    context.progress.throwIfCancelled();
    const Text lack = !analysis.takesSnapshots && isMemorySnapshot(context.profile())
                          ? onlyMemoryNotice(context.profile()).message()
                          : unmetNeed(analysis.needs, context.profile(), context.filter);
    const Diagnostics gaps = lack.isEmpty() && analysis.scope == Analysis::Scope::Kernels
                                 ? requireUsable(*context.data, context.filter)
                                 : Diagnostics();
    Result result = lack.isEmpty() ? analysis.run(context) : Result{.notice = lack};
    append(result.diagnostics, gaps);
    result.data = context.data;
    result.diagnostics.insert(result.diagnostics.begin(), context.profile().diagnostics.begin(),
                              context.profile().diagnostics.end());
    result.warning = partialWarning(result.diagnostics);
    return result;
}

Result runReport(Context context, bool showsSource) {
    const Profile& profile = context.profile();
    context.filter = context.filter.scope();
    Result report{.diagnostics = profile.diagnostics, .data = context.data, .isReport = true};
    if (!showsSource && profile.stacks->size() > 1)
        report.omissions.push_back(Text::tr("Source code, which is included only on request."));
    // The context works the findings out when first asked, which must not be from several threads.
    context.advice();
    std::vector<Result> parts(catalog().size());
    parallelFor(parts.size(),
                [&](std::size_t index, std::size_t) { parts[index] = runAnalysis(catalog()[index], context); });
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Analysis& analysis = catalog()[index];
        Result& part = parts[index];
        for (Section& section : part.sections) {
            section.anchor = section.anchor.isEmpty() ? analysis.id : section.anchor;
            report.sections.push_back(std::move(section));
        }
        report.diagnostics.insert(report.diagnostics.end(), part.diagnostics.begin() + std::ssize(profile.diagnostics),
                                  part.diagnostics.end());
        append(report.omissions, part.omissions);
        if (!part.notice.isEmpty())
            report.omissions.push_back(Text::tr("%1: %2").arg(analysis.title).arg(part.notice));
    }
    report.warning = partialWarning(report.diagnostics);
    report.listNotices();
    report.sections.back().anchor = "notices";
    return report;
}

} // namespace npulens
