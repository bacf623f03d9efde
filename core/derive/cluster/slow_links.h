#pragma once

#include "core/derive/cluster/rank_times.h"

namespace npulens {

struct SlowLinkLimits {
    double bandwidthRatio = 0; ///< A link is slow below this share of its peers' bandwidth.
    double noiseFactor = 0;
    /// In megabytes. Smaller messages take their latency, whatever the link's speed.
    double smallestMessage = 0;
    Ns leastLoss = 0; ///< Per step.
};

/// A link compared with its peers, over the traffic that had peers.
struct LinkComparison {
    LinkEnd source;
    LinkEnd target;
    StringId transport = StringId::None;
    std::size_t group = 0; ///< The group in which the link loses most time.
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
    std::set<std::size_t> groups;         ///< The groups in which any link was compared.
    Steps steps;                          ///< The profiler's steps in which any link was compared.
    bool isPerStep = true;
};

/// A link's peers are the links with the same step, transport, kind of operator, group size and message size. Transit
/// time leaves out waiting, so a straggler neither makes a link look slow nor hides a slow link.
SlowLinks findSlowLinks(const Profile& profile, const Steps& steps, const SlowLinkLimits& limits);

} // namespace npulens
