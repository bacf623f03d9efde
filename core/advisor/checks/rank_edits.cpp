#include "core/advisor/checks/rank_edits.h"

#include "core/derive/replay/meetings.h"

#include <QSet>

namespace npulens {

Change changeOn(const RankView& rank, Change::Target target, Occurrences where, double factor) {
    return {target, factor, rank.rank.id, std::make_shared<const Occurrences>(std::move(where))};
}

Edit withoutKernels(const RankView& rank, const Rows& rows) {
    Edit edit{changeOn(rank, Change::Target::Kernels, {rows})};
    if (std::ranges::any_of(rows,
                            [&rank](std::uint32_t row) { return rank.kernels.role[row] == KernelRole::Communication; }))
        edit.push_back(changeOn(rank, Change::Target::Transfers, {rows}));
    return edit;
}

Edit shorterKernels(const RankView& rank, const Rows& rows, Ns lost) {
    Ns time = 0;
    for (const std::uint32_t row : rows)
        time += rank.kernels.duration[row];
    return {changeOn(rank, Change::Target::Kernels, {rows}, std::clamp(1 - shareOf(lost, time), 0.0, 1.0))};
}

Edit shorterTransfers(const RankView& rank, Occurrences where, Ns lost) {
    if (where.isEmpty())
        return {};
    const QSet<qint64> rows(where.kernels.begin(), where.kernels.end());
    const QSet<qint64> calls(where.calls.begin(), where.calls.end());
    Ns time = 0;
    for (const Exchange& exchange : meetingsOf(rank.data.profile()).ofRank[rank.index])
        time += rows.contains(exchange.row) || calls.contains(exchange.call) ? exchange.transfer() : 0;
    return {changeOn(rank, Change::Target::Transfers, std::move(where), std::clamp(1 - shareOf(lost, time), 0.0, 1.0))};
}

Occurrences placesOfEvents(const Events& events) {
    Occurrences where;
    for (const HostEvent* event : events)
        where.hostEvents.push_back({event->start, event->end});
    return where;
}

Occurrences placesOfClues(const std::vector<Clue>& clues) {
    Occurrences where;
    for (const Clue& clue : clues)
        where.add(clue.where.isEmpty() && clue.kernel ? Occurrences{{clue.kernel->row}} : clue.where);
    return where;
}

} // namespace npulens
