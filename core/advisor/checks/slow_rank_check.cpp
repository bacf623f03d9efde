#include "core/advisor/checks/slow_rank_check.h"

#include "core/advisor/checks/coverage_notes.h"
#include "core/advisor/checks/places.h"
#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/host/host_stalls.h"
#include "core/derive/host/launch_pace.h"
#include "core/derive/steps/step_table.h"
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

/// Whether kernels of the same shapes prove it, step after step.
bool hasSlowDevice(const RankComparison& rank) {
    return rank.basis == PaceBasis::Shapes && !rank.isPause;
}

class SlowRankCheck {
public:
    SlowRankCheck(const Profile& profile, const Filter& scope, const Rules& rules)
        : m_profile(profile), m_scope(scope), m_rules(rules), m_steps(clusterSteps(profile, scope)),
          m_found(findSlowRanks(profile, m_steps, rules.slowRank)) {
        setPausesAside();
        addSlowLaunchers();
    }

    void run(Advice& advice) {
        PlaceSorter sorter(m_rules, slowRankId);
        sorter.sortOut(m_found.slow,
                       [this](const RankComparison& rank) { return placeOfRank(rankOf(rank).id, rank.cost); });
        if (!m_found.slow.empty())
            advice.findings.push_back(finding());
        else if (m_found.compared.empty())
            advice.notRun.push_back({slowRankId, text(m_profile.ranks.size() < 2 ? "one-rank" : "no-peers")});
        else
            advice.passed.push_back(
                {slowRankId, Text::sentences({text("clean").with("count", formatCount(std::ssize(m_found.compared))),
                                              singleStepNote(), coverageNote(), heavyStageNote()})});
        sorter.report(advice);
    }

private:
    /// In garbage collections and the data loader, as a mean of the steps.
    Ns pausesOf(const RankComparison& rank) const {
        Ns time = 0;
        for (const IdlePiece& piece : hostStallsOf(m_profile, rank.rank).ofFramework)
            if (piece.reason.detail <= IdleDetail::DataLoader &&
                includes(m_steps, stepAt(rankOf(rank).activity->steps, piece.time.start)))
                time += piece.time.length();
        return time / std::max<Ns>(1, std::ssize(m_found.steps));
    }

    /// Beside a slow device, ranks that only paused would be blamed with it, and their pauses saved twice. Without one,
    /// the whole finding becomes a consequence of those pauses.
    void setPausesAside() {
        const auto computes = [](const RankComparison& rank) { return isSlowIn(rank, &RankComparison::extraCompute); };
        if (m_profile.whole || std::ranges::none_of(m_found.slow, computes))
            return;
        std::map<std::int64_t, Ns> leastOfStage;
        for (const RankComparison& rank : m_found.compared) {
            Ns& least = leastOfStage.try_emplace(stageOf(rank), std::numeric_limits<Ns>::max()).first->second;
            least = std::min(least, pausesOf(rank));
        }
        std::vector<RankComparison> kept;
        for (RankComparison& rank : m_found.slow) {
            if (rank.extraHost > 0 && (pausesOf(rank) - leastOfStage[stageOf(rank)]) * 2 >= rank.extraHost) {
                m_paused.insert(rankOf(rank).id);
                if (!computes(rank))
                    continue;
                rank.extraHost = 0;
                rank.cost = std::min(rank.cost, rank.extraCompute);
            }
            kept.push_back(std::move(rank));
        }
        std::ranges::stable_sort(kept, std::greater(), &RankComparison::cost);
        m_found.slow = std::move(kept);
    }

    /// Such a host is at fault before it costs its peers anything.
    void addSlowLaunchers() {
        const auto steps = static_cast<double>(std::max<std::size_t>(1, m_found.steps.size()));
        for (const SlowLauncher& launcher : findSlowLaunchers(m_profile, m_steps)) {
            const auto compared = std::ranges::find(m_found.compared, launcher.rank, &RankComparison::rank);
            if (compared == m_found.compared.end() ||
                shareOf(launcher.extra, compared->step) <= m_rules.slowRank.stepShare * steps)
                continue;
            m_launchers[launcher.rank] = launcher;
            if (std::ranges::count(m_found.slow, launcher.rank, &RankComparison::rank) > 0)
                continue;
            RankComparison& hidden = m_found.slow.emplace_back(*compared);
            hidden.extraCompute = 0;
            hidden.extraHost = std::max<Ns>(1, hidden.extraHost);
            hidden.isPause = false;
            hidden.lateSteps = m_found.steps;
            m_found.lateInSteps.erase(launcher.rank);
        }
    }

