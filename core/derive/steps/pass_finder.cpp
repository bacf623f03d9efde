#include "core/derive/steps/pass_finder.h"

#include "core/base/statistics.h"
#include "core/derive/steps/pass_anchors.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// The layers of one pass repeat just as passes do. Three things tell them apart. Layers lie between kernels that never
// come again, such as an embedding and a sampler. A pass repeats its layers within itself. And the device often pauses
// once in each pass, while the host prepares the next.
namespace npulens {
namespace {

using PassLabels = std::span<const std::uint32_t>;

/// The share of their kernels that two passes have in common, at the least.
constexpr double leastPassLikeness = 0.8;

struct Stretch {
    std::int64_t first = 0;
    std::int64_t end = 0;

    std::int64_t size() const { return end - first; }
    PassLabels of(PassLabels labels) const { return labels.subspan(first, size()); }
};

bool areThreeQuarters(std::int64_t part, std::int64_t whole) {
    return part * 4 >= whole * 3;
}

/// How often each label occurs in a stretch. The order is left out, since streams interleave differently each time.
class LabelTally {
public:
    LabelTally(PassLabels labels, Stretch counted)
        : m_labels(labels), m_size(counted.size()), m_counts(std::ranges::max(labels) + 1) {
        for (const std::uint32_t label : counted.of(labels))
            ++m_counts[label];
    }

    std::int64_t countOfLabelAt(std::int64_t place) const { return m_counts[m_labels[place]]; }
    const std::vector<std::int64_t>& counts() const { return m_counts; }

    double likenessOf(Stretch other) {
        std::int64_t shared = 0;
        for (const std::uint32_t label : other.of(m_labels))
            shared += static_cast<int>(m_counts[label]-- > 0);
        for (const std::uint32_t label : other.of(m_labels))
            ++m_counts[label];
        return static_cast<double>(shared) / static_cast<double>(std::max(m_size, other.size()));
    }

private:
    PassLabels m_labels;
    std::int64_t m_size;
    std::vector<std::int64_t> m_counts;
};

/// A sequence, with what every attempt to split it needs.
struct TimedSequence {
    explicit TimedSequence(const KernelSequence& sequence) : kernels(sequence) {
        Ns busyUntil = sequence.starts.front();
        for (std::size_t place = 0; place < sequence.starts.size(); ++place) {
            idleBefore.push_back(std::max<Ns>(0, sequence.starts[place] - busyUntil));
            busyUntil = std::max(busyUntil, sequence.ends[place]);
        }
    }

    Ns lengthOf(Stretch stretch) const { return kernels.ends[stretch.end - 1] - kernels.starts[stretch.first]; }
    Ns workOf(Stretch stretch) const {
        Ns work = 0;
        for (std::int64_t place = stretch.first; place < stretch.end; ++place)
            work += kernels.ends[place] - kernels.starts[place];
        return work;
    }

    const KernelSequence& kernels;
    std::vector<Ns> idleBefore;
};

/// What the stretches between a set of anchors are usually like.
class UsualPass {
public:
    UsualPass(const TimedSequence& sequence, const std::vector<Stretch>& cycles)
        : m_sequence(sequence), m_example(ofMiddleSize(cycles)), m_kinds(sequence.kernels.kinds, m_example),
          m_forms(sequence.kernels.forms, m_example) {
        std::vector<double> likenesses;
        std::vector<Ns> lengths;
        std::vector<Ns> works;
        for (const Stretch cycle : cycles) {
            likenesses.push_back(m_forms.likenessOf(cycle));
            lengths.push_back(sequence.lengthOf(cycle));
            works.push_back(sequence.workOf(cycle));
        }
        m_formLikeness = upperMedian(likenesses);
        m_length = lowerMedian(lengths);
        m_work = lowerMedian(works);
    }

    std::int64_t size() const { return m_example.size(); }
    bool runsOnce(std::int64_t place) const { return m_kinds.countOfLabelAt(place) == 1; }
    std::int64_t kindsThatRunOnce() const { return std::ranges::count(m_kinds.counts(), 1); }
    bool hasSameKernels(Stretch stretch) { return m_kinds.likenessOf(stretch) >= leastPassLikeness; }

    /// A warm-up or a prefill has other kernels or shapes, or takes much longer.
    bool isWarmUp(Stretch stretch) {
        return !hasSameKernels(stretch) || m_forms.likenessOf(stretch) < leastPassLikeness * m_formLikeness ||
               m_sequence.lengthOf(stretch) > 2 * m_length || m_sequence.workOf(stretch) > 2 * m_work;
    }

    /// Half of its runs of three kernels come three times or more.
    bool hasLayers() const {
        const PassLabels kinds = m_example.of(m_sequence.kernels.kinds);
        const std::vector<std::uint32_t> runs = labelPairs(labelPairs(kinds, kinds), kinds.subspan(1));
        std::vector<std::int64_t> counts(runs.size());
        for (const std::uint32_t run : runs)
            ++counts[run];
        return std::ranges::count_if(runs, [&](std::uint32_t run) { return counts[run] >= 3; }) * 2 >=
               std::max<std::int64_t>(1, std::ssize(runs));
    }

private:
    static Stretch ofMiddleSize(std::vector<Stretch> cycles) {
        std::ranges::stable_sort(cycles, {}, &Stretch::size);
        return cycles[cycles.size() / 2];
    }

