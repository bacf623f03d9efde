#pragma once

#include "core/compare/matching.h"
#include "core/query/pass_choice.h"
#include "core/result/table.h"

// Two captures of a server seldom hold the same mix of passes, so only passes of one phase and size are set against
// each other.
namespace npulens {

struct LikePasses {
    Phase phase = Phase::Unknown;
    std::optional<std::int64_t> tokens;
    std::array<ChosenPasses, 2> sides;

    bool isOnBoth() const { return !sides[0].empty() && !sides[1].empty(); }
    /// Such as "decode, 32 tokens", the same in every language.
    QString name() const;
    /// Of both sides, with the idle time before them only if both show it. Needs isOnBoth().
    std::array<PassFigures, 2> figures() const;
};

/// The whole passes of two sides, sorted into like ones.
class PassMatching {
public:
    /// Empty unless both sides serve.
    explicit PassMatching(const std::array<Side, 2>& sides);

    bool isEmpty() const { return m_kinds.empty(); }
    /// By phase, then tokens.
    const std::vector<LikePasses>& kinds() const { return m_kinds; }
    bool hasSeveralPhases() const { return !isEmpty() && m_kinds.front().phase != m_kinds.back().phase; }
    /// A mean step says nothing of such sides: it is one pass of any kind, or there is none.
    bool stepsAreUnlike() const { return m_kinds.size() > 1 && m_stepsArePasses; }
    /// Only one side tells the tokens, so sizes are not told apart.
    bool ignoresTokens() const { return m_ignoresTokens; }

    struct Place {
        std::uint32_t rank = 0;
        std::uint32_t firstRow = 0;
        std::uint32_t endRow = 0;
        std::uint32_t number = 0;
        std::size_t kind = 0;
    };
    /// The pass that holds a kernel, by its row in the whole profile; null if none does.
    const Place* placeOf(std::size_t side, std::uint32_t rank, std::uint32_t row) const;
    /// By kind: the part that one of that side's passes has in a mean pass of its phase. Both sides weigh the sizes as
    /// the candidate has them. A size without its like has none, unless no size of that phase has one.
    std::vector<double> weightsOn(std::size_t side) const;

private:
    std::vector<LikePasses> m_kinds;
    std::array<std::vector<Place>, 2> m_places;
    bool m_stepsArePasses = false;
    bool m_ignoresTokens = false;
};

/// The like passes of one phase.
struct PhaseTimes {
    /// For their spread. They are scaled as if all were of one size.
    std::array<std::vector<double>, 2> times;
    double before = 0; ///< The mean time of a pass, with the sizes weighed as the candidate has them.
    double after = 0;
};

/// Empty if no pass of that phase has its like. `ranks` are indices, which narrow the sides.
std::optional<PhaseTimes> likeTimesOf(const PassMatching& matching, Phase phase,
                                      std::optional<std::array<std::uint32_t, 2>> ranks = {});

Table passChangeTable(const PassMatching& matching);
/// A sentence for each phase.
std::vector<Text> describePassChanges(const PassMatching& matching);

} // namespace npulens
