#include "core/derive/structure/joined_passes.h"
#include "core/derive/structure/layer_spans.h"

// A backward layer is a forward one read from right to left, so each search here has a heading: outward goes from the
// attention to the feed-forward part, and inward to the projections.
namespace npulens {
namespace {

/// The attention kernels of one layer, and the farthest matrix kernels that are known to be the same layer's.
struct AttentionCore {
    LineIndex first = 0;
    LineIndex last = 0;
    bool isBackward = false;
    LineIndex outer = 0;
    LineIndex inner = 0;

    LineIndex outward() const { return isBackward ? -1 : 1; }
    LineIndex outerSide() const { return isBackward ? first : last; }
    LineIndex innerSide() const { return isBackward ? last : first; }
    LineIndex begin() const { return isBackward ? outer : inner; }
    LineIndex end() const { return (isBackward ? inner : outer) + 1; }
};

/// What lies between a core and its neighbour on the side of its projections.
struct Approach {
    LineIndex matrices = 0; ///< Up to the first kernel that cannot be the layer's.
    LineIndex lookups = 0;
    LineIndex sends = 0;
    bool isCutOff = false; ///< By an end of the capture.
    /// A forward core behind a backward one. Without a fused norm, the gradients' products pass for its own.
    bool followsGradients = false;
};

class AttentionLayers {
public:
    explicit AttentionLayers(const MainLine& line) : m_line(line) {}

    LayerSpans find() {
        findCores();
        for (std::size_t index = 0; index < m_cores.size(); ++index)
            m_cores[index].outer = feedForwardEnd(index);
        // Attention with no matrix work behind it is no layer.
        std::erase_if(m_cores, [](const AttentionCore& core) { return core.outer == core.outerSide(); });
        for (std::size_t index = 1; index < m_cores.size(); ++index) {
            if (m_cores[index - 1].isBackward || !m_cores[index].isBackward)
                continue;
            leaveRoomForHead(index);
            // Recomputation may stop before its last product, and then both would claim the first gradient.
            m_cores[index - 1].outer = std::min(m_cores[index - 1].outer, m_cores[index].outer - 1);
        }
        const std::vector<bool> standsApart = findProjections();
        LayerSpans spans;
        for (std::size_t index = 0; index < m_cores.size(); ++index) {
            const AttentionCore& core = m_cores[index];
            LayerSpan span{core.begin(), core.end(), core.isBackward ? Phase::Backward : Phase::Forward, true};
            if (index > 0) {
                span.begin = std::max(span.begin, spans.back().end);
                span.opensPass = spans.back().phase != span.phase || standsApart[index - (core.isBackward ? 1 : 0)] ||
                                 isInterrupted(spans.back().end, span.begin) ||
                                 (!core.isBackward && m_line.any(spans.back().end, span.begin, trait::backward));
            }
            spans.push_back(span);
        }
        findRecomputation(spans);
        partJoinedPasses(m_line, spans);
        takeInSmallKernels(m_line, spans);
        return spans;
    }

private:
    bool isInterrupted(LineIndex end, LineIndex begin) const {
        return m_line.any(end, begin + 1, followsBreak) || m_line.any(end, begin, trait::loss | trait::optimizer) ||
               startsOver(end, begin);
    }

    /// A token is picked, and then looked up for the next pass.
    bool startsOver(LineIndex begin, LineIndex end) const {
        return m_line.any(m_line.first(begin, end, trait::sampling), end, trait::lookup);
    }

