#include "core/derive/work/work.h"

#include "core/base/equal_values.h"
#include "core/base/parallel.h"
#include "core/derive/cube_kernels.h"
#include "core/derive/derived.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/work/shared_work.h"
#include "core/derive/work/work_models.h"

namespace npulens {
namespace {

/// Lets the counters decide what the shapes leave open.
void settleByCounters(const ShapeWork& model, KernelWork& work) {
    const double executed = work.executedFlops;
    const bool isBelowModel = model.maySkipWork && executed < counterSlack * model.flops;
    if (model.isEitherMask && !isBelowModel) {
        work.flops = executed >= counterSlack * model.mostFlops ? model.mostFlops : model.flops;
        work.basis = WorkBasis::Shapes;
    } else if (isBelowModel || work.basis != WorkBasis::Shapes) {
        work.flops = std::round(std::fmin(executed, model.mostFlops));
        work.basis = WorkBasis::Counters;
    }
    work.mostFactor = 1;
}

using WorkLists = EqualValues<std::vector<KernelWork>>;

class RankMeter {
public:
    RankMeter(const Profile& profile, std::uint32_t index, WorkModels& models)
        : m_profile(profile), m_rank(profile.ranks[index]), m_kernels(m_rank.kernels),
          m_classes(classesOf(profile, index)), m_macRatios(m_kernels.pipeRatios.value("aic_mac")), m_models(models) {}

    RankWork measure(WorkLists& lists) {
        m_work.peak = findPeak(m_profile, m_rank);
        std::vector<KernelWork> kernels(m_kernels.size());
        for (qsizetype row = 0; row < m_kernels.size(); ++row)
            if (isCounted(m_kernels.role[row]))
                kernels[row] = measureKernel(row);
        if (m_rank.info.isGpu)
            shareOperatorWork(m_kernels, kernels);
        else
            takeMarkedFlops(*m_profile.strings, m_rank, kernels);
        for (KernelWork& work : kernels)
            if (const double peak = m_work.peak.flopsPerSecond[work.precision]; work.isCompute && peak > 0)
                work.timeAtPeak = work.flops / peak * 1e9;
        m_work.kernels = lists.keepByBytes(std::move(kernels));
        return std::move(m_work);
    }

private:
    KernelWork measureKernel(qsizetype row) {
        const KernelClass kind = m_classes[row];
        // Were a custom kernel on the cube no matrix work, the MFU would leave it out and not say so.
        const bool isCustom = kind == KernelClass::Other && m_cubes.usesCube(row) && !leavesCubeIdle(row);
        KernelWork work{.isMatrixWork = isMatrixWork(kind) || isCustom,
                        .isCompute = kind != KernelClass::Communication};
        const WorkModel& model = m_models.of(m_rank, row);
        const ShapeWork& shapes = model.shapes;
        if (!shapes.fits) {
            work.basis = WorkBasis::Malformed;
            return work;
        }
        work.flops = shapes.flops;
        // Attention without a formula may list a whole pool of cache.
        if (work.isCompute && (kind != KernelClass::Attention || model.hasFormula))
            work.bytes = shapes.bytes;
        work.modelShare = static_cast<float>(shapes.modelShare);
        work.precision = shapes.precision;
        if (work.hasFlops()) {
            work.basis = shapes.isRange ? WorkBasis::Range : WorkBasis::Shapes;
            work.mostFactor = shapes.isRange && work.flops > 0 ? static_cast<float>(shapes.mostFlops / work.flops) : 1;
        } else if (work.isMatrixWork) {
            work.basis = model.hasShapes ? WorkBasis::NoFormula : WorkBasis::NoShapes;
        }
        if (work.precision == Precision::Float && m_kernels.cube[row].usesHf32)
            work.precision = Precision::Hf32;
        if (work.isCompute && (work.isMatrixWork || work.hasFlops() || kind == KernelClass::Other))
            readCounters(row, shapes, work);
        return work;
    }

    bool leavesCubeIdle(qsizetype row) const {
        return m_kernels.hasSoundCounters[row] && !m_macRatios.isEmpty() && m_macRatios[row] == 0;
    }

