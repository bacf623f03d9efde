#include "core/advisor/checks/sequences.h"

#include "core/advisor/checks/rank_edits.h"
#include "core/query/counter.h"
#include "core/query/counter_gap.h"

namespace npulens {
namespace {

/// The conditions of a user's check on single kernels or operators.
class Conditions {
public:
    Conditions(const RankView& rank, const CustomCheck& check) : m_rank(rank), m_check(check) {
        static const QStringList keys{"name", "type", "core", "dtype", "shape", "stack"};
        for (int key = 0; key < KeyCount; ++key)
            if (check.patterns.contains(keys[key]))
                m_patterns[key] = {Wildcards(check.patterns[keys[key]])};
    }

    bool holdFor(StringId name, StackId stack, Ns duration) {
        if (duration < m_check.shortest || duration > m_check.longest.value_or(duration) || !fits(Name, name))
            return false;
        return !m_patterns[Stack] || std::ranges::any_of(m_rank.data.profile().stacks->frames(stack),
                                                         [this](StringId frame) { return fits(Stack, frame); });
    }

    bool holdFor(std::uint32_t row) {
        const KernelTable& k = m_rank.kernels;
        return fits(Type, m_rank.typeOf(row)) && fits(Core, k.core[row]) &&
               (fits(Dtype, k.inputDtypes[row]) || fits(Dtype, k.outputDtypes[row])) &&
               (fits(Shape, k.inputShapes[row]) || fits(Shape, k.outputShapes[row])) &&
               holdFor(k.name[row], k.stack[row], k.duration[row]);
    }

private:
    enum Key { Name, Type, Core, Dtype, Shape, Stack, KeyCount };

    struct Pattern {
        Wildcards wildcards;
        QHash<StringId, std::optional<bool>> known;
    };

    /// A dtype or a shape fits if that of any one tensor does, and a frame also as it is shown.
    static bool fitsAnySpelling(Key key, const QString& text, const Wildcards& wildcards) {
        if (key != Dtype && key != Shape)
            return wildcards(text) || (key == Stack && wildcards(Frame::parse(text).brief()));
        return std::ranges::any_of(text.split(';') << text, [&](const QString& part) {
            return wildcards(key == Dtype ? canonicalDtype(part) : part);
        });
    }

    bool fits(Key key, StringId text) {
        std::optional<Pattern>& pattern = m_patterns[key];
        if (!pattern)
            return true;
        std::optional<bool>& known = pattern->known[text];
        if (!known)
            known = fitsAnySpelling(key, m_rank.data.text(text), pattern->wildcards);
        return *known;
    }