    Text text(const QString& key) const { return m_rules.text(slowRankId + '.' + key); }
    const Rank& rankOf(const RankComparison& rank) const { return m_profile.ranks[rank.rank]; }
    std::int64_t stageOf(const RankComparison& rank) const { return clusterOf(m_profile).places[rank.rank].stage; }

    Text textForDevice(const QString& key) const { return text(m_profile.isGpu() ? key + ".gpu" : key); }

    template <typename Test>
    std::set<std::int64_t> comparedRanks(const Test& passes) const {
        std::set<std::int64_t> ranks;
        for (const RankComparison& rank : m_found.compared)
            if (passes(rank))
                ranks.insert(rankOf(rank).id);
        return ranks;
    }

    Text groupNote() const {
        std::set<std::size_t> compared;
        std::set<std::size_t> others;
        const std::vector<CommunicationGroup>& groups = clusterOf(m_profile).groups;
        for (std::size_t index = 0; index < groups.size(); ++index)
            if (groups[index].members.size() > 1 && !groups[index].operations.empty())
                (groups[index].observed.size() > 1 ? compared : others).insert(index);
        return Text::sentences({noteOnGroups(m_rules, "verdict.groups", m_profile, compared),
                                noteOnGroups(m_rules, "verdict.groups.unchecked", m_profile, others)});
    }

    Text coverageNote() const {
        const auto note = [this](const QString& key, const auto& passes) {
            return noteOnNumbers(m_rules, slowRankId + '.' + key, comparedRanks(passes));
        };
        const std::set<std::int64_t> all = comparedRanks([](const RankComparison&) { return true; });
        return Text::sentences(
            {noteOnNumbers(m_rules, "verdict.ranks", all), noteOnSteps(m_rules, m_profile, m_steps, m_found.steps),
             groupNote(), noteOnStages(m_rules, m_profile, m_found),
             note("basis.shapes", [](const RankComparison& rank) { return rank.basis == PaceBasis::Shapes; }),
             note("basis.totals",
                  [](const RankComparison& rank) {
                      return rank.basis == PaceBasis::Totals || rank.basis == PaceBasis::Names;
                  }),
             note("basis.unshared", [](const RankComparison& rank) { return rank.basis == PaceBasis::Unshared; }),
             note("alone", [](const RankComparison& rank) { return rank.isAloneInStage; }),
             noteOnNumbers(m_rules, slowRankId + ".unchecked", ranksBesides(m_profile, all))});
    }

    Text heavyStageNote() const {
        const auto isInIt = [this](const RankComparison& rank) { return stageOf(rank) == m_found.heaviestStage; };
        if (m_found.heaviestStage == noId || std::ranges::any_of(m_found.slow, isInIt))
            return {};
        const bool isCleared = std::ranges::all_of(m_found.compared, [&](const RankComparison& rank) {
            return !isInIt(rank) || rank.basis == PaceBasis::Shapes;
        });
        return text(isCleared ? "heavy-stage.work" : "heavy-stage")
            .with("ranks", formatRangesBriefly(comparedRanks(isInIt)))
            .with("share", formatShare(m_found.heavierBy));
    }

    Text singleStepNote() const {
        std::set<std::int64_t> ranks;
        Steps steps;
        for (const auto& [rank, ofRank] : m_found.lateInSteps) {
            ranks.insert(m_profile.ranks[rank].id);
            steps.insert(ofRank.begin(), ofRank.end());
        }
        return ranks.empty() ? Text()
                             : text(m_found.slow.empty() ? "single-steps" : "single-steps.others")
                                   .with("ranks", formatRangesBriefly(ranks))
                                   .with("steps", formatRangesBriefly(steps));
    }

    Text peerNote(const RankComparison& rank) const {
        if (!isSlowIn(rank, &RankComparison::extraCompute) || rank.fromCallsAlone)
            return {};
        if (rank.basis != PaceBasis::Shapes)
            return rank.peers == PeerKind::TensorGroup ? text("peers.group.totals") : text("peers.totals");
        return text(rank.peers == PeerKind::TensorGroup ? "peers.group"
                    : rank.peers == PeerKind::Stage     ? "peers.stage"
                                                        : "peers.other-stages");
    }

