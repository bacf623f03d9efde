#pragma once

#include "core/advisor/checks/compiled_tables.h"
#include "core/advisor/remedies/remedy_choice.h"
#include "core/base/wildcards.h"
#include "core/model/intervals.h"
#include "core/model/occurrences.h"

#include <functional>
#include <mutex>

namespace npulens {

using Rows = std::vector<std::uint32_t>;
using Events = std::vector<const HostEvent*>;

/// What one check says of one rank: it did not run if something is `missing`, and fired if it has clues.
struct RankOutcome {
    std::vector<Clue> clues;
    std::optional<Ns> lost; ///< In all the chosen steps.
    bool showsHarm = false; ///< It is more than a note, although it has no estimate.
    RemedyHints hints;
    const char* missing = nullptr; ///< Names a text "needs.<missing>".
    const char* remedy = nullptr;  ///< Names a text that replaces the check's remedy.
    /// In a capture without steps, the part of `lost` before the device's first kernel or after its last.
    Ns lostOutsideSteps = 0;
    Edit edit;                     ///< What a fix would change on this rank.
    bool losesBeyondClues = false; ///< `lost` is not part of the clues' own time.
    Text whyMissing;               ///< In place of the text that `missing` names.

    // These follow from the rest.
    std::vector<FindingPlace> places;
    std::vector<AcceptedPlace> accepted;
    bool hasTooWideEdit = false; ///< The edit would also fix an accepted place.
};

inline RankOutcome lacking(const char* missing) {
    return {.missing = missing};
}

struct Fusions;

/// One rank in the chosen steps, with the sums that many checks share.
class RankView {
public:
    RankView(const Dataset& data, std::uint32_t index, const Filter& scope, const AdviceSettings& settings,
             CompiledTables& compiled);

    const Dataset& data;
    const AdviceSettings& settings;
    const Filter& scope;
    CompiledTables& compiledTables;
    const std::uint32_t index;
    const Rank& rank;
    const KernelTable& kernels;
    Rows rows;    ///< Of all kernels.
    Rows compute; ///< The rows of compute kernels.
    Ns computeTime = 0;
    std::vector<StepTime> stepTimes; ///< Of its first device.
    StepTime meanStep;               ///< The mean of the steps whose full length is known.
    Ns period = 0;                   ///< That mean times the number of chosen steps.
    Ns idle = 0;
    bool hasSteps = false;

    std::int64_t stepCount() const { return hasSteps ? std::max<std::int64_t>(1, std::ssize(stepTimes)) : 1; }
    /// The share that `time` has of the chosen steps or, without step times, of their compute time.
    double shareOfPeriod(Ns time) const { return shareOf(time, period > 0 ? period : computeTime); }
    /// Computed when the first check asks for it.
    const Fusions& fusions() const;
    std::string_view view(StringId id) const { return data.profile().strings->view(id); }
    StringId find(std::string_view text) const { return data.profile().strings->find(text); }
    /// A kernel's type. Level0 records no types, so there it is read from the kernel's name.
    StringId typeOf(std::uint32_t row) const {
        return kernels.type[row] != StringId::None ? kernels.type[row] : m_typeOfName.value(kernels.name[row]);
    }
    bool isReplayed(std::uint32_t row) const { return kernels.graph[row] != noId; }
    bool hasTimedKernels() const { return !rows.empty() && rank.startTimesUsable; }
    bool hasOperators() const { return rank.activity && !rank.activity->operators.empty(); }
    bool hasRuntimeCalls() const { return rank.activity && !rank.activity->runtimeCalls.empty(); }
    bool inScope(const HostEvent& event) const {
        return scope.hasStep(event.step) && (event.step != noId || rank.activity->steps.empty());
    }
    bool inScope(const Call& call) const { return scope.hasCall(data.profile(), rank, call); }

    /// The events in the chosen steps whose name passes the test. An event inside another that passes is left out.
    Events events(const std::vector<HostEvent>& list, const std::function<bool(const QString&)>& passes) const;
    /// The compute kernels whose type passes the test.
    Rows ofTypes(const std::function<bool(const QString&)>& passes) const;

    Ns idleWithin(Ns start, Ns end) const { return end - start - m_busy.within(start, end); }
    /// The events as clues, with the part of them in which the device runs nothing as the loss.
    RankOutcome stalledBy(const Events& events) const;
    /// For each event, the idle time from its end to the next kernel. No gap is counted twice, and nothing counts
    /// before the first kernel.
    std::vector<Ns> idleAfter(const Events& events) const;
    /// The time in which only these kernels run. `suspects` must be sorted. Empty if start times are unusable.
    std::optional<Ns> exposed(const Rows& suspects) const;

    /// Groups the kernels by `keys`, and makes a clue of each group with the stack of its longest kernel.
    std::vector<Clue> clues(const Rows& kernelRows, const std::vector<GroupKey>& keys,
                            const std::function<Text(const Group&)>& detail = {}) const;
    /// Groups the events into clues by name and stack. `times`, if given, replace the events' durations.
    std::vector<Clue> clues(const Events& events, std::span<const Ns> times = {}) const;

private:
    Coverage m_busy;
    QHash<StringId, StringId> m_typeOfName;
    mutable std::once_flag m_hasFusions;
    mutable std::shared_ptr<const Fusions> m_fusions;
};

/// The limits and texts of one check.
class Limits {
public:
    Limits(const Rules& rules, const QString& id) : m_rules(rules), m_id(id), m_check(*rules.checks.find(id)) {}

    /// Quick enough to be asked for each kernel.
    double operator[](const char* key) const;
    /// Of a key that ends in _us or _ms.
    Ns time(const char* key) const {
        return std::llround((*this)[key] * (std::string_view(key).ends_with("_ms") ? 1e6 : 1e3));
    }
    QStringList list(const char* key) const { return m_check.rules.lists.value(key); }
    QMap<QString, QString> table(const char* key) const { return m_check.rules.tables.value(key); }
    /// What `Compiled(data, table)` makes, which is done only once for many ranks.
    template <typename Compiled>
    Compiled& compiled(const RankView& rank, const QMap<QString, QString>& table) const {
        return rank.compiledTables.of<Compiled>(m_id, table);
    }
    Text text(const QString& key) const { return m_rules.text(m_id + '.' + key); }
    const CheckInfo& check() const { return m_check; }
    RemedyChoice remediesOn(const RankView& rank) const { return {rank.data, rank.rank, rank.settings, m_id}; }

private:
    const Rules& m_rules;
    QString m_id;
    const CheckInfo& m_check;
};

using RankCheck = RankOutcome (*)(const RankView&, const Limits&);
using RankChecks = std::vector<std::pair<const char*, RankCheck>>;

RankChecks computationChecks();
RankChecks pipeChecks();
RankChecks hostChecks();
RankChecks fusionChecks();
RankChecks communicationChecks();
RankChecks stepChecks();
RankOutcome checkEnvironment(const RankView& rank, const Limits& limits);
RankOutcome checkCopyWaits(const RankView& rank, const Limits& limits);
RankOutcome checkLowEfficiency(const RankView& rank, const Limits& limits);

RankOutcome checkCustom(const RankView& rank, const Limits& limits);

Ns totalOf(const Events& events);
/// Passes a name that holds one of the parts, which may have wildcards.
std::function<bool(const QString&)> containing(const QStringList& parts);

} // namespace npulens
