#pragma once

#include "core/query/filter.h"

namespace npulens {

enum class RangeSource : std::uint8_t { Range, Marks, LoneMark };

/// One occurrence of a range that the user or the framework has marked.
struct TimedRange {
    TimeRange host;
    std::optional<TimeRange> device; ///< Only if it was given a stream.
    StringId name = StringId::None;
    StringId domain = StringId::None;
    StringId parent = StringId::None; ///< The range around it on its thread.
    ThreadNumber thread = noThread;
    RangeSource source = RangeSource::Range;
    std::int32_t step = noId;
    bool isInsideItself = false; ///< One of its name is open around it, and holds its time.
    /// The durations of the kernels that were called while it was open. Empty if no kernel is tied to the host.
    std::optional<Ns> kernels;
};

/// Those of the rank with that index that begin in the filter's steps or time range, by start.
std::vector<TimedRange> timedRangesOf(const Profile& profile, std::uint32_t rank, const Filter& filter);

} // namespace npulens