    Text launchNote(const RankComparison& rank) const {
        const auto launcher = m_launchers.find(rank.rank);
        return launcher == m_launchers.end() ? Text()
                                             : text("cause.launches")
                                                   .with("rank", QString::number(rankOf(rank).id))
                                                   .with("time", formatDuration(launcher->second.pace))
                                                   .with("usual", formatDuration(launcher->second.usualPace));
    }

    Text describe(const RankComparison& rank) const {
        if (m_launchers.contains(rank.rank) && shareOf(rank.cost, rank.step) <= m_rules.slowRank.stepShare)
            return Text::sentences({launchNote(rank), text("hidden-host")});
        const auto cause = [&](const char* key, Ns extra) {
            return text(key)
                .with("rank", QString::number(rankOf(rank).id))
                .with("time", formatDuration(extra))
                .with("share", formatShare(shareOf(extra, rank.compute - rank.extraCompute)));
        };
        const Text pause = text("pause")
                               .with("rank", QString::number(rankOf(rank).id))
                               .with("steps", formatRangesBriefly(rank.lateSteps))
                               .with("time", formatDuration(rank.longestDelay));
        return Text::sentences(
            {rank.isPause ? pause : Text(),
             isSlowIn(rank, &RankComparison::extraCompute)
                 ? cause(rank.fromCallsAlone ? "cause.unknown" : "cause.compute", rank.extraCompute)
                 : Text(),
             peerNote(rank), isSlowIn(rank, &RankComparison::extraHost) ? cause("cause.host", rank.extraHost) : Text(),
             launchNote(rank),
             text(m_found.isPerStep ? "cost.step" : "cost.capture")
                 .with("time", formatDuration(rank.cost))
                 .with("share", formatShare(shareOf(rank.cost, rank.step))),
             rank.busier == Busier::Nothing ? Text() : text(rank.busier == Busier::Stage ? "slack" : "slack.work")});
    }

    Table rankTable() const {
        Table table{Text::tr("Compared with its peers"),
                    {{"rank", Text::tr("Rank"), Kind::Id},
                     {"host", Text::tr("Host")},
                     {"cause", Text::tr("Cause"), Kind::Text, Column::Audience::Programs},
                     {"extra_compute_ns", Text::tr("Extra compute"), Kind::Duration},
                     {"extra_idle_ns", Text::tr("Extra idle"), Kind::Duration},
                     {"lost_ns", Text::tr("Cost to peers"), Kind::Duration},
                     {"share", Text::tr("Share"), Kind::Share},
                     {"steps", Text::tr("Steps")}}};
        for (const RankComparison& rank : m_found.slow) {
            const auto known = [&rank](Ns time) { return rank.fromCallsAlone ? Cell() : Cell(time); };
            table.rows.push_back({rankOf(rank).id, rankOf(rank).info.host,
                                  QString(rank.fromCallsAlone ? "unknown"
                                          : isHostBound(rank) ? "host"
                                                              : "compute"),
                                  known(rank.extraCompute), known(rank.extraHost), rank.cost,
                                  shareOf(rank.cost, rank.step), formatRangesBriefly(rank.lateSteps)});
        }
        return table;
    }

