#include "core/advisor/checks/load_imbalance_check.h"

#include "core/advisor/checks/coverage_notes.h"
#include "core/advisor/checks/places.h"
#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/parallel/absent_waits.h"
#include "core/derive/parallel/expert_groups.h"
#include "core/derive/parallel/hiding.h"
#include "core/query/cluster_selection.h"
#include <numeric>

namespace npulens {

namespace {

/// The exchanges of a rank in one step whose size follows its tokens: those of activations.
struct ActivationTraffic {
    std::vector<std::uint32_t> exchanges;
    double megabytes = 0;
};

std::map<std::int64_t, ActivationTraffic> activationTrafficOf(const Profile& job, std::uint32_t rank) {
    const Traffic& traffic = trafficOf(job);
    const std::vector<Exchange>& exchanges = meetingsOf(job).ofRank[rank];
    std::map<std::int64_t, ActivationTraffic> ofStep;
    for (std::uint32_t index = 0; index < exchanges.size(); ++index) {
        const std::optional<Dimension> dimension = traffic.roles[traffic.ofRank[rank][index].role].dimension;
        if (dimension == Dimension::Tensor || dimension == Dimension::Context || dimension == Dimension::Pipeline) {
            ofStep[exchanges[index].step].exchanges.push_back(index);
            ofStep[exchanges[index].step].megabytes += megabytesOf(job, job.ranks[rank], exchanges[index]);
        }
    }
    return ofStep;
}

/// Gives each rank the mean work of its stage, and the mean size of the activations that it exchanges.
Edit evenWorkEdit(const Profile& job, const std::vector<EvenShare>& shares) {
    std::map<std::uint32_t, std::map<std::int64_t, ActivationTraffic>> ofRank;
    std::map<std::pair<std::int64_t, std::int64_t>, std::pair<double, double>> sizesOfStage;
    const auto stageOf = [&job](const EvenShare& share) {
        return std::pair(clusterOf(job).places[share.rank].stage, share.step);
    };
    for (const EvenShare& share : shares) {
        if (!ofRank.contains(share.rank))
            ofRank[share.rank] = activationTrafficOf(job, share.rank);
        if (const double megabytes = ofRank[share.rank][share.step].megabytes; megabytes > 0) {
            sizesOfStage[stageOf(share)].first += megabytes;
            ++sizesOfStage[stageOf(share)].second;
        }
    }
    Edit edit;
    for (const EvenShare& share : shares) {
        const std::int64_t id = job.ranks[share.rank].id;
        edit.push_back(
            {Change::Target::Kernels, share.factor, id, nullptr, share.step == noId ? Steps() : Steps{share.step}});
        const ActivationTraffic& own = ofRank[share.rank][share.step];
        const auto [total, count] = sizesOfStage[stageOf(share)];
        if (auto where = leadingExchanges(job, share.rank, own.exchanges); where && own.megabytes > 0)
            edit.push_back({Change::Target::Transfers, total / count / own.megabytes, id, std::move(where)});
    }
    return edit;
}

struct ShapedKernels {
    StringId shapes = StringId::None;
    std::int64_t count = 0;
    Ns time = 0;
};

/// For each type, its whole time and count, and the shapes that take longest.
std::map<std::string_view, ShapedKernels> shapesByType(const Profile& job, std::uint32_t rank, const Steps& steps) {
    const KernelTable& kernels = job.ranks[rank].kernels;
    std::map<std::pair<std::string_view, std::string_view>, ShapedKernels> kinds;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        if (kernels.role[row] != KernelRole::Compute || !includes(steps, kernels.step[row]))
            continue;
        const StringId type = kernels.typeOrName(row);
        ShapedKernels& kind = kinds[{job.strings->view(type), job.strings->view(kernels.inputShapes[row])}];
        kind = {kernels.inputShapes[row], kind.count + 1, kind.time + kernels.duration[row]};
    }
    std::map<std::string_view, ShapedKernels> types;
    std::map<std::string_view, Ns> longest;
    for (const auto& [key, kind] : kinds) {
        ShapedKernels& type = types[key.first];
        const bool isLongest = kind.time > longest[key.first];
        longest[key.first] = std::max(longest[key.first], kind.time);
        type = {isLongest ? kind.shapes : type.shapes, type.count + kind.count, type.time + kind.time};
    }
    return types;
}

/// Sets the kernels of the busiest rank beside those of the rank of its stage that has least to do.
Table shapeEvidence(const Profile& job, const UnevenWork& uneven) {
    using Kind = Column::Kind;
    constexpr std::size_t mostTypes = 3;
    const UnevenRank& worst = uneven.ranks.front();
    const std::vector<RankPlace>& places = clusterOf(job).places;
    std::map<std::uint32_t, double> factors;
    for (const EvenShare& share : uneven.levelling)
        if (places[share.rank].stage == places[worst.rank].stage && includes(worst.steps, share.step))
            factors[share.rank] += share.factor;
    const std::uint32_t peer =
        std::ranges::max_element(factors, {}, [](const auto& entry) { return entry.second; })->first;
    auto own = shapesByType(job, worst.rank, worst.steps);
    auto usual = shapesByType(job, peer, worst.steps);
    std::vector<std::pair<Ns, std::string_view>> extra;
    for (const auto& [type, kernels] : own)
        if (kernels.time > usual[type].time)
            extra.emplace_back(kernels.time - usual[type].time, type);
    std::ranges::sort(extra, std::greater());
    extra.resize(std::min(extra.size(), mostTypes));

    Table table{Text::tr("The kernels that differ most from the least loaded rank"),
                {{"type", Text::tr("Type"), Kind::Name},
                 {"rank", Text::tr("Rank"), Kind::Id},
                 {"input_shapes", Text::tr("Input shapes"), Kind::Shapes},
                 {"count", Text::tr("Calls"), Kind::Count},
                 {"time_ns", Text::tr("Time"), Kind::Duration}}};
    const std::int64_t steps = std::max<std::int64_t>(1, std::ssize(worst.steps));
    for (const auto& [time, type] : extra)
        for (const auto& [rank, kernels] : {std::pair(worst.rank, own[type]), std::pair(peer, usual[type])})
            table.rows.push_back({QString::fromUtf8(bytesOf(type)), job.ranks[rank].id,
                                  job.strings->text(kernels.shapes), kernels.count / steps, kernels.time / steps});
    return table;
}

} // namespace

