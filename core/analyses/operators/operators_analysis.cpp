#include "core/analyses/operators/operators_analysis.h"

#include "core/derive/work/work_notices.h"
#include "core/query/kernel_details.h"
#include "core/result/operator_tables.h"

#include <algorithm>

namespace npulens {
namespace {

Listing groupListing(const Dataset& data, const QString& name, std::vector<Group> groups,
                     const std::vector<GroupKey>& keys, Ns total) {
    const auto shared = std::make_shared<const std::vector<Group>>(std::move(groups));
    return {name, operatorTable(data, shared, keys, total), shared};
}

Result operatorsInReport(const Context& context) {
    const Dataset& data = *context.data;
    const std::vector<KernelRef> kernels = selectKernels(data, context.filter);
    const bool hasStacks =
        std::ranges::any_of(kernels, [&](KernelRef ref) { return data.at(&KernelTable::stack, ref) != StackId::None; });
    Section section{Text::tr("Operators"), {}, "operators"};
    const auto add = [&](const char* name, const Text& title, const std::vector<GroupKey>& keys) {
        Listing listing =
            groupListing(data, name, groupKernels(data, kernels, keys), keys, totalDuration(data, kernels));
        listing.table.title = title;
        section.blocks.emplace_back(std::move(listing));
    };
    add("types", Text::tr("By type"), {GroupKey::Type, GroupKey::Core});
    if (hasStacks || context.purpose == Purpose::Workbook)
        add("places", Text::tr("By type and stack"), {GroupKey::Type, GroupKey::Stack});
    return {.sections = {section}};
}

Result runOperators(const Context& context) {
    if (context.purpose != Purpose::Alone)
        return operatorsInReport(context);
    const Dataset& data = *context.data;
    const std::vector<GroupKey> keys = context.arguments.keys("by", {GroupKey::Type});
    const std::vector<KernelRef> kernels = selectKernels(data, context.filter);
    const Ns total = totalDuration(data, kernels);
    std::vector<Group> groups = groupKernels(data, kernels, keys);
    const std::int64_t groupCount = std::ssize(groups);
    groups.resize(std::min(groups.size(), context.arguments.count("top").value_or(groups.size())));
    const Listing listing = groupListing(data, "rows", std::move(groups), keys, total);
    Section section{{}, {listing}};
    if (const Text peaks = peaksBehindShares(data, kernels); !peaks.isEmpty())
        section.blocks.emplace_back(peaks);
    return {.sections = {section},
            .notice = kernels.empty() ? whyNoKernels(data, context.filter) : Text(),
            .diagnostics = faultsInWork(data, kernels),
            .json = [table = listing.table, groupCount, kernelCount = std::ssize(kernels), total] {
                return Value::Record{
                    {"rows", table}, {"group_count", groupCount}, {"kernel_count", kernelCount}, {"total_ns", total}};
            }};
}

} // namespace

Analysis operatorsAnalysis() {
    return {.id = "ops",
            .title = Text::tr("Operators"),
            .help = Text::tr("List the operators by their time"),
            .scope = Analysis::Scope::Kernels,
            .parameters = {keysParameter(), topParameter()},
            .examples = {"./profile --core AI_CPU --by type,line,dtype",
                         "./profile --rank 0 --by name,shape -o operators.csv",
                         "./profile --where type=IndexPut --by stack"},
            .run = runOperators};
}

} // namespace npulens