    void readCounters(qsizetype row, const ShapeWork& shapes, KernelWork& work) const {
        const CubeCounters& counters = m_kernels.cube[row];
        const double busyCycles = m_macRatios.isEmpty() ? 0 : static_cast<double>(m_macRatios[row]) * counters.cycles;
        if (!m_kernels.hasSoundCounters[row] || !(busyCycles > 0 || counters.flops > 0))
            return;
        const ByPrecision& perCycle = m_work.peak.flopsPerCycle;
        // Older captures do not say where HF32 was used. More FLOPs than the cycles allow in FLOAT do.
        if (work.precision == Precision::Float && busyCycles > 0 && !shapes.maySkipWork &&
            counterSlack * work.flops > busyCycles * perCycle[Precision::Float])
            work.precision = Precision::Hf32;
        work.executedFlops =
            counters.flops > 0 ? counters.flops : static_cast<float>(busyCycles * perCycle[work.precision]);
        if (work.executedFlops > 0)
            settleByCounters(shapes, work);
        else if (work.basis == WorkBasis::None)
            work.basis = WorkBasis::NoShapes;
        work.isMatrixWork = true;
    }

    const Profile& m_profile;
    const Rank& m_rank;
    const KernelTable& m_kernels;
    const std::vector<KernelClass>& m_classes;
    const QList<float> m_macRatios;
    const CubeKernels m_cubes{m_profile, m_kernels};
    WorkModels& m_models;
    RankWork m_work;
};

struct JobWork {
    std::vector<RankWork> ranks;
    std::unique_ptr<WorkLists> lists = std::make_unique<WorkLists>();
};

JobWork measureWork(const Profile& profile) {
    JobWork job{std::vector<RankWork>(profile.ranks.size())};
    if (job.ranks.empty())
        return job;
    // Classes are made in parallel too, so the workers below must not wait for them.
    classesOf(profile, 0);
    std::vector<std::optional<WorkModels>> models(workerCount());
    parallelFor(job.ranks.size(), [&](std::size_t index, std::size_t worker) {
        WorkModels& known = models[worker] ? *models[worker] : models[worker].emplace(profile);
        job.ranks[index] = RankMeter(profile, static_cast<std::uint32_t>(index), known).measure(*job.lists);
    });
    return job;
}

} // namespace

const RankWork& workOf(const Profile& profile, std::uint32_t rank) {
    return derived<measureWork>(profile).ranks[rank];
}

const KernelWork& workOf(const Dataset& data, KernelRef ref) {
    return workOf(data.profile(), ref.rank).kernels[data.rank(ref).wholeRow(ref.row)];
}

KernelWork workWithin(const Dataset& data, KernelRef ref) {
    KernelWork work = workOf(data, ref);
    const Rank& rank = data.rank(ref);
    if (!rank.range)
        return work;
    const Ns duration = rank.kernels.duration[ref.row];
    if (const Ns whole = data.profile().wholeJob().ranks[ref.rank].kernels.duration[rank.wholeRow(ref.row)];
        whole > duration)
        for (double* figure : {&work.flops, &work.bytes, &work.timeAtPeak})
            *figure *= static_cast<double>(duration) / static_cast<double>(whole);
    return work;
}

void WorkSum::Figure::add(double value, Ns duration) {
    if (std::isnan(value))
        return;
    sum += value;
    time += duration;
    isKnown = true;
}

std::optional<double> WorkSum::Figure::perNanosecond(Ns dueTime, Ns otherTime, double factor) const {
    return time > 0 && 2 * time >= dueTime ? std::optional(sum * factor / static_cast<double>(time + otherTime))
                                           : std::nullopt;
}

void WorkSum::add(const KernelWork& work, Ns duration) {
    m_flops.add(work.flops, duration);
    if (!work.isCompute)
        return;
    m_computedFlops.add(work.flops, duration);
    m_bytes.add(work.bytes, duration);
    m_timeAtPeak.add(work.timeAtPeak, duration);
    (work.isMatrixWork || work.hasFlops() ? m_matrixTime : m_vectorTime) += duration;
}

WorkSum sumWork(const Dataset& data, KernelRefs kernels) {
    const std::vector<RankWork>& ranks = derived<measureWork>(data.profile()).ranks;
    WorkSum sum;
    for (const KernelRef ref : kernels) {
        const Rank& rank = data.rank(ref);
        sum.add(rank.range ? workWithin(data, ref) : ranks[ref.rank].kernels[ref.row], rank.kernels.duration[ref.row]);
    }
    return sum;
}

} // namespace npulens
