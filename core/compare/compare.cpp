#include "core/compare/compare.h"

#include "core/base/format.h"
#include "core/compare/cluster_changes.h"
#include "core/compare/finding_changes.h"
#include "core/compare/like_passes.h"
#include "core/compare/memory_changes.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/steps/copy_waits.h"
#include "core/derive/steps/step_means.h"
#include "core/derive/structure/structure.h"
#include "core/query/rank_scope.h"
#include "core/result/operator_tables.h"
#include "core/result/result.h"

#include <cmath>

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;
using Sides = std::array<Side, 2>;

/// Something that was called on a side.
struct Amount {
    std::int64_t count = 0;
    Ns total = 0;
    std::int64_t steps = 1;

    double mean() const { return shareOf(total, count); }
    double perStep() const { return shareOf(total, steps); }
};

struct Change {
    Text label;
    std::array<Amount, 2> sides;
    std::size_t source = 0; ///< Its place before sorting.

    bool isOnBoth() const { return sides[0].count > 0 && sides[1].count > 0; }

    /// Without steps, what the candidate's calls take more than they would have in the baseline.
    Ns size(bool perStep) const {
        return std::llround(perStep || !isOnBoth()
                                ? sides[1].perStep() - sides[0].perStep()
                                : (sides[1].mean() - sides[0].mean()) * static_cast<double>(sides[1].count));
    }
};

Cell ratioCell(double candidate, double baseline) {
    return baseline > 0 ? Cell(candidate / baseline) : Cell();
}

/// Sorts `changes` as the table lists them.
Table changeTable(const Text& title, std::vector<Change>& changes, bool perStep) {
    std::ranges::stable_sort(changes, std::greater(),
                             [perStep](const Change& change) { return std::abs(change.size(perStep)); });
    const Audience withSteps = perStep ? Audience::All : Audience::Programs;
    const Audience withoutSteps = perStep ? Audience::Programs : Audience::All;
    Table table{title,
                {{"item", Text::tr("Item")},
                 {"status", Text::tr("Status"), Kind::Text, Audience::Programs},
                 {"change_ns", Text::tr("Change"), Kind::Change},
                 {"baseline_ns", Text::tr("Baseline"), Kind::Duration, withSteps},
                 {"candidate_ns", Text::tr("Candidate"), Kind::Duration, withSteps},
                 {"baseline_mean_ns", Text::tr("Baseline mean"), Kind::Duration, withoutSteps},
                 {"candidate_mean_ns", Text::tr("Candidate mean"), Kind::Duration, withoutSteps},
                 {"ratio", Text::tr("Candidate / baseline"), Kind::Number},
                 {"baseline_calls", Text::tr("Baseline calls"), Kind::Number},
                 {"candidate_calls", Text::tr("Candidate calls"), Kind::Number},
                 {"baseline_share", Text::tr("Baseline share"), Kind::Share, withoutSteps},
                 {"candidate_share", Text::tr("Candidate share"), Kind::Share, withoutSteps},
                 {"note", Text::tr("Status"), Kind::Text, Audience::Readers}}};
    std::array<Ns, 2> all{};
    for (const Change& change : changes)
        all = {all[0] + change.sides[0].total, all[1] + change.sides[1].total};
    const auto time = [](const Amount& amount, double value) {
        return amount.count > 0 ? Cell(Ns{std::llround(value)}) : Cell();
    };
    for (const Change& change : changes) {
        const auto& [before, after] = change.sides;
        const bool isAdded = before.count == 0;
        const QString status = change.isOnBoth() ? "both" : isAdded ? "added" : "removed";
        const Text note = change.isOnBoth() ? Text() : isAdded ? Text::tr("added") : Text::tr("removed");
        const Cell ratio = !change.isOnBoth() ? Cell()
                           : perStep          ? ratioCell(after.perStep(), before.perStep())
                                              : ratioCell(after.mean(), before.mean());
        Row& row = table.rows.stored().emplace_back();
        row.emplace_back(change.label);
        row.emplace_back(status);
        row.emplace_back(change.size(perStep));
        row.insert(row.end(), {time(before, before.perStep()), time(after, after.perStep()),
                               time(before, before.mean()), time(after, after.mean()), ratio});
        for (const double figure : {shareOf(before.count, before.steps), shareOf(after.count, after.steps),
                                    shareOf(before.total, all[0]), shareOf(after.total, all[1])})
            row.emplace_back(figure);
        row.emplace_back(note);
    }
    return table;
}

