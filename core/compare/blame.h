#pragma once

#include "core/result/finding.h"

// What a finding blames, in terms that hold for two captures.
namespace npulens {

struct Blame {
    enum class Kind : std::uint8_t {
        Rank,
        Link,
        Thing,  ///< A kernel's type or a variable. A finding names all that it blames.
        Sample, ///< A function or a kernel's type among the largest evidence, which may leave others out.
        All,    ///< Nothing tells one place from another.
    };

    Kind kind = Kind::All;
    QString name;
    std::set<std::int64_t> ranks; ///< Those at fault, or on which it occurs.
    std::optional<Ns> lost;
};
/// By a key that is the same on both sides.
using Blames = std::map<QString, Blame>;

/// Never empty.
Blames blamesOf(const Dataset& data, const Finding& finding);
/// Whether it is certain ranks that are at fault, and not code that they happen to run.
bool blamesRanks(const Finding& finding);
Blames blamesOfRanks(const std::set<std::int64_t>& ranks);
Blames blameOfAll(std::set<std::int64_t> ranks = {});

/// Blames can be set against each other one by one only if they are of one kind, and samples only if none is shared.
/// Otherwise each side that has any gets one for all.
std::array<Blames, 2> madeComparable(std::array<Blames, 2> sides);

/// An upper bound.
std::optional<Ns> savingOfBlames(const Blames& blames);
Text describeBlames(const Blames& blames);

} // namespace npulens
