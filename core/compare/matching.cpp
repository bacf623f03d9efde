#include "core/compare/matching.h"

#include "core/base/format.h"
#include "core/derive/steps/step_means.h"
#include "core/derive/structure/structure.h"
#include "core/model/operator_names.h"

#include <QRegularExpression>

#include <deque>

namespace npulens {
namespace {

using Sides = std::array<Side, 2>;
using Kernels = std::array<std::vector<KernelRef>, 2>;

/// Text that is the same for a group on both sides, and what to call it.
struct Identity {
    QString key;
    Text label;
};

QString functionOf(const Frame& frame) {
    static const QRegularExpression address(" at 0x[0-9a-f]+");
    return (frame.file.section('/', -1) + ' ' + QString(frame.function).remove(address)).trimmed();
}

std::vector<StringId> ownFramesOf(const Dataset& data, StackId stack) {
    std::vector<StringId> frames = data.profile().stacks->frames(stack);
    std::erase_if(frames, [&data](StringId frame) { return data.isLibrary(frame); });
    return frames;
}

ModelRole roleOfKernel(const Dataset& data, KernelRef ref) {
    return structureOf(data.profile(), ref.rank).places[data.rank(ref).wholeRow(ref.row)].role;
}

/// Whether both sides have layers, but most of one's time is in modules that the other lacks.
bool nameModulesDifferently(const Sides& sides, const Kernels& kernels) {
    std::array<std::map<QString, Ns>, 2> times;
    for (std::size_t side = 0; side < 2; ++side) {
        const Dataset& data = sides[side].data;
        std::vector<KernelRef> inLayers = kernels[side];
        keepMatching(data, {GroupKey::Layer, Condition::Operator::AtLeast, "0"}, inLayers);
        const Partition parts(data, inLayers, {GroupKey::Module});
        for (std::size_t part = 0; part < parts.size(); ++part)
            times[side][Condition::like(data, GroupKey::Module, parts.kernels(part).front()).value] = parts.total(part);
    }
    return !times[0].empty() && !times[1].empty() && std::ranges::any_of(std::array{0, 1}, [&times](int side) {
        Ns lead = 0;
        for (const auto& [module, time] : times[side])
            lead += times[1 - side].contains(module) ? time : -time;
        return lead < 0;
    });
}

class Identifier {
public:
    Identifier(const Sides& sides, const Kernels& kernels, const Matching& matching, bool lacksTypes)
        : m_sides(sides), m_matching(matching), m_lacksTypes(lacksTypes) {
        for (std::size_t side = 0; side < 2; ++side) {
            const Dataset& data = sides[side].data;
            std::set<StackId> stacks;
            for (const KernelRef ref : kernels[side])
                stacks.insert(data.at(&KernelTable::stack, ref));
            std::set<StringId> frames;
            for (const StackId stack : stacks)
                for (const StringId frame : ownFramesOf(data, stack))
                    frames.insert(frame);
            for (const StringId text : frames)
                m_lines[functionOf(data.frame(text))][side].insert(data.frame(text).line);
        }
    }

    Identity of(std::size_t side, KernelRef ref) const {
        if (m_matching.keys.size() == 1)
            return of(side, m_matching.keys.front(), ref);
        QStringList keys;
        std::vector<Text> labels;
        for (const GroupKey key : m_matching.keys) {
            const Identity part = of(side, key, ref);
            keys << part.key;
            labels.push_back(part.label);
        }
        return {keys.join('\n'), Text::list(labels)};
    }

private:
    /// Where a function has other lines on the two sides, they cannot be paired and go as one.
    Identity ofFrame(std::size_t side, StringId text) const {
        const Frame frame = m_sides[side].data.frame(text);
        const QString function = functionOf(frame);
        const std::array<std::set<int>, 2>& lines = m_lines.at(function);
        if (lines[0].size() != lines[1].size() && !lines[1 - side].empty())
            return {function, Text::literal(function)};
        return {function + '#' + QString::number(std::distance(lines[side].begin(), lines[side].find(frame.line))),
                Text::literal(frame.brief())};
    }

    Identity ofStack(std::size_t side, GroupKey key, KernelRef ref) const {
        const Dataset& data = m_sides[side].data;
        const StackId stack = data.at(&KernelTable::stack, ref);
        const std::vector<StringId> own = ownFramesOf(data, stack);
        Identity identity = own.empty() ? Identity{{}, keyLabel(data, key, ref)} : ofFrame(side, own.front());
        if (key == GroupKey::Line || stack == StackId::None)
            return identity;
        for (const StringId frame : own)
            identity.key += ';' + ofFrame(side, frame).key;
        // A library's outer frames change with its version.
        if (const StringId innermost = data.profile().stacks->frame(stack); data.isLibrary(innermost)) {
            identity.key += ';' + functionOf(data.frame(innermost));
            if (!own.empty())
                identity.label =
                    Text::literal(identity.label.in(Language::English) + " › " + functionOf(data.frame(innermost)));
        }
        return identity;
    }

