#pragma once

#include "core/model/operator_names.h"
#include "core/model/profile.h"

namespace npulens {

struct RankTimeline;

/// A thread's id as text, with its process if the id alone would be ambiguous.
QString threadDigits(std::int64_t id);
/// A result of groupNumberOf() as text, spelled as in the names of the group's operators.
QString groupDigits(std::int64_t number);

/// Names one rank's threads, streams and communication groups by what they do. A name ends in the id only where the
/// role is unknown or shared, so no two threads, no two streams of a device and no two groups have the same name.
class LaneRoles {
public:
    LaneRoles() = default;
    /// Of the rank with that index in the whole job. It takes a pass over the rank's kernels and operators.
    /// `timeline`, if given, supplies the streams that a Level0 table leaves out, and those that run no kernel.
    LaneRoles(const Profile& profile, std::uint32_t rank, const RankTimeline* timeline = nullptr);

    /// "main thread", "autograd thread" or "thread 4711", by an id of Activity::threads. It goes after a lane's kind.
    Text thread(std::int64_t id) const;
    /// "Compute stream", "Copy stream" or "Stream 7". The device may be noId on a rank that has only one.
    Text stream(std::int64_t device, std::int64_t id) const;
    /// "dp group" or "Group 586", by groupNumberOf().
    Text group(std::int64_t number) const;

private:
    bool m_hasSeveralDevices = false;
    std::map<std::int64_t, Text> m_threads;
    std::map<std::pair<std::int64_t, std::int64_t>, Text> m_streams;
    std::map<std::int64_t, Text> m_groups;
};

} // namespace npulens