    const TimedSequence& m_sequence;
    Stretch m_example;
    LabelTally m_kinds;
    LabelTally m_forms;
    double m_formLikeness = 0;
    Ns m_length = 0;
    Ns m_work = 0;
};

/// One way to split a sequence.
struct PassSplit {
    std::vector<std::int64_t> bounds;
    std::int64_t period = 0;
    std::int64_t offset = 0; ///< From an anchor to the nearest bound.
    bool hasLayers = false;
    bool pauses = false;
    /// Otherwise a kernel that runs now and then may have made its anchors by chance.
    bool isWellMarked = false;

    /// `longer` has a period that is no shorter.
    bool isBetterThan(const PassSplit& longer) const {
        const auto merit = [](const PassSplit& split) {
            return std::pair(split.bounds.size(), -std::abs(split.offset));
        };
        if (areThreeQuarters(period, longer.period))
            return merit(*this) > merit(longer);
        // Whole requests repeat as well as their decodes do.
        return hasLayers && (pauses || !longer.isWellMarked);
    }
};

/// Tries one set of anchors. A cycle is the stretch from one anchor to the next.
class PassSplitter {
public:
    PassSplitter(const TimedSequence& sequence, std::vector<Stretch> cycles)
        : m_sequence(sequence), m_cycles(std::move(cycles)), m_usual(sequence, m_cycles) {}

    std::optional<PassSplit> split() {
        m_cycles.erase(m_cycles.begin(),
                       std::ranges::find_if_not(m_cycles, [this](Stretch each) { return m_usual.isWarmUp(each); }));
        const auto alike =
            std::ranges::count_if(m_cycles, [this](Stretch each) { return m_usual.hasSameKernels(each); });
        if (m_cycles.empty() || !areThreeQuarters(alike, std::ssize(m_cycles)))
            return std::nullopt;
        m_shortest = std::ranges::min(m_cycles, {}, &Stretch::size).size();
        m_longest = std::ranges::max(m_cycles, {}, &Stretch::size).size();
        findBody();

        const std::optional<std::int64_t> pause = offsetOfPause();
        PassSplit result{.period = m_usual.size(), .hasLayers = m_usual.hasLayers(), .pauses = pause.has_value()};
        const bool isUncut = holdsWholePasses();
        if (mayBeLayers(result) || (m_cycles.size() == 1 && !isUncut && !pause))
            return std::nullopt;
        result.offset = pause && !isUncut ? *pause : offsetOfEdge(isUncut);
        result.bounds = boundsAt(result.offset);
        result.isWellMarked = pause || (isUncut && (m_longest - m_shortest) * 20 <= result.period) || ownKinds() >= 4;
        const std::size_t fewestPasses = result.hasLayers ? 2 : 3;
        if (result.bounds.size() <= fewestPasses || (result.bounds.back() - result.bounds.front()) * 2 < size())
            return std::nullopt;
        if (m_cycles.size() == 1 && !firstTwoAgree(result.bounds))
            return std::nullopt;
        return result;
    }

private:
    std::int64_t size() const { return std::ssize(m_sequence.idleBefore); }
    Stretch allCycles() const { return {m_cycles.front().first, m_cycles.back().end}; }
    bool hasPrologue() const { return m_body.first > 0; }
    bool hasEpilogue() const { return m_body.end < size(); }

    /// A single cycle is usual by definition, though it may be a prefill.
    bool firstTwoAgree(const std::vector<std::int64_t>& bounds) {
        const Stretch second{bounds[1], bounds[2]};
        return !m_usual.isWarmUp(second) && m_sequence.workOf({bounds[0], bounds[1]}) <= 2 * m_sequence.workOf(second);
    }

    /// How many kinds of kernel run once in each cycle.
    std::int64_t ownKinds() const {
        const LabelTally kinds(m_sequence.kernels.kinds, allCycles());
        return std::min<std::int64_t>(std::ranges::count(kinds.counts(), std::ssize(m_cycles)),
                                      m_usual.kindsThatRunOnce());
    }

    /// The body reaches out from the cycles as far as the first kernel that none of them has.
    void findBody() {
        const LabelTally forms(m_sequence.kernels.forms, allCycles());
        m_cyclesDiffer = std::ranges::any_of(
            forms.counts(), [this](std::int64_t count) { return count > 0 && count * 2 <= std::ssize(m_cycles); });
        // A new shape says something only where the shapes are known to repeat.
        const LabelTally known =
            m_cyclesDiffer || m_cycles.size() == 1 ? LabelTally(m_sequence.kernels.kinds, allCycles()) : forms;
        m_body = allCycles();
        while (m_body.first > 0 && known.countOfLabelAt(m_body.first - 1) > 0)
            --m_body.first;
        while (m_body.end < size() && known.countOfLabelAt(m_body.end) > 0)
            ++m_body.end;
    }

