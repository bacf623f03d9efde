#include "core/compare/call_changes.h"

#include "core/base/append.h"
#include "core/compare/call_table.h"
#include "core/compare/pass_changes.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/steps/copy_waits.h"
#include "core/derive/steps/step_means.h"
#include "core/derive/structure/structure.h"
#include "core/result/operator_tables.h"

namespace npulens {
namespace {

using Sides = std::array<Side, 2>;

MeanOf unitOfCalls(const ComparisonBasis& basis, bool byPass) {
    return byPass ? MeanOf::Pass : basis.perStep ? MeanOf::Step : MeanOf::Call;
}

CallTableMaker makerOfCalls(const ComparisonBasis& basis, const Text& title, MeanOf unit) {
    return {title, unit, unit == MeanOf::Step ? basis.tokens.scale : std::nullopt};
}

/// For the tables whose rows have no keys of their own.
void addPhaseColumn(CallTableMaker& maker) {
    if (maker.unit != MeanOf::Pass)
        return;
    maker.moreColumns = {phaseColumn()};
    maker.moreCells = [](const CallChange& change) { return Row{phaseCell(change.phase)}; };
}

/// The samples of a side for one table. `stepsOf` lists the steps in which a rank could have such calls.
template <typename StepsOf>
Samples samplesOfCalls(const ComparisonBasis& basis, std::size_t side, MeanOf unit, const StepsOf& stepsOf) {
    if (unit != MeanOf::Step)
        return unit == MeanOf::Pass ? basis.passes.samplesOn(side) : Samples::ofWholeCapture();
    const Filter& filter = basis.sides[side].filter;
    std::map<std::int64_t, std::int64_t> ranksOfStep;
    for (const Rank& rank : basis.sides[side].data.profile().ranks)
        if (filter.hasRank(rank.id))
            for (const std::int64_t step : stepsOf(rank))
                if (step != noId && filter.hasStep(step))
                    ++ranksOfStep[step];
    return Samples::ofSteps(ranksOfStep);
}

/// A side that recorded none of something has not removed it.
bool areOnBothSides(const std::array<bool, 2>& recorded, const Text& what, std::vector<Text>& notes) {
    if (recorded[0] != recorded[1])
        notes.push_back(notRecordedOn(recorded[0] ? 1 : 0, what));
    return recorded[0] && recorded[1];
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

/// Works out the amounts of groups of kernels on one side.
class GroupWeigher {
public:
    GroupWeigher(const ComparisonBasis& basis, std::size_t side, MeanOf unit, const std::vector<GroupKey>& keys)
        : m_passes(basis.passes), m_number(side), m_side(basis.sides[side]), m_unit(unit), m_keys(keys),
          m_samples(samplesOfCalls(basis, side, unit, [](const Rank& rank) {
              return rank.kernels.size() > 0 ? rank.steps() : std::set<std::int64_t>();
          })) {}

    Amount of(KernelRefs kernels) {
        for (const KernelRef ref : kernels)
            if (const auto sample = m_unit == MeanOf::Pass ? m_passes.sampleOf(m_number, m_side.data, ref)
                                                           : m_samples.ofStep(m_side.data.at(&KernelTable::step, ref)))
                m_sum.add(*sample, m_side.data.at(&KernelTable::duration, ref));
        Amount amount = m_sum.take();
        if (m_unit != MeanOf::Step || kernels.empty() ||
            !(has(GroupKey::Stage) || has(GroupKey::Rank) || has(GroupKey::Step)))
            return amount;
        // A group of one stage, rank or step is not spread over the others.
        amount = amount.scaled(m_samples.strata.front().divisor / stepsOfGroup(kernels.front()));
        if (has(GroupKey::Step))
            amount.time = {amount.time.mean, 0, 1};
        return amount;
    }

private:
    bool has(GroupKey key) const { return std::ranges::count(m_keys, key) > 0; }

    double stepsOfGroup(KernelRef example) {
        const Profile& profile = m_side.data.profile();
        const std::int64_t stage = has(GroupKey::Stage) ? clusterOf(profile).places[example.rank].stage : noId;
        const std::int64_t rank = has(GroupKey::Rank) ? m_side.data.rank(example).id : noId;
        const std::int64_t step = has(GroupKey::Step) ? m_side.data.at(&KernelTable::step, example) : noId;
        const auto [known, isNew] = m_stepsOfGroups.try_emplace({stage, rank, step});
        if (isNew) {
            Filter only;
            for (std::size_t index = 0; rank == noId && has(GroupKey::Stage) && index < profile.ranks.size(); ++index)
                if (clusterOf(profile).places[index].stage == stage)
                    only.ranks.insert(profile.ranks[index].id);
            if (rank != noId)
                only.ranks = {rank};
            if (step != noId)
                only.steps = {step};
            known->second = std::max<std::int64_t>(1, m_side.stepCount(only));
        }
        return static_cast<double>(known->second);
    }

    const PassMatching& m_passes;
    std::size_t m_number;
    const Side& m_side;
    MeanOf m_unit;
    std::vector<GroupKey> m_keys;
    Samples m_samples;
    AmountSum m_sum{m_samples};
    std::map<std::array<std::int64_t, 3>, std::int64_t> m_stepsOfGroups;
};

using SharedPairs = std::shared_ptr<const std::vector<GroupPair>>;

std::vector<CallChange> changesOfPairs(const ComparisonBasis& basis, const std::vector<GroupPair>& pairs, MeanOf unit,
                                       const std::vector<GroupKey>& keys) {
    std::vector<CallChange> changes(pairs.size());
    for (std::size_t side = 0; side < 2; ++side) {
        GroupWeigher weigher(basis, side, unit, keys);
        for (std::size_t index = 0; index < pairs.size(); ++index) {
            const std::vector<KernelRef>& kernels = pairs[index].sides[side].kernels;
            CallChange& change = changes[index];
            change.label = pairs[index].label;
            change.source = index;
            change.sides[side] = weigher.of(kernels);
            if (unit == MeanOf::Pass && !kernels.empty())
                change.phase = basis.passes.phaseOf(side, basis.sides[side].data, kernels.front());
        }
    }
    return changes;
}

auto kernelsOfPair(const SharedPairs& pairs) {
    return [pairs](const Sides&, const CallChange& change, RowSubject& subject) {
        for (std::size_t side = 0; side < 2; ++side)
            subject.sides[side].kernels = (*pairs)[change.source].sides[side].kernels;
    };
}

void addKeyColumns(CallTableMaker& maker, const Sides& sides, const Matching& matching, const SharedPairs& pairs) {
    maker.moreColumns = columnsOf(matching.keys);
    for (Column& column : maker.moreColumns)
        column.audience =
            column.audience == Column::Audience::Readers ? Column::Audience::Nobody : Column::Audience::Programs;
    const Matching how{matching.keys, matching.byOperator, matching.byRole};
    maker.moreCells = [both = std::array{sides[0].data, sides[1].data}, how, pairs](const CallChange& change) {
        const GroupPair& pair = (*pairs)[change.source];
        const Dataset& data = both[pair.exampleSide()];
        const KernelRef example = pair.sides[pair.exampleSide()].first();
        Row cells;
        for (const GroupKey key : how.keys) {
            if (key == GroupKey::Operator && how.byOperator)
                cells.emplace_back(data.text(data.at(&KernelTable::frameworkOperator, example)));
            else if (key == GroupKey::Module)
                cells.emplace_back(moduleInMatching(how, data, example));
            else
                append(cells, cellsOf(data, {key}, example));
        }
        return cells;
    };
}

/// Calls that are no kernels, by a name and a phase.
template <typename Name>
class NamedCalls {
public:
    using Key = std::pair<Name, Phase>;

    explicit NamedCalls(Samples samples) : m_samples(std::move(samples)) {}

    const Samples& samples() const { return m_samples; }
    void add(const Name& name, std::size_t sample, Ns time, std::int64_t calls) {
        auto& entries = m_entries[{name, m_samples.stratumOf(sample).phase}];
        if (entries.empty() || entries.back().sample != sample)
            entries.push_back({sample});
        entries.back().time += time;
        entries.back().calls += calls;
    }
    std::map<Key, Amount> amounts() const {
        std::map<Key, Amount> all;
        AmountSum sum(m_samples);
        for (const auto& [key, entries] : m_entries) {
            for (const Entry& entry : entries)
                sum.add(entry.sample, entry.time, entry.calls);
            all.emplace(key, sum.take());
        }
        return all;
    }

private:
    struct Entry {
        std::size_t sample = 0;
        Ns time = 0;
        std::int64_t calls = 0;
    };

    Samples m_samples;
    std::map<Key, std::vector<Entry>> m_entries;
};

bool hasHostOperators(const Rank& rank) {
    return rank.activity && !rank.activity->operators.empty();
}

/// One inside another of its name adds no time.
std::map<std::pair<QString, Phase>, Amount> hostOperatorsOf(const ComparisonBasis& basis, std::size_t number,
                                                            MeanOf unit) {
    const Side& side = basis.sides[number];
    NamedCalls<StringId> calls(samplesOfCalls(basis, number, unit, [](const Rank& rank) {
        std::set<std::int64_t> steps;
        if (hasHostOperators(rank))
            for (const StepWindow& window : rank.activity->steps)
                steps.insert(window.step);
        return steps;
    }));
    const std::vector<Rank>& ranks = side.data.profile().ranks;
    std::int64_t chosen = 0;
    std::int64_t traced = 0;
    for (std::uint32_t index = 0; index < ranks.size(); ++index) {
        const Rank& rank = ranks[index];
        chosen += static_cast<int>(side.filter.hasRank(rank.id) && rank.kernels.size() > 0);
        if (!side.filter.hasRank(rank.id) || !hasHostOperators(rank))
            continue;
        ++traced;
        const PassClock clock =
            unit == MeanOf::Pass ? basis.passes.hostClockOf(number, side.data.profile(), index) : PassClock();
        QHash<StringId, std::pair<std::uint16_t, Ns>> openUntil;
        for (const HostEvent& event : rank.activity->operators) {
            const auto sample = unit == MeanOf::Pass              ? clock.sampleAt(event.end)
                                : side.filter.hasStep(event.step) ? calls.samples().ofStep(event.step)
                                                                  : std::nullopt;
            if (!sample)
                continue;
            auto& until = openUntil[event.name];
            const bool isOutermost = until <= std::pair(event.thread, event.start);
            calls.add(event.name, *sample, isOutermost ? event.duration() : 0, 1);
            if (isOutermost)
                until = {event.thread, event.end};
        }
    }
    std::map<std::pair<QString, Phase>, Amount> byName;
    for (const auto& [key, amount] : calls.amounts())
        // Functions stand among them for the data loader's sake.
        if (side.data.frame(key.first).file.isEmpty())
            byName[{side.data.text(key.first), key.second}] =
                amount.scaled(unit == MeanOf::Pass ? shareOf(chosen, traced) : 1);
    return byName;
}

std::vector<RowSubject::Stretch> callsOfHostOperator(const Side& side, const QString& name) {
    std::vector<RowSubject::Stretch> stretches;
    QHash<StringId, bool> isNamed;
    const std::vector<Rank>& ranks = side.data.profile().ranks;
    for (std::uint32_t index = 0; index < ranks.size(); ++index) {
        if (!side.filter.hasRank(ranks[index].id) || !hasHostOperators(ranks[index]))
            continue;
        for (const HostEvent& event : ranks[index].activity->operators) {
            auto known = isNamed.constFind(event.name);
            if (known == isNamed.cend())
                known = isNamed.insert(event.name, side.data.text(event.name) == name);
            if (*known && side.filter.hasStep(event.step))
                stretches.push_back({index, {event.start, event.end}, event.stack});
        }
    }
    return stretches;
}

/// Calls `visit(rank, wait, task)` for each copy that a side's devices waited for.
template <typename Visit>
void forEachCopyWait(const Side& side, const Visit& visit) {
    const std::vector<Rank>& ranks = side.data.profile().ranks;
    for (std::uint32_t index = 0; index < ranks.size(); ++index)
        if (side.filter.hasRank(ranks[index].id))
            for (const CopyWait& wait : copyWaitsForMeans(ranks[index], side.filter.steps))
                visit(index, wait, ranks[index].activity->streamTasks[wait.task]);
}

struct CopiesOfSide {
    std::map<std::pair<CopyDirection, Phase>, Amount> amounts;
    std::map<CopyDirection, std::set<QString>> names;
};

CopiesOfSide copiesOfSide(const ComparisonBasis& basis, std::size_t number, MeanOf unit) {
    const Side& side = basis.sides[number];
    NamedCalls<CopyDirection> calls(samplesOfCalls(basis, number, unit, [&side](const Rank& rank) {
        std::vector<std::int64_t> steps;
        for (const StepTime& time : stepsForMeans(rank, side.filter.steps))
            steps.push_back(time.step);
        return steps;
    }));
    CopiesOfSide copies;
    std::map<std::uint32_t, PassClock> clocks;
    std::set<std::pair<CopyDirection, StringId>> named;
    const StreamTask* last = nullptr;
    forEachCopyWait(side, [&](std::uint32_t rank, const CopyWait& wait, const StreamTask& task) {
        if (unit == MeanOf::Pass && !clocks.contains(rank))
            clocks[rank] = basis.passes.deviceClockOf(number, side.data.profile(), rank);
        const auto sample =
            unit == MeanOf::Pass ? clocks[rank].sampleAt(task.start) : calls.samples().ofStep(wait.step);
        if (!sample)
            return;
        calls.add(task.copy.direction, *sample, wait.time, std::exchange(last, &task) != &task ? 1 : 0);
        if (named.emplace(task.copy.direction, task.name).second)
            copies.names[task.copy.direction].insert(side.data.text(task.name));
    });
    copies.amounts = calls.amounts();
    return copies;
}

} // namespace

bool kernelsGoByPass(const ComparisonBasis& basis, const std::vector<GroupKey>& keys) {
    return basis.mixesPasses() && std::ranges::none_of(keys, [](GroupKey key) {
               return key == GroupKey::Stage || key == GroupKey::Rank || key == GroupKey::Step;
           });
}

ChangeList kernelChanges(const ComparisonBasis& basis, std::vector<GroupKey> keys, std::vector<Text>& notes) {
    const Sides& sides = basis.sides;
    const MeanOf unit = unitOfCalls(basis, kernelsGoByPass(basis, keys));
    std::array kernels{sides[0].kernels(unit == MeanOf::Step, false), sides[1].kernels(unit == MeanOf::Step, false)};
    const bool hasKernels = areOnBothSides({!kernels[0].empty(), !kernels[1].empty()}, Text::tr("Kernels"), notes);
    if (!hasKernels)
        kernels = {};
    if (unit == MeanOf::Pass) {
        for (std::size_t side = 0; side < 2; ++side)
            std::erase_if(kernels[side],
                          [&](KernelRef ref) { return !basis.passes.sampleOf(side, sides[side].data, ref); });
        if (basis.passes.hasSeveralPhases() && std::ranges::count(keys, GroupKey::Phase) == 0)
            keys.push_back(GroupKey::Phase);
    }
    Matching matching = matchGroups(sides, kernels, keys);
    append(notes, matching.notes);
    const auto pairs = std::make_shared<const std::vector<GroupPair>>(std::move(matching.pairs));
    std::vector<CallChange> changes = changesOfPairs(basis, *pairs, unit, matching.keys);

    const auto hasPasses = [&](std::size_t side) {
        return !structureOf(sides[side].data.profile(), kernels[side].front().rank).passes.empty();
    };
    // A module may be one kernel on one side and ten on the other, so the mean of its kernels says nothing.
    if (unit == MeanOf::Call && hasKernels && std::ranges::min(matching.keys) >= GroupKey::Phase && hasPasses(0) &&
        hasPasses(1)) {
        for (CallChange& change : changes) {
            for (std::size_t side = 0; side < 2; ++side) {
                Amount& amount = change.sides[side];
                amount.count = passesBehind(sides[side].data, (*pairs)[change.source].sides[side].kernels);
                amount.calls = static_cast<double>(amount.count);
            }
        }
        notes.push_back(Text::tr("For these groups of kernels, one call means one pass through the model."));
    }
    CallTableMaker maker = makerOfCalls(basis, Text::tr("Kernels"), unit);
    addKeyColumns(maker, sides, matching, pairs);
    maker.locate = kernelsOfPair(pairs);
    return maker.make(std::move(changes));
}

ChangeList communicationChanges(const ComparisonBasis& basis) {
    const MeanOf unit = unitOfCalls(basis, basis.mixesPasses());
    const auto hasKernels = [](const Side& side) {
        return std::ranges::any_of(side.data.profile().ranks, [&side](const Rank& rank) {
            return side.filter.hasRank(rank.id) && rank.kernels.role.contains(KernelRole::Compute);
        });
    };
    std::vector<GroupPair> matched;
    if (std::ranges::all_of(basis.sides, hasKernels))
        matched = matchCollectives(basis.sides, unit == MeanOf::Step);
    const auto pairs = std::make_shared<const std::vector<GroupPair>>(
        unit == MeanOf::Pass ? splitByPhase(basis.passes, basis.sides, matched) : std::move(matched));
    CallTableMaker maker = makerOfCalls(basis, Text::tr("Communication"), unit);
    addPhaseColumn(maker);
    maker.locate = kernelsOfPair(pairs);
    return maker.make(changesOfPairs(basis, *pairs, unit, {}));
}

ChangeList hostOperatorChanges(const ComparisonBasis& basis, std::vector<Text>& notes) {
    const MeanOf unit = unitOfCalls(basis, basis.mixesPasses());
    const std::array amounts{hostOperatorsOf(basis, 0, unit), hostOperatorsOf(basis, 1, unit)};
    std::map<std::pair<QString, Phase>, std::array<Amount, 2>> both;
    if (areOnBothSides({!amounts[0].empty(), !amounts[1].empty()}, Text::tr("Host operators"), notes))
        for (std::size_t side = 0; side < 2; ++side)
            for (const auto& [key, amount] : amounts[side])
                both[key][side] = amount;
    std::vector<CallChange> changes;
    changes.reserve(both.size());
    QStringList names;
    for (const auto& [key, sides] : both) {
        changes.push_back(
            {basis.passes.inPhase(Text::literal(key.first), key.second), sides, changes.size(), key.second});
        names << key.first;
    }
    CallTableMaker maker = makerOfCalls(basis, Text::tr("Host operators"), unit);
    addPhaseColumn(maker);
    maker.locate = [names](const Sides& sides, const CallChange& change, RowSubject& subject) {
        for (std::size_t side = 0; side < 2; ++side)
            subject.sides[side].stretches =
                callsOfHostOperator(sides[side], names[static_cast<qsizetype>(change.source)]);
    };
    return maker.make(std::move(changes));
}

/// By direction, so that a copy whose memory is no longer pinned meets its former self.
ChangeList copyChanges(const ComparisonBasis& basis, std::vector<Text>& notes) {
    const MeanOf unit = unitOfCalls(basis, basis.mixesPasses());
    std::array copies{copiesOfSide(basis, 0, unit), copiesOfSide(basis, 1, unit)};
    std::map<std::pair<CopyDirection, Phase>, std::array<Amount, 2>> both;
    if (!(copies[0].amounts.empty() && copies[1].amounts.empty()) &&
        areOnBothSides({basis.sides[0].recordsCopies(), basis.sides[1].recordsCopies()}, Text::tr("Copies"), notes))
        for (std::size_t side = 0; side < 2; ++side)
            for (const auto& [key, amount] : copies[side].amounts)
                both[key][side] = amount;
    std::vector<CallChange> changes;
    changes.reserve(both.size());
    for (const auto& [key, sides] : both) {
        QStringList names;
        for (CopiesOfSide& side : copies)
            if (const std::set<QString>& own = side.names[key.first]; !own.empty())
                names << QStringList(own.begin(), own.end()).join(" + ");
        names.removeDuplicates();
        changes.push_back(
            {basis.passes.inPhase(Text::list({copyTitle(key.first), Text::literal(names.join(" → "))}), key.second),
             sides, static_cast<std::size_t>(key.first), key.second});
    }
    CallTableMaker maker = makerOfCalls(basis, Text::tr("Waiting for copies"), unit);
    addPhaseColumn(maker);
    maker.locate = [](const Sides& sides, const CallChange& change, RowSubject& subject) {
        for (std::size_t side = 0; side < 2; ++side)
            forEachCopyWait(sides[side], [&](std::uint32_t rank, const CopyWait&, const StreamTask& task) {
                if (static_cast<std::size_t>(task.copy.direction) == change.source)
                    subject.sides[side].stretches.push_back({rank, {task.start, task.end}, task.stack});
            });
    };
    return maker.make(std::move(changes));
}

} // namespace npulens