    /// Split, ring and cross attention have several kernels in a layer, with no feed-forward part between them.
    void findCores() {
        // The gradient of a known activation may be plain arithmetic.
        std::array<bool, 2> showsActivations{};
        for (const LineKernel& kernel : m_line.kernels)
            if (kernel.has(trait::activation))
                showsActivations[kernel.has(trait::backward) ? 1 : 0] = true;
        for (LineIndex index = 0; index < m_line.size(); ++index) {
            if (!m_line[index].has(trait::attention))
                continue;
            const bool isBackward = m_line[index].has(trait::backward);
            if (!m_cores.empty()) {
                AttentionCore& core = m_cores.back();
                const LineIndex matrices = m_line.count(core.last, index, trait::matrix);
                const bool lacksFeedForward = showsActivations[isBackward ? 1 : 0] &&
                                              matrices <= (isBackward ? 8 : 4) &&
                                              !m_line.any(core.last, index, trait::activation | trait::experts);
                if (core.isBackward == isBackward && (matrices < 2 || lacksFeedForward)) {
                    core.last = index;
                    continue;
                }
                if (matrices == 0) {
                    // Attention alone is recomputed within its backward layer, or a helper's name has no direction.
                    core = {core.first, index, true};
                    continue;
                }
            }
            m_cores.push_back({index, index, isBackward});
        }
    }

    /// The place of the nearest kernel of the next core in that heading, or the one beyond the line.
    LineIndex neighbourOf(std::size_t index, LineIndex heading) const {
        if (heading > 0)
            return index + 1 < m_cores.size() ? m_cores[index + 1].first : m_line.size();
        return index > 0 ? m_cores[index - 1].last : -1;
    }

    /// The last product of the feed-forward part, which is known by its activation.
    LineIndex feedForwardEnd(std::size_t index) const {
        const AttentionCore& core = m_cores[index];
        const LineIndex limit = neighbourOf(index, core.outward());
        const Traits foreign = trait::loss | trait::optimizer | (core.isBackward ? 0 : trait::backward);
        std::optional<LineIndex> down;
        LineIndex end = core.outerSide();
        bool hasActivation = false;
        bool isClosed = false;
        bool passedMatrix = false;
        for (LineIndex at = end + core.outward(); at != limit && !m_line[at].has(foreign); at += core.outward()) {
            const LineKernel& kernel = m_line[at];
            if (down && kernel.has(trait::norm))
                return end;
            if (passedMatrix && kernel.has(trait::activation) && kernel.has(trait::backward) == core.isBackward) {
                hasActivation = true;
                isClosed = false;
                down = kernel.has(trait::matrix) ? std::optional(at) : std::nullopt;
                end = at;
            } else if (kernel.has(trait::matrix)) {
                passedMatrix = true;
                if (hasActivation && !isClosed) {
                    down = down.value_or(at);
                    end = at;
                }
            } else if (down && kernel.has(trait::add | trait::lookup | trait::activation)) {
                isClosed = true;
            }
        }
        if (!hasActivation)
            return endByCount(core, limit, foreign);
        // With no sum or norm to end it, the later products may be the next layer's.
        if (isClosed || !down)
            return end;
        // The last product has two gradients.
        const LineIndex second = core.isBackward ? m_line.last(end, *down, trait::matrix) : *down;
        return m_line.any(second + 1, *down + 1, followsBreak) ? *down : second;
    }

    /// Without a known activation: up to the norm behind the output projection and two more products.
    LineIndex endByCount(const AttentionCore& core, LineIndex limit, Traits foreign) const {
        constexpr int fewest = 3;
        LineIndex latest = core.outerSide();
        LineIndex usual = latest;
        int matrices = 0;
        for (LineIndex at = latest + core.outward(); at != limit && !m_line[at].has(foreign); at += core.outward()) {
            if (m_line[at].has(trait::norm) && matrices >= fewest)
                return latest;
            if (m_line[at].has(trait::matrix)) {
                latest = at;
                if (++matrices <= (core.isBackward ? 2 * fewest : fewest))
                    usual = at;
            }
        }
        // An output projection alone is no feed-forward part.
        return matrices > 1 ? usual : core.outerSide();
    }

    LineIndex productsBeyond(const AttentionCore& core) const {
        return core.isBackward ? m_line.count(core.outer, core.first, trait::matrix)
                               : m_line.count(core.last, core.outer + 1, trait::matrix);
    }

