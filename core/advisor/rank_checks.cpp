#include "core/advisor/rank_checks.h"

#include "core/advisor/checks/clue_places.h"
#include "core/advisor/checks/rank_view.h"
#include "core/base/append.h"
#include "core/base/format.h"
#include "core/base/parallel.h"

#include <mutex>

namespace npulens {
namespace {

using Kind = Column::Kind;

constexpr std::size_t mostClues = RankPart::mostClues;

/// One rank's outcome, with what it takes to weigh it.
struct Weighed {
    RankOutcome outcome;
    std::int64_t rank = 0;
    std::int64_t count = 0;
    Ns time = 0;
    Ns period = 0;
    std::optional<Ns> lost; ///< Per step, if it has steps.
    bool hasSteps = false;
    std::int64_t stepCount = 1;

    auto weight() const { return std::tuple(lost, outcome.showsHarm, time, -rank); }
};

/// Takes the occurrences out of the clues, which are sorted.
RankPart partOf(Weighed& weighed) {
    std::vector<Clue>& clues = weighed.outcome.clues;
    Occurrences where;
    for (Clue& clue : clues)
        where.add(clue.where.isEmpty() && clue.kernel ? Occurrences{{clue.kernel->row}}
                                                      : std::exchange(clue.where, {}));
    const auto largest = std::span(clues).first(std::min(clues.size(), mostClues));
    return {weighed.rank,
            weighed.lost,
            weighed.count,
            {largest.begin(), largest.end()},
            std::make_shared<const Occurrences>(std::move(where))};
}

/// One check, over the ranks so far.
struct Tally {
    QString id;
    RankCheck check = nullptr;
    std::set<std::int64_t> fired;
    std::map<std::int64_t, std::pair<const char*, Text>> missing;
    std::optional<Weighed> worst;
    std::vector<RankPart> parts;
    Edit edit;
    bool hasTooWideEdit = false;
    std::vector<FindingPlace> places;
    std::vector<AcceptedPlace> accepted;

