#include "core/analyses/efficiency/efficiency_analysis.h"

#include "core/analyses/capture_advice.h"
#include "core/analyses/efficiency/matrix_kernels.h"
#include "core/analyses/efficiency/waterfall_views.h"
#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/work/work_notices.h"
#include "core/result/operator_tables.h"

namespace npulens {
namespace {

std::vector<RankEfficiency> measureChosenRanks(const Context& context) {
    std::vector<RankEfficiency> ranks = efficiencyOfRanks(*context.data, context.filter.scope(), context.progress);
    if (std::ranges::all_of(ranks, [](const RankEfficiency& rank) { return rank.kernels.empty(); }))
        ranks.clear();
    return ranks;
}

std::vector<Column> efficiencyColumns() {
    using Kind = Column::Kind;
    constexpr auto all = Column::Audience::All;
    constexpr auto programs = Column::Audience::Programs;
    return {
        {"rank", Text::tr("Rank"), Kind::Id},
        {"cores", Text::tr("Cube cores"), Kind::Count, programs, Text::tr("The number of cube cores on the chip.")},
        {"mhz", Text::literal("MHz"), Kind::Count, programs, Text::tr("The clock frequency of the cube cores.")},
        {"peak_flops", Text::tr("Peak"), Kind::FlopRate, all, Text::tr("The peak FLOP/s at 16-bit precision.")},
        {"peak_origin", Text::tr("Peak source"), Kind::Text, programs, Text::tr("Where the peak comes from.")},
        {"step_ns", Text::tr("Step"), Kind::Duration, all, Text::tr("The mean time from one step to the next.")},
        {"matmul_flops", Text::tr("Matmul FLOPs"), Kind::Flops, all, Text::tr("Per step, including recomputation.")},
        {"matmul_share", Text::tr("Matmul utilisation"), Kind::Ratio, all,
         Text::tr("The matmuls' time at the peak for their dtype, divided by their actual time.")},
        {"attention_share", Text::tr("Attention utilisation"), Kind::Ratio, all,
         Text::tr("The matmuls' time at the peak for their dtype, divided by their actual time.")},
        {"mfu", Text::literal("MFU"), Kind::Ratio, all,
         Text::tr("The time that the model's FLOPs would take at peak, divided by the step time. Recomputation and the "
                  "optimizer are excluded.")},
        {"mfu_high", Text::tr("MFU upper bound"), Kind::Ratio, programs,
         Text::tr("The MFU in the best case for the sequence lengths and masks that were not recorded.")},
        {"hardware_share", Text::tr("HFU"), Kind::Ratio, all,
         Text::tr("Hardware FLOPs utilisation: the time that all matrix kernels would take at peak, divided by the "
                  "step time. Recomputation is included.")},
        {"unmodelled_share", Text::tr("Unknown FLOPs"), Kind::Share, programs,
         Text::tr("The share of compute time spent in matrix kernels whose FLOPs are unknown.")},
        {"executed_ratio", Text::tr("Executed / nominal"), Kind::Factor, programs,
         Text::tr(
             "The FLOPs that matmuls executed according to their counters, divided by the FLOPs from their shapes.")}};
}

Table efficiencyTable(const Context& context, const std::vector<RankEfficiency>& ranks) {
    Table table{Text::tr("Efficiency by rank"), efficiencyColumns()};
    std::vector<std::int64_t> ids;
    for (const RankEfficiency& rank : ranks) {
        const Peak& peak = workOf(context.profile(), rank.index).peak;
        const QString origin = peakOriginName(peak.origin);
        table.rows.push_back({ids.emplace_back(context.profile().ranks[rank.index].id), optionalCell(peak.cores),
                              wholeCell(peak.megahertz), wholeCell(peak.flops()),
                              origin.isEmpty() ? Cell() : Cell(origin), optionalCell(rank.step),
                              wholeCell(rank.matmulFlops), realCell(rank.matmulShare), realCell(rank.attentionShare),
                              realCell(rank.mfu), realCell(rank.mostMfu), realCell(rank.hardwareShare),
                              realCell(rank.unmodelledShare), realCell(rank.executedRatio)});
    }
    table.leadOf = [ids, scope = context.filter.scope()](std::size_t row) {
        Lead lead{Lead::Place::Here, scope, Text::tr("Rank %1").arg(ids[row])};
        lead.filter.ranks = {ids[row]};
        return std::make_shared<const Lead>(std::move(lead));
    };
    return table;
}

Text describeUtilisation(const std::vector<RankEfficiency>& ranks, const Text& largestLoss) {
    // Differences below this do not show in a rounded share.
    constexpr double visible = 0.001;
    const auto mean = [&ranks](std::optional<double> RankEfficiency::*figure) { return meanOfRanks(ranks, figure); };
    const auto sentence = [](const Text& text, std::optional<double> share, double above = 0) {
        return share && *share > above ? text.arg(formatShare(*share)) : Text();
    };
    const std::optional<double> mfu = mean(&RankEfficiency::mfu);
    const std::int64_t count =
        std::ranges::count_if(ranks, [](const RankEfficiency& rank) { return rank.mfu.has_value(); });
    return Text::sentences(
        {sentence(count > 1 ? Text::tr("Mean MFU across %1 ranks is %2.").arg(count) : Text::tr("MFU is %1."), mfu),
         sentence(Text::tr("It may be as high as %1, depending on sequence lengths or masks that were not recorded."),
                  mean(&RankEfficiency::mostMfu), mfu.value_or(0) + visible),
         sentence(Text::tr("At peak, all matrix kernels would take %1 of the step."),
                  mean(&RankEfficiency::hardwareShare)),
         mfu ? largestLoss : Text(),
         sentence(Text::tr("While they run, matmuls reach %1 of peak."), mean(&RankEfficiency::matmulShare)),
         sentence(Text::tr("Attention reaches %1."), mean(&RankEfficiency::attentionShare)),
         sentence(
             Text::tr(
                 "Matrix kernels with unknown FLOPs take %1 of the compute time, and are left out of these figures."),
             mean(&RankEfficiency::unmodelledShare), visible)});
}

Result runEfficiency(const Context& context) {
    constexpr std::size_t rowsInReport = 10;
    constexpr std::size_t rowsByDefault = 20;
    const Dataset& data = *context.data;
    const Filter scope = context.filter.scope();
    const auto ranks = std::make_shared<const std::vector<RankEfficiency>>(measureChosenRanks(context));
    const bool isInReport = context.purpose == Purpose::Report;
    const MeanWaterfall mean = meanWaterfall(data, scope, *ranks);
    const MatrixKernels matrix = describeMatrixKernels(
        data, scope, *ranks, isInReport ? rowsInReport : context.arguments.count("top").value_or(rowsByDefault));

    std::vector<KernelRef> kernels;
    std::set<std::uint32_t> withKernels;
    for (const RankEfficiency& rank : *ranks) {
        append(kernels, rank.kernels);
        if (!rank.kernels.empty())
            withKernels.insert(rank.index);
    }

    const bool lacksSteps = !context.filter.time &&
                            std::ranges::all_of(*ranks, [](const RankEfficiency& rank) { return rank.steps.empty(); });
    const Text period = lacksSteps ? Text::tr("The capture has no steps, so times are for the whole capture.") : Text();
    Section section{Text::tr("Efficiency")};
    if (!ranks->empty())
        section.blocks.emplace_back(Text::sentences(
            {describeUtilisation(*ranks, mean.largestLoss), period, describePeaks(context.profile(), withKernels)}));
    if (mean.picture)
        section.blocks.emplace_back(mean.picture);
    section.blocks.emplace_back(Listing{"ranks", efficiencyTable(context, *ranks)});
    if (ranks->size() > 1 || isInReport)
        section.blocks.emplace_back(Listing{"mean_waterfall", mean.table});
    if (matrix.roofline)
        section.blocks.emplace_back(matrix.roofline);
    section.blocks.emplace_back(Listing{"matrix_kernels", matrix.table});
    if (!isInReport)
        section.blocks.emplace_back(Listing{"waterfall", waterfallTable(context.data, scope, ranks)});

    Result result{.notice = ranks->empty() ? whatToCaptureFor(context.profile(), Need::Kernels) : Text(),
                  .diagnostics = faultsInWork(data, kernels)};
    append(result.diagnostics, gapsInWork(data, kernels));
    if (!ranks->empty() || context.purpose == Purpose::Alone)
        result.sections = {std::move(section)};
    return result;
}

} // namespace

Analysis efficiencyAnalysis() {
    return {.id = "efficiency",
            .title = Text::tr("Efficiency"),
            .help = Text::tr("Show MFU, and where the step loses time against the chip's peak"),
            .scope = Analysis::Scope::Job,
            .parameters = {topParameter()},
            .examples = {"./profile", "./profile --chip 910B2 --table waterfall -o waterfall.csv"},
            .run = runEfficiency};
}

} // namespace npulens
