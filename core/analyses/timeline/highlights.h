#pragma once

#include "core/analyses/timeline/shown_rank.h"
#include "core/model/occurrences.h"

namespace npulens {

/// The slices of the shown ranks that a search has found, or a group or a finding rests on.
class Highlights {
public:
    Highlights() = default;
    /// Every word must occur in a slice's name, in any case.
    static Highlights ofSearch(const Dataset& data, const std::vector<ShownRank>& ranks, const QString& words);
    /// `occurrences` is by shown rank.
    static Highlights of(const std::vector<ShownRank>& ranks, const std::vector<Occurrences>& occurrences);

    std::int64_t count() const { return m_count; }
    /// In place of the row's own slices, with their indices as links.
    std::span<const Slice> row(std::size_t shown, std::uint32_t lane, std::uint32_t row) const;
    /// The shown ranks and the lanes that have any.
    std::set<std::pair<std::size_t, std::uint32_t>> lanes() const;
    /// On the common clock.
    const std::vector<TimeRange>& stretches() const { return m_stretches; }
    /// Of all, on the common clock.
    std::optional<TimeRange> extent() const;

    struct Found {
        Pick pick;
        std::int64_t number = 0; ///< From 1, in the order of time.
    };

    /// The next after `from` or, without that, after `time`; or the one before. It wraps around.
    std::optional<Found> step(Ns time, std::optional<Pick> from, bool forward) const;

private:
    struct Row {
        Ns shift = 0;
        SliceRow slices;
    };

    using RowId = std::tuple<std::size_t, std::uint32_t, std::uint32_t>;

    template <typename Test>
    void collect(const std::vector<ShownRank>& ranks, const Test& isWanted);

    std::map<RowId, Row> m_rows;
    std::vector<TimeRange> m_stretches;
    std::int64_t m_count = 0;
};

} // namespace npulens