    /// With no norm before the head, nothing parts the head's gradients from those of the last layer. That layer has
    /// just run forward, and each of its products has two gradients.
    void leaveRoomForHead(std::size_t index) {
        constexpr LineIndex productsOfHead = 3;
        AttentionCore& core = m_cores[index];
        const LineIndex floor = m_cores[index - 1].outer + 1;
        const LineIndex gradients = 2 * productsBeyond(m_cores[index - 1]);
        if (m_line.count(floor, core.first, trait::matrix) < gradients + productsOfHead)
            return;
        LineIndex outer = core.first;
        for (LineIndex left = gradients; left > 0; --left)
            outer = m_line.last(floor, outer, trait::matrix);
        const bool holdsBareHead = m_line.any(floor, outer, trait::loss | trait::lossArithmetic) &&
                                   !m_line.any(floor, outer, trait::norm | trait::activation | trait::experts) &&
                                   !m_line.any(floor, outer + 1, followsBreak);
        // Frozen weights have fewer gradients, so a layer grows only to the size of the one below it.
        const bool agreesWithNext = index + 1 < m_cores.size() && m_cores[index + 1].isBackward &&
                                    productsBeyond(m_cores[index + 1]) == gradients;
        if (holdsBareHead && (outer > core.outer || agreesWithNext))
            core.outer = outer;
    }

    LineIndex innerLimitOf(std::size_t index) const {
        const AttentionCore& core = m_cores[index];
        const LineIndex limit = neighbourOf(index, -core.outward());
        if (limit < 0 || limit == m_line.size())
            return limit;
        const AttentionCore& neighbour = m_cores[core.isBackward ? index + 1 : index - 1];
        return neighbour.isBackward == core.isBackward ? neighbour.outer : limit;
    }

    Approach approachOf(std::size_t index) const {
        const AttentionCore& core = m_cores[index];
        const LineIndex limit = innerLimitOf(index);
        const Traits foreign = trait::loss | trait::optimizer | (core.isBackward ? trait::forward : trait::backward);
        Approach approach;
        bool isOpen = true;
        for (LineIndex at = core.innerSide() - core.outward(); at != limit; at -= core.outward()) {
            const LineKernel& crossed = m_line[core.isBackward ? at : at + 1];
            isOpen = isOpen && !m_line[at].has(foreign) && !(approach.lookups > 0 && m_line[at].has(trait::sampling)) &&
                     !(approach.matrices > 0 && followsBreak(crossed));
            approach.matrices += static_cast<int>(isOpen && m_line[at].has(trait::matrix));
            approach.lookups += static_cast<int>(m_line[at].has(trait::lookup));
            approach.sends += static_cast<int>(crossed.followsSend);
        }
        approach.isCutOff = limit < 0 || limit == m_line.size();
        approach.followsGradients = !core.isBackward && index > 0 && m_cores[index - 1].isBackward;
        return approach;
    }

    /// The least that the nearest cores of the same kind have before them is what a layer itself has there.
    std::vector<Approach> usualApproaches(const std::vector<Approach>& approaches) const {
        constexpr std::size_t reach = 2;
        std::map<std::pair<StringId, bool>, std::vector<std::size_t>> alike;
        for (std::size_t index = 0; index < m_cores.size(); ++index)
            alike[{m_line[m_cores[index].last].type, m_cores[index].isBackward}].push_back(index);
        std::vector<Approach> usual = approaches;
        for (const auto& [kind, indices] : alike)
            for (std::size_t place = 0; place < indices.size(); ++place)
                for (std::size_t near = place - std::min(place, reach);
                     near < std::min(indices.size(), place + reach + 1); ++near)
                    if (const Approach& other = approaches[indices[near]]; !other.isCutOff) {
                        Approach& least = usual[indices[place]];
                        least = {std::min(least.matrices, other.matrices), std::min(least.lookups, other.lookups),
                                 std::min(least.sends, other.sends)};
                    }
        // A head or an embedding does not come before two layers in a row, so these are of a kind with more
        // projections.
        const auto followsItsLike = [&](std::size_t index) {
            const std::size_t inner = m_cores[index].isBackward ? index + 1 : index - 1;
            return inner < m_cores.size() && m_cores[inner].isBackward == m_cores[index].isBackward &&
                   approaches[index].lookups == usual[index].lookups && approaches[index].sends == 0;
        };
        for (std::size_t index = 1; index < m_cores.size(); ++index)
            if (m_cores[index - 1].isBackward == m_cores[index].isBackward && followsItsLike(index - 1) &&
                followsItsLike(index) && approaches[index - 1].matrices == approaches[index].matrices)
                usual[index - 1].matrices = usual[index].matrices = approaches[index].matrices;
        // In a row of recomputed layers no neighbour is a guide, but the forward pass before it is.
        for (const auto& [kind, indices] : alike) {
            LineIndex inForwardPass = std::numeric_limits<LineIndex>::max();
            for (const std::size_t index : indices) {
                if (approaches[index].followsGradients)
                    usual[index].matrices = std::min(usual[index].matrices, inForwardPass);
                else if (!approaches[index].isCutOff && approaches[index].matrices == usual[index].matrices)
                    inForwardPass = usual[index].matrices;
            }
        }
        return usual;
    }