void checkLoadImbalance(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    using Kind = Column::Kind;
    const QString id = "load-imbalance";
    const Profile& profile = data.profile();
    const Rules& rules = settings.rules;
    const Steps steps = clusterSteps(profile, scope);
    SlowRanks found =
        findSlowRanks(profile, steps, {rules.checks[id].rules.numbers["step_share"], rules.slowRank.noiseFactor});
    UnevenWork& uneven = found.uneven;
    PlaceSorter sorter(rules, id);
    sorter.sortOut(uneven.ranks,
                   [&](const UnevenRank& rank) { return placeOfRank(profile.ranks[rank.rank].id, rank.cost); });
    const bool isPartOfMore = sorter.hasAccepted();
    append(advice.accepted, sorter.takeAccepted());
    if (isPartOfMore)
        uneven.cost =
            std::min(uneven.cost, std::accumulate(uneven.ranks.begin(), uneven.ranks.end(), Ns{0},
                                                  [](Ns sum, const UnevenRank& rank) { return sum + rank.cost; }));
    if (uneven.compared.empty()) {
        advice.notRun.push_back({id, rules.text(profile.ranks.size() < 2 ? "slow-rank.one-rank" : id + ".no-peers")});
        return;
    }
    const Text coverage =
        Text::sentences({noteOnNumbers(rules, "verdict.ranks", uneven.compared),
                         noteOnSteps(rules, profile, steps, found.steps), noteOnStages(rules, profile, found),
                         noteOnNumbers(rules, "slow-rank.unchecked", ranksBesides(profile, uneven.compared))});
    if (uneven.ranks.empty()) {
        advice.passed.push_back({id, Text::sentences({rules.text(id + ".clean"), coverage})});
        return;
    }
    const double share = shareOf(uneven.cost, uneven.step);
    const bool hasSlack = std::ranges::all_of(uneven.ranks, &UnevenRank::stageHasSlack);
    Finding finding{.id = id,
                    .severity = hasSlack ? Severity::Low : rules.severityOf(share),
                    .lost = uneven.cost,
                    .lostIsPerStep = found.isPerStep,
                    .filter = scope,
                    .remedies = {{rules.text(id + ".remedy")}}};
    Table table{Text::tr("Compared with the stage's other ranks"),
                {{"rank", Text::tr("Rank"), Kind::Id},
                 {"steps", Text::tr("Steps")},
                 {"extra_compute_ns", Text::tr("Extra compute"), Kind::Duration},
                 {"lost_ns", Text::tr("Cost to peers"), Kind::Duration}}};
    for (const UnevenRank& rank : uneven.ranks) {
        const std::int64_t rankId = profile.ranks[rank.rank].id;
        finding.ranks.insert(rankId);
        finding.steps.insert(rank.steps.begin(), rank.steps.end());
        finding.occurrences.push_back({rankId, rank.cost});
        table.rows.push_back({rankId, formatRangesBriefly(rank.steps), rank.extraWork, rank.cost});
    }
    const UnevenRank& worst = uneven.ranks.front();
    finding.title = noteOnNumbers(rules, id + (finding.ranks.size() == 1 ? ".title" : ".title.several"), finding.ranks);
    finding.summary = {Text::sentences({rules.text(id + ".summary")
                                            .with("rank", QString::number(profile.ranks[worst.rank].id))
                                            .with("time", formatDuration(worst.extraWork))
                                            .with("share", formatShare(shareOf(worst.extraWork, worst.usualWork))),
                                        rules.text(found.isPerStep ? "slow-rank.cost.step" : "slow-rank.cost.capture")
                                            .with("time", formatDuration(uneven.cost))
                                            .with("share", formatShare(share)),
                                        hasSlack ? rules.text("slow-rank.slack") : Text()}),
                       coverage};
    finding.evidence = {table, shapeEvidence(profile.wholeJob(), uneven)};
    finding.edit = evenWorkEdit(profile.wholeJob(), uneven.levelling);
    // The ranks with less work may just have lost their tokens to the experts of an absent one.
    const auto lacksExperts = [](const ExpertGroup& group) { return group.ranks.size() < group.members.size(); };
    if (std::ranges::none_of(expertGroupsOf(profile), lacksExperts) &&
        isHiddenByAbsentRanks(profile, finding.edit, uneven.cost, scope.steps))
        finding.edit.clear();
    // Levelling a stage would fix the accepted ranks too.
    if (isPartOfMore)
        finding.edit.clear();
    advice.findings.push_back(finding);
    sorter.report(advice);
}

} // namespace npulens
