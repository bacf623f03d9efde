#include "core/derive/structure/model_roles.h"

namespace npulens {
namespace {

class RoleFinder {
public:
    explicit RoleFinder(const MainLine& line) : m_line(line), m_roles(line.kernels.size(), ModelRole::Unknown) {}

    void set(LineIndex begin, LineIndex end, ModelRole role) {
        std::fill(m_roles.begin() + begin, m_roles.begin() + end, role);
    }

    /// The norm behind the output projection is the first kernel of the feed-forward part.
    void markLayer(const LayerSpan& span) {
        const bool isBackward = span.phase == Phase::Backward;
        const LineIndex attention = isBackward ? m_line.first(span.begin, span.end, trait::attention)
                                               : m_line.last(span.begin, span.end, trait::attention);
        if (attention == span.end) {
            set(span.begin, span.end, ModelRole::Layer);
            return;
        }
        const LineIndex cut = isBackward ? backwardCut(span.begin, attention) : forwardCut(attention, span.end);
        set(span.begin, cut, isBackward ? ModelRole::Mlp : ModelRole::Attention);
        set(cut, span.end, isBackward ? ModelRole::Attention : ModelRole::Mlp);
    }

    /// Going forward, what precedes the first lookup only prepares the pass.
    void markEmbedding(LineIndex begin, LineIndex end, Phase phase) {
        if (const LineIndex first = m_line.first(begin, end, trait::lookup | trait::matrix); first < end)
            set(phase == Phase::Forward ? first : begin, end, ModelRole::Embedding);
    }

    void markHead(LineIndex begin, LineIndex end, Phase phase, bool trains) {
        const LineIndex product =
            phase == Phase::Forward ? m_line.last(begin, end, trait::matrix) : m_line.first(begin, end, trait::matrix);
        const bool hasLoss = m_line.any(begin, end, trait::loss);
        if (product == end && !hasLoss)
            return;
        set(begin, end, trains || hasLoss ? ModelRole::Loss : ModelRole::Sampling);
        if (product == end)
            return;
        const auto [first, last] = phase == Phase::Forward ? std::pair(begin, product + 1) : std::pair(product, end);
        set(first, last, ModelRole::Head);
        // A head that runs in chunks has a loss between its products.
        for (LineIndex before = m_line.first(first, last, trait::matrix), after = 0; before < last; before = after) {
            after = m_line.first(before + 1, last, trait::matrix);
            if (after < last && m_line.any(before, after, trait::loss))
                set(before + 1, after, ModelRole::Loss);
        }
    }

    std::vector<ModelRole> take() { return std::move(m_roles); }

private:
    LineIndex forwardCut(LineIndex attention, LineIndex end) const {
        const LineIndex output = m_line.first(attention, end, trait::matrix);
        const LineIndex activation = m_line.first(output, end, trait::activation);
        const LineIndex norm = m_line.first(output, activation, trait::norm);
        if (norm < activation || output == end)
            return norm;
        const LineIndex up = m_line.first(output + 1, end, trait::matrix);
        return std::min(up, m_line.first(output, up, trait::add) + 1);
    }

    LineIndex backwardCut(LineIndex begin, LineIndex attention) const {
        const LineIndex output = m_line.last(begin, attention, trait::matrix);
        const LineIndex activation = m_line.last(begin, output, trait::activation);
        const LineIndex norm = m_line.last(activation < output ? activation : begin, output, trait::norm);
        return norm < output ? m_line.first(norm, attention, trait::matrix) : m_line.last(begin, output, trait::matrix);
    }

    const MainLine& m_line;
    std::vector<ModelRole> m_roles;
};

} // namespace

std::vector<ModelRole> findRoles(const MainLine& line, const std::vector<Phase>& phases, const LayerSpans& spans,
                                 const std::vector<LinePass>& passes) {
    RoleFinder finder(line);
    bool trains = false;
    for (LineIndex index = 0; index < line.size(); ++index) {
        trains = trains || goesBack(phases[index]) || phases[index] == Phase::Optimizer;
        if (phases[index] == Phase::Optimizer)
            finder.set(index, index + 1, ModelRole::Optimizer);
    }
    for (const LinePass& pass : passes) {
        if (pass.firstSpan == pass.endSpan)
            continue;
        const std::pair before(pass.begin, spans[pass.firstSpan].begin);
        const std::pair after(spans[pass.endSpan - 1].end, pass.end);
        const auto [embedding, head] =
            pass.phase == Phase::Forward ? std::pair(before, after) : std::pair(after, before);
        finder.markEmbedding(embedding.first, embedding.second, pass.phase);
        finder.markHead(head.first, head.second, pass.phase, trains);
    }
    for (const LayerSpan& span : spans)
        finder.markLayer(span);
    return finder.take();
}

ModelPart partOfRole(ModelRole role) {
    using enum ModelPart;
    constexpr std::array parts{Unknown, Embedding, Layer, Layer, Layer, Head, Head, Head, Optimizer};
    return parts[static_cast<std::size_t>(role)];
}

std::string_view pathOfRole(ModelRole role) {
    constexpr std::array<std::string_view, 9> paths{"",     "embedding", "layer",    "layer/attention", "layer/mlp",
                                                    "head", "loss",      "sampling", "optimizer"};
    return paths[static_cast<std::size_t>(role)];
}

} // namespace npulens