    Identity of(std::size_t side, GroupKey key, KernelRef ref) const {
        const Dataset& data = m_sides[side].data;
        if (key == GroupKey::Stack || key == GroupKey::Line)
            return ofStack(side, key, ref);
        Text label = keyLabel(data, key, ref);
        if (key == GroupKey::Operator && m_matching.byOperator) {
            const QString name = data.text(data.at(&KernelTable::frameworkOperator, ref));
            label = name.isEmpty() ? Text::tr("(not recorded)") : Text::literal(name);
        } else if (key == GroupKey::Module) {
            label = placeLabel(key, moduleInMatching(m_matching, data, ref));
        } else if (key == GroupKey::Type && m_lacksTypes && data.at(&KernelTable::type, ref) == StringId::None) {
            label = Text::literal(typeInName(data.text(data.at(&KernelTable::name, ref))));
        }
        // Versions differ in these prefixes.
        static const QRegularExpression prefix(R"(\b(DT_|FORMAT_))");
        const QString text = label.in(Language::English);
        return {key == GroupKey::Dtype || key == GroupKey::Format ? QString(text).remove(prefix) : text, label};
    }

    const Sides& m_sides;
    const Matching& m_matching;
    bool m_lacksTypes;
    std::map<QString, std::array<std::set<int>, 2>> m_lines;
};

/// Some kernels of one side, and the keys by which they fall into parts.
struct Parting {
    KernelRefs kernels;
    std::vector<GroupKey> keys;
    bool byRole = false;
};

/// Calls `take` with the kernels of each combination of the keys, the framework's operator and, if asked, the role.
template <typename Take>
void forEachPart(const Dataset& data, const Parting& parting, const Take& take) {
    const Partition groups(data, parting.kernels, parting.keys);
    const auto finerKey = [&](KernelRef ref) {
        return std::pair(data.at(&KernelTable::frameworkOperator, ref),
                         parting.byRole ? roleOfKernel(data, ref) : ModelRole::Unknown);
    };
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const KernelRefs kernels = groups.kernels(group);
        if (std::ranges::all_of(
                kernels, [&, first = finerKey(kernels.front())](KernelRef ref) { return finerKey(ref) == first; })) {
            take(kernels);
            continue;
        }
        std::map<std::pair<StringId, ModelRole>, std::size_t> numbers;
        std::vector<std::vector<KernelRef>> parts;
        for (const KernelRef ref : kernels) {
            const auto [number, isNew] = numbers.try_emplace(finerKey(ref), parts.size());
            (isNew ? parts.emplace_back() : parts[number->second]).push_back(ref);
        }
        for (const std::vector<KernelRef>& part : parts)
            take(KernelRefs(part));
    }
}

/// In the order of their keys. `identify` is asked once for each part of a side.
template <typename Identify>
std::vector<GroupPair> pairUp(const Sides& sides, const std::array<Parting, 2>& partings, const Identify& identify) {
    QHash<QString, std::size_t> numbers;
    std::deque<GroupPair> pairs;
    for (std::size_t side = 0; side < 2; ++side) {
        forEachPart(sides[side].data, partings[side], [&](KernelRefs part) {
            Identity identity = identify(side, part.front());
            std::size_t& numberPlusOne = numbers[identity.key];
            if (numberPlusOne == 0) {
                pairs.emplace_back();
                numberPlusOne = pairs.size();
            }
            GroupPair& pair = pairs[numberPlusOne - 1];
            pair.label = std::move(identity.label);
            pair.sides[side].kernels.insert(pair.sides[side].kernels.end(), part.begin(), part.end());
        });
    }
    std::vector<std::pair<QString, std::size_t>> order;
    order.reserve(pairs.size());
    for (auto entry = numbers.cbegin(); entry != numbers.cend(); ++entry)
        order.emplace_back(entry.key(), entry.value() - 1);
    std::ranges::sort(order);
    std::vector<GroupPair> result;
    result.reserve(pairs.size());
    for (const auto& [key, number] : order) {
        GroupPair& pair = result.emplace_back(std::move(pairs[number]));
        for (std::size_t side = 0; side < 2; ++side) {
            std::ranges::sort(pair.sides[side].kernels);
            pair.sides[side].statistics = statisticsOf(sides[side].data, pair.sides[side].kernels);
        }
    }
    return result;
}

QString collectiveIn(const QString& name) {
    const QString plain = name.section('(', 0, 0).toLower().remove('_');
    for (const char* kind : {"ReduceScatter", "AllReduce", "AllGather", "AllToAll", "Broadcast", "SendRecv", "Send",
                             "Recv", "Reduce", "Scatter"})
        if (QString(plain).replace("receive", "recv").contains(QLatin1String(kind), Qt::CaseInsensitive))
            return kind;
    return {};
}

} // namespace