    const RankView& m_rank;
    const CustomCheck& m_check;
    std::array<std::optional<Pattern>, KeyCount> m_patterns;
};

/// The items of each run in which some item meets the conditions. Returns how many runs there are.
template <typename Item, typename Holds>
std::size_t keepRuns(const RankView& rank, const CustomCheck& check, const std::vector<StringId>& names,
                     std::vector<Item>& items, const Holds& holds) {
    std::vector<Item> kept;
    std::size_t runs = 0;
    for (const Sequences::Match& match : Sequences(rank.data, {{"", check.sequence}}).find(names)) {
        if (const auto run = std::span(items).subspan(match.first, match.count); std::ranges::any_of(run, holds)) {
            kept.insert(kept.end(), run.begin(), run.end());
            ++runs;
        }
    }
    items = std::move(kept);
    return runs;
}

RankOutcome ofOperators(const RankView& rank, const CustomCheck& check, std::size_t& count) {
    Conditions conditions(rank, check);
    const auto holds = [&](const HostEvent* event) {
        return conditions.holdFor(event->name, event->stack, event->duration());
    };
    Events events;
    if (check.sequence.isEmpty()) {
        for (const HostEvent& event : rank.rank.activity->operators)
            if (rank.inScope(event) && holds(&event) &&
                (events.empty() || events.back()->thread != event.thread || events.back()->end <= event.start))
                events.push_back(&event);
        count = events.size();
    } else {
        std::vector<StringId> names;
        events = calledOperators(rank, names);
        count = keepRuns(rank, check, names, events, holds);
    }
    std::ranges::stable_sort(events, {}, &HostEvent::start);
    return rank.stalledBy(events);
}

std::vector<KernelRef> refsOfRows(const RankView& rank) {
    std::vector<KernelRef> refs(rank.rows.size());
    std::ranges::transform(rank.rows, refs.begin(), [&rank](std::uint32_t row) { return KernelRef{rank.index, row}; });
    return refs;
}

/// Empty if the rank records all that the conditions ask about.
Text whatConditionsLack(const RankView& rank, const std::vector<Condition>& conditions) {
    const Profile& profile = rank.data.profile();
    for (const Condition& condition : conditions) {
        if (condition.counter.isEmpty()) {
            if (!condition.value.isEmpty() && !recordsKey(rank.data, condition.key, refsOfRows(rank)))
                return Text::tr("This capture has no values of %1.").arg(keyName(condition.key));
        } else if (!CounterReader(profile, condition.counter, rank.index).isOn(rank.index) ||
                   (needsAllColumns(condition.counter) && !hasAllColumns(profile))) {
            return whyNoCounter(profile, condition.counter).message();
        }
    }
    return {};
}

RankOutcome ofKernels(const RankView& rank, const CustomCheck& check, std::size_t& count) {
    Conditions conditions(rank, check);
    std::vector<KernelRef> meeting = refsOfRows(rank);
    for (const Condition& condition : check.conditions)
        keepMatching(rank.data, condition, meeting);
    std::vector<bool> meets(rank.kernels.size());
    for (const KernelRef ref : meeting)
        meets[ref.row] = true;
    const auto holds = [&](std::uint32_t row) { return meets[row] && conditions.holdFor(row); };
    Rows rows = rank.rows;
    std::vector<StringId> types(rows.size());
    std::ranges::transform(rows, types.begin(), [&rank](std::uint32_t row) { return rank.typeOf(row); });
    count = check.sequence.isEmpty() ? rank.rows.size() - std::erase_if(rows, std::not_fn(holds))
                                     : keepRuns(rank, check, types, rows, holds);
    return {.clues = rank.clues(rows, {GroupKey::Type, GroupKey::Line}),
            .lost = rank.exposed(rows),
            .edit = withoutKernels(rank, rows)};
}

/// Whether a kernel might be on one of the cores without the capture saying so.
bool hidesCores(const RankView& rank, const QStringList& wanted) {
    const Wildcards pattern(wanted);
    const auto fits = [&pattern](std::string_view core) { return pattern(QString::fromUtf8(bytesOf(core))); };
    const bool isAmbiguous = (fits(cores::cube) || fits(cores::vector)) && !fits(cores::cubeOrVector);
    return std::ranges::any_of(rank.compute, [&](std::uint32_t row) {
        const std::string_view core = rank.view(rank.kernels.core[row]);
        return core.empty() || (isAmbiguous && core == cores::cubeOrVector);
    });
}

/// What a check that found nothing may have missed for lack of labels. Null if nothing.
const char* hiddenFrom(const RankView& rank, const CustomCheck& check) {
    if (check.patterns.contains("core") && hidesCores(rank, check.patterns["core"]))
        return "cores";
    const auto lacksType = [&rank](std::uint32_t row) { return rank.kernels.type[row] == StringId::None; };
    for (const Condition& condition : check.conditions) {
        if (condition.op != Condition::Operator::Equal)
            continue;
        if (condition.isOn(GroupKey::Core) && hidesCores(rank, {condition.value}))
            return "cores";
        if (condition.isOn(GroupKey::Type) && !rank.rank.info.isGpu && std::ranges::any_of(rank.compute, lacksType))
            return "types";
    }
    return nullptr;
}

} // namespace

RankOutcome checkCustom(const RankView& rank, const Limits& limits) {
    const CustomCheck& check = *limits.check().custom;
    if (check.ofOperators ? !rank.hasOperators() : rank.rows.empty())
        return lacking(check.ofOperators ? "operators" : "kernels");
    if (check.patterns.contains("stack") && rank.rank.launchData != LaunchData::WithStacks)
        return lacking("stacks");
    const auto isRecorded = [&](std::uint32_t row) { return rank.kernels.inputDtypes[row] != StringId::None; };
    if ((check.patterns.contains("dtype") || check.patterns.contains("shape")) &&
        std::ranges::none_of(rank.rows, isRecorded))
        return lacking("shapes");
    if (const Text lack = whatConditionsLack(rank, check.conditions); !lack.isEmpty())
        return {.missing = "kernels", .whyMissing = lack};
    std::size_t count = 0;
    RankOutcome outcome = (check.ofOperators ? ofOperators : ofKernels)(rank, check, count);
    Ns time = 0;
    for (const Clue& clue : outcome.clues)
        time += clue.time.value_or(0);
    return static_cast<double>(count) >= check.leastCount && time >= check.leastTime &&
                   shareOf(time, rank.period) >= check.leastShare && count > 0
               ? outcome
               : lacking(hiddenFrom(rank, check));
}

} // namespace npulens
