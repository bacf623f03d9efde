#include "core/advisor/checks/slow_rank_check.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/cluster/type_spread.h"
#include "core/query/cluster_selection.h"

#include <algorithm>

namespace npulens {
namespace {

using Kind = Column::Kind;

const QString slowRankId = "slow-rank";
constexpr std::size_t mostDescribed = 3;

bool isHostBound(const RankComparison& rank) {
    return rank.extraHost > rank.extraCompute;
}

/// Whether this part is a quarter or more of its delay.
bool isSlowIn(const RankComparison& rank, Ns RankComparison::*part) {
    return rank.*part * 4 >= rank.extraCompute + rank.extraHost;
}

class SlowRankCheck {
public:
    SlowRankCheck(const Profile& profile, const Filter& scope, const Rules& rules)
        : m_profile(profile), m_scope(scope), m_rules(rules), m_steps(clusterSteps(profile, scope)),
          m_found(findSlowRanks(profile, m_steps, rules.slowRank)) {}

    void run(Advice& advice) const {
        if (!m_found.slow.empty())
            advice.findings.push_back(finding());
        else if (m_found.compared.empty())
            advice.notRun.push_back({slowRankId, text(m_profile.ranks.size() < 2 ? "one-rank" : "no-peers")});
        else
            advice.passed.push_back(
                {slowRankId, Text::sentences({text("clean").with("count", formatCount(std::ssize(m_found.compared))),
                                              stageNote(), gapNote(), singleStepNote()})});
    }

private:
    Text text(const QString& key) const { return m_rules.text(slowRankId + '.' + key); }
    const Rank& rankOf(const RankComparison& rank) const { return m_profile.ranks[rank.rank]; }
    std::int64_t stageOf(const RankComparison& rank) const { return clusterOf(m_profile).places[rank.rank].stage; }

    Text stageNote() const {
        const Cluster& cluster = clusterOf(m_profile);
        if (std::ranges::any_of(cluster.places, [](const RankPlace& place) { return place.stage > 0; }))
            return text(cluster.stagesAreInferred ? "stages.inferred" : "stages.declared");
        const bool knowsNothing = cluster.groups.empty() && cluster.places.front().stage == noId &&
                                  m_profile.ranks.front().kernels.size() == 0;
        return knowsNothing ? text("stages.unknown") : Text();
    }

    Text gapNote() const {
        std::set<std::int64_t> unchecked = m_profile.rankIds();
        for (const RankComparison& rank : m_found.compared)
            unchecked.erase(rankOf(rank).id);
        unchecked.insert(clusterOf(m_profile).missingRanks.begin(), clusterOf(m_profile).missingRanks.end());
        return unchecked.empty() ? Text() : text("unchecked").with("ranks", formatRangesBriefly(unchecked));
    }

    Text singleStepNote() const {
        std::set<std::int64_t> ranks;
        Steps steps;
        for (const auto& [rank, ofRank] : m_found.lateInSteps) {
            ranks.insert(m_profile.ranks[rank].id);
            steps.insert(ofRank.begin(), ofRank.end());
        }
        return ranks.empty() ? Text()
                             : text("single-steps")
                                   .with("ranks", formatRangesBriefly(ranks))
                                   .with("steps", formatRangesBriefly(steps));
    }

    Text describe(const RankComparison& rank) const {
        const auto cause = [&](const char* key, Ns extra) {
            return text(key)
                .with("rank", QString::number(rankOf(rank).id))
                .with("time", formatDuration(extra))
                .with("share", formatShare(shareOf(extra, rank.compute - rank.extraCompute)));
        };
        return Text::sentences(
            {isSlowIn(rank, &RankComparison::extraCompute)
                 ? cause(rank.fromCallsAlone ? "cause.unknown" : "cause.compute", rank.extraCompute)
                 : Text(),
             isSlowIn(rank, &RankComparison::extraHost) ? cause("cause.host", rank.extraHost) : Text(),
             text(m_found.isPerStep ? "cost.step" : "cost.capture")
                 .with("time", formatDuration(rank.cost))
                 .with("share", formatShare(shareOf(rank.cost, rank.step))),
             rank.stageHasSlack ? text("slack") : Text()});
    }