BarChart divergingChart(const Text& title, const Table& table) {
    constexpr std::size_t mostBars = 10;
    BarChart chart{.title = title, .series = {{Text::tr("Slower"), 0xD55E00}, {Text::tr("Faster"), 0x0072B2}}};
    const auto column = std::ranges::find(table.columns, "change_ns", &Column::key) - table.columns.begin();
    for (std::size_t index = 0; index < std::min(table.rows.size(), mostBars); ++index) {
        const Row row = table.rows[index];
        if (const auto* change = std::get_if<Ns>(&row[column])) {
            chart.bars.push_back({std::get<Text>(row[0]), Filter()});
            chart.series[0].values.push_back(std::max<Ns>(*change, 0));
            chart.series[1].values.push_back(std::min<Ns>(*change, 0));
        }
    }
    return chart;
}

std::set<std::int64_t> ranksOfSameStage(const Profile& profile, std::uint32_t rank) {
    const std::vector<RankPlace>& places = clusterOf(profile).places;
    std::set<std::int64_t> ids;
    for (std::size_t index = 0; index < places.size(); ++index)
        if (places[index].stage == places[rank].stage)
            ids.insert(profile.ranks[index].id);
    return ids;
}

/// The passes in which these kernels run: the forward ones, or else the backward ones. Kernels outside all passes, such
/// as the optimizer's, go by the forward passes of their ranks.
std::int64_t passesBehind(const Dataset& data, KernelRefs kernels) {
    std::array<std::set<std::pair<std::uint32_t, std::int32_t>>, 2> passes;
    std::set<std::uint32_t> ranks;
    for (const KernelRef ref : kernels) {
        const RankStructure& structure = structureOf(data.profile(), ref.rank);
        ranks.insert(ref.rank);
        if (const std::int32_t pass = structure.places[data.rank(ref).wholeRow(ref.row)].pass; pass != noId)
            passes[structure.passes[pass].phase == Phase::Backward ? 1 : 0].emplace(ref.rank, pass);
    }
    if (!passes[0].empty() || !passes[1].empty())
        return std::ssize(passes[passes[0].empty() ? 1 : 0]);
    std::int64_t count = 0;
    for (const std::uint32_t rank : ranks)
        count += std::max<std::int64_t>(
            1, std::ranges::count_if(structureOf(data.profile(), rank).passes,
                                     [](const ModelPass& pass) { return pass.phase != Phase::Backward; }));
    return count;
}

class Comparer {
public:
    explicit Comparer(const Sides& sides) : m_sides(sides), m_perStep(sides[0].hasSteps() && sides[1].hasSteps()) {}

    Comparison run(const std::vector<GroupKey>& keys, const AdviceSettings& settings, Progress& progress) {
        m_result.isPerStep = m_perStep;
        m_result.diagnostics = diagnosticsOf(m_sides);
        m_result.notes = {m_perStep ? Text::tr("Times and calls are means per rank and step.")
                                    : Text::tr("A side has no steps, so calls are compared by their mean and their "
                                               "share. The change is what the candidate's calls "
                                               "take more than they would at the baseline's mean."),
                          partialWarning(m_result.diagnostics)};
        compareSteps();
        comparePasses();
        if (m_perStep && m_passes.kinds().size() < 2)
            noteWhatStepsLeaveOut();
        progress.throwIfCancelled();
        compareKernels(keys);
        progress.throwIfCancelled();
        compareHostOperators();
        compareCopies();
        compareMemory();
        m_result.memoryOperators = memoryChanges(m_sides, m_result.notes);
        ClusterChanges cluster = compareClusters(m_sides, m_perStep);
        m_result.ranks = std::move(cluster.ranks);
        m_result.links = std::move(cluster.links);
        m_result.linkPicture = cluster.linkPicture;
        m_result.notes.insert(m_result.notes.end(), cluster.notes.begin(), cluster.notes.end());
        m_result.findings = findingChanges(m_sides, settings, progress);
        return std::move(m_result);
    }

private:
    /// A side that recorded none of something has not removed it.
    bool areOnBoth(const std::array<bool, 2>& recorded, const Text& what) {
        if (recorded[0] != recorded[1])
            m_result.notes.push_back(notRecordedOn(recorded[0] ? 1 : 0, what));
        return recorded[0] && recorded[1];
    }

