#include "core/analyses/efficiency/rank_efficiency.h"

#include "core/base/parallel.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/pipeline/pipeline.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/steps/step_means.h"
#include "core/derive/structure/structure.h"
#include "core/query/grouping.h"

#include <mutex>
#include <numeric>

namespace npulens {
namespace {

/// Matmul, attention, convolution, and any other kernel that has FLOPs.
constexpr std::size_t matrixKinds = 4;

struct MatrixSums {
    WorkSum work;
    double atPeak = 0;
    Ns measured = 0;   ///< The time of the kernels whose time at peak is known.
    Ns unmeasured = 0; ///< That of the others.
    Ns withFlops = 0;

    /// A figure that leaves out most of the time would pass for a low one.
    bool hasMostFlops() const { return 2 * withFlops >= measured + unmeasured; }
};

struct DeviceCoverage {
    Coverage compute;
    Coverage matrix;
    Coverage aiCpu;
};

struct LatestEfficiency {
    mutable std::mutex mutex;
    mutable std::optional<Filter> scope;
    mutable std::vector<RankEfficiency> ranks;
};

class EfficiencyMeter {
public:
    EfficiencyMeter(const Dataset& data, std::uint32_t index, const Filter& scope)
        : m_data(data), m_rank(data.profile().ranks[index]),
          m_times(stepsForMeans(m_rank, scope.steps)), m_result{index} {
        if (m_rank.kernelsHaveSteps() || m_rank.kernels.size() == 0) {
            for (const StepTime& time : m_times)
                m_result.steps.insert(time.step);
            if (m_times.empty())
                std::ranges::copy_if(m_rank.steps(), std::inserter(m_result.steps, m_result.steps.end()),
                                     [&scope](std::int64_t step) { return scope.hasStep(step); });
            m_result.steps.erase(noId);
        }
        m_isChosen = scope.steps.empty() || !m_result.steps.empty();
        m_result.periods = std::max<std::int64_t>({1, std::ssize(m_times), std::ssize(m_result.steps)});
    }

    RankEfficiency measure() {
        if (m_isChosen && m_rank.kernels.size() > 0)
            addKernels();
        if (!m_times.empty()) {
            m_result.step = meanStepOf(m_times).length();
            fillWaterfall(meanStepOf(m_times));
        }
        fillShares();
        return std::move(m_result);
    }

private:
    bool hasStep(std::int64_t step) const { return m_result.steps.empty() || m_result.steps.contains(step); }
    Ns perStep(double time) const { return std::llround(time / static_cast<double>(m_result.periods)); }

    void addKernels() {
        const KernelTable& kernels = m_rank.kernels;
        const std::span<const KernelWork> works = workOf(m_data.profile(), m_result.index).kernels;
        const std::vector<KernelClass>& classes = classesOf(m_data.profile(), m_result.index);
        const std::vector<KernelPlace>& places = structureOf(m_data.profile(), m_result.index).places;
        for (std::uint32_t row = 0; row < kernels.size(); ++row) {
            const std::uint32_t whole = m_rank.wholeRow(row);
            if (kernels.role[row] == KernelRole::Compute)
                m_devices[kernels.device[row]].compute.add(kernels.start[row], kernels.end(row));
            if (!hasStep(kernels.step[row]) || !(works[whole].isCompute || works[whole].hasFlops()))
                continue;
            m_result.kernels.push_back({m_result.index, row});
            m_computeTime += works[whole].isCompute ? kernels.duration[row] : 0;
            if (works[whole].isCompute && classes[whole] == KernelClass::AiCpu)
                m_devices[kernels.device[row]].aiCpu.add(kernels.start[row], kernels.end(row));
            if (works[whole].isMatrixWork || works[whole].hasFlops())
                addMatrixKernel(row, classes[whole], places[whole].phase);
        }
    }

