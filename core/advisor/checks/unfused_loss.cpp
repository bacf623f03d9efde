#include "core/advisor/checks/claims.h"
#include "core/advisor/checks/operations.h"
#include "core/advisor/remedies/capture_traits.h"
#include "core/derive/structure/layer_spans.h"

#include <QSet>

namespace npulens {
namespace {

/// A loss lies between two products: the head's, and the first of its gradient or of the next pass.
class LossFinder {
public:
    LossFinder(const RankView& rank, const Limits& limits)
        : m_rank(rank), m_limits(limits), m_line(rank, limits), m_parts(m_line.named(limits.list("parts"))) {}

    RankOutcome find() {
        const StringId product = m_line.named(QString("Product"));
        if (std::ranges::count(m_line.names, product) == 0)
            return lacking("products");
        for (m_begin = 0; m_begin < m_line.rows.size(); m_begin = m_end + 1) {
            m_end = m_begin;
            while (m_end < m_line.rows.size() && m_line.names[m_end] != product)
                ++m_end;
            readStretch();
        }
        if (m_fusion.saving() <= 0 || m_rank.shareOfPeriod(m_fusion.saving()) < m_limits["step_share"])
            return {};
        const QString device = m_rank.rank.info.isGpu ? "gpu" : "npu";
        RemedyHints hints{.evidence = {device}};
        if (m_isInSteps)
            hints.evidence << device + "-vocab-parallel";
        return {.clues = m_rank.clues(m_fusion.rows, {GroupKey::Type, GroupKey::Shape}),
                .lost = m_fusion.savingWithLaunches(m_rank),
                .hints = hints,
                .edit = m_fusion.edit(m_rank)};
    }

private:
    /// The first of the stretch from there on, or its end.
    std::size_t next(StringId name, std::size_t from) const {
        while (from < m_end && m_line.names[from] != name)
            ++from;
        return std::min(from, m_end);
    }

    bool has(StringId name) const { return next(name, m_begin) < m_end; }
    const KernelPlace& placeAt(std::size_t index) const { return m_line.placeOf(m_line.rows[index]); }
    double durationOf(std::uint32_t row) const { return static_cast<double>(m_rank.kernels.duration[row]); }

    bool trains() {
        if (!m_trains)
            m_trains = std::ranges::any_of(m_line.structure.passes, goesBack, &ModelPass::phase) ||
                       CaptureTraits(m_rank.data, m_rank.rank).has("training");
        return *m_trains;
    }

    /// The kernel that exponentiates the logits, or the end of the stretch if it holds no loss.
    std::size_t findExponential() {
        std::size_t found = next(m_logSoftmax, m_begin);
        const bool isInSteps = found == m_end;
        if (isInSteps)
            found = next(m_exp, next(m_max, m_begin));
        if (found == m_end || (isInSteps && next(m_sum, found) == m_end) ||
            m_rank.kernels.duration[m_line.rows[found]] < m_limits.time("pass_us"))
            return m_end;
        // Attention, routers and sampling take a softmax too, but pick no label and are not the end of a training pass.
        const KernelPlace& place = placeAt(found);
        const bool serves =
            isServingPhase(place.phase) || (place.pass != noId && m_line.structure.passes[place.pass].serves);
        const bool endsPass = place.role == ModelRole::Loss || (place.layer == noId && (!isInSteps || has(m_log)));
        return has(m_pick) || (endsPass && !serves && trains()) ? found : m_end;
    }

    bool holdsGradient() const {
        for (std::size_t index = m_begin; index < m_end; ++index)
            if (placeAt(index).role == ModelRole::Loss && goesBack(placeAt(index).phase))
                return true;
        return has(m_logSoftmaxGrad);
    }

    bool leadsToGradient() {
        return m_end < m_line.rows.size() &&
               (goesBack(placeAt(m_end).phase) || (placeAt(m_end).phase == Phase::Unknown && trains()));
    }