    /// The mean over the ranks of all their chosen time.
    static StepTime meanWholeTimeOf(const Side& side) {
        std::vector<StepTime> ofRanks;
        for (const Rank& rank : side.data.profile().ranks)
            if (side.filter.hasRank(rank.id) && !rank.stepTimes.empty())
                ofRanks.push_back(wholeTimeOf(rank, side.filter));
        return meanStepOf(ofRanks);
    }

    void compareSteps() {
        const std::array means = m_perStep ? meanSteps(m_sides)
                                           : madeAlike({meanWholeTimeOf(m_sides[0]), meanWholeTimeOf(m_sides[1])},
                                                       m_sides[0].recordsCopies() && m_sides[1].recordsCopies());
        Table& table = m_result.step = {
            m_perStep ? Text::tr("The step") : Text::tr("Time in all"),
            {{"item", Text::tr("Item")},
             {"part", Text::tr("Item"), Kind::Text, Audience::Programs},
             {"change_ns", Text::tr("Change"), Kind::Change, m_perStep ? Audience::All : Audience::Programs},
             {"baseline_ns", Text::tr("Baseline"), Kind::Duration},
             {"candidate_ns", Text::tr("Candidate"), Kind::Duration},
             {"baseline_share", Text::tr("Baseline share"), Kind::Share},
             {"candidate_share", Text::tr("Candidate share"), Kind::Share}}};
        if (!areOnBoth({means[0].length() > 0, means[1].length() > 0}, Text::tr("Time per step")))
            return;
        if (m_perStep && means[0].lacksTail)
            m_result.notes.push_back(Text::tr(
                "A side does not show when its next step begins, so the time between steps is left out on both."));
        std::vector<StepPart> parts{{"total", Text::tr("Total"), [](const StepTime& time) { return time.length(); }}};
        std::ranges::copy(stepParts(means), std::back_inserter(parts));
        std::vector<Text> changes;
        for (const StepPart& part : parts) {
            const Ns before = part.of(means[0]);
            const Ns after = part.of(means[1]);
            table.rows.push_back({part.title, part.key, m_perStep ? Cell(after - before) : Cell(), before, after,
                                  shareOf(before, means[0].length()), shareOf(after, means[1].length())});
            changes.push_back(!changes.empty() ? Text::tr("%1 %2").arg(part.title).arg(formatChange(after - before))
                                               : (after > before   ? Text::tr("The step takes %1 longer (%2).")
                                                  : after < before ? Text::tr("The step takes %1 less (%2).")
                                                                   : Text::tr("The step takes as long as before."))
                                                     .arg(formatDuration(std::abs(after - before)))
                                                     .arg(formatShare(shareOf(std::abs(after - before), before))));
        }
        if (m_perStep)
            m_result.summary = {changes.front(), Text::list({changes.begin() + 1, changes.end()})};
        m_result.stepChart = divergingChart(Text::tr("Change of the step"), table);
    }

