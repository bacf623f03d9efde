#include "core/analyses/operators/operators_analysis.h"

#include "core/derive/work/work_notices.h"
#include "core/query/counter_gap.h"
#include "core/query/kernel_details.h"
#include "core/result/counter_figures.h"
#include "core/result/operator_tables.h"

#include <algorithm>

namespace npulens {
namespace {

Listing groupListing(const Dataset& data, const QString& name, std::vector<Group> groups,
                     const std::vector<GroupKey>& keys, Ns total, const CounterFigures& counters = {}) {
    const auto shared = std::make_shared<const std::vector<Group>>(std::move(groups));
    return {name, counters.addedTo(operatorTable(data, shared, keys, total), shared), shared};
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
    const CounterFigures counters(data, context.filter, CounterColumn::parse(context.arguments.texts("counter")));
    if (!counters.problems().empty())
        throwProblem(counters.problems().front());
    const std::vector<KernelRef> kernels = selectKernels(data, context.filter);
    const Ns total = totalDuration(data, kernels);
    std::vector<Group> groups = groupKernels(data, kernels, keys);
    const std::int64_t groupCount = std::ssize(groups);
    groups.resize(std::min(groups.size(), context.arguments.count("top").value_or(groups.size())));
    const Listing listing = groupListing(data, "rows", std::move(groups), keys, total, counters);
    Section section{{}, {listing}};
    if (const Text peaks = peaksBehindShares(data, kernels); !peaks.isEmpty())
        section.blocks.emplace_back(peaks);
    Diagnostics diagnostics = faultsInWork(data, kernels);
    for (const Text& gap : counters.gaps())
        diagnostics.push_back({.code = "no-counter", .file = data.profile().path, .cause = gap});
    return {.sections = {section},
            .notice = kernels.empty() ? whyNoKernels(data, context.filter) : Text(),
            .diagnostics = std::move(diagnostics),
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
            .parameters = {keysParameter(),
                           topParameter(),
                           {.name = "counter",
                            .kind = Parameter::Kind::List,
                            .help = Text::tr("Add a column for this counter, such as mte2_ratio or wait_time:max"),
                            .valueName = "NAME[:HOW]",
                            .check = [](const QString& text) { CounterColumn::parse({text}); }}},
            .examples = {"./profile --core AI_CPU --by type,line,dtype",
                         "./profile --rank 0 --by name,shape -o operators.csv",
                         "./profile --where type=IndexPut --by stack",
                         "./profile --search \"duration>100us float32\" --counter mac_ratio"},
            .run = runOperators};
}

} // namespace npulens
