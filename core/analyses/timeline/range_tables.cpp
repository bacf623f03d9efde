#include "core/analyses/timeline/range_tables.h"

#include "core/base/format.h"
#include "core/derive/steps/copy_waits.h"
#include "core/query/grouping.h"

#include <algorithm>

namespace npulens {
namespace {

struct RangeSum {
    std::int64_t count = 0;
    Ns time = 0;

    void add(const RangeSum& more) {
        count += more.count;
        time += more.time;
    }
};

/// By the English text, which orders equal times.
using NamedSums = std::map<QString, std::pair<Text, RangeSum>>;

void addNamed(NamedSums& sums, const Text& name, const RangeSum& sum) {
    auto& entry = sums[name.in(Language::English)];
    entry.first = name;
    entry.second.add(sum);
}

Table tableOfSums(const Text& title, const Text& nameTitle, const NamedSums& sums) {
    constexpr std::size_t mostRows = 12;
    std::vector<std::pair<Text, RangeSum>> rows;
    rows.reserve(sums.size());
    Ns total = 0;
    for (const auto& [name, row] : sums)
        total += rows.emplace_back(row).second.time;
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second.time; });
    if (rows.size() > mostRows) {
        rows[mostRows - 1].first =
            Text::tr("%1 others").arg(formatCount(std::ssize(rows) - std::int64_t{mostRows} + 1));
        for (; rows.size() > mostRows; rows.pop_back())
            rows[mostRows - 1].second.add(rows.back().second);
    }
    Table table{title,
                {{"name", nameTitle},
                 {"count", Text::tr("Count"), Column::Kind::Count},
                 {"total_ns", Text::tr("Total"), Column::Kind::Duration},
                 {"share", Text::tr("Share"), Column::Kind::Share}}};
    for (const auto& [name, sum] : rows)
        table.rows.push_back({name, sum.count, sum.time, shareOf(sum.time, total)});
    return table;
}

class RangeSummary {
public:
    RangeSummary(const Dataset& data, TimeRange range) : m_data(data), m_range(range) {}

    void addLane(const ShownRank& rank, const Lane& lane) {
        const TimeRange own = m_range.shifted(-rank.shift);
        if (isDeviceUse(lane.key.kind)) {
            const auto part = static_cast<std::size_t>(lane.key.kind) - static_cast<std::size_t>(LaneKind::Compute);
            m_devices[{m_data.profile().ranks[rank.index].id, lane.key.device}][part] =
                lane.covered.within(own.start, own.end);
        }
        const bool listsEvents =
            isTrack(lane.key.kind) || (lane.key.kind == LaneKind::Operators && rank.timeline->kernels.empty());
        if (!listsEvents && !lane.holdsKernels())
            return;
        const KernelTable& kernels = m_data.profile().ranks[rank.index].kernels;
        std::map<StringId, RangeSum> communication;
        for (const SliceRow& row : lane.rows) {
            for (const Slice& slice : slicesTouching(row, own)) {
                if (!own.overlaps(slice.start, slice.end))
                    continue;
                const RangeSum sum{1, std::min(slice.end, own.end) - std::max(slice.start, own.start)};
                if (listsEvents)
                    m_events[slice.name].add(sum);
                else if (const CopyFacts* copy = lane.copyOf(slice))
                    addCopy(*copy, sum);
                else if (slice.link != noLink && isCounted(kernels.role[slice.link]))
                    (kernels.role[slice.link] == KernelRole::Compute
                         ? m_kernels
                         : communication)[kernels.type[slice.link] != StringId::None ? kernels.type[slice.link]
                                                                                     : slice.name]
                        .add(sum);
            }
        }
        for (const auto& [type, sum] : communication)
            addNamed(m_communication, Text::list({textOf(type), lane.key.id != noId ? lane.role : Text()}), sum);
    }

    RangeTables finish() const {
        RangeTables tables{m_range,
                           deviceTable(),
                           tableOfSums(Text::tr("Kernels by type"), Text::tr("Type"), named(m_kernels)),
                           tableOfSums(Text::tr("Communication"), Text::tr("Type"), m_communication),
                           copyTable(),
                           tableOfSums(Text::tr("Events by name"), Text::tr("Name"), named(m_events))};
        tables.exceedsKernels = std::ranges::any_of(m_devices, [this](const auto& device) {
            return device.second[0] + device.second[1] + device.second[2] < m_range.length();
        });
        return tables;
    }

private:
    Text textOf(StringId name) const { return Text::literal(demangled(m_data.text(name))); }

    NamedSums named(const std::map<StringId, RangeSum>& sums) const {
        NamedSums all;
        for (const auto& [name, sum] : sums)
            addNamed(all, textOf(name), sum);
        return all;
    }

    void addCopy(const CopyFacts& copy, const RangeSum& sum) {
        auto& [all, bytes] = m_copies.try_emplace(copy.direction, RangeSum(), 0).first->second;
        all.add(sum);
        bytes = bytes && copy.bytes > 0 ? std::optional(*bytes + copy.bytes) : std::nullopt;
    }

    Table deviceTable() const {
        Table table{Text::tr("Busy and idle"),
                    {{"rank", Text::tr("Rank"), Column::Kind::Id},
                     {"busy_share", Text::tr("Busy"), Column::Kind::Share},
                     {"compute_ns", Text::tr("Compute"), Column::Kind::Duration},
                     {"exposed_ns", Text::tr("Exposed"), Column::Kind::Duration},
                     {"idle_ns", Text::tr("Idle"), Column::Kind::Duration}}};
        for (const auto& [id, parts] : m_devices) {
            const auto [compute, exposed, idle] = parts;
            const Ns all = compute + exposed + idle;
            table.rows.push_back(
                {QString::number(id.first) + (id.second != noId ? '/' + QString::number(id.second) : QString()), Cell(),
                 compute, exposed, idle});
            if (all > 0)
                table.rows.stored().back()[1] = shareOf(compute + exposed, all);
        }
        return table;
    }

    Table copyTable() const {
        Table table{Text::tr("Copies"),
                    {{"direction", Text::tr("Direction")},
                     {"count", Text::tr("Count"), Column::Kind::Count},
                     {"total_ns", Text::tr("Total"), Column::Kind::Duration},
                     {"bytes", Text::tr("Size"), Column::Kind::Memory}}};
        for (const auto& [direction, sums] : m_copies)
            table.rows.push_back({copyTitle(direction), sums.first.count, sums.first.time, optionalCell(sums.second)});
        return table;
    }

    const Dataset& m_data;
    TimeRange m_range;
    /// By rank and device: compute, exposed communication and idle.
    std::map<std::pair<std::int64_t, std::int64_t>, std::array<Ns, 3>> m_devices;
    std::map<StringId, RangeSum> m_kernels;
    std::map<StringId, RangeSum> m_events;
    NamedSums m_communication;
    /// With their bytes, if all are known.
    std::map<CopyDirection, std::pair<RangeSum, std::optional<std::int64_t>>> m_copies;
};

} // namespace

RangeTables rangeTables(const Dataset& data, const std::vector<ShownRank>& ranks, TimeRange range,
                        const Progress& progress) {
    RangeSummary summary(data, range);
    for (const ShownRank& rank : ranks) {
        for (const Lane& lane : rank.timeline->lanes) {
            progress.throwIfCancelled();
            summary.addLane(rank, lane);
        }
    }
    return summary.finish();
}

} // namespace npulens
