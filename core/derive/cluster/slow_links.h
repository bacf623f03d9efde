#pragma once

#include "core/derive/cluster/rank_times.h"

namespace npulens {

struct SlowLinkLimits {
    double bandwidthRatio = 0; ///< Of that of its like.
    double noiseFactor = 0;
    /// In megabytes. Smaller messages take their latency, whatever the link's speed.
    double smallestMessage = 0;
    Ns leastLoss = 0; ///< Per step.
};

/// A link against its like, over the traffic that could be compared.
struct LinkComparison {
    LinkEnd source;
    LinkEnd target;
    StringId transport = StringId::None;
    std::size_t group = 0; ///< The one in which it loses most.
    double size = 0;
    double time = 0;
    double expectedTime = 0;
    Ns lost = 0; ///< Per step.

    double bandwidth() const { return size / time; }
    double expectedBandwidth() const { return size / expectedTime; }
};

struct SlowLinks {
    std::vector<LinkComparison> compared; ///< Slowest first.
    std::vector<LinkComparison> slow;     ///< By falling loss.
    std::set<std::size_t> groups;         ///< Those in which any link was compared.
    Steps steps;                          ///< Likewise, of the profiler.
    bool isPerStep = true;
};

/// Links are alike in step, transport, kind of operator, size of group and size of message. Transit time leaves out
/// waiting, so a slow rank neither makes a link look slow nor hides one.
SlowLinks findSlowLinks(const Profile& profile, const Steps& steps, const SlowLinkLimits& limits);

} // namespace npulens