    bool mayBeLayers(const PassSplit& split) const {
        if (hasPrologue() && hasEpilogue())
            return !split.hasLayers || !split.pauses;
        const int doubts = static_cast<int>(hasPrologue() || hasEpilogue()) + static_cast<int>(m_cyclesDiffer);
        return !split.hasLayers && doubts > static_cast<int>(split.pauses);
    }

    /// The same place in a cycle, as the shortest way there from an anchor.
    std::int64_t nearestOffset(std::int64_t offset) const {
        return std::llround(std::remainder(static_cast<double>(offset), static_cast<double>(m_usual.size())));
    }

    bool holdsWholePasses() const {
        const std::int64_t rest = m_body.size() - allCycles().size();
        return rest >= m_shortest && std::abs(nearestOffset(rest)) <= m_longest - m_shortest;
    }

    /// Where most cycles have one pause that is far longer than any elsewhere in them.
    std::optional<std::int64_t> offsetOfPause() const {
        const std::vector<Ns>& idle = m_sequence.idleBefore;
        const auto isNear = [this](std::int64_t distance) {
            return std::abs(nearestOffset(distance)) * 8 <= m_usual.size();
        };
        std::vector<std::int64_t> offsets;
        for (const auto& [first, end] : m_cycles) {
            const std::int64_t pause =
                std::max_element(idle.begin() + first + 1, idle.begin() + end + 1) - idle.begin();
            bool standsOut = idle[pause] > 0;
            for (std::int64_t place = first + 1; place <= end && standsOut; ++place)
                standsOut = idle[place] <= idle[pause] / 3 || isNear(place - pause);
            if (standsOut)
                offsets.push_back(pause - first <= end - pause ? pause - first : pause - end);
        }
        if (offsets.empty())
            return std::nullopt;
        const std::int64_t usual = upperMedian(offsets);
        const auto agreeing = std::ranges::count_if(offsets, [&](std::int64_t each) { return isNear(each - usual); });
        return areThreeQuarters(agreeing, std::ssize(m_cycles)) ? std::optional(usual) : std::nullopt;
    }

    /// Takes an edge of the body for that of a pass. A cut most likely falls among the layers.
    std::int64_t offsetOfEdge(bool isUncut) const {
        const std::int64_t ofStart = nearestOffset(m_body.first - allCycles().first);
        const std::int64_t ofEnd = nearestOffset(m_body.end - allCycles().end);
        if (isUncut)
            return std::abs(ofEnd) < std::abs(ofStart) ? ofEnd : ofStart;
        const bool startsBadly = hasPrologue() || (!m_usual.runsOnce(0) && m_usual.runsOnce(m_body.end - 1));
        return startsBadly && !hasEpilogue() ? ofEnd : ofStart;
    }

    std::vector<std::int64_t> boundsAt(std::int64_t offset) {
        std::vector<std::int64_t> bounds;
        const auto add = [&](std::int64_t bound) {
            if (bound >= m_body.first && bound <= m_body.end)
                bounds.push_back(bound);
        };
        for (const Stretch cycle : m_cycles)
            add(cycle.first + offset);
        add(m_cycles.back().end + offset);
        if (bounds.empty())
            return bounds;
        // There may be room for one more pass at either end.
        if (const std::int64_t room = bounds.front() - m_body.first; room >= m_shortest)
            bounds.insert(bounds.begin(), bounds.front() - (room <= m_longest ? room : m_usual.size()));
        if (const std::int64_t room = m_body.end - bounds.back(); room >= m_shortest) {
            const Stretch last{bounds.back(), bounds.back() + (room <= m_longest ? room : m_usual.size())};
            if (m_usual.hasSameKernels(last))
                bounds.push_back(last.end);
        }
        bounds.erase(bounds.begin(), std::ranges::adjacent_find(bounds, [this](std::int64_t first, std::int64_t end) {
                         return !m_usual.isWarmUp({first, end});
                     }));
        return bounds;
    }

    const TimedSequence& m_sequence;
    std::vector<Stretch> m_cycles;
    UsualPass m_usual;
    std::int64_t m_shortest = 0;
    std::int64_t m_longest = 0;
    Stretch m_body;
    bool m_cyclesDiffer = false;
};

} // namespace

std::vector<std::int64_t> findPassBounds(const KernelSequence& sequence) {
    const std::vector<PassAnchors> candidates = findPassAnchors(sequence);
    if (candidates.empty())
        return {};
    const TimedSequence timed(sequence);
    std::optional<PassSplit> best;
    for (const PassAnchors& anchors : candidates) {
        std::vector<Stretch> cycles;
        for (std::size_t index = 1; index < anchors.places.size(); ++index)
            cycles.push_back({anchors.places[index - 1], anchors.places[index]});
        std::optional<PassSplit> split = PassSplitter(timed, std::move(cycles)).split();
        if (split && (!best || split->isBetterThan(*best)))
            best = std::move(split);
    }
    return best ? std::move(best->bounds) : std::vector<std::int64_t>();
}

} // namespace npulens