    /// Tells for each core whether more than its projections lie before it: a head, an embedding or a send.
    std::vector<bool> findProjections() {
        std::vector<Approach> approaches;
        approaches.reserve(m_cores.size());
        for (std::size_t index = 0; index < m_cores.size(); ++index)
            approaches.push_back(approachOf(index));
        const std::vector<Approach> usual = usualApproaches(approaches);
        std::vector<bool> standsApart;
        for (std::size_t index = 0; index < m_cores.size(); ++index) {
            AttentionCore& core = m_cores[index];
            core.inner = core.innerSide();
            for (LineIndex left = usual[index].matrices; left > 0;
                 left -= static_cast<int>(m_line[core.inner].has(trait::matrix)))
                core.inner -= core.outward();
            const Approach& own = approaches[index];
            standsApart.push_back(own.matrices > usual[index].matrices || own.lookups > usual[index].lookups ||
                                  own.sends > usual[index].sends);
        }
        return standsApart;
    }

    /// Forward layers are recomputed ones if backward layers follow with no head, loss or send between, and an earlier
    /// forward pass still waits for its backward pass.
    void findRecomputation(LayerSpans& spans) const {
        const auto hostTurnsBack = [&](std::size_t index) {
            return spans[index].phase == Phase::Forward && goesBack(m_line[m_cores[index].first].told) &&
                   !goesBack(m_line[m_cores[index - 1].first].told);
        };
        std::int64_t waiting = 0;
        bool runsAhead = false; // As a pipeline stage does, in which the count of waiting layers may fall short.
        for (std::size_t first = 0, end = 0; first < spans.size(); first = end) {
            for (end = first + 1; end < spans.size() && !spans[end].opensPass && !hostTurnsBack(end);)
                ++end;
            const auto count = static_cast<std::int64_t>(end - first);
            if (spans[first].phase == Phase::Backward) {
                waiting = std::max<std::int64_t>(0, waiting - count);
                if (first > 0 && spans[first - 1].phase == Phase::Recompute)
                    spans[first].opensPass = false;
                continue;
            }
            const bool leadsBack = end < spans.size() && spans[end].phase == Phase::Backward &&
                                   !isInterrupted(spans[end - 1].end, spans[end].begin) &&
                                   !m_line.any(spans[end - 1].end, spans[end].begin, trait::matrix);
            const Phase told = m_line[m_cores[first].first].told;
            if (!goesBack(told) && (told != Phase::Unknown || !leadsBack || (waiting == 0 && !runsAhead))) {
                runsAhead = runsAhead || (waiting > 0 && spans[first - 1].phase == Phase::Forward &&
                                          m_line.any(spans[first - 1].end, spans[first].begin + 1, followsSend));
                waiting += count;
                continue;
            }
            for (std::size_t index = first; index < end; ++index)
                spans[index].phase = Phase::Recompute;
            spans[first].opensPass = first == 0 || !goesBack(spans[first - 1].phase) ||
                                     isInterrupted(spans[first - 1].end, spans[first].begin) ||
                                     m_line.any(spans[first - 1].end, spans[first].begin, trait::lookup);
        }
    }

    const MainLine& m_line;
    std::vector<AttentionCore> m_cores;
};

} // namespace

LayerSpans layersAroundAttention(const MainLine& line) {
    return AttentionLayers(line).find();
}

} // namespace npulens