    Table rankTable() const {
        Table table{Text::tr("Against the other ranks of the stage"),
                    {{"rank", Text::tr("Rank"), Kind::Id},
                     {"host", Text::tr("Host")},
                     {"cause", Text::tr("Cause"), Kind::Text, Column::Audience::Programs},
                     {"extra_compute_ns", Text::tr("Extra compute"), Kind::Duration},
                     {"extra_idle_ns", Text::tr("Extra idle"), Kind::Duration},
                     {"lost_ns", Text::tr("Costs its peers"), Kind::Duration},
                     {"share", Text::tr("Share"), Kind::Share}}};
        for (const RankComparison& rank : m_found.slow) {
            const auto known = [&rank](Ns time) { return rank.fromCallsAlone ? Cell() : Cell(time); };
            table.rows.push_back({rankOf(rank).id, rankOf(rank).info.host,
                                  QString(rank.fromCallsAlone ? "unknown"
                                          : isHostBound(rank) ? "host"
                                                              : "compute"),
                                  known(rank.extraCompute), known(rank.extraHost), rank.cost,
                                  shareOf(rank.cost, rank.step)});
        }
        return table;
    }

    Table waitingTable(const std::vector<Lateness>& lateness, const std::set<std::int64_t>& blamed) const {
        Table table{Text::tr("Where the others wait"),
                    {{"rank", Text::tr("Rank"), Kind::Id},
                     {"group", Text::tr("Group")},
                     {"operator_count", Text::tr("Calls"), Kind::Count},
                     {"last_count", Text::tr("Arrived last"), Kind::Count},
                     {"waited_ns", Text::tr("Peers waited in all"), Kind::Duration}}};
        for (const Lateness& late : lateness)
            if (blamed.contains(late.rank))
                table.rows.push_back({late.rank, groupLabel(clusterOf(m_profile).groups[late.group]), late.operations,
                                      late.timesLast, late.peersWaited});
        return table;
    }

    /// Follows the delay from group to group: those who share a group with a late rank, and are then late in another.
    Text victimNote(const std::vector<Lateness>& lateness, const std::set<std::int64_t>& blamed) const {
        const std::vector<CommunicationGroup>& groups = clusterOf(m_profile).groups;
        const double noticeable = m_rules.slowRank.stepShare * static_cast<double>(m_found.slow.front().step);
        const auto steps = static_cast<double>(countCallSteps(m_profile, m_steps));
        std::set<std::int64_t> delayed = blamed;
        std::set<std::int64_t> victims;
        std::set<std::size_t> reached;
        for (bool spreads = true; std::exchange(spreads, false);) {
            for (const Lateness& late : lateness) {
                if (static_cast<double>(late.peersWaited) <= noticeable * steps || !delayed.contains(late.rank) ||
                    !reached.insert(late.group).second)
                    continue;
                spreads = true;
                delayed.insert(groups[late.group].members.begin(), groups[late.group].members.end());
                if (!blamed.contains(late.rank))
                    victims.insert(late.rank);
            }
        }
        return victims.empty() ? Text() : text("victims").with("ranks", formatRangesBriefly(victims));
    }