    void addMatrixKernel(std::uint32_t row, KernelClass kind, Phase phase) {
        const KernelWork work = workWithin(m_data, {m_result.index, row});
        const Ns duration = m_rank.kernels.duration[row];
        // A product that is fused with a collective has no share of its own, but it is the model's work.
        const double peak = workOf(m_data.profile(), m_result.index).peak.flopsPerSecond[work.precision];
        if (work.hasFlops() && peak > 0) {
            const double time = work.flops / peak * 1e9;
            m_hardwareTime += time;
            // Optimizers such as Muon and Shampoo multiply matrices too.
            if (phase != Phase::Recompute && phase != Phase::Optimizer) {
                m_modelTime += time * work.modelShare;
                m_mostModelTime += time * work.modelShare * work.mostFactor;
            }
        }
        if (!work.isCompute)
            return;
        MatrixSums& sums = m_sums[std::min(static_cast<std::size_t>(kind), matrixKinds - 1)];
        sums.work.add(work, duration);
        sums.atPeak += work.hasTimeAtPeak() ? work.timeAtPeak : 0;
        (work.hasTimeAtPeak() ? sums.measured : sums.unmeasured) += duration;
        sums.withFlops += work.hasFlops() ? duration : 0;
        m_devices[m_rank.kernels.device[row]].matrix.add(m_rank.kernels.start[row], m_rank.kernels.end(row));
        if (kind == KernelClass::Matmul && work.basis == WorkBasis::Shapes && work.executedFlops > 0) {
            m_executedFlops += workOf(m_data, {m_result.index, row}).executedFlops;
            m_checkedFlops += workOf(m_data, {m_result.index, row}).flops;
        }
    }

    /// Only while nothing computes.
    Ns findPipelineWaits() {
        const Rank& whole = m_data.profile().wholeJob().ranks[m_result.index];
        std::map<std::int32_t, std::vector<TimeRange>> waits;
        for (const Exchange& exchange : meetingsOf(m_data.profile()).ofRank[m_result.index]) {
            TimeRange wait = pipelineWaitOf(exchange, m_rank.info.isGpu);
            if (m_rank.range)
                wait = {std::max(wait.start, m_rank.range->start), std::min(wait.end, m_rank.range->end)};
            if (wait.length() > 0 && hasStep(exchange.step))
                waits[exchange.row != noId    ? whole.kernels.device[exchange.row]
                      : m_devices.size() == 1 ? m_devices.begin()->first
                                              : std::int32_t{noId}]
                    .push_back(wait);
        }
        Ns total = 0;
        for (auto& [device, stretches] : waits) {
            std::ranges::sort(stretches, {}, &TimeRange::start);
            Coverage waiting;
            for (const TimeRange& wait : stretches) {
                waiting.add(wait.start, wait.end);
                m_result.pipelineWaits.push_back(wait);
            }
            total += waiting.outside(m_devices[device].compute);
        }
        return total;
    }

    /// Matrix kernels keep the time in which others run beside them. Where they overlap each other, or outlast the
    /// step's compute, the parts above the peak shrink in proportion.
    void splitMatrixTime(Ns compute) {
        double covered = 0;
        double aiCpu = 0;
        for (const auto& [device, coverage] : m_devices) {
            covered += static_cast<double>(coverage.matrix.total());
            aiCpu += static_cast<double>(coverage.aiCpu.outside(coverage.matrix));
        }
        double atPeak = 0;
        double abovePeak = 0;
        for (const MatrixSums& sums : m_sums) {
            atPeak += sums.atPeak;
            abovePeak += static_cast<double>(sums.measured + sums.unmeasured) - sums.atPeak;
        }
        Waterfall& waterfall = m_result.waterfall;
        const Ns matrixTime = std::min(compute, perStep(covered));
        waterfall[WaterfallPart::AtPeak] = perStep(atPeak);
        const double room = static_cast<double>(matrixTime * m_result.periods) - atPeak;
        const double scale = std::abs(abovePeak) >= 1 ? room / abovePeak : 1;
        const auto partAfter = [&waterfall](WaterfallPart first, std::size_t kind) -> Ns& {
            return waterfall.parts[static_cast<std::size_t>(first) + kind];
        };
        for (std::size_t kind = 0; kind < matrixKinds; ++kind) {
            const MatrixSums& sums = m_sums[kind];
            partAfter(WaterfallPart::SlowMatmul, kind) =
                perStep((static_cast<double>(sums.measured) - sums.atPeak) * scale);
            partAfter(WaterfallPart::Matmul, kind) = perStep(static_cast<double>(sums.unmeasured) * scale);
        }
        // The largest part takes up the rounding.
        const Ns sum = std::accumulate(waterfall.parts.begin(), waterfall.parts.end(), Ns{0});
        *std::ranges::max_element(waterfall.parts) += matrixTime - sum;
        waterfall[WaterfallPart::AiCpu] = std::min(compute - matrixTime, perStep(aiCpu));
        waterfall[m_rank.kernels.size() > 0 || m_rank.range ? WaterfallPart::OtherKernels
                                                            : WaterfallPart::Unrecorded] +=
            compute - matrixTime - waterfall[WaterfallPart::AiCpu];
    }

