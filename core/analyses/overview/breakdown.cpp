#include "core/analyses/overview/breakdown.h"

#include "core/derive/kernel_classes.h"
#include "core/derive/steps/step_means.h"
#include "core/result/time_kind.h"

#include <algorithm>
#include <numeric>

namespace npulens {
namespace {

enum Part {
    Attention,
    Convolution,
    MatMul,
    OtherCube,
    Vector,
    TensorMove,
    AiCpu,
    OtherCompute,
    Transit,
    Waiting,
    Communication,
    Copies,
    Idle,
    BetweenSteps,
    PartCount
};

Part partOf(KernelClass kind, bool isTensorMove, CoreKind core) {
    switch (kind) {
    case KernelClass::Attention:
        return Attention;
    case KernelClass::Convolution:
        return Convolution;
    case KernelClass::Matmul:
        return MatMul;
    case KernelClass::Vector:
        return isTensorMove ? TensorMove : Vector;
    case KernelClass::AiCpu:
        return AiCpu;
    default:
        return core == CoreKind::Cube ? OtherCube : OtherCompute;
    }
}

TimeKind timeKindOfPart(int part) {
    return part <= OtherCube ? TimeKind::Matrix
           : part == AiCpu   ? TimeKind::AiCpu
           : part < Transit  ? TimeKind::OtherKernels
           : part < Copies   ? TimeKind::Communication
           : part == Copies  ? TimeKind::Copies
                             : TimeKind::Idle;
}

/// The conditions that lead to the kernels of a part.
QStringList conditionsOfPart(int part) {
    static const std::array<QStringList, Transit> conditions{
        {{"class=attention"},
         {"class=convolution"},
         {"class=matmul"},
         {"class=other", "core=AI_CORE"},
         {"class=vector", "type!=TensorMove"},
         {"type~TensorMove"},
         {"class=aicpu"},
         {"class!=attention", "class!=convolution", "class!=matmul", "class!=vector", "class!=aicpu",
          "class!=communication", "core!=AI_CORE"}}};
    return part < Transit ? conditions[part] : QStringList();
}

/// Returns how many steps it added.
std::int64_t addRank(const Dataset& data, std::uint32_t index, Filter scope, std::array<Ns, PartCount>& parts) {
    const Rank& rank = data.profile().ranks[index];
    const std::vector<StepTime> times = stepsForMeans(rank, scope.steps);
    if (!times.empty() && times.front().step != noId && rank.kernelsHaveSteps()) {
        scope.steps.clear();
        for (const StepTime& time : times)
            scope.steps.insert(time.step);
    }
    const KernelTable& kernels = rank.kernels;
    const bool hasSteps = rank.kernelsHaveSteps();
    const std::vector<KernelClass>& classes = classesOf(data.profile(), index);
    QHash<std::pair<quint64, quint32>, Part> known;
    std::map<std::int32_t, Ns> busyUntil;
    for (std::uint32_t row = 0; row < kernels.size(); ++row) {
        if (kernels.role[row] != KernelRole::Compute || !scope.hasStep(kernels.step[row]) ||
            (hasSteps && kernels.step[row] == noId))
            continue;
        const KernelClass kind = classes[rank.wholeRow(row)];
        const KeyValue type = keyValue(data, GroupKey::Type, {index, row});
        const std::pair<quint64, quint32> key(type << 8 | static_cast<quint8>(kind),
                                              static_cast<quint32>(kernels.core[row]));
        if (!known.contains(key))
            known.insert(key, partOf(kind, data.text(static_cast<StringId>(type)).contains("TensorMove"),
                                     data.coreKind({index, row})));
        // Where kernels overlap, the time goes to the one that began first.
        Ns& until = busyUntil[kernels.device[row]];
        parts[known.value(key)] += std::max<Ns>(0, kernels.end(row) - std::max(until, kernels.start[row]));
        until = std::max(until, kernels.end(row));
    }
    Ns exposed = 0;
    for (const StepTime& time : times) {
        exposed += time.exposedCommunication;
        parts[Copies] += time.copies();
        parts[Idle] += time.idleInside() - time.copyInside;
        parts[BetweenSteps] += time.between - time.copyBetween;
    }
    if (!rank.calls || !data.profile().sharesSteps(rank) || rank.range) {
        parts[Communication] += exposed;
        return std::ssize(times);
    }
    double transit = 0;
    for (const Call& call : rank.calls->calls)
        transit += scope.hasStep(call.key.step) ? rank.calls->transitOf(call) : 0;
    parts[Transit] += std::min(exposed, fromMilliseconds(transit));
    parts[Waiting] += exposed - std::min(exposed, fromMilliseconds(transit));
    return std::ssize(times);
}

} // namespace

Breakdown makeBreakdown(const Dataset& data, const Filter& scope) {
    static const std::array<Text, PartCount> names{Text::tr("Attention"),
                                                   Text::tr("Convolution"),
                                                   Text::tr("Matmuls"),
                                                   Text::tr("Other cube kernels"),
                                                   Text::tr("Vector kernels"),
                                                   Text::tr("Tensor moves"),
                                                   Text::tr("AI CPU kernels"),
                                                   Text::tr("Other kernels"),
                                                   Text::tr("Transferring"),
                                                   Text::tr("Waiting for peers"),
                                                   Text::tr("Exposed communication"),
                                                   Text::tr("Waiting for copies"),
                                                   Text::tr("Idle"),
                                                   Text::tr("Between steps")};
    std::array<Ns, PartCount> parts{};
    std::int64_t periods = 0;
    bool hasSteps = false;
    for (std::uint32_t index = 0; index < data.profile().ranks.size(); ++index) {
        const Rank& rank = data.profile().ranks[index];
        if (scope.hasRank(rank.id) && (rank.kernels.size() > 0 || rank.range) && rank.startTimesUsable) {
            periods += addRank(data, index, scope, parts);
            hasSteps = hasSteps || !rank.steps().empty();
        }
    }
    const Text title = hasSteps ? Text::tr("Where a mean step goes") : Text::tr("Where the time goes");
    Breakdown result{{title,
                      {{"part", Text::tr("Item")},
                       {"time_ns", Text::tr("Time"), Column::Kind::Duration},
                       {"share", Text::tr("Share"), Column::Kind::Share}}},
                     {.title = title}};
    std::map<TimeKind, std::vector<Ns>> series;
    for (int part = 0; part < PartCount && periods > 0; ++part) {
        if (parts[part] == 0)
            continue;
        const Ns time = parts[part] / periods;
        result.table.rows.push_back(
            {names[part], time, shareOf(parts[part], std::accumulate(parts.begin(), parts.end(), Ns{0}))});
        Filter filter = scope;
        if (part >= Transit && part < Copies)
            filter.cores = {std::string(cores::communication)};
        for (const QString& condition : conditionsOfPart(part))
            filter.conditions.push_back(Condition::parse(condition));
        result.chart.bars.push_back({names[part], filter});
        std::vector<Ns>& values = series[timeKindOfPart(part)];
        values.resize(result.chart.bars.size());
        values.back() = time;
    }
    for (auto& [kind, values] : series) {
        values.resize(result.chart.bars.size());
        result.chart.series.push_back({timeKindTitle(kind), timeKindColour(kind), std::move(values)});
    }
    return result;
}

} // namespace npulens
