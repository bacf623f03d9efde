#include "core/advisor/checks/claims.h"
#include "core/advisor/checks/operations.h"
#include "core/advisor/checks/sequences.h"
#include "core/advisor/remedies/capture_traits.h"
#include "core/base/append.h"
#include "core/derive/structure/typical_layer.h"

#include <QSet>

namespace npulens {
namespace {

/// A block of the typical layer is sought in the whole model, since the same fix also reaches the last norm.
class BlockFinder {
public:
    BlockFinder(const RankView& rank, const Limits& limits, const std::vector<bool>& claimed)
        : m_rank(rank), m_limits(limits), m_claimed(claimed), m_line(rank, limits),
          m_positions(typicalLayersOf(rank.data.profile(), rank.index).positions) {}

    RankOutcome find() {
        const QSet<StringId> glue = m_line.named(m_limits.list("glue"));
        std::vector<StringId> names;
        for (std::size_t index = 0; index < m_line.rows.size(); ++index) {
            const std::uint32_t row = m_line.rows[index];
            if (m_line.classOf(row) == KernelClass::Attention)
                m_layersWithFusedAttention << m_line.placeOf(row).layer;
            if (m_claimed[row] || !glue.contains(m_line.names[index])) {
                m_members.push_back(index);
                names.push_back(m_claimed[row] ? StringId::None : m_line.names[index]);
            }
        }
        for (const Sequences::Match& match : m_limits.compiled<Sequences>(m_rank, m_limits.table("chains")).find(names))
            take(match.pattern, std::span(m_members).subspan(match.first, match.count));

        RankOutcome outcome;
        Fusion all;
        for (const auto& [key, block] : m_blocks) {
            if (!block.isTypical)
                continue;
            all.add(block.fusion);
            append(outcome.edit, block.fusion.edit(m_rank));
            outcome.clues.push_back(clueOf(key, block, outcome.hints));
        }
        outcome.lost = all.savingWithLaunches(m_rank);
        return m_rank.shareOfPeriod(*outcome.lost) >= m_limits["step_share"] ? outcome : RankOutcome();
    }

private:
    struct Block {
        Fusion fusion;
        std::int64_t count = 0;
        Rows example;
        bool isTypical = false;
    };

    bool isProduct(std::size_t index) const { return m_line.names[index] == m_product; }

    /// Its kernels from the first member to the last, and a cast on either side. Products stay as they are.
    Rows replacedKernels(std::size_t first, std::size_t last) {
        const auto isFreeCast = [this](std::size_t index) {
            return m_line.names[index] == m_cast && !m_claimed[m_line.rows[index]];
        };
        if (first > m_firstFree && !isProduct(first) && isFreeCast(first - 1))
            --first;
        if (last + 1 < m_line.rows.size() && !isProduct(last) && isFreeCast(last + 1))
            ++last;
        m_firstFree = last + 1;
        Rows rows;
        for (std::size_t index = first; index <= last; ++index)
            if (!isProduct(index))
                rows.push_back(m_line.rows[index]);
        return rows;
    }

    /// The tensors that the fused kernel moves, in the narrowest dtype that the block has them in.
    double fusedTime(const Rows& members, const Rows& rows, std::optional<double> tensors) {
        double elements = 0;
        for (const std::uint32_t row : members)
            elements = std::max(elements, m_line.sizeOf(row).elements);
        double width = 8;
        for (const std::uint32_t row : rows)
            if (const TensorSize size = m_line.sizeOf(row); size.elements >= elements && size.width >= 2)
                width = std::min(width, size.width);
        const auto [shortest, longest] =
            std::ranges::minmax(rows, {}, [this](std::uint32_t row) { return m_rank.kernels.duration[row]; });
        const double rate = m_line.streamingRate(rows);
        if (!tensors || rate == 0 || elements == 0)
            return static_cast<double>(m_rank.kernels.duration[longest]);
        return std::max(*tensors * elements * width / rate, static_cast<double>(m_rank.kernels.duration[shortest]));
    }

