#include "core/derive/structure/phases.h"

namespace npulens {
namespace {

class PhaseFinder {
public:
    PhaseFinder(const MainLine& line, const LayerSpans& spans)
        : m_line(line), m_spans(spans), m_phases(line.kernels.size(), Phase::Unknown) {}

    std::vector<Phase> find() {
        markKnown();
        if (m_spans.empty())
            markRecomputation();
        for (LineIndex begin = 0, end = 0; begin < m_line.size(); begin = end) {
            end = m_line.first(begin + 1, m_line.size(), [](const LineKernel& kernel) { return kernel.opensStep; });
            fillStep(begin, end);
        }
        return std::move(m_phases);
    }

private:
    void set(LineIndex begin, LineIndex end, Phase phase) {
        std::fill(m_phases.begin() + begin, m_phases.begin() + end, phase);
    }

    Phase phaseByName(const LineKernel& kernel) const {
        if (kernel.has(trait::optimizer))
            return Phase::Optimizer;
        if (kernel.has(trait::backward))
            return kernel.isOverseen ? Phase::Unknown : Phase::Backward;
        // Beside layers, the backward pass of a loss may well use a forward kernel.
        const Traits forward = trait::forward | (kernel.isOverseen ? trait::matrix : 0);
        return m_spans.empty() && kernel.has(forward) ? Phase::Forward : Phase::Unknown;
    }

    void markKnown() {
        for (LineIndex index = 0; index < m_line.size(); ++index)
            m_phases[index] = phaseByName(m_line[index]);
        for (const LayerSpan& span : m_spans) {
            set(span.begin, span.end, span.phase);
            constexpr Traits worthRecomputing = trait::attention | trait::softmax | trait::norm | trait::activation;
            for (LineIndex index = span.begin; span.phase == Phase::Backward && index < span.end; ++index)
                if (m_line[index].has(trait::forward) && m_line[index].has(worthRecomputing))
                    m_phases[index] = Phase::Recompute;
        }
        // Without Python's calls, the host cannot tell every kind of recomputation from the backward pass.
        const bool hostShowsRecompute =
            m_line.any(0, m_line.size(), [](const LineKernel& kernel) { return kernel.told == Phase::Recompute; });
        for (LineIndex index = 0; index < m_line.size(); ++index) {
            const Phase told = m_line[index].told;
            const bool knowsBetter =
                told == Phase::Backward && m_phases[index] == Phase::Recompute && !hostShowsRecompute;
            if (told != Phase::Unknown && !knowsBetter)
                m_phases[index] = goesBack(told) || told == Phase::Optimizer ? told : Phase::Forward;
        }
    }

    /// Forward kernels between backward ones are recomputed, unless something there shows a pass of their own.
    void markRecomputation() {
        const auto showsPass = [](const LineKernel& kernel) {
            return kernel.isOverseen || followsBreak(kernel) || kernel.isSeed ||
                   kernel.has(trait::optimizer | trait::wholePass) ||
                   (kernel.has(trait::loss) && kernel.has(trait::forward));
        };
        for (LineIndex before = m_line.first(0, m_line.size(), trait::backward), after = 0; before < m_line.size();
             before = after) {
            after = m_line.first(before + 1, m_line.size(), trait::backward);
            const LineIndex first = m_line.first(before, after, trait::forward);
            if (after == m_line.size() || first == after || m_line.any(before + 1, after + 1, showsPass) ||
                m_line[first].told != Phase::Unknown)
                continue;
            // The product before the first norm or activation made its input.
            set(std::min(first, m_line.last(before + 1, first, trait::matrix)),
                m_line.last(first, after, trait::forward) + 1, Phase::Recompute);
        }
    }

    void fillStep(LineIndex begin, LineIndex end) {
        for (LineIndex first = begin, last = begin; first < end; first = last) {
            while (first < end && m_phases[first] != Phase::Unknown)
                ++first;
            for (last = first; last < end && m_phases[last] == Phase::Unknown;)
                ++last;
            if (first < last)
                fill(first, last, first > begin ? m_phases[first - 1] : Phase::Unknown,
                     last < end ? m_phases[last] : Phase::Unknown);
        }
    }

