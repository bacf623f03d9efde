#include "core/analyses/operators/operators_analysis.h"

#include "core/derive/work/work_notices.h"
#include "core/query/counter_gap.h"
#include "core/query/kernel_details.h"
#include "core/result/counter_figures.h"
#include "core/result/operator_tables.h"
#include "core/result/step_average.h"

#include <algorithm>

namespace npulens {
namespace {

Listing groupListing(const Dataset& data, const QString& name, std::vector<Group> groups,
                     const std::vector<GroupKey>& keys, Ns total, const StepAverage& average,
                     const CounterFigures& counters = {}) {
    const auto shared = std::make_shared<const std::vector<Group>>(std::move(groups));
    return {name, average.addedTo(counters.addedTo(operatorTable(data, shared, keys, total), shared), shared, keys),
            shared};
}

Text explainPerStep(const StepAverage& average, const std::vector<GroupKey>& keys = {}) {
    const bool rowsHaveOwnBasis = std::ranges::any_of(
        keys, [](GroupKey key) { return key == GroupKey::Rank || key == GroupKey::Step || key == GroupKey::Stage; });
    return Text::sentences(
        {rowsHaveOwnBasis ? Text::tr("Total sums the ranks and steps of a row, and Per step is their mean.")
                          : Text::tr("Total sums all chosen ranks and steps. Per step is the %1.").arg(average.basis()),
         average.remark()});
}

Result operatorsInReport(const Context& context) {
    const Dataset& data = *context.data;
    const std::vector<KernelRef> kernels = selectKernels(data, context.filter);
    const bool hasStacks =
        std::ranges::any_of(kernels, [&](KernelRef ref) { return data.at(&KernelTable::stack, ref) != StackId::None; });
    Section section{Text::tr("Operators"), {}, "operators"};
    const StepAverage average(data, context.filter);
    if (average.hasSteps() && context.purpose == Purpose::Report)
        section.blocks.emplace_back(explainPerStep(average));
    const auto add = [&](const char* name, const Text& title, const std::vector<GroupKey>& keys) {
        Listing listing =
            groupListing(data, name, groupKernels(data, kernels, keys), keys, totalDuration(data, kernels), average);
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
    const StepAverage average(data, context.filter);
    const Listing listing = groupListing(data, "rows", std::move(groups), keys, total, average, counters);
    Section section{{}, {listing}};
    if (average.hasSteps() && !kernels.empty())
        section.blocks.emplace_back(explainPerStep(average, keys));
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
                         "./profile --where type=IndexPut --by stack", "./profile --where 'class!=communication'",
                         "./profile --search \"duration>100us float32\" --counter mac_ratio"},
            .run = runOperators};
}

} // namespace npulens
