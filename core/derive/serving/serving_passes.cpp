#include "core/derive/serving/serving_passes.h"

#include "core/base/parallel.h"
#include "core/derive/derived.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/structure/structure.h"

namespace npulens {
namespace {

/// A run through some layers, which may be a pass of its own or belong to a neighbour.
struct PassPiece {
    ServingPass pass;
    const PassMark* mark = nullptr;
    bool serves = false;
};

class ServingPassFinder {
public:
    ServingPassFinder(const Profile& profile, std::uint32_t rank)
        : m_rank(profile.ranks[rank]), m_kernels(m_rank.kernels), m_structure(structureOf(profile, rank)),
          m_classes(classesOf(profile, rank)), m_marks(m_rank.activity.get(), *profile.strings),
          m_showsGraphs(m_rank.activity ||
                        std::ranges::any_of(m_kernels.graph, [](std::int64_t graph) { return graph != noId; })) {}

    std::vector<ServingPass> find() {
        for (const ModelPass& pass : m_structure.passes)
            if (pass.phase != Phase::Backward)
                cutByMarks(pass);
        for (PassPiece& piece : m_pieces)
            findLayers(piece.pass);
        std::vector<ServingPass> passes = joinPieces();
        for (std::size_t index = 0; index < passes.size(); ++index)
            measure(passes[index], index > 0 ? &passes[index - 1] : nullptr);
        return passes;
    }

private:
    bool isModelWork(std::uint32_t row) const {
        return m_structure.places[row].isInLine && isMatrixWork(m_classes[row]);
    }

    /// Where the kernels of two passes show no boundary, the engine's marks do.
    void cutByMarks(const ModelPass& pass) {
        PassPiece piece{
            {.batch = {pass.phase, pass.tokens, pass.requests}, .firstRow = pass.firstRow}, nullptr, pass.serves};
        const auto close = [&](std::uint32_t end) {
            piece.pass.endRow = end;
            if (const PassMark* mark = piece.mark) {
                Batch& batch = piece.pass.batch;
                batch = {mark->batch.phase, mark->batch.tokens ? mark->batch.tokens : batch.tokens,
                         mark->batch.requests ? mark->batch.requests : batch.requests};
                piece.serves = piece.pass.isMarked = true;
            }
            m_pieces.push_back(piece);
        };
        std::uint32_t lastWork = pass.firstRow;
        for (std::uint32_t row = pass.firstRow; row <= pass.lastRow; ++row) {
            const PassMark* mark = isModelWork(row) ? m_marks.at(m_kernels.callTime[row]) : nullptr;
            if (mark == nullptr)
                continue;
            if (piece.mark != nullptr && mark != piece.mark) {
                std::uint32_t first = lastWork + 1;
                while (m_marks.at(m_kernels.callTime[first]) != mark)
                    ++first;
                close(first);
                piece = {{.firstRow = first}};
            }
            piece.mark = mark;
            lastWork = row;
        }
        close(pass.lastRow + 1);
    }

    void findLayers(ServingPass& pass) const {
        const auto first = std::ranges::lower_bound(m_structure.runs, pass.firstRow, {}, &LayerRun::firstRow);
        const auto end = std::ranges::lower_bound(m_structure.runs, pass.endRow, {}, &LayerRun::firstRow);
        pass.layers = static_cast<std::int32_t>(end - first);
        pass.firstLayerRow = pass.layers > 0 ? first->firstRow : pass.firstRow;
        pass.lastLayerRow = std::min(pass.layers > 0 ? std::prev(end)->lastRow : pass.endRow, pass.endRow - 1);
        pass.step = m_kernels.step[(pass.firstLayerRow + pass.lastLayerRow) / 2];
    }

    /// That of the passes which hold most of the layers.
    std::int32_t usualDepth() const {
        std::map<std::int32_t, std::int64_t> layers{{0, 0}};
        for (const PassPiece& piece : m_pieces)
            layers[piece.pass.layers] += piece.serves ? piece.pass.layers : 0;
        return std::ranges::max_element(layers, {}, [](const auto& each) { return std::pair(each.second, each.first); })
            ->first;
    }