    /// Unknown stands for an end of the step.
    void fill(LineIndex begin, LineIndex end, Phase before, Phase after) {
        if (before == Phase::Unknown) {
            const bool holdsModel = m_line.any(begin, end, trait::matrix | trait::attention);
            if (after == Phase::Unknown && !holdsModel)
                return;
            before = holdsModel || after == Phase::Forward ? Phase::Forward : goesBack(after) ? Phase::Backward : after;
        }
        if (goesBack(before) && goesBack(after)) {
            set(begin, end, before == after ? before : Phase::Backward);
        } else if (goesBack(before)) {
            fillAfterBackward(begin, end, after);
        } else if (goesBack(after)) {
            const LineIndex turn = turnToBackward(begin, end);
            set(begin, turn, before);
            set(turn, end, Phase::Backward);
        } else {
            const LineIndex cut = after == Phase::Unknown || after == before ? end
                                  : after == Phase::Forward                  ? forwardBegin(begin, end)
                                                                             : updateWithoutBackward(begin, end);
            set(begin, cut, before);
            set(cut, end, after);
        }
    }

    LineIndex turnToBackward(LineIndex begin, LineIndex end) const {
        if (m_line[end].told != Phase::Unknown)
            return end;
        // A head has two gradients for each of its products, and the loss lies before them.
        LineIndex gradients = begin;
        const LineIndex matrices = m_line.count(begin, end, trait::matrix);
        for (LineIndex left = (matrices + 2) / 3; left > 0 && !m_spans.empty(); --left)
            gradients = m_line.first(gradients, end, trait::matrix) + 1;
        // A head of several products, or one that runs in chunks, is not done before its last loss.
        if (const LineIndex named = m_line.last(gradients, end + 1, trait::loss); named <= end)
            gradients = named;
        gradients = m_spans.empty() ? end : m_line.first(gradients, end, trait::matrix);
        if (const LineIndex seed =
                m_line.last(begin, gradients, [](const LineKernel& kernel) { return kernel.isSeed; });
            seed < gradients)
            return seed;
        if (const LineIndex received = m_line.last(begin, end + 1, followsSend); received <= end)
            return received;
        const LineIndex loss = m_line.last(begin, gradients, trait::loss | trait::lossArithmetic);
        return loss < gradients ? loss + 1 : gradients;
    }

    /// Behind the last backward or optimizer kernel, a forward pass begins with what it receives or looks up.
    LineIndex forwardBegin(LineIndex begin, LineIndex end) const {
        if (const LineIndex last = m_line.last(begin, end, trait::overParameters); last < end)
            begin = last + 1;
        const LineIndex start = m_line.first(
            begin, end, [](const LineKernel& kernel) { return kernel.followsSend || kernel.has(trait::lookup); });
        return start < end || !m_spans.empty() ? start : m_line.last(begin, end, trait::matrix);
    }

    LineIndex updateWithoutBackward(LineIndex begin, LineIndex end) const {
        if (const LineIndex last = m_line.last(begin, end, trait::matrix | trait::loss); last < end)
            begin = last + 1;
        return m_line.first(begin, end, [](const LineKernel& kernel) {
            return kernel.followsReduceScatter || kernel.has(trait::overParameters);
        });
    }

    /// The update begins with the reduction of the gradients, or with their norm if only that is reduced.
    LineIndex updateBegin(LineIndex begin, LineIndex end) const {
        const LineIndex reduced = m_line.first(
            begin, end, [](const LineKernel& kernel) { return kernel.followsSend || kernel.followsCollective; });
        if (reduced < m_line.size() && m_line[reduced].followsReduceScatter)
            return reduced;
        return m_line.first(begin, reduced, trait::overParameters);
    }

    void fillAfterBackward(LineIndex begin, LineIndex end, Phase after) {
        const bool isTold = m_line[begin - 1].told != Phase::Unknown;
        const bool updates = after != Phase::Forward || m_line.any(begin, end, trait::overParameters);
        const LineIndex next = after != Phase::Forward ? end : isTold && !updates ? begin : forwardBegin(begin, end);
        const LineIndex update = !updates ? next : isTold ? begin : updateBegin(begin, next);
        set(begin, update, Phase::Backward);
        set(update, next, Phase::Optimizer);
        set(next, end, Phase::Forward);
    }

    const MainLine& m_line;
    const LayerSpans& m_spans;
    std::vector<Phase> m_phases;
};

} // namespace

std::vector<Phase> findPhases(const MainLine& line, const LayerSpans& spans) {
    return PhaseFinder(line, spans).find();
}

} // namespace npulens
