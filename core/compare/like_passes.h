#pragma once

#include "core/compare/matching.h"
#include "core/compare/samples.h"
#include "core/query/pass_choice.h"

// Two captures of a server seldom hold the same mix of passes, so only passes of one phase and size are set against
// each other.
namespace npulens {

/// The passes of one phase and size on both sides.
struct LikePasses {
    Phase phase = Phase::Unknown;
    std::optional<std::int64_t> tokens;
    std::array<ChosenPasses, 2> sides;

    bool isOnBoth() const { return !sides[0].empty() && !sides[1].empty(); }
    /// Such as "decode, 32 tokens", the same in every language.
    QString name() const;
    /// The figures of both sides. The idle time before a pass counts only if both sides show it. isOnBoth() must be
    /// true.
    std::array<PassFigures, 2> figures() const;
};

/// Which pass a moment on one rank belongs to. Each lasts until the next begins.
struct PassClock {
    std::vector<std::pair<Ns, std::optional<std::size_t>>> starts;

    /// Empty if that pass counts in no mean.
    std::optional<std::size_t> sampleAt(Ns time) const;
};

/// Sorts the whole passes of two sides into groups of the same phase and size.
class PassMatching {
public:
    /// Empty unless both sides serve.
    explicit PassMatching(const std::array<Side, 2>& sides);

    bool isEmpty() const { return m_kinds.empty(); }
    /// By phase, then tokens.
    const std::vector<LikePasses>& kinds() const { return m_kinds; }
    bool hasSeveralPhases() const { return !isEmpty() && m_kinds.front().phase != m_kinds.back().phase; }
    /// Whether a mean step would be meaningless, because the passes are of several kinds and a side has single passes
    /// as its steps, or no steps.
    bool stepsAreUnlike() const { return m_kinds.size() > 1 && m_stepsArePasses; }
    /// Only one side tells the tokens, so sizes are not told apart.
    bool ignoresTokens() const { return m_ignoresTokens; }

    struct Place {
        std::uint32_t rank = 0;
        std::uint32_t firstRow = 0;
        std::uint32_t endRow = 0;
        std::uint32_t number = 0;
        std::size_t kind = 0;
        std::size_t sample = 0;
    };
    /// The pass that holds a kernel, by its row in the whole profile; null if none does.
    const Place* placeOf(std::size_t side, std::uint32_t rank, std::uint32_t row) const;

    /// The samples for means over the passes of a phase. Both sides weight the sizes by the candidate's mix. A size
    /// that only one side has gets no weight, unless the sides share no size in that phase.
    const Samples& samplesOn(std::size_t side) const { return m_samples[side]; }
    /// Empty if the kernel is in no pass that has a weight.
    std::optional<std::size_t> sampleOf(std::size_t side, const Dataset& data, KernelRef ref) const {
        return sampleAt(side, ref.rank, data.rank(ref).wholeRow(ref.row));
    }
    Phase phaseOf(std::size_t side, const Dataset& data, KernelRef ref) const;
    /// On the host a pass begins with its first launch, so the wait for its result is still its own.
    PassClock hostClockOf(std::size_t side, const Profile& profile, std::uint32_t rank) const;
    PassClock deviceClockOf(std::size_t side, const Profile& profile, std::uint32_t rank) const;
    /// With the phase, if there are several.
    Text inPhase(const Text& label, Phase phase) const;

private:
    /// For each kind of pass, the weight of one of that side's passes in the mean pass of its phase.
    std::vector<double> weightsOn(std::size_t side) const;
    void placePassesOn(std::size_t side);
    std::optional<std::size_t> sampleAt(std::size_t side, std::uint32_t rank, std::uint32_t row) const;

    std::vector<LikePasses> m_kinds;
    std::array<Samples, 2> m_samples;
    std::array<std::vector<Place>, 2> m_places;
    bool m_stepsArePasses = false;
    bool m_ignoresTokens = false;
};

/// The times of the passes of one phase whose size occurs on both sides.
struct PhaseTimes {
    /// For their spread. They are scaled as if all were of one size.
    std::array<std::vector<double>, 2> times;
    double before = 0; ///< The mean time of a pass, with the sizes weighed as the candidate has them.
    double after = 0;
};

/// Empty if the sides share no size in that phase. `ranks`, if given, narrows each side to the rank with that index.
std::optional<PhaseTimes> likeTimesOf(const PassMatching& matching, Phase phase,
                                      std::optional<std::array<std::uint32_t, 2>> ranks = {});

/// Returns some figure of a pass on one side. `time` is the time that counts for that pass in the comparison.
using PassFigure = std::function<Ns(std::size_t side, ChosenPass pass, Ns time)>;
/// The mean over the like passes of a phase, of their time unless `figure` is given. Empty if there are none.
std::optional<std::array<Spread, 2>> likeSpreadsOf(std::span<const LikePasses> kinds, Phase phase,
                                                   const PassFigure& figure = {});

struct PassPart {
    QString key;
    Text title;
    std::array<Spread, 2> times;
};
/// The total of a mean pass, then the parts that add up to it. Empty if the sides share no size in that phase.
std::vector<PassPart> likePartsOf(const PassMatching& matching, const std::array<Side, 2>& sides, Phase phase);

/// A pair for each phase, without the kernels whose pass has no weight.
std::vector<GroupPair> splitByPhase(const PassMatching& matching, const std::array<Side, 2>& sides,
                                    const std::vector<GroupPair>& pairs);

} // namespace npulens