    std::optional<double> tensorsOf(const QString& key) const {
        return m_tensors.contains(key) ? std::optional(m_tensors[key].toDouble()) : std::nullopt;
    }

    /// Names alone do not show that one kernel feeds the next.
    bool isOneBlock(const Rows& members, bool hasSoftmax) {
        // Beside fused attention, a softmax between products is a router's.
        if (members.empty() || (hasSoftmax && m_layersWithFusedAttention.contains(m_line.placeOf(members[0]).layer)))
            return false;
        const double first = m_line.sizeOf(members.front()).elements;
        const double last = m_line.sizeOf(members.back()).elements;
        return first == 0 || last == 0 || std::max(first, last) <= 2 * std::min(first, last);
    }

    void take(const QString& key, std::span<const std::size_t> indices) {
        Rows members;
        bool hasSoftmax = false;
        for (const std::size_t index : indices) {
            hasSoftmax = hasSoftmax || m_softmaxes.contains(m_line.names[index]);
            if (!isProduct(index))
                members.push_back(m_line.rows[index]);
        }
        if (!isOneBlock(members, hasSoftmax))
            return;
        const Rows rows = replacedKernels(indices.front(), indices.back());
        const std::optional<double> tensors = tensorsOf(key);
        Block& block = m_blocks[key];
        if (tensors == 0.0)
            block.fusion.add(m_rank, rows, 0, 0);
        else
            block.fusion.add(m_rank, rows, 1, fusedTime(members, rows, tensors));
        ++block.count;
        if (!block.isTypical && m_positions[m_rank.rank.wholeRow(members.front())] != noId) {
            block.isTypical = true;
            block.example = rows;
        }
    }

    Clue clueOf(const QString& key, const Block& block, RemedyHints& hints) const {
        const bool isBackward = key.endsWith("Grad");
        const QString name = key.chopped(isBackward ? 4 : 0);
        const Framework framework = frameworkOf(m_rank.data.profile(), m_rank.rank);
        const QString fused = m_limits
                                  .table(framework == Framework::TorchGpu    ? "on_gpu"
                                         : framework == Framework::MindSpore ? "on_mindspore"
                                                                             : "on_npu")
                                  .value(name);
        hints.evidence << name << fused;
        const std::uint32_t longest =
            std::ranges::max(block.example, {}, [this](std::uint32_t row) { return m_rank.kernels.duration[row]; });
        return {.what = m_limits.text(isBackward ? "backward" : "forward")
                            .with("block", name)
                            .with("kernels", QString::number(block.example.size())),
                .count = block.count,
                .time = block.fusion.time,
                .detail = fused.isEmpty() && tensorsOf(key) == 0.0 ? m_limits.text("once") : Text::literal(fused),
                .stack = m_rank.kernels.stack[longest],
                .kernel = KernelRef{m_rank.index, longest},
                .where = {block.fusion.rows}};
    }

    const RankView& m_rank;
    const Limits& m_limits;
    const std::vector<bool>& m_claimed;
    Operations m_line;
    const std::vector<std::int32_t>& m_positions;
    const QMap<QString, QString> m_tensors = m_limits.table("tensors");
    const StringId m_product = m_line.named(QString("Product"));
    const StringId m_cast = m_line.named(QString("Cast"));
    const QSet<StringId> m_softmaxes{m_line.named(QString("Softmax")), m_line.named(QString("SoftmaxGrad"))};
    QSet<std::int16_t> m_layersWithFusedAttention;
    std::vector<std::size_t> m_members; ///< What is no glue, as indices into the line.
    std::size_t m_firstFree = 0;
    std::map<QString, Block> m_blocks;
};

} // namespace

RankOutcome findUnfusedBlocks(const RankView& rank, const Limits& limits, const std::vector<bool>& claimed) {
    if (structureOf(rank.data.profile(), rank.index).layers == 0)
        return lacking("layers");
    return BlockFinder(rank, limits, claimed).find();
}

} // namespace npulens
