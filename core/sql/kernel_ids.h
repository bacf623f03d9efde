#pragma once

#include "core/derive/dataset.h"

#include <algorithm>

namespace npulens {

/// Numbers the kernels of a whole job, by rank and then start. A filter changes no number.
class KernelIds {
public:
    explicit KernelIds(const Profile& profile) {
        for (const Rank& rank : profile.wholeJob().ranks)
            m_firsts.push_back(m_firsts.back() + rank.kernels.size());
    }

    std::int64_t of(std::uint32_t rank, std::int64_t wholeRow) const { return m_firsts[rank] + wholeRow; }
    /// With its row in the whole profile. Empty if no kernel has that number.
    std::optional<KernelRef> find(std::int64_t id) const {
        if (id < 0 || id >= m_firsts.back())
            return std::nullopt;
        const auto rank = std::ranges::upper_bound(m_firsts, id) - m_firsts.begin() - 1;
        return KernelRef{static_cast<std::uint32_t>(rank), static_cast<std::uint32_t>(id - m_firsts[rank])};
    }

private:
    std::vector<std::int64_t> m_firsts{0};
};

} // namespace npulens