    void add(const RankView& rank, RankOutcome outcome) {
        if (outcome.missing != nullptr)
            missing[rank.rank.id] = {outcome.missing, outcome.whyMissing};
        append(accepted, outcome.accepted);
        if (outcome.clues.empty())
            return;
        fired.insert(rank.rank.id);
        append(edit, outcome.edit);
        append(places, outcome.places);
        hasTooWideEdit = hasTooWideEdit || outcome.hasTooWideEdit;
        Weighed weighed{std::move(outcome), rank.rank.id,    0, 0, rank.period, std::nullopt,
                        rank.hasSteps,      rank.stepCount()};
        for (const Clue& clue : weighed.outcome.clues) {
            weighed.count += clue.count;
            weighed.time += clue.time.value_or(0);
        }
        if (weighed.outcome.lost && rank.hasSteps)
            weighed.outcome.lost = std::min(*weighed.outcome.lost, rank.period);
        if (weighed.outcome.lost)
            weighed.lost = (*weighed.outcome.lost + rank.stepCount() / 2) / rank.stepCount();
        parts.push_back(partOf(weighed));
        if (!worst || weighed.weight() > worst->weight())
            worst = std::move(weighed);
    }
};

std::vector<Tally> allChecks(const Rules& rules) {
    std::vector<Tally> tallies;
    for (const RankChecks& family :
         {computationChecks(), pipeChecks(), hostChecks(), fusionChecks(), communicationChecks(), stepChecks(),
          RankChecks{{"low-efficiency", checkLowEfficiency},
                     {"copy-wait", checkCopyWaits},
                     {"environment", checkEnvironment}}})
        for (const auto& [id, check] : family)
            tallies.push_back({id, check});
    for (auto check = rules.checks.cbegin(); check != rules.checks.cend(); ++check)
        if (check->custom)
            tallies.push_back({check.key(), checkCustom});
    std::erase_if(tallies, [&rules](const Tally& tally) { return rules.checks.find(tally.id)->isMuted; });
    return tallies;
}

RankOutcome runOne(const QString& id, const RankView& rank) {
    for (const Tally& tally : allChecks(rank.settings.rules))
        if (tally.id == id)
            return tally.check(rank, Limits(rank.settings.rules, id));
    return lacking("kernels");
}

Table evidenceOf(const Dataset& data, const std::vector<Clue>& clues) {
    Table table{clues.size() > mostClues ? Text::tr("Top %1 of %2").arg(std::int64_t{mostClues}).arg(std::ssize(clues))
                                         : Text::tr("Evidence"),
                {{"what", Text::tr("Item")},
                 {"count", Text::tr("Count"), Kind::Count},
                 {"time_ns", Text::tr("Time"), Kind::Duration},
                 {"detail", Text::tr("Detail")},
                 {"line", keyTitle(GroupKey::Line), Kind::Frame}}};
    const auto shown = std::span(clues).first(std::min(clues.size(), mostClues));
    for (const Clue& clue : shown)
        table.rows.push_back(
            {clue.what, clue.count, optionalCell(clue.time), clue.detail, data.text(data.ownFrame(clue.stack))});
    const auto hideUnless = [&](std::size_t column, const auto& has) {
        if (std::ranges::none_of(shown, has))
            table.columns[column].audience = Column::Audience::Programs;
    };
    hideUnless(2, [](const Clue& clue) { return clue.time.has_value(); });
    hideUnless(3, [](const Clue& clue) { return !clue.detail.isEmpty(); });
    hideUnless(4, [&data](const Clue& clue) { return data.ownFrame(clue.stack) != StringId::None; });
    return table;
}

Text gapNote(const Tally& tally, const Rules& rules) {
    std::set<std::int64_t> ranks;
    for (const auto& [rank, missing] : tally.missing)
        ranks.insert(rank);
    return ranks.empty() ? Text() : rules.text("checks.unchecked").with("ranks", formatRangesBriefly(ranks));
}

/// Profilers differ in what they can record, and in the options that make them.
Text whatIsNeeded(const QString& missing, const Dataset& data, const Rules& rules) {
    const QString key = "needs." + missing;
    const Framework framework = frameworkOf(data.profile());
    const QString own = key + (framework == Framework::MindSpore  ? ".mindspore"
                               : framework == Framework::TorchGpu ? ".gpu"
                                                                  : "");
    return rules.text(rules.texts.contains(own) && !rules.usersTexts.contains(key) ? own : key);
}

Text whyNotRun(const Tally& tally, const Dataset& data, const Rules& rules) {
    if (tally.missing.empty())
        return whatIsNeeded("kernels", data, rules);
    const auto& [missing, why] = tally.missing.begin()->second;
    return why.isEmpty() ? whatIsNeeded(missing, data, rules) : why;
}

Finding findingOf(Tally& tally, const Dataset& data, const Filter& scope, const AdviceSettings& settings) {
    const Rules& rules = settings.rules;
    Weighed& worst = *tally.worst;
    const std::vector<Clue>& clues = worst.outcome.clues;
    std::ranges::sort(tally.parts, {}, &RankPart::rank);
    const Limits limits(rules, tally.id);
    const CheckInfo& check = limits.check();
    const auto text = [&](const char* key) {
        return limits.text(key)
            .with("count", formatCount(worst.count))
            .with("time", formatDuration(worst.time))
            .with("share", formatShare(shareOf(worst.time, worst.period)));
    };
    const double share = shareOf(worst.outcome.lost.value_or(0), worst.period + worst.outcome.lostOutsideSteps);
    const Severity severity = worst.lost                ? rules.severityOf(share)
                              : worst.outcome.showsHarm ? Severity::Low
                                                        : Severity::Note;
    Finding finding{.id = tally.id,
                    .severity = check.custom ? check.custom->severity.value_or(severity) : severity,
                    .title = text("title"),
                    .ranks = tally.fired,
                    .lost = worst.lost,
                    .lostIsPerStep = worst.hasSteps,
                    .filter = scope,
                    .evidence = {evidenceOf(data, clues)},
                    .occurrences = std::move(tally.parts),
                    .edit = tally.hasTooWideEdit ? Edit() : std::move(tally.edit),
                    .lostShare = share,
                    .places = std::move(tally.places)};
    const Text where =
        tally.fired.size() > 1 ? rules.text("checks.worst").with("rank", QString::number(worst.rank)) : Text();
    const Text totals = worst.stepCount > 1 && worst.time > 0
                            ? rules.text("checks.totals").with("steps", formatCount(worst.stepCount))
                            : Text();
    const Text outside = worst.outcome.lostOutsideSteps > 0
                             ? rules.text("checks.outside").with("time", formatDuration(worst.outcome.lostOutsideSteps))
                             : Text();
    finding.summary = {Text::sentences({text("summary"), totals, outside, where, gapNote(tally, rules)})};
    RemedyHints& hints = worst.outcome.hints;
    if (hints.evidence.isEmpty())
        for (const Clue& clue : clues)
            hints.evidence << clue.what.in(Language::English);
    const char* advised = worst.outcome.remedy != nullptr ? worst.outcome.remedy : "remedy";
    finding.remedies = RemedyChoice(data, *data.profile().findRank(worst.rank), settings, tally.id)
                           .remedies(tally.id + '.' + advised, text(advised), hints, worst.outcome.remedy == nullptr);
    finding.stack = data.ownFrame(clues.front().stack) != StringId::None ? clues.front().stack : StackId::None;
    if (clues.front().kernel)
        finding.filter = scope.narrowed(data, GroupKey::Type, *clues.front().kernel);
    return finding;
}

} // namespace

std::optional<bool> firesOn(const QString& id, const Dataset& data, std::uint32_t rank, const Filter& scope,
                            const AdviceSettings& settings) {
    CompiledTables compiled(data);
    const RankOutcome outcome = runOne(id, RankView(data, rank, scope, settings, compiled));
    return outcome.missing != nullptr ? std::nullopt : std::optional(!outcome.clues.empty());
}

void checkEachRank(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Progress& progress,
                   Advice& advice) {
    const Rules& rules = settings.rules;
    std::vector<Tally> tallies = allChecks(rules);
    std::erase_if(tallies, [&settings](const Tally& tally) { return !settings.runs(tally.id); });
    std::vector<std::uint32_t> ranks;
    for (std::uint32_t index = 0; index < data.profile().ranks.size(); ++index)
        if (scope.hasRank(data.profile().ranks[index].id))
            ranks.push_back(index);
    progress.expect(std::ssize(ranks) * std::ssize(tallies));
    std::mutex mutex;
    std::vector<std::optional<CompiledTables>> compiled(workerCount());
    parallelFor(ranks.size(), [&](std::size_t item, std::size_t worker) {
        const RankView rank(data, ranks[item], scope, settings,
                            compiled[worker] ? *compiled[worker] : compiled[worker].emplace(data));
        std::vector<RankOutcome> outcomes(tallies.size());
        parallelFor(tallies.size(), [&](std::size_t check, std::size_t) {
            outcomes[check] = tallies[check].check(rank, Limits(rules, tallies[check].id));
            sortOutPlaces(rank, PlaceSorter(rules, tallies[check].id), outcomes[check]);
            progress.advance(1);
        });
        const std::scoped_lock lock(mutex);
        for (std::size_t check = 0; check < tallies.size(); ++check)
            tallies[check].add(rank, std::move(outcomes[check]));
    });
    for (Tally& tally : tallies) {
        append(advice.accepted, tally.accepted);
        if (tally.worst)
            advice.findings.push_back(findingOf(tally, data, scope, settings));
        else if (!tally.accepted.empty() && !tally.missing.empty())
            advice.notRun.push_back({tally.id, gapNote(tally, rules)});
        else if (tally.missing.size() == ranks.size())
            advice.notRun.push_back({tally.id, whyNotRun(tally, data, rules)});
        else
            advice.passed.push_back({tally.id, Text::sentences({rules.text("checks.clean"), gapNote(tally, rules)})});
    }
}

} // namespace npulens
