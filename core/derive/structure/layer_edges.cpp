#include "core/derive/structure/layer_spans.h"

namespace npulens {
namespace {

/// No layer has more small kernels than this before its first or behind its last matrix kernel.
constexpr LineIndex mostSmallKernels = 16;

class LayerEdges {
public:
    explicit LayerEdges(const MainLine& line)
        : m_line(line), m_showsNorms(line.any(0, line.size(), trait::norm)),
          m_showsNormGradients(line.any(0, line.size(), [](const LineKernel& kernel) {
              return kernel.has(trait::norm) && !kernel.has(trait::forward);
          })) {}

    void widen(LayerSpans& spans) const {
        const auto continues = [&](std::size_t index) {
            return index > 0 && index < spans.size() && !spans[index].opensPass &&
                   spans[index].phase == spans[index - 1].phase;
        };
        // The sum of the residual's gradients either closes a backward layer or opens the next.
        bool sumsClose = false;
        for (std::size_t index = 0; index < spans.size(); ++index)
            if (spans[index].phase == Phase::Backward && !continues(index + 1)) {
                const LineIndex end = backwardEnd(spans[index].end, limitAfter(spans, index));
                sumsClose = sumsClose || !m_line[end - 1].has(trait::norm);
            }
        for (std::size_t index = 0; index < spans.size(); ++index) {
            LayerSpan& span = spans[index];
            const LineIndex floor = index > 0 ? spans[index - 1].end : 0;
            if (span.phase != Phase::Backward)
                span.begin = forwardBegin(floor, span.begin, continues(index));
            else
                span.begin = backwardBegin(floor, span.begin, sumsClose);
            if (continues(index))
                spans[index - 1].end = span.begin;
        }
        for (std::size_t index = 0; index < spans.size(); ++index) {
            if (LayerSpan& span = spans[index]; !continues(index + 1))
                span.end = span.phase == Phase::Backward ? backwardEnd(span.end, limitAfter(spans, index))
                                                         : forwardEnd(span.end, limitAfter(spans, index));
        }
    }

private:
    LineIndex limitAfter(const LayerSpans& spans, std::size_t index) const {
        const LineIndex end = spans[index].end;
        const LineIndex limit = index + 1 < spans.size() ? spans[index + 1].begin : m_line.size();
        return m_line.first(end, std::min(limit, end + mostSmallKernels), [](const LineKernel& kernel) {
            return followsBreak(kernel) ||
                   kernel.has(trait::matrix | trait::loss | trait::optimizer | trait::overParameters);
        });
    }

    /// At the norm before the first product.
    LineIndex forwardBegin(LineIndex floor, LineIndex matrix, bool followsLayer) const {
        LineIndex begin = matrix;
        while (
            begin > std::max(floor, matrix - mostSmallKernels) && !followsBreak(m_line[begin]) &&
            !m_line[begin - 1].has(trait::matrix | trait::lookup | trait::backward | trait::loss | trait::activation))
            --begin;
        if (const LineIndex norm = m_line.last(begin, matrix, trait::norm); norm < matrix)
            return norm;
        // An unfused norm begins behind the residual sum.
        const LineIndex sum = m_line.first(begin, matrix, trait::add);
        return followsLayer && sum < matrix ? sum + 1 : m_showsNorms ? matrix : begin;
    }

    LineIndex forwardEnd(LineIndex end, LineIndex limit) const {
        limit = m_line.first(end, limit, trait::norm | trait::lookup | trait::backward);
        return m_showsNorms ? limit : std::min(limit, m_line.first(end, limit, trait::add) + 1);
    }

    /// Behind the gradient of the norm above, or else at the first kernel that serves the experts.
    LineIndex backwardBegin(LineIndex floor, LineIndex matrix, bool sumsClose) const {
        LineIndex begin = matrix;
        while (begin > floor && !followsBreak(m_line[begin]) &&
               !m_line[begin - 1].has(trait::matrix | trait::norm | trait::forward | trait::loss))
            --begin;
        if (begin > floor && !followsBreak(m_line[begin]) && m_line[begin - 1].has(trait::norm))
            return sumsClose ? endOfSums(begin, matrix) : begin;
        const LineIndex forExperts = m_line.first(begin, matrix, [](const LineKernel& kernel) {
            return kernel.has(trait::experts) && kernel.has(trait::backward);
        });
        return !sumsClose && forExperts > begin && m_line[forExperts - 1].has(trait::add) ? forExperts - 1 : forExperts;
    }

    LineIndex endOfSums(LineIndex begin, LineIndex limit) const {
        return m_line.first(
            begin, limit, [](const LineKernel& kernel) { return !kernel.has(trait::norm | trait::add | trait::cast); });
    }

    /// Behind the gradient of the first norm, and the sums that take it up.
    LineIndex backwardEnd(LineIndex end, LineIndex limit) const {
        limit = m_line.first(end, limit, trait::forward | trait::lookup);
        // The gradient of an unfused norm is plain arithmetic.
        if (m_showsNorms && !m_showsNormGradients)
            return limit;
        const LineIndex norm = m_line.first(end, limit, trait::norm);
        return endOfSums(norm < limit ? norm : end, limit);
    }

    const MainLine& m_line;
    bool m_showsNorms;
    bool m_showsNormGradients;
};

} // namespace

void takeInSmallKernels(const MainLine& line, LayerSpans& spans) {
    LayerEdges(line).widen(spans);
}

} // namespace npulens
