#include "core/analyses/memory/block_places.h"

#include "core/query/grouping.h"

#include <algorithm>

namespace npulens {

BlockPlaces::BlockPlaces(const Dataset& data, const Rank& rank, const MemoryBlocks& blocks)
    : m_data(data), m_blocks(blocks) {
    const Profile& job = data.profile().wholeJob();
    const Rank* whole = job.findRank(rank.id);
    const KernelTable& kernels = whole->kernels;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        if (!isCounted(kernels.role[row]))
            continue;
        if (const Ns called = kernels.callTime.value(row, -1); called >= 0)
            m_calls.emplace_back(called, row);
        if (const Ns launched = kernels.launchTime.value(row, -1); launched >= 0)
            m_launches.emplace_back(launched, row);
    }
    std::ranges::sort(m_calls);
    std::ranges::sort(m_launches);
    if (!m_calls.empty() || !m_launches.empty())
        m_structure = &structureOf(job, static_cast<std::uint32_t>(whole - job.ranks.data()));
}

KernelPlace BlockPlaces::placeOf(const MemoryBlock& block) const {
    // The graph engine allocates while it launches, later than the framework's call.
    const bool isOfEngine = m_data.profile().strings->view(block.name).starts_with("cann::");
    const Launches& launches = isOfEngine || m_calls.empty() ? m_launches : m_calls;
    if (launches.empty())
        return {};
    const auto next = std::ranges::lower_bound(launches, block.allocated, {}, &Launches::value_type::first);
    const auto placeAt = [this](Launches::const_iterator launch) { return m_structure->places[launch->second]; };
    const bool hasNext = next != launches.end();
    const bool hasLast = next != launches.begin();
    if (isOfEngine && hasNext)
        return placeAt(next);
    for (const HostEvent* op = m_blocks.operatorOf(block); op != nullptr; op = m_blocks.callerOf(op)) {
        if (hasNext && next->first <= op->end)
            return placeAt(next);
        if (hasLast && std::prev(next)->first >= op->start)
            return placeAt(std::prev(next));
    }
    // An operator without a kernel, such as empty(), has what the kernels on both sides agree on.
    if (!hasNext || !hasLast || placeAt(next).phase != placeAt(std::prev(next)).phase)
        return {};
    KernelPlace place = placeAt(next);
    if (place.module != placeAt(std::prev(next)).module)
        place.module = StringId::None;
    return place;
}

std::array<Table, 2> BlockPlaces::split(const AliveBlocks& alive) const {
    struct Sum {
        std::int64_t count = 0;
        std::int64_t bytes = 0;
    };
    using Key = std::tuple<bool, QString, Phase>; // Whether it is older than the capture, its module and its phase.
    std::array<std::map<Key, Sum>, 2> sums;
    std::int64_t all = 0;
    const auto add = [&](bool isOlder, const KernelPlace& place, std::int64_t bytes) {
        for (Sum* sum :
             {&sums[0][{isOlder, {}, place.phase}], &sums[1][{isOlder, m_data.text(place.module), place.phase}]}) {
            ++sum->count;
            sum->bytes += bytes;
        }
        all += bytes;
    };
    for (const MemoryBlock* block : alive.blocks) {
        const bool isOlder = block->allocated == MemoryBlock::before;
        add(isOlder, isOlder ? KernelPlace() : placeOf(*block), block->bytes);
    }
    if (alive.unlisted > 0)
        add(true, {}, alive.unlisted);

    using enum Column::Audience;
    std::array<Table, 2> tables;
    for (const bool byModule : {false, true}) {
        Table& table = tables.at(byModule ? 1 : 0);
        table = {byModule ? Text::tr("Live, by module") : Text::tr("Live, by phase"),
                 {{"module", Text::tr("Module"), Column::Kind::Text, byModule ? All : Nobody},
                  {"phase", keyTitle(GroupKey::Phase), Column::Kind::Text, Programs},
                  {"phase_label", keyTitle(GroupKey::Phase), Column::Kind::Text, Readers},
                  {"before_capture", Text::tr("(allocated before the capture)"), Column::Kind::Flag, Programs},
                  {"count", Text::tr("Blocks"), Column::Kind::Count},
                  {"bytes", Text::tr("Size"), Column::Kind::Memory},
                  {"share", Text::tr("Share"), Column::Kind::Share}}};
        const Text unknown =
            m_structure != nullptr ? Text::tr("(in no phase)") : Text::tr("(unknown without the host's trace)");
        const std::map<Key, Sum>& own = sums.at(byModule ? 1 : 0);
        std::vector<std::pair<Key, Sum>> rows(own.begin(), own.end());
        std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second.bytes; });
        for (const auto& [key, sum] : rows) {
            const auto& [isOlder, module, phase] = key;
            table.rows.push_back({module, QString::fromUtf8(bytesOf(phaseName(phase))),
                                  isOlder                   ? Text::tr("(allocated before the capture)")
                                  : phase == Phase::Unknown ? unknown
                                                            : phaseTitle(phase),
                                  QString(isOlder ? "true" : "false"), idCell(isOlder ? noId : sum.count), sum.bytes,
                                  shareOf(sum.bytes, all)});
        }
    }
    return tables;
}

} // namespace npulens
