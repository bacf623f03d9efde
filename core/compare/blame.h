#pragma once

#include "core/result/finding.h"

// What a finding blames, in terms that hold for two captures.
namespace npulens {

struct Blame {
    enum class Kind : std::uint8_t {
        Rank,
        Link,
        Thing,  ///< A kernel type or a variable. The finding lists every one that it blames.
        Sample, ///< A function or a kernel's type among the largest evidence, which may leave others out.
        All,    ///< Nothing tells one place from another.
    };

    Kind kind = Kind::All;
    QString name;
    std::set<std::int64_t> ranks; ///< Those at fault, or on which it occurs.
    std::optional<Ns> lost;
};
/// Keyed by a text that is the same on both sides for the same place.
using Blames = std::map<QString, Blame>;

/// Never empty.
Blames blamesOf(const Dataset& data, const Finding& finding);
/// Whether the finding blames the ranks themselves, rather than code that those ranks happen to run.
bool blamesRanks(const Finding& finding);
Blames blamesOfRanks(const std::set<std::int64_t>& ranks);
Blames blameOfAll(std::set<std::int64_t> ranks = {});

/// Blames can be compared one by one only if both sides have the same kind, and that kind is not Sample, since a sample
/// may leave places out. Otherwise each side's blames are merged into one. The merged blames match each other, unless
/// they are samples with nothing in common.
std::array<Blames, 2> madeComparable(std::array<Blames, 2> sides);

/// An upper bound.
std::optional<Ns> savingOfBlames(const Blames& blames);
Text describeBlames(const Blames& blames);

} // namespace npulens
