#include "core/advisor/checks/rank_view.h"

#include "core/advisor/checks/claims.h"
#include "core/advisor/checks/rank_edits.h"
#include "core/base/format.h"

namespace npulens {
namespace {

RankOutcome dynamicShape(const RankView& rank, const Limits& limits) {
    Rows dynamic;
    for (const std::uint32_t row : rank.compute) {
        if (rank.kernels.shapeState[row] == ShapeState::Static)
            return {};
        if (rank.kernels.shapeState[row] == ShapeState::Dynamic)
            dynamic.push_back(row);
    }
    if (dynamic.empty())
        return lacking("op-state");
    const Events compilations = rank.hasRuntimeCalls()
                                    ? rank.events(rank.rank.activity->runtimeCalls, containing(limits.list("calls")))
                                    : Events();
    return {{{.what = Text::tr("Kernels"), .count = std::ssize(dynamic), .where = {dynamic}}},
            std::nullopt,
            static_cast<double>(compilations.size()) >= limits["count"]};
}

RankOutcome blockDim(const RankView& rank, const Limits& limits) {
    const std::int64_t cubes = rank.rank.info.cubeCores.value_or(0);
    const std::int64_t vectors = rank.rank.info.vectorCores > 0 ? *rank.rank.info.vectorCores : cubes;
    const KernelTable& kernels = rank.kernels;
    if (cubes == 0 || std::ranges::none_of(rank.compute, [&](std::uint32_t row) { return kernels.blocks[row] > 0; }))
        return lacking("device-info");
    // A mixed kernel counts its blocks on the cube cores, and its mix blocks on the vector cores.
    const auto coresOf = [&](std::uint32_t row) -> std::int64_t {
        const std::string_view core = rank.view(kernels.core[row]);
        const bool fillsVectors = kernels.mixBlocks[row] > 0 && kernels.mixBlocks[row] % vectors == 0;
        return core == cores::vector                                         ? vectors
               : core == cores::cube || (core == "MIX_AIC" && !fillsVectors) ? cubes
                                                                             : 1;
    };
    Rows uneven;
    double lost = 0;
    for (const std::uint32_t row : rank.compute) {
        if (const std::int64_t cores = coresOf(row), blocks = kernels.blocks[row]; blocks > 0 && blocks % cores != 0) {
            uneven.push_back(row);
            lost += static_cast<double>(kernels.duration[row]) * (1 - shareOf(blocks, (blocks / cores + 1) * cores));
        }
    }
    const auto detail = [&](const Group& group) {
        return limits.text("detail")
            .with("blocks", QString::number(kernels.blocks[group.first().row]))
            .with("cores", QString::number(coresOf(group.first().row)));
    };
    return {.clues = rank.clues(uneven, {GroupKey::Type, GroupKey::Shape}, detail),
            .lost = std::llround(lost),
            .edit = shorterKernels(rank, uneven, std::llround(lost))};
}

RankOutcome frequency(const RankView& rank, const Limits& limits) {
    std::vector<FrequencySample> samples =
        rank.rank.activity ? rank.rank.activity->frequencies : std::vector<FrequencySample>();
    std::erase_if(samples,
                  [idle = limits["idle_mhz"]](const FrequencySample& sample) { return sample.megahertz == idle; });
    if (samples.empty())
        return lacking("frequency");
    const double rated = rank.rank.info.ratedMegahertz > 0
                             ? static_cast<double>(*rank.rank.info.ratedMegahertz)
                             : std::ranges::max(samples, {}, &FrequencySample::megahertz).megahertz;
    struct Runs {
        Rows rows;
        double megahertz = 0;
        double lost = 0;
    };
    std::map<StringId, Runs> byName;
    for (const std::uint32_t row : rank.compute) {
        const std::string_view core = rank.view(rank.kernels.core[row]);
        auto sample = std::ranges::upper_bound(samples, rank.kernels.start[row], {}, &FrequencySample::time);
        if ((core != cores::cube && core != "MIX_AIC") || sample == samples.begin())
            continue;
        double lowest = std::min(rated, std::prev(sample)->megahertz);
        for (; sample != samples.end() && sample->time < rank.kernels.end(row); ++sample)
            lowest = std::min(lowest, sample->megahertz);
        Runs& runs = byName[rank.kernels.name[row]];
        runs.rows.push_back(row);
        runs.megahertz += lowest;
        runs.lost += static_cast<double>(rank.kernels.duration[row]) * (1 - lowest / rated);
    }
    const auto meanOf = [](const Runs& runs) { return runs.megahertz / static_cast<double>(runs.rows.size()); };
    Rows slowed;
    double lost = 0;
    for (const auto& [name, runs] : byName) {
        if (rated - meanOf(runs) >= limits["drop_share"] * rated) {
            slowed.insert(slowed.end(), runs.rows.begin(), runs.rows.end());
            lost += runs.lost;
        }
    }
    std::ranges::sort(slowed);
    const auto detail = [&](const Group& group) {
        return limits.text("detail")
            .with("mean", QString::number(meanOf(byName[rank.kernels.name[group.first().row]]), 'f', 0))
            .with("rated", QString::number(rated));
    };
    return {.clues = rank.clues(slowed, {GroupKey::Name}, detail),
            .lost = std::llround(lost),
            .edit = shorterKernels(rank, slowed, std::llround(lost))};
}

/// Remedies are for the types that take a real part of the time.
RemedyHints churnHints(const RankView& rank, const Limits& limits, const std::vector<Clue>& clues, Ns total) {
    constexpr double leastPart = 0.05;
    const QStringList floats{"FLOAT", "FLOAT16", "BF16"};
    QMap<QString, Ns> times;
    Ns betweenFloats = 0;
    for (const Clue& clue : clues) {
        const std::uint32_t row = clue.kernel->row;
        const QString type = rank.data.text(rank.typeOf(row));
        times[type] += *clue.time;
        if (type == "Cast" && floats.contains(firstDtype(rank.data.text(rank.kernels.inputDtypes[row]))) &&
            floats.contains(firstDtype(rank.data.text(rank.kernels.outputDtypes[row]))))
            betweenFloats += *clue.time;
    }
    RemedyHints hints;
    for (auto time = times.cbegin(); time != times.cend(); ++time)
        if (shareOf(*time, total) >= leastPart || limits.table("examples").contains(time.key()))
            hints.evidence << time.key();
    if (2 * betweenFloats > times.value("Cast") && CaptureTraits(rank.data, rank.rank).has("narrow-products"))
        hints.traits << "mixed-precision-casts";
    return hints;
}

RankOutcome layoutChurn(const RankView& rank, const Limits& limits) {
    if (rank.compute.empty())
        return lacking("kernels");
    Rows converting = rank.ofTypes(Wildcards(limits.list("types")));
    std::erase_if(converting, [&claimed = rank.fusions().claimed](std::uint32_t row) { return claimed[row]; });
    Ns time = 0;
    for (const std::uint32_t row : converting)
        time += rank.kernels.duration[row];
    if (shareOf(time, rank.computeTime) < limits["compute_share"])
        return {};
    const std::vector<Clue> clues = rank.clues(converting, {GroupKey::Type, GroupKey::Format, GroupKey::Dtype});
    return {.clues = clues,
            .lost = rank.exposed(converting),
            .hints = churnHints(rank, limits, clues, time),
            .edit = withoutKernels(rank, converting)};
}

} // namespace

RankChecks computationChecks() {
    return {{"dynamic-shape", dynamicShape},
            {"block-dim", blockDim},
            {"aicore-frequency", frequency},
            {"layout-churn", layoutChurn}};
}

} // namespace npulens
