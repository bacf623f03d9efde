#include "core/advisor/checks/clue_places.h"

#include "core/advisor/checks/rank_edits.h"
#include "core/base/append.h"

#include <numeric>

namespace npulens {
namespace {

/// The part of a clue that comes from one line.
struct LinePart {
    StringId line = StringId::None;
    Rows rows; ///< Empty if the part is the whole clue.
    std::int64_t count = 0;
    std::optional<Ns> time;
};

Ns timeOfRows(const RankView& rank, const Rows& rows) {
    return std::accumulate(rows.begin(), rows.end(), Ns{0},
                           [&rank](Ns sum, std::uint32_t row) { return sum + rank.kernels.duration[row]; });
}

/// A clue that sums kernels may hold those of many lines, and accepting one must leave the others.
std::vector<LinePart> partsByLine(const RankView& rank, const Clue& clue) {
    const Rows& rows = clue.where.kernels;
    if (rows.empty() || std::ssize(rows) != clue.count || clue.time != timeOfRows(rank, rows))
        return {{lineOfPlace(rank.data, clue.stack), {}, clue.count, clue.time}};
    std::vector<LinePart> parts;
    QHash<StringId, std::size_t> partOfLine;
    for (const std::uint32_t row : rows) {
        const StringId line = lineOfPlace(rank.data, rank.kernels.stack[row]);
        const std::size_t index = partOfLine.value(line, parts.size());
        if (index == parts.size()) {
            partOfLine.insert(line, index);
            parts.push_back({line});
        }
        parts[index].rows.push_back(row);
    }
    for (LinePart& part : parts) {
        part.count = std::ssize(part.rows);
        part.time = timeOfRows(rank, part.rows);
    }
    return parts;
}

void keepOnly(const RankView& rank, Rows rows, Clue& clue) {
    std::ranges::sort(rows);
    clue.count = std::ssize(rows);
    clue.time = timeOfRows(rank, rows);
    const std::uint32_t longest =
        std::ranges::max(rows, {}, [&](std::uint32_t row) { return rank.kernels.duration[row]; });
    clue.kernel = KernelRef{rank.index, longest};
    clue.stack = rank.kernels.stack[longest];
    clue.where = {std::move(rows)};
}

/// Returns whether the edit touched any of it.
bool leaveOutOfEdit(const Occurrences& gone, Edit& edit) {
    const QSet<std::uint32_t> kernels(gone.kernels.begin(), gone.kernels.end());
    const QSet<std::uint32_t> calls(gone.calls.begin(), gone.calls.end());
    std::set<std::pair<Ns, Ns>> ranges;
    QSet<Ns> ends;
    for (const TimeRange& range : gone.stretches)
        ranges.insert({range.start, range.end});
    for (const TimeRange& event : gone.hostEvents) {
        ranges.insert({event.start, event.end});
        ends.insert(event.end);
    }
    const auto isGone = [&ranges](const TimeRange& range) { return ranges.contains({range.start, range.end}); };
    std::size_t removed = 0;
    for (Change& change : edit) {
        if (!change.where)
            return false;
        Occurrences where = *change.where;
        removed += std::erase_if(where.kernels, [&kernels](std::uint32_t row) { return kernels.contains(row); });
        removed += std::erase_if(where.calls, [&calls](std::uint32_t row) { return calls.contains(row); });
        removed += std::erase_if(where.hostEvents, isGone);
        // The host's work after a synchronisation goes with it.
        removed += std::erase_if(where.stretches,
                                 [&](const TimeRange& range) { return isGone(range) || ends.contains(range.start); });
        change.where = std::make_shared<const Occurrences>(std::move(where));
    }
    std::erase_if(edit, [](const Change& change) { return change.where->isEmpty(); });
    return removed > 0;
}

/// Returns whether anything of the clue stays. What does not is added to `gone`.
bool sortOutLines(const RankView& rank, PlaceSorter& sorter, Clue& clue, Occurrences& gone) {
    Rows staying;
    bool stays = false;
    for (const LinePart& part : partsByLine(rank, clue)) {
        if (!sorter.accepts({clue.what, rank.data.text(part.line), {rank.rank.id}, part.count, part.time})) {
            stays = true;
            append(staying, part.rows);
        } else {
            gone.add(part.rows.empty() ? placesOfClues({clue}) : Occurrences{part.rows});
        }
    }
    if (!staying.empty() && std::ssize(staying) < clue.count)
        keepOnly(rank, std::move(staying), clue);
    return stays;
}

Ns timeInEstimate(const std::vector<Clue>& clues) {
    return std::accumulate(clues.begin(), clues.end(), Ns{0},
                           [](Ns sum, const Clue& clue) { return sum + (clue.isMinor ? 0 : clue.time.value_or(0)); });
}

} // namespace

void sortOutPlaces(const RankView& rank, PlaceSorter sorter, RankOutcome& outcome) {
    std::vector<Clue>& clues = outcome.clues;
    std::ranges::stable_sort(clues, std::greater(),
                             [](const Clue& clue) { return std::pair(!clue.isMinor, clue.time); });
    const Ns timeBefore = timeInEstimate(clues);
    Occurrences gone;
    std::vector<Clue> staying;
    staying.reserve(clues.size());
    for (Clue& clue : clues) {
        const bool isListed = staying.size() < RankPart::mostClues;
        if ((!isListed && !sorter.mayAccept()) || sortOutLines(rank, sorter, clue, gone))
            staying.push_back(std::move(clue));
        if (const std::vector<FindingPlace> places = sorter.takeStaying(); isListed)
            append(outcome.places, places);
    }
    clues = std::move(staying);
    outcome.accepted = sorter.takeAccepted();
    const Ns timeLeft = timeInEstimate(clues);
    if (timeLeft == timeBefore)
        return;
    // The replay would otherwise count what was accepted as saved.
    outcome.hasTooWideEdit = !outcome.edit.empty() && !leaveOutOfEdit(gone, outcome.edit);
    if (outcome.lost && !outcome.losesBeyondClues && *outcome.lost <= timeBefore)
        outcome.lost = std::min(*outcome.lost, timeLeft);
    outcome.lostOutsideSteps = std::min(outcome.lostOutsideSteps, outcome.lost.value_or(0));
}

} // namespace npulens
