#include "core/advisor/checks/slow_link_check.h"

#include "core/advisor/checks/coverage_notes.h"
#include "core/advisor/checks/places.h"
#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/replay/meetings.h"
#include "core/query/cluster_selection.h"

#include <algorithm>

namespace npulens {
namespace {

using Kind = Column::Kind;

const QString slowLinkId = "slow-link";
constexpr std::size_t mostLinksDescribed = 3;

class SlowLinkCheck {
public:
    SlowLinkCheck(const Profile& profile, const Filter& scope, const Rules& rules)
        : m_profile(profile), m_scope(scope), m_rules(rules),
          m_found(findSlowLinks(profile, clusterSteps(profile, scope), rules.slowLink)) {}

    void run(Advice& advice) {
        PlaceSorter sorter(m_rules, slowLinkId);
        sorter.sortOut(m_found.slow, [](const LinkComparison& link) {
            FindingPlace place{.item = Text::literal(linkLabel(link.source, link.target)), .time = link.lost};
            for (const LinkEnd end : {link.source, link.target})
                if (end.isResolved())
                    place.ranks.insert(end.rank);
            return place;
        });
        const bool hasLinks = std::ranges::any_of(clusterOf(m_profile).groups,
                                                  [](const CommunicationGroup& group) { return !group.links.empty(); });
        if (!m_found.slow.empty())
            advice.findings.push_back(finding(std::ranges::count(advice.findings, "slow-rank", &Finding::id) > 0));
        else if (m_found.compared.empty())
            advice.notRun.push_back({slowLinkId, text(hasLinks            ? "no-peers"
                                                      : m_profile.isGpu() ? "no-links.gpu"
                                                                          : "no-links")});
        else
            advice.passed.push_back(
                {slowLinkId, Text::sentences({text("clean")
                                                  .with("count", formatCount(std::ssize(m_found.compared)))
                                                  .with("share", formatShare(m_found.compared.front().expectedTime /
                                                                             m_found.compared.front().time)),
                                              coverageNote()})});
        sorter.report(advice);
    }

private:
    Text text(const QString& key) const { return m_rules.text(slowLinkId + '.' + key); }

    QString hostOf(LinkEnd end) const {
        const Rank* rank = m_profile.findRank(end.rank);
        return rank != nullptr ? rank->info.host : QString();
    }

    Table linkTable() const {
        Table table{Text::tr("Compared with links of the same transport and traffic"),
                    {{"source", Text::tr("Source"), Kind::Id},
                     {"target", Text::tr("Target"), Kind::Id},
                     {"source_host", Text::tr("Source host")},
                     {"target_host", Text::tr("Target host")},
                     {"transport", Text::tr("Transport")},
                     {"group", Text::tr("Group")},
                     {"bandwidth_gb_s", Text::tr("Bandwidth"), Kind::Bandwidth},
                     {"expected_gb_s", Text::tr("Peer links"), Kind::Bandwidth},
                     {"lost_ns", Text::tr("Extra time"), Kind::Duration}}};
        for (const LinkComparison& link : m_found.slow)
            table.rows.push_back({endCell(link.source), endCell(link.target), hostOf(link.source), hostOf(link.target),
                                  m_profile.strings->text(link.transport),
                                  groupLabel(clusterOf(m_profile).groups[link.group]), link.bandwidth(),
                                  link.expectedBandwidth(), link.lost});
        return table;
    }

    Text commonEndNote() const {
        for (const LinkEnd end : {m_found.slow.front().source, m_found.slow.front().target}) {
            const auto touches = [end](const LinkComparison& link) { return link.source == end || link.target == end; };
            const auto isReverse = [this](const LinkComparison& link) {
                return link.source == m_found.slow.front().target && link.target == m_found.slow.front().source;
            };
            if (end.isResolved() && std::ranges::all_of(m_found.slow, touches) &&
                std::ssize(m_found.slow) - std::ranges::count_if(m_found.slow, isReverse) > 1)
                return text("common-end").with("rank", endLabel(end));
        }
        return {};
    }

    Text gapNote() const {
        std::set<std::int64_t> unchecked = clusterOf(m_profile).missingRanks;
        for (const Rank& rank : m_profile.ranks)
            if (!rank.links)
                unchecked.insert(rank.id);
        for (const LinkRecord& link :
             m_profile.summary ? std::span(m_profile.summary->links) : std::span<const LinkRecord>())
            unchecked.erase(link.source);
        return unchecked.empty() ? Text() : text("unchecked").with("ranks", formatRangesBriefly(unchecked));
    }

    Text coverageNote() const {
        std::set<std::size_t> others;
        const std::vector<CommunicationGroup>& groups = clusterOf(m_profile).groups;
        for (std::size_t group = 0; group < groups.size(); ++group)
            if (groups[group].members.size() > 1 && !m_found.groups.contains(group))
                others.insert(group);
        // The matrix has the profiler's steps, which are not those of a marker.
        return Text::sentences({m_profile.hasMarkerSteps
                                    ? Text()
                                    : noteOnSteps(m_rules, m_profile, clusterSteps(m_profile, m_scope), m_found.steps),
                                noteOnGroups(m_rules, "verdict.groups", m_profile, m_found.groups),
                                noteOnGroups(m_rules, "verdict.groups.unchecked", m_profile, others), gapNote()});
    }

