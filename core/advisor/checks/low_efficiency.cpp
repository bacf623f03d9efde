#include "core/advisor/checks/rank_view.h"

#include "core/advisor/checks/rank_edits.h"
#include "core/base/format.h"
#include "core/base/statistics.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/work/work.h"

namespace npulens {
namespace {

/// The calls of one type with the same shapes and dtypes.
struct ShapeGroup {
    KernelRefs kernels;
    double flops = 0;
    double rate = 0;     ///< FLOPs a nanosecond, of its median call.
    double likeRate = 0; ///< What the others of its kind reach.
};

/// Kernels of one class and precision are alike. Attention and grouped products must also be of one type.
using Likeness = std::tuple<KernelClass, Precision, StringId>;

/// The median of the others' rates, weighted by their FLOPs. Needs two groups.
void findLikeRates(std::vector<ShapeGroup>& groups) {
    std::ranges::stable_sort(groups, {}, &ShapeGroup::rate);
    std::vector<double> flopsThrough;
    flopsThrough.reserve(groups.size());
    for (const ShapeGroup& group : groups)
        flopsThrough.push_back(group.flops + (flopsThrough.empty() ? 0 : flopsThrough.back()));
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const double half = (flopsThrough.back() - groups[index].flops) / 2;
        const bool isInLowerHalf = flopsThrough[index] - groups[index].flops < half;
        const auto middle = std::ranges::lower_bound(flopsThrough, isInLowerHalf ? half + groups[index].flops : half);
        groups[index].likeRate = groups[std::min<std::size_t>(middle - flopsThrough.begin(), groups.size() - 1)].rate;
    }
}

class EfficiencyJudge {
public:
    EfficiencyJudge(const RankView& rank, const Limits& limits)
        : m_rank(rank), m_limits(limits), m_work(workOf(rank.data.profile(), rank.index)),
          m_classes(classesOf(rank.data.profile(), rank.index)) {}

    RankOutcome judge() {
        std::vector<KernelRef> measured;
        for (const std::uint32_t row : m_rank.compute)
            if (const KernelWork& work = workAt(row);
                (work.basis == WorkBasis::Shapes || work.basis == WorkBasis::Marks) && work.flops > 0 &&
                m_rank.kernels.duration[row] > 0)
                measured.push_back({m_rank.index, row});
        if (measured.empty())
            return lacking("flops");
        m_bandwidth = streamingRate();
        const Partition parts(m_rank.data, measured,
                              {GroupKey::Type, GroupKey::Shape, GroupKey::Dtype, GroupKey::Format});
        bool hasCompared = false;
        for (auto& [likeness, groups] : groupsByLikeness(parts)) {
            if (groups.size() < 2)
                continue;
            hasCompared = true;
            findLikeRates(groups);
            for (const ShapeGroup& group : groups)
                judgeGroup(group);
        }
        if (!hasCompared)
            return lacking("like-kernels");
        if (m_rank.shareOfPeriod(m_lost) < m_limits["step_share"])
            return {};
        m_outcome.lost = m_lost;
        return std::move(m_outcome);
    }

private:
    const KernelWork& workAt(std::uint32_t row) const { return m_work.kernels[m_rank.rank.wholeRow(row)]; }
    KernelWork workOfCall(KernelRef ref) const { return workWithin(m_rank.data, ref); }
    double durationOf(KernelRef ref) const { return static_cast<double>(m_rank.kernels.duration[ref.row]); }

    /// Bytes a nanosecond that a kernel can expect of the memory.
    double streamingRate() const {
        const double ofChip = m_work.peak.bytesPerSecond.value_or(0) / 1e9 * m_limits["memory_share"];
        return ofChip > 0 ? ofChip : m_limits["memory_gb_per_s"];
    }

    std::map<Likeness, std::vector<ShapeGroup>> groupsByLikeness(const Partition& parts) const {
        std::map<Likeness, std::vector<ShapeGroup>> kinds;
        std::vector<double> rates;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            ShapeGroup group{parts.kernels(part)};
            rates.clear();
            for (const KernelRef ref : group.kernels) {
                group.flops += workOfCall(ref).flops;
                rates.push_back(workOfCall(ref).flops / durationOf(ref));
            }
            group.rate = upperMedian(rates);
            const std::uint32_t row = group.kernels.front().row;
            const KernelClass kind = m_classes[m_rank.rank.wholeRow(row)];
            const StringId type = m_rank.rank.info.isGpu ? m_rank.kernels.hostOperator[row] : m_rank.typeOf(row);
            const bool goesByType =
                kind != KernelClass::Matmul || m_rank.view(type).find("rouped") != std::string_view::npos;
            kinds[{kind, workAt(row).precision, goesByType ? type : StringId::None}].push_back(group);
        }
        return kinds;
    }