    std::vector<ServingPass> joinPieces() const {
        const std::int32_t depth = usualDepth();
        std::vector<ServingPass> passes;
        const PassMark* lastMark = nullptr;
        const PassPiece* encoder = nullptr;
        bool hasDrafts = false;
        for (const PassPiece& piece : m_pieces) {
            if (!piece.serves) {
                // In reinforcement learning, training passes lie between those that serve.
                encoder = m_trains ? nullptr : encoder != nullptr ? encoder : &piece;
                continue;
            }
            const bool isShallow = 2 * piece.pass.layers < depth;
            const bool isDraft = isShallow && piece.mark == nullptr && (hasDrafts || &piece != &m_pieces.back());
            if (!passes.empty() && (isDraft || (piece.mark != nullptr && piece.mark == lastMark))) {
                hasDrafts = hasDrafts || isDraft;
                extend(passes.back(), piece.pass, depth);
            } else {
                passes.push_back(piece.pass);
                passes.back().firstRow = (encoder != nullptr ? encoder : &piece)->pass.firstRow;
                lastMark = piece.mark;
            }
            encoder = nullptr;
        }
        for (std::size_t index = 0; index < passes.size(); ++index) {
            passes[index].isCut = (index == 0 || index + 1 == passes.size()) && passes[index].layers < depth;
            if (index > 0 && !m_trains)
                passes[index - 1].endRow = passes[index].firstRow;
        }
        return passes;
    }

    static void extend(ServingPass& pass, const ServingPass& more, std::int32_t depth) {
        pass.endRow = more.endRow;
        if (more.layers == depth && pass.layers != depth) {
            pass.layers = depth;
            pass.firstLayerRow = more.firstLayerRow;
            pass.lastLayerRow = more.lastLayerRow;
        }
    }

    PassMode modeOf(const ServingPass& pass) const {
        std::array<bool, 2> seen{};
        for (std::uint32_t row = pass.firstLayerRow; row <= pass.lastLayerRow; ++row)
            if (isModelWork(row))
                seen[m_kernels.graph[row] != noId ? 1 : 0] = true;
        return seen[1]         ? (seen[0] ? PassMode::Pieces : PassMode::Graph)
               : m_showsGraphs ? PassMode::Eager
                               : PassMode::Unknown;
    }

    /// Passes come in order. Idle time behind the layers of one is kept for the next.
    void measure(ServingPass& pass, const ServingPass* before) {
        const bool follows = before != nullptr && before->endRow == pass.firstRow;
        const Ns start = m_kernels.start[pass.firstRow];
        Ns idleBefore = std::exchange(m_idleBehind, 0);
        Ns busyUntil = follows ? before->span.end : start;
        for (std::uint32_t row = pass.firstRow; row < pass.endRow; ++row) {
            if (!runsBeside(m_kernels, row, pass))
                continue;
            Ns& idle = row <= pass.firstLayerRow  ? idleBefore
                       : row <= pass.lastLayerRow ? pass.idleInside
                                                  : m_idleBehind;
            idle += std::max<Ns>(0, m_kernels.start[row] - busyUntil);
            pass.device += std::max<Ns>(0, m_kernels.end(row) - std::max(busyUntil, m_kernels.start[row]));
            busyUntil = std::max(busyUntil, m_kernels.end(row));
        }
        pass.span = {start, busyUntil};
        pass.mode = modeOf(pass);
        if (follows)
            pass.idleBefore = idleBefore;
    }

    const Rank& m_rank;
    const KernelTable& m_kernels;
    const RankStructure& m_structure;
    const std::vector<KernelClass>& m_classes;
    const PassMarks m_marks;
    const bool m_showsGraphs;
    const bool m_trains = std::ranges::count(m_structure.passes, Phase::Backward, &ModelPass::phase) > 0;
    std::vector<PassPiece> m_pieces;
    Ns m_idleBehind = 0;
};

std::vector<std::vector<ServingPass>> findServingPasses(const Profile& profile) {
    std::vector<std::vector<ServingPass>> passes(profile.ranks.size());
    if (passes.empty())
        return passes;
    // The structures are made in parallel too, which a worker should not have to wait for.
    structureOf(profile, 0);
    parallelFor(passes.size(), [&](std::size_t index, std::size_t) {
        const auto rank = static_cast<std::uint32_t>(index);
        if (std::ranges::any_of(structureOf(profile, rank).passes, &ModelPass::serves))
            passes[index] = ServingPassFinder(profile, rank).find();
    });
    return passes;
}

} // namespace

const std::vector<ServingPass>& servingPassesOf(const Profile& profile, std::uint32_t rank) {
    return derived<findServingPasses>(profile)[rank];
}

QString passModeKey(PassMode mode) {
    static const QStringList keys{"", "eager", "pieces", "graph"};
    return keys[static_cast<qsizetype>(mode)];
}

Text passModeTitle(PassMode mode) {
    static const std::array<Text, 4> titles{Text(), Text::tr("Eager"), Text::tr("Piecewise graph"),
                                            Text::tr("Full graph")};
    return titles[static_cast<std::size_t>(mode)];
}

} // namespace npulens
