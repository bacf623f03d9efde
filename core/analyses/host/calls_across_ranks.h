#pragma once

#include "core/analyses/host/host_time.h"

namespace npulens {

/// The runtime calls of several ranks, by name. It keeps no single duration, so it has no quartiles.
class CallsAcrossRanks {
public:
    void add(std::int64_t rank, std::span<const HostCall> calls);
    /// By falling self time. It has no rows unless two ranks have calls.
    Table table(std::size_t most) const;

private:
    struct Pooled {
        DurationSpread durations;
        Ns self = 0;
        Ns total = 0;
        std::int64_t ranks = 0;
        std::int64_t minRank = noId;
        std::int64_t maxRank = noId;
        std::int64_t worstRank = noId; ///< By self time.
        Ns onWorstRank = -1;
    };

    std::map<QString, Pooled> m_ofName;
    std::int64_t m_ranks = 0;
    Ns m_self = 0;
};

} // namespace npulens
