#pragma once

#include "core/result/finding.h"

namespace npulens {

/// What the user asks of a report's timeline. An empty member leaves the choice to the program.
struct TimelineWish {
    std::set<std::int64_t> ranks;
    std::optional<std::int64_t> step;
};

/// A step for the timeline. Ranks are indices into the whole job's.
struct SceneChoice {
    enum class Reason : std::uint8_t { Typical, Asked, Finding, Range };

    Reason reason = Reason::Typical;
    std::optional<std::size_t> step;   ///< An index into JobGraph::steps; empty for a time range.
    TimeRange time;                    ///< On the aligned clock.
    std::vector<std::uint32_t> ranks;  ///< The most telling first.
    std::vector<std::size_t> findings; ///< Those that it is to show, by their place in the advice.
};

/// The typical step, then a few others for findings that do not occur in it. None if nothing has start times.
/// Throws UsageError for a wish that the profile cannot meet.
std::vector<SceneChoice> chooseScenes(const Profile& profile, const Filter& scope, const Advice& advice,
                                      const TimelineWish& wish);

/// Whether the finding says when it happens, and not only on which ranks.
bool hasMoments(const Finding& finding);
/// The ids of the ranks that it blames, and of the ends of its links.
std::set<std::int64_t> blamedRanks(const Finding& finding);

} // namespace npulens