    std::vector<Change> changesOf(const std::vector<GroupPair>& pairs, const std::vector<GroupKey>& keys) const {
        const std::array allSteps{m_sides[0].stepCount(), m_sides[1].stepCount()};
        std::vector<Change> changes;
        for (const GroupPair& pair : pairs) {
            Change change{pair.label, {}, changes.size()};
            for (std::size_t side = 0; side < 2; ++side) {
                const Group& group = pair.sides[side];
                // A group of one stage, rank or step is not spread over the others.
                Filter only;
                if (!group.kernels.empty() && std::ranges::count(keys, GroupKey::Stage) > 0)
                    only.ranks = ranksOfSameStage(m_sides[side].data.profile(), group.first().rank);
                if (!group.kernels.empty() && std::ranges::count(keys, GroupKey::Rank) > 0)
                    only.ranks = {m_sides[side].data.rank(group.first()).id};
                if (!group.kernels.empty() && std::ranges::count(keys, GroupKey::Step) > 0)
                    only.steps = {m_sides[side].data.at(&KernelTable::step, group.first())};
                change.sides[side] = {group.statistics.count, group.statistics.total,
                                      !m_perStep         ? 1
                                      : only == Filter() ? allSteps[side]
                                                         : m_sides[side].stepCount(only)};
            }
            changes.push_back(change);
        }
        return changes;
    }

    void comparePasses() {
        m_result.passes = passChangeTable(m_passes);
        if (m_passes.stepsAreUnlike()) {
            m_result.summary.clear();
            m_result.stepChart = divergingChart(Text::tr("Change of the passes"), m_result.passes);
            m_result.notes.push_back(Text::tr(
                "The tables of the step, the host and communication mix passes of different phases or sizes."));
        }
        std::ranges::move(describePassChanges(m_passes), std::back_inserter(m_result.summary));
    }

    const PassMatching::Place* passOf(std::size_t side, KernelRef ref) const {
        return m_passes.placeOf(side, ref.rank, m_sides[side].data.rank(ref).wholeRow(ref.row));
    }

    Matching matchByPhase(std::vector<GroupKey> keys) {
        std::array kernels{m_sides[0].kernels(false, false), m_sides[1].kernels(false, false)};
        for (std::size_t side = 0; side < 2; ++side) {
            const std::vector<double> weights = m_passes.weightsOn(side);
            std::erase_if(kernels[side], [&](KernelRef ref) {
                const PassMatching::Place* pass = passOf(side, ref);
                return pass == nullptr || weights[pass->kind] <= 0;
            });
        }
        if (m_passes.hasSeveralPhases() && std::ranges::count(keys, GroupKey::Phase) == 0)
            keys.push_back(GroupKey::Phase);
        m_result.notes.push_back(
            Text::tr("Kernels are given for a mean pass of their phase, of the sizes that both sides have."));
        return matchGroups(m_sides, kernels, keys);
    }

    void divideByPasses(const std::vector<GroupPair>& pairs, std::vector<Change>& changes) const {
        // Amounts are whole numbers, so they stand for this many mean passes.
        constexpr std::int64_t passes = 100'000;
        for (std::size_t side = 0; side < 2; ++side) {
            const std::vector<double> weights = m_passes.weightsOn(side);
            for (Change& change : changes) {
                double count = 0;
                double total = 0;
                for (const KernelRef ref : pairs[change.source].sides[side].kernels) {
                    const double weight = weights[passOf(side, ref)->kind] * passes;
                    count += weight;
                    total += weight * static_cast<double>(m_sides[side].data.at(&KernelTable::duration, ref));
                }
                change.sides[side] = {count > 0 ? std::max<std::int64_t>(1, std::llround(count)) : 0,
                                      std::llround(total), passes};
            }
        }
    }

