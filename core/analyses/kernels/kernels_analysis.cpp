#include "core/analyses/kernels/kernels_analysis.h"

#include "core/analyses/kernels/kernel_listing.h"
#include "core/query/kernel_details.h"

#include <algorithm>

namespace npulens {
namespace {

/// The longest first.
void keepLongest(const Dataset& data, std::vector<KernelRef>& kernels, std::size_t count) {
    const auto end = kernels.begin() + static_cast<std::ptrdiff_t>(std::min(count, kernels.size()));
    std::ranges::partial_sort(kernels, end, {},
                              [&data](KernelRef ref) { return std::pair(-data.at(&KernelTable::duration, ref), ref); });
    kernels.erase(end, kernels.end());
}

Result runKernels(const Context& context) {
    const Dataset& data = *context.data;
    std::vector<KernelRef> kernels = selectKernels(data, context.filter);
    Result result{.notice = kernels.empty() ? whyNoKernels(data, context.filter) : Text()};
    constexpr std::size_t mostInReport = 20;
    const bool isInReport = context.purpose == Purpose::Report;
    const auto most = isInReport ? mostInReport : context.arguments.count("longest");
    if (most)
        keepLongest(data, kernels, *most);
    Table table = kernelListing(data, std::move(kernels));
    if (isInReport) {
        table.title = Text::tr("The longest kernels");
        // These fit a sheet of paper.
        static const QStringList shown{"duration_ns", "rank",         "step",         "type", "core",
                                       "line",        "input_dtypes", "input_shapes", "marks"};
        for (Column& column : table.columns)
            column.audience = shown.contains(column.key) ? column.audience : Column::Audience::Programs;
        result.omissions = {
            Text::tr("Single kernels. Totals cover all of them; the window and the CSV exports list them.")};
    }
    result.sections = {sectionOf("kernels", std::move(table))};
    return result;
}

} // namespace

Analysis kernelsAnalysis() {
    return {.id = "kernels",
            .title = Text::tr("Kernels"),
            .help = Text::tr("List single kernels, with every column of the capture"),
            .needs = {Need::Kernels},
            .scope = Analysis::Scope::Kernels,
            .parameters = {{"longest", Parameter::Kind::Count, Text::tr("Only the N longest, in that order")}},
            .examples = {"./profile --rank 0 -o kernels.csv", "./profile --core AI_CPU --longest 10"},
            .run = runKernels,
            .needsAllColumns = true};
}

} // namespace npulens