    Text copyNote() const {
        std::set<std::int64_t> wanted;
        for (const LinkEnd end : {m_found.slow.front().source, m_found.slow.front().target})
            if (const Rank* rank = m_profile.findRank(end.rank);
                end.isResolved() && (rank == nullptr || rank->isOnlySummarised))
                wanted.insert(end.rank);
        return wanted.empty() ? Text() : text("copy").with("ranks", formatRanges(wanted));
    }

    Ns meanStep() const {
        std::vector<RankTime> times = rankTimes(m_profile, clusterSteps(m_profile, m_scope));
        if (times.empty())
            times = rankTimes(m_profile, clusterSteps(m_profile, m_scope), TimeSource::Calls);
        Ns mean = 0;
        for (const RankTime& time : times)
            mean += time.total() / std::ssize(times);
        return mean;
    }

    Ns transitOf(ExchangeRef member) const {
        const std::int32_t call = meetingsOf(m_profile).at(member).call;
        const auto& calls = m_profile.ranks[member.rank].calls;
        return call != noId ? fromMilliseconds(calls->transitOf(calls->calls[call])) : 0;
    }

    /// An operator takes as long as its slowest link, which is another member's once this one is mended. Members that
    /// are as slow as its ends are taken to be held up by it.
    std::optional<Change> mend(const LinkComparison& link) const {
        constexpr double heldUp = 0.9;
        const Rank* end =
            m_profile.findRank(m_profile.findRank(link.source.rank) != nullptr ? link.source.rank : link.target.rank);
        const Meetings& meetings = meetingsOf(m_profile);
        Occurrences where;
        Ns before = 0;
        Ns after = 0;
        for (const Exchange& own :
             end != nullptr ? std::span(meetings.ofRank[end - m_profile.ranks.data()]) : std::span<const Exchange>()) {
            const auto members = meetings.membersOf(meetings.all[own.meeting]);
            const auto isOtherEnd = [&](ExchangeRef member) {
                return m_profile.ranks[member.rank].id == link.source.rank + link.target.rank - end->id;
            };
            if (std::cmp_not_equal(own.group, link.group) ||
                (own.isPointToPoint && members.size() > 1 && std::ranges::none_of(members, isOtherEnd)))
                continue;
            Ns longest = std::llround(static_cast<double>(own.transfer()) * link.expectedTime / link.time);
            for (const ExchangeRef member : members)
                if (const Ns transit = transitOf(member);
                    shareOf(transit, own.transfer()) < heldUp && m_profile.ranks[member.rank].id != end->id)
                    longest = std::max(longest, transit);
            where.calls.push_back(own.call);
            before += own.transfer();
            after += longest;
        }
        if (before == 0)
            return std::nullopt;
        return Change{Change::Target::Transfers, shareOf(after, before), end->id,
                      std::make_shared<const Occurrences>(std::move(where))};
    }

    Finding finding(bool besideSlowRank) const {
        const LinkComparison& worst = m_found.slow.front();
        Finding result{.id = slowLinkId,
                       .severity = meanStep() > 0 ? m_rules.severityOf(shareOf(worst.lost, meanStep())) : Severity::Low,
                       .lost = worst.lost,
                       .lostIsPerStep = m_found.isPerStep,
                       .filter = m_scope};
        result.title = m_found.slow.size() == 1
                           ? text("title").with("link", linkLabel(worst.source, worst.target))
                           : text("title.several").with("count", formatCount(std::ssize(m_found.slow)));
        bool hasUnresolved = false;
        for (const LinkComparison& link : m_found.slow) {
            if (link.source.isResolved() && link.target.isResolved())
                result.links.emplace_back(link.source.rank, link.target.rank);
            else
                hasUnresolved = true;
            for (const LinkEnd end : {link.source, link.target})
                if (end.isResolved())
                    result.occurrences.push_back({end.rank, link.lost});
            if (const std::optional<Change> change = mend(link))
                result.edit.push_back(*change);
            if (result.summary.size() < mostLinksDescribed)
                result.summary.push_back(text("link")
                                             .with("link", linkLabel(link.source, link.target))
                                             .with("transport", m_profile.strings->text(link.transport))
                                             .with("bandwidth", formatBandwidth(link.bandwidth()))
                                             .with("expected", formatBandwidth(link.expectedBandwidth())));
        }
        for (const Text& note : {Text::sentences({commonEndNote(), hasUnresolved ? text("unresolved") : Text(),
                                                  besideSlowRank ? text("hidden") : Text()}),
                                 coverageNote(), copyNote()})
            if (!note.isEmpty())
                result.summary.push_back(note);
        result.evidence = {linkTable()};
        for (const bool overNetwork : {true, false})
            if (std::ranges::any_of(m_found.slow, [&](const LinkComparison& link) {
                    return (m_profile.strings->view(link.transport) == "RDMA") == overNetwork;
                }))
                result.remedies.push_back({text(overNetwork ? "remedy.network" : "remedy.local")});
        return result;
    }

    const Profile& m_profile;
    const Filter& m_scope;
    const Rules& m_rules;
    SlowLinks m_found;
};

} // namespace

void checkSlowLinks(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    SlowLinkCheck(data.profile(), scope, settings.rules).run(advice);
}

} // namespace npulens
