#include "core/derive/structure/main_line.h"

#include "core/derive/cube_kernels.h"
#include "core/model/core_kind.h"
#include "core/model/operator_names.h"

#include <QSet>

namespace npulens {
namespace {

qint64 streamKeyOf(const KernelTable& table, qsizetype row) {
    return static_cast<qint64>(static_cast<quint64>(table.device[row]) << 32 | static_cast<quint32>(table.stream[row]));
}

QSet<qint64> streamsOfLine(const KernelTable& table, const std::vector<KernelClass>& classes) {
    struct Use {
        Ns busy = 0;
        Ns shared = 0;
        bool hasMatrixWork = false;
    };
    std::map<qint64, Use> uses;
    Use* latest = nullptr;
    Ns latestEnd = 0;
    for (qsizetype row = 0; row < table.size(); ++row) {
        if (table.role[row] != KernelRole::Compute)
            continue;
        Use& use = uses[streamKeyOf(table, row)];
        use.busy += table.duration[row];
        use.hasMatrixWork |= isMatrixWork(classes[row]);
        if (const Ns both = std::min(latestEnd, table.end(row)) - table.start[row];
            latest && latest != &use && both > 0) {
            use.shared += both;
            latest->shared += both;
        }
        if (table.end(row) > latestEnd) {
            latestEnd = table.end(row);
            latest = &use;
        }
    }
    const auto busiest = std::ranges::max_element(
        uses, {}, [](const auto& each) { return std::pair(each.second.hasMatrixWork, each.second.busy); });
    QSet<qint64> streams;
    for (const auto& [key, use] : uses)
        if (key == busiest->first ||
            (key >> 32 == busiest->first >> 32 && use.hasMatrixWork && use.shared < use.busy / 4))
            streams.insert(key);
    return streams;
}

bool isOneElement(std::string_view shapes) {
    return shapes.find_first_not_of("1,;\" ") == std::string_view::npos;
}

/// MindSpore's graphs name a kernel after its place.
Phase phaseInName(std::string_view name) {
    return name.starts_with("Gradients/")   ? Phase::Backward
           : name.starts_with("recompute_") ? Phase::Recompute
                                            : Phase::Unknown;
}

/// A square, its mean, a sum and an inverse root are a norm. Its first kernel stands for it.
void findUnfusedNorms(MainLine& line) {
    constexpr LineIndex reach = 4;
    for (LineIndex root = 0; root < line.size(); ++root) {
        if (!line[root].has(trait::inverseRoot))
            continue;
        LineIndex first = line.last(std::max<LineIndex>(0, root - reach), root, trait::power);
        if (first == root)
            continue;
        if (first > 0 && line[first - 1].has(trait::cast) && !followsBreak(line[first]))
            --first;
        line.kernels[first].traits = trait::norm | trait::forward;
    }
}

/// Where the names of a kind of kernel do not tell its direction, the host does.
void takeDirectionsFromHost(MainLine& line) {
    Traits named = 0;
    for (const LineKernel& kernel : line.kernels)
        named |= kernel.has(trait::backward) ? kernel.traits : 0;
    const Traits unnamed = (trait::attention | trait::softmax | trait::norm | trait::activation) & ~named;
    for (LineKernel& kernel : line.kernels)
        if (kernel.told == Phase::Backward && kernel.has(unnamed))
            kernel.traits = (kernel.traits & ~trait::forward) | trait::backward;
}

} // namespace

LineIndex MainLine::count(LineIndex begin, LineIndex end, Traits traits) const {
    return std::count_if(kernels.begin() + begin, kernels.begin() + std::max(begin, end),
                         [traits](const LineKernel& kernel) { return kernel.has(traits); });
}

Traits MainLineMaker::traitsOf(StringId name, KernelClass kind, bool holdsType) {
    const quint64 key = static_cast<quint64>(name) << 8 | static_cast<quint64>(kind) << 1 | (holdsType ? 1U : 0U);
    if (const auto found = m_known.constFind(key); found != m_known.cend())
        return *found;
    const QString text = m_profile.strings->text(name);
    return *m_known.insert(key, traitsOfName(holdsType ? typeInName(text) : text, kind));
}

Traits MainLineMaker::traitsOfRow(const KernelTable& table, qsizetype row, KernelClass kind) {
    if (table.type[row] != StringId::None)
        return traitsOf(table.type[row], kind, false);
    const bool holdsType = kind != KernelClass::Communication && m_profile.strings->view(table.core[row]) != cores::gpu;
    return traitsOf(table.name[row], kind, holdsType);
}

bool MainLineMaker::isSend(const KernelTable& table, qsizetype row) {
    // NCCL carries out an all-to-all with the kernel of its sends.
    const Traits traits = traitsOfRow(table, row, KernelClass::Communication) |
                          traitsOf(table.hostOperator[row], KernelClass::Communication, false) |
                          traitsOf(table.range[row], KernelClass::Communication, false);
    return (traits & (trait::send | trait::allToAll)) == trait::send;
}

/// A softmax between two batched products is attention, and so are they.
void MainLineMaker::findSoftmaxAttention(MainLine& line) const {
    constexpr LineIndex reach = 12;
    const auto isBatched = [&](LineIndex index) {
        const std::string_view op = m_profile.strings->view(line.table.frameworkOperator[line[index].row]);
        return line[index].has(trait::batched) || op.ends_with("bmm") || op == "aten::matmul" ||
               op.find("attention") != std::string_view::npos;
    };
    for (LineIndex index = 0; index < line.size(); ++index) {
        if (!line[index].has(trait::softmax))
            continue;
        const LineIndex end = std::min(line.size(), index + reach);
        LineIndex before = line.last(std::max<LineIndex>(0, index - reach), index, trait::matrix);
        LineIndex after = line.first(index, end, trait::matrix | trait::experts | trait::lookup);
        if (before == index || after == end || !line[after].has(trait::matrix) || !isBatched(before) ||
            !isBatched(after))
            continue;
        const Traits direction = line[index].traits & (trait::forward | trait::backward);
        const auto take = [&](LineIndex part) { line.kernels[part].traits = trait::attention | direction; };
        take(before);
        take(after);
        if (direction != trait::backward)
            continue;
        // Each product has two gradients.
        const LineIndex earlier = line.last(std::max<LineIndex>(0, before - reach), before, trait::matrix);
        const LineIndex later = line.first(after, std::min(line.size(), after + reach), trait::matrix);
        for (const LineIndex part : {earlier, later})
            if (part < line.size() && line[part].has(trait::matrix) && isBatched(part))
                take(part);
    }
}

MainLine MainLineMaker::lineOf(std::uint32_t rank) {
    const KernelTable& table = m_profile.ranks[rank].kernels;
    const std::vector<KernelClass>& classes = classesOf(m_profile, rank);
    const QSet<qint64> streams = streamsOfLine(table, classes);
    const bool stepsAreTheProfilers =
        !m_profile.hasFoundSteps && std::ranges::all_of(m_profile.ranks[rank].markerSteps, [](const auto& pair) {
            return pair.first == noId || pair.first == pair.second;
        });
    const bool hostShowsBackward = table.hostPhase.contains(Phase::Backward);
    const CubeKernels cubes(m_profile, table);
    // A product may call on the vector cores for some shapes.
    QSet<StringId> customTypes;
    const auto typeOf = [&table](qsizetype row) { return table.typeOrName(row); };
    for (qsizetype row = 0; row < table.size(); ++row)
        if (classes[row] == KernelClass::Other && cubes.usesCubeAlone(row))
            customTypes.insert(typeOf(row));
    MainLine line{table, {}};
    line.kernels.reserve(static_cast<std::size_t>(table.size()));
    LineKernel next;
    for (qsizetype row = 0; row < table.size(); ++row) {
        const bool communicates = table.role[row] == KernelRole::Communication;
        if (!communicates && (table.role[row] != KernelRole::Compute || !streams.contains(streamKeyOf(table, row))))
            continue;
        const Traits traits = traitsOfRow(table, row, classes[row]);
        if (communicates && (traits & trait::matrix) == 0) {
            const bool sends = isSend(table, row);
            next.followsSend |= sends;
            next.followsCollective |= !sends;
            next.followsReduceScatter |= (traits & trait::reduceScatter) != 0;
            continue;
        }
        next.row = static_cast<std::uint32_t>(row);
        // A custom kernel on the cube is a product, unless its name says more than its direction.
        const bool isCustomProduct =
            customTypes.contains(typeOf(row)) && (traits & ~(trait::forward | trait::backward)) == 0;
        next.traits = traits | (isCustomProduct ? trait::matrix : 0);
        next.type = typeOf(row);
        next.told = table.hostPhase[row] != Phase::Unknown ? table.hostPhase[row]
                                                           : phaseInName(m_profile.strings->view(table.name[row]));
        next.isSeed = next.has(trait::fill) && isOneElement(m_profile.strings->view(table.outputShapes[row]));
        next.opensStep =
            stepsAreTheProfilers && !line.kernels.empty() && table.step[row] != table.step[line.kernels.back().row];
        next.isOverseen = hostShowsBackward && table.callTime[row] >= 0;
        line.kernels.push_back(std::exchange(next, {}));
    }
    if (hostShowsBackward)
        takeDirectionsFromHost(line);
    findUnfusedNorms(line);
    findSoftmaxAttention(line);
    return line;
}

} // namespace npulens
