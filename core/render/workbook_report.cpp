#include "core/render/workbook_report.h"

#include "core/analyses/cluster/cluster_steps.h"
#include "core/analyses/cluster/cluster_tables.h"
#include "core/analyses/overview/overview.h"
#include "core/render/workbook.h"
#include "core/result/operator_tables.h"

namespace npulens {
namespace {

std::vector<Table> clusterTables(const Profile& profile, const Filter& filter, const Advice& advice) {
    const ClusterSelection everything{clusterSteps(profile, filter)};
    const ClusterStepTimes times = clusterStepTimes(profile, filter, &advice, StepOrder::Stage);
    return {times.ranks,
            times.stages,
            communicationGroupTable(profile, everything.steps),
            linkTable(profile, linkMatrix(profile, everything)),
            operationTable(profile, selectOperations(profile, everything)),
            typeSpreadTable(profile.ranks.size() > 1 ? typeSpreads(profile, filter.steps) : std::vector<TypeSpread>())};
}

} // namespace

QByteArray workbookReport(const Dataset& data, const Filter& filter, const Advice& advice, Language language,
                          const PathMask& mask) {
    Workbook book(language, mask);
    const auto add = [&book](const Table& table) {
        if (!table.rows.empty())
            book.add(table);
    };
    const Profile& profile = data.profile();
    Overview overview = makeOverview(data, filter);
    if (const Text warning = partialWarning(profile.diagnostics); !warning.isEmpty())
        overview.facts.rows.insert(overview.facts.rows.begin(), {Text::tr("warning"), warning});
    add(overview.facts);
    add(findingTable(data, advice));

    const std::vector<KernelRef> kernels = selectKernels(data, filter.scope());
    for (const GroupKey second : {GroupKey::Core, GroupKey::Stack}) {
        const std::vector keys{GroupKey::Type, second};
        Table table = groupTable(data, groupKernels(data, kernels, keys), keys, totalDuration(data, kernels));
        table.title = second == GroupKey::Core ? Text::tr("By type") : Text::tr("By type and stack");
        add(table);
    }
    for (const Table* table : {&overview.steps, &overview.ranks, &overview.breakdown, &overview.cores})
        add(*table);
    if (isCluster(profile))
        std::ranges::for_each(clusterTables(profile, filter.scope(), advice), add);
    add(diagnosticTable(profile.diagnostics));

    constexpr std::size_t kernelsAtOnce = 20'000;
    for (std::size_t first = 0; first < kernels.size(); first += kernelsAtOnce) {
        const Table part =
            kernelTable(data, KernelRefs(kernels).subspan(first, std::min(kernelsAtOnce, kernels.size() - first)));
        if (first == 0)
            book.add(part);
        else
            book.extend(part);
    }
    return book.finish();
}

} // namespace npulens