    Table kernelTable() const {
        Table table{Text::tr("Kernels that take longer there"),
                    {{"rank", Text::tr("Rank"), Kind::Id},
                     {"type", Text::tr("Type"), Kind::Name},
                     {"time_ns", Text::tr("Time"), Kind::Duration},
                     {"extra_ns", Text::tr("More than the others"), Kind::Duration},
                     {"slower", Text::tr("Slower by"), Kind::Ratio}}};
        if (std::ranges::none_of(m_found.slow,
                                 [this](const RankComparison& rank) { return rankOf(rank).kernels.size() > 0; }))
            return table;
        const std::vector<TypeSpread> spreads = typeSpreads(m_profile, m_scope.steps);
        for (const RankComparison& rank : m_found.slow) {
            std::vector<std::tuple<Ns, Ns, std::string_view>> types;
            for (const TypeSpread& spread : spreads) {
                const auto own =
                    std::ranges::find(spread.timeAndRank, rankOf(rank).id, &std::pair<Ns, std::int64_t>::second);
                if (isSlowIn(rank, &RankComparison::extraCompute) && !spread.isCommunication &&
                    spread.timeAndRank.size() > 1 && own != spread.timeAndRank.end())
                    types.emplace_back(own->first - spread.typicalBeside(own->first), own->first, spread.type);
            }
            std::ranges::sort(types, std::greater());
            for (const auto& [extra, time, type] : std::span(types).first(std::min(types.size(), mostDescribed)))
                if (extra > 0)
                    table.rows.push_back(
                        {rankOf(rank).id, QString::fromUtf8(bytesOf(type)), time, extra, shareOf(extra, time - extra)});
        }
        return table;
    }

    /// The slow ranks whose kernels are not here, each with an ordinary rank of its stage to compare it with.
    Text copyNote(const std::set<std::int64_t>& blamed) const {
        std::set<std::int64_t> wanted;
        for (const RankComparison& slow : m_found.slow) {
            std::vector<const Rank*> peers;
            for (const RankComparison& other : m_found.compared)
                if (stageOf(other) == stageOf(slow) && !blamed.contains(rankOf(other).id))
                    peers.push_back(&rankOf(other));
            if (rankOf(slow).isOnlySummarised)
                wanted.insert(rankOf(slow).id);
            if (!peers.empty() && std::ranges::all_of(peers, &Rank::isOnlySummarised))
                wanted.insert(peers[peers.size() / 2]->id);
        }
        return wanted.empty() ? Text() : text("copy").with("ranks", formatRanges(wanted));
    }

    Finding finding() const {
        const RankComparison& worst = m_found.slow.front();
        Finding result{.id = slowRankId,
                       .severity = std::ranges::all_of(m_found.slow, &RankComparison::stageHasSlack)
                                       ? Severity::Low
                                       : m_rules.severityOf(shareOf(worst.cost, worst.step)),
                       .lost = worst.cost,
                       .lostIsPerStep = m_found.isPerStep,
                       .filter = m_scope};
        for (const RankComparison& rank : m_found.slow) {
            result.ranks.insert(rankOf(rank).id);
            result.occurrences.push_back({rankOf(rank).id, rank.cost});
            if (result.summary.size() < mostDescribed)
                result.summary.push_back(describe(rank));
        }
        result.title =
            text(result.ranks.size() == 1 ? "title" : "title.several").with("ranks", formatRangesBriefly(result.ranks));
        const std::vector<Lateness> lateness = latenessByGroup(clusterOf(m_profile), m_steps);
        for (const Text& note :
             {Text::sentences({victimNote(lateness, result.ranks), stageNote(), gapNote()}), copyNote(result.ranks)})
            if (!note.isEmpty())
                result.summary.push_back(note);
        result.evidence = {rankTable(), kernelTable(), waitingTable(lateness, result.ranks)};
        std::erase_if(result.evidence, [](const Table& table) { return table.rows.empty(); });
        for (const bool onHost : {false, true})
            if (std::ranges::any_of(m_found.slow, [onHost](const RankComparison& rank) {
                    return rank.fromCallsAlone ||
                           isSlowIn(rank, onHost ? &RankComparison::extraHost : &RankComparison::extraCompute);
                }))
                result.remedies.push_back({text(onHost ? "remedy.host" : "remedy.compute")});
        return result;
    }

    const Profile& m_profile;
    const Filter& m_scope;
    const Rules& m_rules;
    Steps m_steps;
    SlowRanks m_found;
};

} // namespace

void checkSlowRanks(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    SlowRankCheck(data.profile(), scope, settings.rules).run(advice);
}

} // namespace npulens