bool Side::hasSteps() const {
    const auto lacks = [this](const Rank& rank) {
        return filter.hasRank(rank.id) && rank.kernels.size() > 0 && !rank.kernelsHaveSteps();
    };
    const auto has = [this](const Rank& rank) { return filter.hasRank(rank.id) && !rank.steps().empty(); };
    return std::ranges::none_of(data.profile().ranks, lacks) && std::ranges::any_of(data.profile().ranks, has);
}

bool Side::recordsCopies() const {
    return std::ranges::any_of(data.profile().ranks,
                               [this](const Rank& rank) { return filter.hasRank(rank.id) && rank.activity; });
}

std::int64_t Side::stepCount(const Filter& only) const {
    std::int64_t count = 0;
    for (const Rank& rank : data.profile().ranks)
        if (filter.hasRank(rank.id) && only.hasRank(rank.id) && rank.kernels.size() > 0)
            count += std::ranges::count_if(
                rank.steps(), [&](std::int64_t step) { return filter.hasStep(step) && only.hasStep(step); });
    return count;
}

std::vector<KernelRef> Side::kernels(bool perStep, std::optional<bool> ofCommunication) const {
    std::vector<KernelRef> chosen = selectKernels(data, filter.scope());
    std::erase_if(chosen, [&](KernelRef ref) {
        const KernelRole role = data.at(&KernelTable::role, ref);
        return (perStep && data.at(&KernelTable::step, ref) == noId) ||
               (ofCommunication && role != (*ofCommunication ? KernelRole::Communication : KernelRole::Compute));
    });
    return chosen;
}

std::array<StepTime, 2> meanSteps(const Sides& sides) {
    std::array<StepTime, 2> means;
    for (std::size_t side = 0; side < 2; ++side) {
        std::vector<StepTime> times;
        for (const Rank& rank : sides[side].data.profile().ranks)
            if (sides[side].filter.hasRank(rank.id))
                std::ranges::copy(stepsForMeans(rank, sides[side].filter.steps), std::back_inserter(times));
        means[side] = meanStepOf(times);
    }
    return madeAlike(means, sides[0].recordsCopies() && sides[1].recordsCopies());
}

StepTime wholeTimeOf(const Rank& rank, const Filter& filter) {
    StepTime sum;
    const auto devices = std::max<std::int64_t>(1, std::ssize(rank.devices()));
    for (const StepTime& time : rank.stepTimes) {
        if (filter.hasStep(time.step)) {
            sum.compute += time.compute / devices;
            sum.exposedCommunication += time.exposedCommunication / devices;
            sum.idle += time.idle / devices;
            sum.copyInside += std::min(time.copyInside, time.idle) / devices;
        }
    }
    return sum;
}

Text notRecordedOn(std::size_t side, const Text& what) {
    return (side == 1 ? Text::tr("Not compared, since the candidate records none: %1.")
                      : Text::tr("Not compared, since the baseline records none: %1."))
        .arg(what);
}

std::array<StepTime, 2> madeAlike(std::array<StepTime, 2> means, bool withCopies) {
    if (!withCopies)
        for (StepTime& mean : means)
            mean.copyInside = mean.copyBetween = 0;
    if (means[0].lacksTail || means[1].lacksTail)
        for (StepTime& mean : means)
            mean = {.compute = mean.compute,
                    .exposedCommunication = mean.exposedCommunication,
                    .idle = mean.idleInside(),
                    .lacksTail = true,
                    .copyInside = mean.copyInside};
    return means;
}

QString moduleInMatching(const Matching& matching, const Dataset& data, KernelRef ref) {
    return matching.byRole ? QString::fromUtf8(bytesOf(pathOfRole(roleOfKernel(data, ref))))
                           : Condition::like(data, GroupKey::Module, ref).value;
}