    void noteWhatStepsLeaveOut() {
        std::array<Ns, 2> outside{};
        bool hasFoundSteps = false;
        bool lacksLastTail = false;
        for (std::size_t side = 0; side < 2; ++side) {
            const auto& [data, filter] = m_sides[side];
            hasFoundSteps = hasFoundSteps || (data.profile().hasFoundSteps && filter.steps.empty());
            for (const KernelRef ref :
                 data.profile().hasFoundSteps ? selectKernels(data, filter) : std::vector<KernelRef>())
                outside[side] += data.at(&KernelTable::step, ref) == noId ? data.at(&KernelTable::duration, ref) : 0;
            for (const Rank& rank : data.profile().ranks)
                lacksLastTail =
                    lacksLastTail ||
                    (filter.hasRank(rank.id) &&
                     std::ssize(stepsForMeans(rank, filter.steps)) <
                         std::ranges::count_if(rank.stepTimes, [&steps = m_sides[side].filter](const StepTime& time) {
                             return steps.hasStep(time.step);
                         }));
        }
        if (hasFoundSteps && outside[0] + outside[1] > 0)
            m_result.summary.push_back(Text::tr("Outside the steps, as in a prefill, kernels take %1 in the baseline "
                                                "and %2 in the candidate. The tables leave them out.")
                                           .arg(formatDuration(outside[0]))
                                           .arg(formatDuration(outside[1])));
        if (lacksLastTail)
            m_result.notes.push_back(
                Text::tr("The step's table leaves out a last step whose end is unknown; the other tables include it."));
    }

    bool havePasses(const std::array<std::vector<KernelRef>, 2>& kernels) const {
        return std::ranges::all_of(std::array{0, 1}, [&](int side) {
            return !structureOf(m_sides[side].data.profile(), kernels[side].front().rank).passes.empty();
        });
    }

    /// A module may be one kernel on one side and ten on the other, so the mean of its kernels says nothing.
    void countByPasses(const std::vector<GroupPair>& pairs, std::vector<Change>& changes) {
        for (Change& change : changes)
            for (std::size_t side = 0; side < 2; ++side)
                change.sides[side].count = passesBehind(m_sides[side].data, pairs[change.source].sides[side].kernels);
        m_result.notes.push_back(Text::tr("For these groups of kernels, a call is one pass through the model."));
    }

    void compareKernels(const std::vector<GroupKey>& keys) {
        std::array kernels{m_sides[0].kernels(m_perStep, false), m_sides[1].kernels(m_perStep, false)};
        const bool hasKernels = areOnBoth({!kernels[0].empty(), !kernels[1].empty()}, Text::tr("Kernels"));
        // A group of one stage, rank or step has only the passes of that one.
        const bool byPhase = m_passes.kinds().size() > 1 && std::ranges::none_of(keys, [](GroupKey key) {
                                 return key == GroupKey::Stage || key == GroupKey::Rank || key == GroupKey::Step;
                             });
        Matching matching =
            byPhase ? matchByPhase(keys) : matchGroups(m_sides, hasKernels ? kernels : decltype(kernels)(), keys);
        m_result.notes.insert(m_result.notes.end(), matching.notes.begin(), matching.notes.end());
        std::vector<Change> changes = changesOf(matching.pairs, matching.keys);
        if (byPhase)
            divideByPasses(matching.pairs, changes);
        else if (!m_perStep && hasKernels && std::ranges::min(matching.keys) >= GroupKey::Phase && havePasses(kernels))
            countByPasses(matching.pairs, changes);
        Table& table = m_result.kernels = changeTable(Text::tr("Kernels"), changes, m_perStep || byPhase);
        for (Column column : columnsOf(matching.keys)) {
            column.audience = column.audience == Audience::Readers ? Audience::Nobody : Audience::Programs;
            table.columns.push_back(column);
        }
        for (std::size_t row = 0; row < changes.size(); ++row) {
            const GroupPair& pair = m_result.kernelPairs.emplace_back(std::move(matching.pairs[changes[row].source]));
            const Dataset& data = m_sides[pair.exampleSide()].data;
            const KernelRef example = pair.sides[pair.exampleSide()].first();
            for (const GroupKey key : matching.keys)
                for (const Cell& cell : cellsOf(data, {key}, example))
                    table.rows.stored()[row].push_back(
                        key == GroupKey::Operator && matching.byOperator
                            ? data.text(data.at(&KernelTable::frameworkOperator, example))
                        : key == GroupKey::Module ? moduleInMatching(matching, data, example)
                                                  : cell);
        }
        m_result.kernelChart = divergingChart(Text::tr("The largest changes"), table);

        changes = changesOf(hasKernels ? matchCollectives(m_sides, m_perStep) : std::vector<GroupPair>(), {});
        m_result.communication = changeTable(Text::tr("Communication"), changes, m_perStep);
    }

