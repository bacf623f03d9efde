#pragma once

#include "core/query/filter.h"
#include "core/query/grouping.h"

namespace npulens {

/// One side of a comparison: a profile with its chosen ranks and steps.
struct Side {
    const Dataset& data;
    Filter filter;

    /// Whether each of its ranks that has kernels has steps.
    bool hasSteps() const;
    /// Whether any of its ranks has the trace or database that would show them.
    bool recordsCopies() const;
    /// Of all its ranks that have kernels, added up. `only` narrows them.
    std::int64_t stepCount(const Filter& only = {}) const;
    /// The chosen kernels. With `perStep`, kernels outside all steps are left out.
    std::vector<KernelRef> kernels(bool perStep, std::optional<bool> ofCommunication) const;
};

/// The mean step of each side, after madeAlike().
std::array<StepTime, 2> meanSteps(const std::array<Side, 2>& sides);
/// Makes two mean steps comparable. If one side lacks the time between steps, it is dropped from both. Unless both
/// sides recorded copies, waiting for copies counts as idle time.
std::array<StepTime, 2> madeAlike(std::array<StepTime, 2> means, bool withCopies);
/// All the chosen time of a rank, as a mean of its devices.
StepTime wholeTimeOf(const Rank& rank, const Filter& filter);
/// A note that `what` is not compared, because that side did not record it.
Text notRecordedOn(std::size_t side, const Text& what);

/// A group of kernels as the two sides have it. Either may be empty.
struct GroupPair {
    Text label;
    std::array<Group, 2> sides; ///< Baseline and candidate.

    bool isOnBoth() const { return !sides[0].kernels.empty() && !sides[1].kernels.empty(); }
    /// The candidate's, unless it has none.
    std::size_t exampleSide() const { return sides[1].kernels.empty() ? 0 : 1; }
};

struct Matching {
    std::vector<GroupKey> keys; ///< The requested keys that both sides record.
    bool byOperator = false;    ///< In place of types and names, between an NPU and a GPU.
    bool byRole = false;        ///< In place of modules, where the sides name theirs differently.
    std::vector<GroupPair> pairs;
    std::vector<Text> notes;
};

/// The module that a kernel goes by in that matching.
QString moduleInMatching(const Matching& matching, const Dataset& data, KernelRef ref);

/// Pairs groups by their text. A frame goes by its file's name, its function, and the order of its line among those of
/// that function, so that a moved installation or an inserted line changes nothing.
Matching matchGroups(const std::array<Side, 2>& sides, const std::array<std::vector<KernelRef>, 2>& kernels,
                     const std::vector<GroupKey>& keys);
/// By the kind of collective, which HCCL and NCCL spell differently.
std::vector<GroupPair> matchCollectives(const std::array<Side, 2>& sides, bool perStep);

/// Pairs the ranks of the two sides by their id, or pairs the only rank of each side. The results are indices into
/// Profile::ranks.
std::vector<std::array<std::optional<std::uint32_t>, 2>> matchRanks(const std::array<Side, 2>& sides);

} // namespace npulens
