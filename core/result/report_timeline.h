#pragma once

#include "core/base/text.h"
#include "core/model/intervals.h"

#include <set>

namespace npulens {

/// The few steps and ranks that a report's timeline shows. Times are on the aligned clock, and ranks are indices into
/// the whole job's.
struct ReportTimeline {
    /// A finding is identified by its index in the advice, and Event::findings has one bit for each.
    static constexpr std::size_t mostFindings = 64;

    /// Says what Event::source is an index into: the kernel table, the rank's exchanges, a list of its Activity, or
    /// Scene::pathParts.
    enum class Kind : std::uint8_t { Kernel, Exchange, Copy, Operator, Runtime, Collection, Range, Path };

    /// An event may be merged from several short events. It then has the source of the longest.
    struct Event {
        Ns start = 0;
        Ns end = 0;
        Ns busy = 0; ///< Its length without the gaps between the merged events.
        std::uint64_t findings = 0;
        std::uint32_t source = 0;
        std::uint32_t count = 1;
        Kind kind = Kind::Kernel;
        bool isOnPath = false;
    };
    /// In start order, and without overlap.
    using Events = std::vector<Event>;

    struct Track {
        Text title;
        bool isOnHost = false;
        std::int32_t launchingThread = noId; ///< Set if it holds that thread's operators.
        std::vector<Events> rows;
    };

    struct RankTracks {
        std::uint32_t index = 0;
        Text title;
        Text remark; ///< What it lacks.
        std::vector<Track> tracks;
    };

    struct PathStretch {
        std::uint32_t rank = 0;
        Text title;
        Text kind;
        std::uint32_t colour = 0; ///< 0xRRGGBB
    };

    /// Where the link of a finding leads. The finding's events have its bit set in Event::findings.
    struct Sight {
        std::size_t finding = 0;
        std::set<std::uint32_t> ranks;
        std::vector<std::pair<std::uint32_t, TimeRange>> stretches; ///< The longest.
        std::size_t allStretches = 0;
    };

    /// One step of some ranks.
    struct Scene {
        Text title;
        Text choice; ///< Which step and ranks these are, and why.
        TimeRange step;
        TimeRange shown; ///< With the host's part of the step, which begins earlier.
        std::vector<PathStretch> pathParts;
        Events path;
        std::vector<RankTracks> ranks;
        std::vector<Sight> sights;
    };

    std::vector<Scene> scenes; ///< The typical step comes first.
    Text clocks;
    std::vector<Text> omissions;
    /// Events that lie together within this time are joined; 0 if none are.
    Ns deviceGrain = 0;
    Ns hostGrain = 0;

    std::size_t eventCount() const;
    /// Joins short events, the host's first, until about `most` are left.
    void coarsen(std::size_t most);
    /// Whether a link of that finding leads anywhere.
    bool shows(std::size_t finding) const;
};

} // namespace npulens