    /// Those that are as large as the exponential or, without shapes, take a comparable time.
    Rows passesOverLogits(std::uint32_t exponential) {
        const double logits = m_line.sizeOf(exponential).elements;
        const double shortest = m_limits["pass_share"] * durationOf(exponential);
        Rows rows;
        for (std::size_t index = m_begin; index < m_end; ++index) {
            const std::uint32_t row = m_line.rows[index];
            const ModelPart part = placeAt(index).part;
            if (!m_parts.contains(m_line.names[index]) ||
                (part != m_line.placeOf(exponential).part && part != ModelPart::Head && part != ModelPart::Unknown))
                continue;
            const double own = m_line.sizeOf(row).elements;
            if (logits > 0 && own > 0 ? 2 * own > logits && own < 2 * logits : durationOf(row) >= shortest)
                rows.push_back(row);
        }
        return rows;
    }

    /// In each direction, a fused kernel reads and writes the logits once, in the dtype that the head gives them.
    double fusedPassTime(std::size_t exponential, const Rows& rows) {
        const std::uint32_t row = m_line.rows[exponential];
        const TensorSize logits = m_line.sizeOf(row);
        const double ofHead = m_begin > 0 ? m_line.sizeOf(m_line.rows[m_begin - 1]).width : 0;
        if (const double rate = m_line.streamingRate(rows); rate > 0 && logits.elements > 0 && ofHead > 0)
            return 2 * logits.elements * std::min(logits.width, std::max(2.0, ofHead)) / rate;
        bool isWidened = false;
        for (std::size_t cast = next(m_cast, m_begin); cast < exponential; cast = next(m_cast, cast + 1))
            isWidened = isWidened || std::ranges::binary_search(rows, m_line.rows[cast]);
        return durationOf(row) / (isWidened ? 2 : 1);
    }

    void readStretch() {
        if (has(m_fused)) {
            m_exponential.reset();
        } else if (const std::size_t found = findExponential(); found < m_end) {
            m_exponential = m_line.rows[found];
            m_isInSteps = m_isInSteps || m_line.names[found] == m_exp;
            const Rows rows = passesOverLogits(*m_exponential);
            m_passTime = fusedPassTime(found, rows);
            const std::size_t directions = holdsGradient() || leadsToGradient() ? 2 : 1;
            m_fusion.add(m_rank, rows, directions, static_cast<double>(directions) * m_passTime);
        } else if (m_exponential && holdsGradient()) {
            // Some schedules run other passes between a loss and its gradient.
            m_fusion.add(m_rank, passesOverLogits(*m_exponential), 1, m_passTime);
        }
    }

    const RankView& m_rank;
    const Limits& m_limits;
    Operations m_line;
    const QSet<StringId> m_parts;
    const StringId m_cast = m_line.named(QString("Cast"));
    const StringId m_max = m_line.named(QString("Max"));
    const StringId m_exp = m_line.named(QString("Exp"));
    const StringId m_sum = m_line.named(QString("Sum"));
    const StringId m_log = m_line.named(QString("Log"));
    const StringId m_logSoftmax = m_line.named(QString("LogSoftmax"));
    const StringId m_logSoftmaxGrad = m_line.named(QString("LogSoftmaxGrad"));
    const StringId m_pick = m_line.named(QString("NllLoss"));
    const StringId m_fused = m_line.named(QString("CrossEntropy"));
    std::size_t m_begin = 0; ///< The stretch, as indices into the line.
    std::size_t m_end = 0;
    std::optional<bool> m_trains;
    std::optional<std::uint32_t> m_exponential; ///< The row of the latest loss's.
    double m_passTime = 0;
    bool m_isInSteps = false; ///< Maximum, exponential and sum are apart, as where the vocabulary may be split.
    Fusion m_fusion;
};

} // namespace

RankOutcome findUnfusedLoss(const RankView& rank, const Limits& limits) {
    return LossFinder(rank, limits).find();
}

} // namespace npulens
