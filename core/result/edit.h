#pragma once

#include "core/query/occurrences.h"

#include <memory>

namespace npulens {

/// What a fix would change in the capture, said without a word of the finding that proposes it.
struct Edit {
    enum class Target : std::uint8_t {
        Nothing,    ///< There is no estimate.
        Kernels,    ///< They get shorter.
        HostEvents, ///< They get shorter.
        Stretches,  ///< Such as gaps or slow steps, which get shorter.
        Ranks,      ///< They work as fast as their peers.
        Links,      ///< They transfer as fast as their peers.
    };
    struct Change {
        std::int64_t rank = 0;
        std::shared_ptr<const Occurrences> where;
        Ns removed = 0; ///< The most that it takes away there, per step if the capture has steps.
    };

    Target target = Target::Nothing;
    std::vector<Change> changes;
};

} // namespace npulens