    Table waitingTable(const std::vector<Lateness>& lateness, const std::set<std::int64_t>& blamed) const {
        Table table{Text::tr("Where the others wait"),
                    {{"rank", Text::tr("Rank"), Kind::Id},
                     {"group", Text::tr("Group")},
                     {"operator_count", Text::tr("Calls"), Kind::Count},
                     {"last_count", Text::tr("Arrived last"), Kind::Count},
                     {"waited_ns", Text::tr("Total peer wait"), Kind::Duration}}};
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
        Table table{Text::tr("Kernels that are slower on this rank"),
                    {{"rank", Text::tr("Rank"), Kind::Id},
                     {"type", Text::tr("Type"), Kind::Name},
                     {"time_ns", Text::tr("Time"), Kind::Duration},
                     {"extra_ns", Text::tr("Extra over peers"), Kind::Duration},
                     {"slower", Text::tr("Slower by"), Kind::Ratio}}};
        for (const RankComparison& rank : m_found.slow)
            if (isSlowIn(rank, &RankComparison::extraCompute))
                for (const auto& [type, time, extra] :
                     std::span(rank.slowTypes).first(std::min(rank.slowTypes.size(), mostDescribed)))
                    table.rows.push_back(
                        {rankOf(rank).id, m_profile.strings->text(type), time, extra, shareOf(extra, time - extra)});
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

    std::vector<Remedy> remedies() const {
        std::vector<Remedy> result;
        const auto offer = [&](const Text& remedy, const auto& suits) {
            if (std::ranges::any_of(m_found.slow, suits))
                result.push_back({remedy});
        };
        const auto computes = [](const RankComparison& rank) { return isSlowIn(rank, &RankComparison::extraCompute); };
        offer(textForDevice("remedy.device"),
              [&](const RankComparison& rank) { return computes(rank) && hasSlowDevice(rank); });
        offer(textForDevice("remedy.compute"), [&](const RankComparison& rank) {
            return computes(rank) && rank.basis != PaceBasis::Shapes && !rank.isPause;
        });
        offer(text("remedy.pause"), [](const RankComparison& rank) { return rank.isPause; });
        offer(text("remedy.host"), [](const RankComparison& rank) {
            return rank.fromCallsAlone || isSlowIn(rank, &RankComparison::extraHost);
        });
        return result;
    }

    /// In the steps in which it is late, the rank's kernels and host take as long as its peers'.
    void addEdit(const RankComparison& rank, Edit& edit) const {
        const std::int64_t id = rankOf(rank).id;
        const Steps steps = rank.isPause ? rank.lateSteps : Steps();
        if (isSlowIn(rank, &RankComparison::extraHost))
            edit.push_back({Change::Target::HostLikePeers, 0, id, nullptr, steps});
        if (!isSlowIn(rank, &RankComparison::extraCompute))
            return;
        // Its figures are means over all steps, and a pause has all its excess in a few.
        const Ns extra =
            steps.empty() ? rank.extraCompute : rank.extraCompute * std::ssize(m_found.steps) / std::ssize(steps);
        edit.push_back({Change::Target::Kernels, 1 - shareOf(extra, rank.compute - rank.extraCompute + extra), id,
                        nullptr, steps});
    }

    Finding finding() const {
        const RankComparison& worst = m_found.slow.front();
        Finding result{.id = slowRankId, .lost = worst.cost, .lostIsPerStep = m_found.isPerStep, .filter = m_scope};
        for (const RankComparison& rank : m_found.slow) {
            result.ranks.insert(rankOf(rank).id);
            result.severity = std::max({result.severity, severityOfDelay(rank, rank.cost, m_rules),
                                        m_launchers.contains(rank.rank) ? Severity::Low : Severity::Note});
            result.steps.insert(rank.lateSteps.begin(), rank.lateSteps.end());
            result.occurrences.push_back({rankOf(rank).id, rank.cost});
            addEdit(rank, result.edit);
            if (result.summary.size() < mostDescribed)
                result.summary.push_back(describe(rank));
        }
        const char* title = result.ranks.size() > 1 ? "title.several" : worst.isPause ? "title.pause" : "title";
        result.title = text(title)
                           .with("ranks", formatRangesBriefly(result.ranks))
                           .with("steps", formatRangesBriefly(result.steps));
        const std::vector<Lateness> lateness = latenessByGroup(clusterOf(m_profile), m_steps);
        for (const Text& note : {Text::sentences({victimNote(lateness, result.ranks), singleStepNote(),
                                                  noteOnNumbers(m_rules, slowRankId + ".paused", m_paused)}),
                                 Text::sentences({coverageNote(), heavyStageNote()}), copyNote(result.ranks)})
            if (!note.isEmpty())
                result.summary.push_back(note);
        result.evidence = {rankTable(), kernelTable(), waitingTable(lateness, result.ranks)};
        std::erase_if(result.evidence, [](const Table& table) { return table.rows.empty(); });
        result.remedies = remedies();
        return result;
    }

    const Profile& m_profile;
    const Filter& m_scope;
    const Rules& m_rules;
    Steps m_steps;
    SlowRanks m_found;
    std::map<std::uint32_t, SlowLauncher> m_launchers;
    std::set<std::int64_t> m_paused;
};

} // namespace

Severity severityOfDelay(const RankComparison& rank, Ns cost, const Rules& rules) {
    if (rank.busier == Busier::Nothing)
        return rules.severityOf(shareOf(cost, rank.step));
    return std::max(Severity::Low, rules.severityOf(shareOf(std::clamp<Ns>(rank.lead, 0, cost), rank.step)));
}

void checkSlowRanks(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    SlowRankCheck(data.profile(), scope, settings.rules).run(advice);
}

} // namespace npulens