    /// One inside another of its name adds no time.
    std::map<QString, Amount> hostOperatorsOf(const Side& side) const {
        QHash<StringId, Amount> amounts;
        std::int64_t steps = 0;
        for (const Rank& rank : side.data.profile().ranks) {
            if (!side.filter.hasRank(rank.id) || !rank.activity || rank.activity->operators.empty())
                continue;
            steps += std::ranges::count_if(rank.activity->steps,
                                           [&](const StepWindow& window) { return side.filter.hasStep(window.step); });
            QHash<StringId, std::pair<std::uint16_t, Ns>> openUntil;
            for (const HostEvent& event : rank.activity->operators) {
                if (!side.filter.hasStep(event.step) || (m_perStep && event.step == noId))
                    continue;
                Amount& amount = amounts[event.name];
                ++amount.count;
                if (auto& until = openUntil[event.name]; until <= std::pair(event.thread, event.start)) {
                    amount.total += event.duration();
                    until = {event.thread, event.end};
                }
            }
        }
        std::map<QString, Amount> byName;
        for (auto amount = amounts.cbegin(); amount != amounts.cend(); ++amount)
            // Functions stand among them for the data loader's sake.
            if (side.data.frame(amount.key()).file.isEmpty())
                byName[side.data.text(amount.key())] = {amount->count, amount->total, m_perStep ? steps : 1};
        return byName;
    }

    void compareHostOperators() {
        const std::array amounts{hostOperatorsOf(m_sides[0]), hostOperatorsOf(m_sides[1])};
        std::map<QString, std::array<Amount, 2>> both;
        if (areOnBoth({!amounts[0].empty(), !amounts[1].empty()}, Text::tr("Host operators")))
            for (std::size_t side = 0; side < 2; ++side)
                for (const auto& [name, amount] : amounts[side])
                    both[name][side] = amount;
        std::vector<Change> changes;
        changes.reserve(both.size());
        for (const auto& [name, sides] : both)
            changes.push_back({Text::literal(name), sides});
        m_result.hostOperators = changeTable(Text::tr("Host operators"), changes, m_perStep);
    }

    /// The copies of one direction that a side's devices waited for.
    struct Copies {
        Amount amount;
        std::set<QString> names;
    };

    std::map<CopyDirection, Copies> copiesOf(const Side& side) const {
        std::map<CopyDirection, Copies> copies;
        std::int64_t steps = 0;
        for (const Rank& rank : side.data.profile().ranks) {
            if (!side.filter.hasRank(rank.id))
                continue;
            steps += std::ssize(stepsForMeans(rank, side.filter.steps));
            std::optional<std::uint32_t> last;
            std::set<std::pair<CopyDirection, StringId>> named;
            for (const CopyWait& wait : copyWaitsForMeans(rank, side.filter.steps)) {
                const StreamTask& task = rank.activity->streamTasks[wait.task];
                Copies& sum = copies[task.copy.direction];
                sum.amount.count += static_cast<int>(std::exchange(last, wait.task) != wait.task);
                sum.amount.total += wait.time;
                if (named.insert({task.copy.direction, task.name}).second)
                    sum.names.insert(side.data.text(task.name));
            }
        }
        for (auto& [direction, sum] : copies)
            sum.amount.steps = m_perStep ? steps : 1;
        return copies;
    }

