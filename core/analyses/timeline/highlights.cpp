#include "core/analyses/timeline/highlights.h"

#include <QSet>

#include <algorithm>

namespace npulens {

template <typename Test>
void Highlights::collect(const std::vector<ShownRank>& ranks, const Test& isWanted) {
    for (std::size_t shown = 0; shown < ranks.size(); ++shown) {
        const std::vector<Lane>& lanes = ranks[shown].timeline->lanes;
        for (std::uint32_t lane = 0; lane < lanes.size(); ++lane) {
            for (std::uint32_t row = 0; row < lanes[lane].rows.size(); ++row) {
                SliceRow found;
                std::uint32_t index = 0;
                for (const Slice& slice : lanes[lane].rows[row]) {
                    if (isWanted(shown, lanes[lane], slice))
                        found.push_back({slice.start, slice.end, slice.name, index});
                    ++index;
                }
                m_count += std::ssize(found);
                if (!found.empty())
                    m_rows[{shown, lane, row}] = {ranks[shown].shift, std::move(found)};
            }
        }
    }
}

Highlights Highlights::ofSearch(const Dataset& data, const std::vector<ShownRank>& ranks, const QString& words) {
    const QStringList wanted = words.simplified().split(' ', Qt::SkipEmptyParts);
    std::vector<std::optional<bool>> known(data.profile().strings->size());
    Highlights result;
    if (wanted.isEmpty())
        return result;
    std::map<std::tuple<StringId, LaneKind, std::int64_t>, std::optional<bool>> labelled;
    result.collect(ranks, [&](std::size_t, const Lane& lane, const Slice& slice) {
        const LaneKind kind = lane.key.kind;
        const CopyFacts* copy = lane.copies.empty() ? nullptr : lane.copyOf(slice);
        const bool hasLabel = copy != nullptr || kind == LaneKind::Phases || kind == LaneKind::Layers;
        std::optional<bool>& answer =
            !hasLabel ? known[static_cast<std::size_t>(slice.name)]
                      : labelled[{slice.name, kind,
                                  copy != nullptr ? copy->bytes * 8 + static_cast<int>(copy->direction) : slice.link}];
        if (!answer) {
            // What is shown counts as well as what is stored.
            QString text = data.text(slice.name);
            if (hasLabel || slice.name != StringId::None)
                text += ' ' + sliceLabel(data, lane, slice).in(Language::English);
            if (hasLabel)
                text += ' ' + sliceLabel(data, lane, slice).in(Language::Chinese);
            answer = std::ranges::all_of(
                wanted, [&text](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
        }
        return *answer;
    });
    return result;
}

Highlights Highlights::of(const std::vector<ShownRank>& ranks, const std::vector<Occurrences>& occurrences) {
    Highlights result;
    std::vector<std::vector<bool>> kernels;
    std::vector<QSet<std::pair<qint64, qint64>>> events(ranks.size());
    for (std::size_t shown = 0; shown < ranks.size(); ++shown) {
        std::vector<bool>& isWanted = kernels.emplace_back(ranks[shown].timeline->kernels.size());
        for (const std::uint32_t row : occurrences[shown].kernels)
            isWanted[row] = true;
        for (const TimeRange event : occurrences[shown].hostEvents)
            events[shown].insert({event.start, event.end});
        for (const TimeRange stretch : occurrences[shown].stretches)
            result.m_stretches.push_back(stretch.shifted(ranks[shown].shift));
    }
    result.collect(ranks, [&](std::size_t shown, const Lane& lane, const Slice& slice) {
        if (lane.holdsKernels())
            return slice.link != noLink && kernels[shown][slice.link];
        return isOnHost(lane.key.kind) && slice.name != StringId::None &&
               events[shown].contains({slice.start, slice.end});
    });
    return result;
}

std::span<const Slice> Highlights::row(std::size_t shown, std::uint32_t lane, std::uint32_t row) const {
    const auto found = m_rows.find({shown, lane, row});
    return found == m_rows.end() ? std::span<const Slice>() : found->second.slices;
}

std::set<std::pair<std::size_t, std::uint32_t>> Highlights::lanes() const {
    std::set<std::pair<std::size_t, std::uint32_t>> all;
    for (const auto& [id, row] : m_rows)
        all.emplace(std::get<0>(id), std::get<1>(id));
    return all;
}

std::optional<TimeRange> Highlights::extent() const {
    std::optional<TimeRange> all;
    const auto add = [&all](TimeRange more) { all = more.united(all.value_or(more)); };
    for (const auto& [id, row] : m_rows)
        add(TimeRange{row.slices.front().start, row.slices.back().end}.shifted(row.shift));
    std::ranges::for_each(m_stretches, add);
    return all;
}

std::optional<Highlights::Found> Highlights::step(Ns time, std::optional<Pick> from, bool forward) const {
    using Order = std::pair<Ns, Pick>;
    const Order here(time, from.value_or(Pick()));
    std::optional<Order> best;
    std::optional<Order> wrapped;
    std::int64_t passed = 0;
    const auto keep = [forward](std::optional<Order>& kept, const Order& other) {
        kept = !kept ? other : forward ? std::min(*kept, other) : std::max(*kept, other);
    };
    for (const auto& entry : m_rows) {
        const SliceRow& slices = entry.second.slices;
        const auto orderOf = [&entry](const Slice& slice) {
            const auto [shown, lane, row] = entry.first;
            return Order(slice.start + entry.second.shift, {shown, {lane, row, slice.link}});
        };
        const auto split = std::ranges::partition_point(slices, [&](const Slice& slice) {
            return forward && from ? orderOf(slice) <= here : orderOf(slice) < here;
        });
        passed += split - slices.begin();
        if (split != (forward ? slices.end() : slices.begin()))
            keep(best, orderOf(forward ? *split : *std::prev(split)));
        keep(wrapped, orderOf(forward ? slices.front() : slices.back()));
    }
    if (best)
        return Found{best->second, forward ? passed + 1 : passed};
    return wrapped ? std::optional(Found{wrapped->second, forward ? 1 : m_count}) : std::nullopt;
}

} // namespace npulens