    /// A kernel that is small, or that has little to compute for its bytes, cannot reach the rate of its like.
    double expectedTime(KernelRef ref, double likeRate) const {
        const KernelWork work = workOfCall(ref);
        return std::fmax(work.flops / likeRate, work.bytes / m_bandwidth) +
               static_cast<double>(m_limits.time("startup_us"));
    }

    void judgeGroup(const ShapeGroup& group) {
        if (group.rate >= m_limits["rate_share"] * group.likeRate)
            return;
        std::vector<double> ratios;
        Rows rows;
        double expected = 0;
        double taken = 0;
        for (const KernelRef ref : group.kernels) {
            ratios.push_back(expectedTime(ref, group.likeRate) / durationOf(ref));
            expected += std::min(1.0, ratios.back()) * durationOf(ref);
            taken += durationOf(ref);
            rows.push_back(ref.row);
        }
        if (upperMedian(ratios) >= m_limits["rate_share"])
            return;
        m_lost += std::llround(taken - expected);
        Text detail = describe(group);
        m_outcome.clues.push_back(
            m_rank.clues(rows, {GroupKey::Type, GroupKey::Shape}, [&detail](const Group&) { return detail; }).front());
        m_outcome.edit.push_back(changeOn(m_rank, Change::Target::Kernels, {std::move(rows)}, expected / taken));
    }

    Text describe(const ShapeGroup& group) {
        const auto rate = [](double perNanosecond) { return formatFlops(perNanosecond * 1e9) + "/s"; };
        const std::vector<Text> causes = likelyCauses(group.kernels.front().row);
        return m_limits.text("detail")
            .with("rate", rate(group.rate))
            .with("like", rate(group.likeRate))
            .with("cause", causes.empty() ? m_limits.text("no-cause") : Text::list(causes));
    }

    std::vector<Text> likelyCauses(std::uint32_t row) {
        const KernelTable& kernels = m_rank.kernels;
        const auto text = [&](StringId id) { return m_rank.data.text(id); };
        std::vector<Text> causes;
        const auto inputs = Tensors::parse(text(kernels.inputShapes[row]), text(kernels.inputDtypes[row]),
                                           text(kernels.inputFormats[row]));
        if (inputs && m_classes[m_rank.rank.wholeRow(row)] == KernelClass::Matmul)
            addShapeCauses(*inputs, workAt(row), causes);
        if (const std::int64_t cores = m_work.peak.cores.value_or(0), blocks = kernels.blocks[row];
            blocks > 0 && blocks * 4 <= cores * 3)
            causes.push_back(m_limits.text("few-cores")
                                 .with("blocks", QString::number(blocks))
                                 .with("cores", QString::number(cores)));
        if (const float loading = kernels.pipeRatios.value("aic_mte2").value(row); loading >= m_limits["mte2_share"])
            causes.push_back(m_limits.text("loading").with("share", formatShare(loading)));
        return causes;
    }

    void addShapeCauses(const Tensors& inputs, const KernelWork& work, std::vector<Text>& causes) {
        std::vector<const Tensor*> factors;
        for (const Tensor& tensor : inputs.all)
            if (tensor.rank() >= 2 && factors.size() < 2)
                factors.push_back(&tensor);
        const auto number = [](double value) { return QString::number(value, 'f', 0); };
        const double alignment = m_limits[m_rank.rank.info.isGpu ? "gpu_alignment_bytes" : "alignment_bytes"];
        for (const Tensor* factor : factors) {
            if (!factor->isPadded() && std::fmod((*factor)[-1] * factor->width(), alignment) > 0) {
                causes.push_back(m_limits.text("misaligned")
                                     .with("size", number((*factor)[-1]))
                                     .with("alignment", number(alignment / factor->width())));
                m_outcome.hints.traits << "misaligned";
                break;
            }
        }
        if (factors.size() < 2 || factors[0]->rank() > 2 || factors[1]->rank() > 2)
            return;
        // The factors hold M·K and K·N elements, and the FLOPs are 2·M·K·N.
        const double inner = std::round(2 * factors[0]->elements() * factors[1]->elements() / work.flops);
        const double rows = factors[0]->elements() / inner;
        const double columns = factors[1]->elements() / inner;
        if (inner >= m_limits["long_sum_factor"] * std::max(rows, columns))
            causes.push_back(m_limits.text("long-sum").with("size", number(inner)));
        else if (std::min({rows, columns, inner}) < m_limits["thin_axis"])
            causes.push_back(m_limits.text("thin").with("size", number(std::min({rows, columns, inner}))));
    }

    const RankView& m_rank;
    const Limits& m_limits;
    const RankWork& m_work;
    const std::vector<KernelClass>& m_classes;
    double m_bandwidth = 0;
    Ns m_lost = 0;
    RankOutcome m_outcome;
};

} // namespace

RankOutcome checkLowEfficiency(const RankView& rank, const Limits& limits) {
    return EfficiencyJudge(rank, limits).judge();
}

} // namespace npulens