    /// By direction, so that a copy whose memory is no longer pinned meets its former self.
    void compareCopies() {
        const std::array copies{copiesOf(m_sides[0]), copiesOf(m_sides[1])};
        std::map<CopyDirection, std::array<Copies, 2>> both;
        if (!(copies[0].empty() && copies[1].empty()) &&
            areOnBoth({m_sides[0].recordsCopies(), m_sides[1].recordsCopies()}, Text::tr("Copies")))
            for (std::size_t side = 0; side < 2; ++side)
                for (const auto& [direction, sum] : copies[side])
                    both[direction][side] = sum;
        std::vector<Change> changes;
        for (const auto& [direction, sides] : both) {
            QStringList names;
            for (const Copies& side : sides)
                if (!side.names.empty())
                    names << QStringList(side.names.begin(), side.names.end()).join(" + ");
            names.removeDuplicates();
            changes.push_back({Text::list({copyTitle(direction), Text::literal(names.join(" → "))}),
                               {sides[0].amount, sides[1].amount}});
        }
        m_result.copies = changeTable(Text::tr("Waiting for copies"), changes, m_perStep);
    }

    void compareMemory() {
        Table& table = m_result.memory = {Text::tr("Peak memory"),
                                          {{"item", Text::tr("Rank")},
                                           {"baseline_bytes", Text::tr("Baseline"), Kind::Memory},
                                           {"candidate_bytes", Text::tr("Candidate"), Kind::Memory},
                                           {"ratio", Text::tr("Candidate / baseline"), Kind::Number}}};
        for (const auto& ranks : matchRanks(m_sides)) {
            std::array<std::optional<std::int64_t>, 2> peaks;
            QStringList ids;
            for (std::size_t side = 0; side < 2; ++side) {
                if (ranks[side]) {
                    const Rank& rank = m_sides[side].data.profile().ranks[*ranks[side]];
                    peaks[side] = peakMemory(rank, m_sides[side].filter);
                    ids << QString::number(rank.id);
                }
            }
            ids.removeDuplicates();
            if (peaks[0] || peaks[1])
                table.rows.push_back(
                    {Text::tr("Rank %1").arg(ids.join(" → ")), optionalCell(peaks[0]), optionalCell(peaks[1]),
                     peaks[0] && peaks[1] ? ratioCell(static_cast<double>(*peaks[1]), static_cast<double>(*peaks[0]))
                                          : Cell()});
        }
    }

    const Sides& m_sides;
    bool m_perStep;
    const PassMatching m_passes{m_sides};
    Comparison m_result;
};

} // namespace

Comparison compare(const Sides& sides, const std::vector<GroupKey>& keys, const AdviceSettings& settings,
                   Progress* progress) {
    Progress unwatched;
    return Comparer(sides).run(keys, settings, progress != nullptr ? *progress : unwatched);
}

Diagnostics diagnosticsOf(const Sides& sides) {
    Diagnostics all = sides[0].data.profile().diagnostics;
    for (const Diagnostic& more : sides[1].data.profile().diagnostics)
        if (std::ranges::none_of(
                all, [&more](const Diagnostic& known) { return known.code == more.code && known.file == more.file; }))
            all.push_back(more);
    return all;
}

std::optional<std::pair<std::int64_t, std::int64_t>> extremeRanks(const Profile& profile, const Filter& scope,
                                                                  Ns StepTime::*part) {
    std::map<std::int64_t, std::set<std::pair<Ns, std::int64_t>>> ofStage;
    for (std::size_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        Ns sum = 0;
        std::int64_t count = 0;
        for (const StepTime& time : rank.stepTimes) {
            sum += scope.hasStep(time.step) ? time.*part : 0;
            count += static_cast<int>(scope.hasStep(time.step));
        }
        if (count > 0 && rank.kernels.size() > 0)
            ofStage[clusterOf(profile).places[index].stage].emplace(sum / count, rank.id);
    }
    std::optional<std::pair<std::int64_t, std::int64_t>> extremes;
    Ns widest = -1;
    for (const auto& [stage, times] : ofStage) {
        if (const Ns gap = times.rbegin()->first - times.begin()->first; times.size() > 1 && gap > widest) {
            widest = gap;
            extremes = {times.begin()->second, times.rbegin()->second};
        }
    }
    return extremes;
}

} // namespace npulens