    void fillWaterfall(const StepTime& mean) {
        Waterfall& waterfall = m_result.waterfall;
        splitMatrixTime(mean.compute);
        const Ns waiting = std::min(mean.exposedCommunication, perStep(static_cast<double>(findPipelineWaits())));
        waterfall[WaterfallPart::PipelineWait] = waiting;
        waterfall[WaterfallPart::Communication] = mean.exposedCommunication - waiting;
        waterfall[WaterfallPart::Copies] = mean.copies();
        waterfall[WaterfallPart::OutsideSteps] = mean.busyBetween;
        waterfall[WaterfallPart::Idle] = mean.allIdle() - mean.copies();
    }

    void fillShares() {
        const MatrixSums& matmul = m_sums[static_cast<std::size_t>(KernelClass::Matmul)];
        const auto periods = static_cast<double>(m_result.periods);
        if (const auto flops = matmul.work.flops(); flops && matmul.hasMostFlops())
            m_result.matmulFlops = std::round(*flops / periods);
        const auto shareOfKind = [](const MatrixSums& sums) {
            return sums.hasMostFlops() ? sums.work.peakShare() : std::nullopt;
        };
        m_result.matmulShare = shareOfKind(matmul);
        m_result.attentionShare = shareOfKind(m_sums[static_cast<std::size_t>(KernelClass::Attention)]);
        if (m_checkedFlops > 0)
            m_result.executedRatio = m_executedFlops / m_checkedFlops;
        Ns measured = 0;
        Ns unmeasured = 0;
        Ns withFlops = 0;
        for (const MatrixSums& sums : m_sums) {
            measured += sums.measured;
            unmeasured += sums.unmeasured;
            withFlops += sums.withFlops;
        }
        if (m_computeTime > 0)
            m_result.unmodelledShare = shareOf(measured + unmeasured - withFlops, m_computeTime);
        const double allSteps = static_cast<double>(m_result.step.value_or(0)) * periods;
        if (allSteps <= 0 || m_hardwareTime <= 0 || unmeasured > measured)
            return;
        m_result.mfu = m_modelTime / allSteps;
        m_result.hardwareShare = m_hardwareTime / allSteps;
        if (unmeasured == 0 && std::isfinite(m_mostModelTime))
            m_result.mostMfu = m_mostModelTime / allSteps;
    }

    const Dataset& m_data;
    const Rank& m_rank;
    const std::vector<StepTime> m_times;
    RankEfficiency m_result;
    bool m_isChosen = true;
    std::map<std::int32_t, DeviceCoverage> m_devices;
    std::array<MatrixSums, matrixKinds> m_sums;
    Ns m_computeTime = 0;
    /// These three are at peak.
    double m_hardwareTime = 0;
    double m_modelTime = 0;
    double m_mostModelTime = 0;
    double m_executedFlops = 0;
    double m_checkedFlops = 0;
};

} // namespace

RankEfficiency efficiencyOf(const Dataset& data, std::uint32_t index, const Filter& scope) {
    return EfficiencyMeter(data, index, scope).measure();
}

std::vector<RankEfficiency> efficiencyOfRanks(const Dataset& data, const Filter& scope, Progress& progress) {
    // Unlike what derived() keeps, this differs between a job and a time range of it.
    static char key = 0;
    const auto& latest = *static_cast<const LatestEfficiency*>(
        data.profile().derivedData.findOrMake(&key, [] { return std::make_shared<const LatestEfficiency>(); }));
    if (const std::scoped_lock lock(latest.mutex); latest.scope == scope)
        return latest.ranks;
    std::vector<RankEfficiency> ranks;
    for (std::uint32_t index = 0; index < data.profile().ranks.size(); ++index)
        if (scope.hasRank(data.profile().ranks[index].id))
            ranks.push_back({index});
    parallelFor(ranks.size(), [&](std::size_t item, std::size_t) {
        progress.throwIfCancelled();
        ranks[item] = efficiencyOf(data, ranks[item].index, scope);
    });
    const std::scoped_lock lock(latest.mutex);
    latest.scope = scope;
    latest.ranks = ranks;
    return ranks;
}

std::optional<double> meanOfRanks(const std::vector<RankEfficiency>& ranks,
                                  std::optional<double> RankEfficiency::*figure) {
    double sum = 0;
    double count = 0;
    for (const RankEfficiency& rank : ranks) {
        sum += (rank.*figure).value_or(0);
        count += (rank.*figure) ? 1 : 0;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

} // namespace npulens