Matching matchGroups(const Sides& sides, const Kernels& kernels, const std::vector<GroupKey>& keys) {
    const auto records = [&](std::size_t side, const auto column) {
        return std::ranges::any_of(kernels[side], [&](KernelRef ref) {
            return static_cast<std::uint32_t>(sides[side].data.at(column, ref)) != 0 &&
                   sides[side].data.at(&KernelTable::role, ref) == KernelRole::Compute;
        });
    };
    Matching matching{.byOperator = sides[0].data.profile().isGpu() != sides[1].data.profile().isGpu()};

    const auto differs = [&](const auto column) {
        return !kernels[0].empty() && !kernels[1].empty() && records(0, column) != records(1, column);
    };
    const std::map<GroupKey, bool> isOneSided{
        {GroupKey::Stack, differs(&KernelTable::stack)},
        {GroupKey::Line, differs(&KernelTable::stack)},
        {GroupKey::Operator, !matching.byOperator && differs(&KernelTable::hostOperator)},
        {GroupKey::Core, matching.byOperator || differs(&KernelTable::core)},
        {GroupKey::Range, differs(&KernelTable::range)},
        {GroupKey::Dtype, differs(&KernelTable::inputDtypes)},
        {GroupKey::Shape, differs(&KernelTable::inputShapes)},
        {GroupKey::Format, differs(&KernelTable::inputFormats)}};
    std::vector<Text> dropped;
    for (GroupKey key : keys) {
        if (matching.byOperator && (key == GroupKey::Type || key == GroupKey::Name))
            key = GroupKey::Operator;
        if (isOneSided.contains(key) && isOneSided.at(key))
            dropped.push_back(keyTitle(key));
        else if (std::ranges::find(matching.keys, key) == matching.keys.end())
            matching.keys.push_back(key);
    }
    if (!dropped.empty())
        matching.notes.push_back(Text::tr("Only one side records these, so they are not used to match kernels: %1.")
                                     .arg(Text::list(dropped)));
    if (matching.keys.empty())
        matching.keys = {matching.byOperator ? GroupKey::Operator : GroupKey::Type};

    if (matching.byOperator && std::ranges::count(matching.keys, GroupKey::Operator) > 0)
        matching.notes.insert(
            matching.notes.begin(),
            Text::tr("Kernels of an NPU and a GPU are matched by the framework operator that launched them."));
    matching.byRole = std::ranges::count(matching.keys, GroupKey::Module) > 0 && nameModulesDifferently(sides, kernels);
    if (matching.byRole)
        matching.notes.push_back(Text::tr("The two sides name their modules differently, so the model parts inferred "
                                          "from their kernels are compared."));

    const bool lacksTypes = !sides[0].data.profile().isGpu() && !matching.byOperator &&
                            !(records(0, &KernelTable::type) && records(1, &KernelTable::type));
    if (lacksTypes && std::ranges::count(matching.keys, GroupKey::Type) > 0 && !kernels[0].empty() &&
        !kernels[1].empty())
        matching.notes.push_back(Text::tr("Where a capture records no types, they are read from the kernels' names."));
    const Identifier identifier(sides, kernels, matching, lacksTypes);
    matching.pairs = pairUp(
        sides,
        {Parting{kernels[0], matching.keys, matching.byRole}, Parting{kernels[1], matching.keys, matching.byRole}},
        [&identifier](std::size_t side, KernelRef ref) { return identifier.of(side, ref); });
    return matching;
}

std::vector<GroupPair> matchCollectives(const Sides& sides, bool perStep) {
    const Kernels kernels{sides[0].kernels(perStep, true), sides[1].kernels(perStep, true)};
    const std::vector keys{GroupKey::Type, GroupKey::Operator};
    return pairUp(sides, {Parting{kernels[0], keys}, Parting{kernels[1], keys}}, [&](std::size_t side, KernelRef ref) {
        const Dataset& data = sides[side].data;
        const QString type = keyLabel(data, GroupKey::Type, ref).in(Language::English);
        QString kind = collectiveIn(type);
        // NCCL carries out an all-to-all, a send and a receive with one kernel.
        if (const QString asked = collectiveIn(data.text(data.at(&KernelTable::hostOperator, ref)));
            data.profile().isGpu() && kind == "SendRecv" && !asked.isEmpty())
            kind = asked;
        kind = kind.isEmpty() ? type : kind;
        return Identity{kind, Text::literal(kind)};
    });
}

std::vector<std::array<std::optional<std::uint32_t>, 2>> matchRanks(const Sides& sides) {
    std::array<std::vector<std::uint32_t>, 2> chosen;
    std::map<std::int64_t, std::array<std::optional<std::uint32_t>, 2>> byId;
    for (std::size_t side = 0; side < 2; ++side) {
        const std::vector<Rank>& ranks = sides[side].data.profile().ranks;
        for (std::uint32_t index = 0; index < ranks.size(); ++index) {
            if (sides[side].filter.hasRank(ranks[index].id)) {
                chosen[side].push_back(index);
                byId[ranks[index].id][side] = index;
            }
        }
    }
    if (chosen[0].size() == 1 && chosen[1].size() == 1)
        return {{chosen[0].front(), chosen[1].front()}};
    std::vector<std::array<std::optional<std::uint32_t>, 2>> pairs;
    pairs.reserve(byId.size());
    for (const auto& [id, pair] : byId)
        pairs.push_back(pair);
    return pairs;
}

} // namespace npulens
