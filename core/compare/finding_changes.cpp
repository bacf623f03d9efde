#include "core/compare/finding_changes.h"

#include "core/advisor/rank_checks.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/compare/blame.h"
#include "core/derive/parallel/step_tokens.h"

#include <cmath>
#include <map>

namespace npulens {
namespace {

/// In the order of the table.
enum class FindingStatus : std::uint8_t { New, Fixed, Both, Unknown };

struct FindingRow {
    QString id;
    FindingStatus status = FindingStatus::Both;
    Text title;
    Text blamed;
    std::array<std::optional<Ns>, 2> lost;
    std::optional<Ns> predicted;
    Cell basis;
    std::array<std::vector<RankPart>, 2> places;
    std::array<StackId, 2> stacks{StackId::None, StackId::None};
};

bool findingMatters(const Finding* finding) {
    return finding != nullptr && finding->severity != Severity::Note;
}

class FindingComparer {
public:
    FindingComparer(const ComparisonBasis& basis, AdviceSettings settings, Progress& progress)
        : m_sides(basis.sides), m_scale(basis.tokens.scale.value_or(1)), m_settings(std::move(settings)) {
        // A place that is accepted is still there, and must not pass for fixed.
        for (auto& check : m_settings.rules.checks)
            check.accepted.clear();
        parallelFor(2, [&](std::size_t side, std::size_t) {
            m_advice[side] = advise(m_sides[side].data, m_sides[side].filter, m_settings, &progress);
        });
        for (const auto& pair : matchRanks(m_sides))
            for (std::size_t side = 0; side < 2; ++side)
                if (pair[0] && pair[1])
                    m_counterparts[side][m_sides[side].data.profile().ranks[*pair[side]].id] = *pair[1 - side];
    }

    std::vector<FindingRow> run() && {
        std::map<QString, std::array<const Finding*, 2>> both;
        for (std::size_t side = 0; side < 2; ++side)
            for (const Finding& finding : m_advice[side].findings)
                both[finding.id][side] = &finding;
        for (const auto& [id, findings] : both)
            if (findingMatters(findings[0]) || findingMatters(findings[1]))
                compareCheck(id, findings);
        std::ranges::stable_sort(m_rows, {}, &FindingRow::status);
        return std::move(m_rows);
    }

private:
    using Findings = std::array<const Finding*, 2>;

    const Finding* causeOf(std::size_t side, const QString& id) const {
        const std::vector<Finding>& all = m_advice[side].findings;
        const auto cause =
            std::ranges::find_if(all, [&id](const Finding& each) { return each.consequences.contains(id); });
        return cause != all.end() ? &*cause : nullptr;
    }

    /// It is still there as the consequence of another finding, or if it has only left the critical path.
    Blames blamesOn(std::size_t side, const QString& id, const Findings& findings) const {
        const Finding* own = findings[side];
        const Finding* other = findings[1 - side];
        const bool isOffPath =
            own != nullptr && other != nullptr && own->bound && other->bound && *own->bound * 2 > *other->bound;
        if (findingMatters(own) || isOffPath)
            return blamesOf(m_sides[side].data, *own);
        const Finding* cause = causeOf(side, id);
        if (cause == nullptr)
            return {};
        return other != nullptr && blamesRanks(*other) ? blamesOfRanks(cause->ranks) : blameOfAll();
    }

    /// Whether the other side's check looked at the place that this side's finding blames.
    bool wasCheckedOnOther(std::size_t side, const Findings& findings, const QString& id, const Blame& blame) const {
        const std::size_t other = 1 - side;
        const Advice& advice = m_advice[other];
        if (std::ranges::count(advice.notRun, id, &NotRun::id) > 0 ||
            (findings[other] == nullptr && causeOf(other, id) == nullptr &&
             std::ranges::count(advice.passed, id, &Passed::id) == 0))
            return false;
        const Profile& own = m_sides[side].data.profile();
        const Profile& theirs = m_sides[other].data.profile();
        const auto counterpartOf = [&](std::int64_t rank) -> std::optional<std::uint32_t> {
            const auto found = m_counterparts[side].find(rank);
            if (found == m_counterparts[side].end() ||
                (own.findRank(rank)->kernels.size() > 0 && theirs.ranks[found->second].kernels.size() == 0))
                return std::nullopt;
            return found->second;
        };
        // A link is recorded by one of its ends, so each end that recorded links here must have done so there.
        if (blame.kind == Blame::Kind::Link)
            return std::ranges::all_of(blame.ranks, [&](std::int64_t rank) {
                const Rank* end = own.findRank(rank);
                const Rank* same = theirs.findRank(rank);
                return end == nullptr || !end->links || (same != nullptr && same->links);
            });
        if (blame.kind == Blame::Kind::Rank)
            return counterpartOf(*blame.ranks.begin()).has_value();

        // Code is the same on every rank that runs it, so one of them will do.
        constexpr int mostTried = 4;
        int tried = 0;
        for (const std::int64_t rank : blame.ranks) {
            const std::optional<std::uint32_t> counterpart = counterpartOf(rank);
            if (!counterpart)
                continue;
            const auto index = static_cast<std::uint32_t>(own.findRank(rank) - own.ranks.data());
            // A check of the whole job does not run on one rank of either side.
            if (runsOn(other, id, *counterpart) || !runsOn(side, id, index))
                return true;
            if (++tried == mostTried)
                break;
        }
        const bool isWholeJob = m_sides[other].filter.ranks.empty() && devicesOfJob(theirs) == std::ssize(theirs.ranks);
        return blame.ranks.empty() || (tried == 0 && isWholeJob && own.ranks.size() != theirs.ranks.size());
    }

    bool runsOn(std::size_t side, const QString& id, std::uint32_t rank) const {
        const auto [known, isNew] = m_runs.try_emplace({side, id, rank});
        if (isNew)
            known->second = firesOn(id, m_sides[side].data, rank, m_sides[side].filter.scope(), m_settings).has_value();
        return known->second;
    }

    void compareCheck(const QString& id, const Findings& findings) {
        const std::array blames = madeComparable({blamesOn(0, id, findings), blamesOn(1, id, findings)});
        // By status and, for what only one side has, that side.
        std::map<std::pair<FindingStatus, std::size_t>, std::array<Blames, 2>> groups;
        for (std::size_t side = 0; side < 2; ++side) {
            for (const auto& [key, blame] : blames[side]) {
                const FindingStatus status = blames[1 - side].contains(key)                  ? FindingStatus::Both
                                             : !wasCheckedOnOther(side, findings, id, blame) ? FindingStatus::Unknown
                                             : side == 0                                     ? FindingStatus::Fixed
                                                                                             : FindingStatus::New;
                groups[{status, status == FindingStatus::Both ? 1 : side}][side].emplace(key, blame);
            }
        }
        for (const auto& [group, own] : groups) {
            const std::size_t side =
                findings[group.second] != nullptr && (group.first != FindingStatus::Both || findingMatters(findings[1]))
                    ? group.second
                    : 1 - group.second;
            FindingRow row{id, group.first, findings[side]->title,
                           describeBlames(own[own[side].empty() ? 1 - side : side])};
            for (std::size_t each = 0; each < 2; ++each)
                if (findings[each] != nullptr && (!own[each].empty() || blames[each].empty()))
                    describeSide(row, each, *findings[each], own[each], own[each].size() == blames[each].size());
            m_rows.push_back(std::move(row));
        }
    }

    void describeSide(FindingRow& row, std::size_t side, const Finding& finding, const Blames& blames,
                      bool isAll) const {
        row.lost[side] = isAll ? finding.lost : std::min(finding.lost, savingOfBlames(blames));
        row.stacks[side] = isAll ? finding.stack : StackId::None;
        std::set<std::int64_t> ranks;
        for (const auto& [key, blame] : blames)
            ranks.insert(blame.ranks.begin(), blame.ranks.end());
        std::ranges::copy_if(finding.occurrences, std::back_inserter(row.places[side]),
                             [&](const RankPart& part) { return isAll || ranks.contains(part.rank); });
        if (side == 0 && row.status == FindingStatus::Fixed && finding.lostIsPerStep && row.lost[0]) {
            row.predicted = std::llround(static_cast<double>(*row.lost[0]) * m_scale);
            row.basis = isAll ? lostBasis(finding) : Cell(QString("bound"));
        }
    }

    const std::array<Side, 2>& m_sides;
    double m_scale;
    AdviceSettings m_settings;
    std::array<Advice, 2> m_advice;
    /// By a rank's id: the index of the one that stands for it on the other side.
    std::array<std::map<std::int64_t, std::uint32_t>, 2> m_counterparts;
    mutable std::map<std::tuple<std::size_t, QString, std::uint32_t>, bool> m_runs;
    std::vector<FindingRow> m_rows;
};

Table tableOfFindings(const std::vector<FindingRow>& rows, std::optional<Ns> gain) {
    using Kind = Column::Kind;
    using Audience = Column::Audience;
    const auto shownIfAny = [&rows](const auto& has) {
        return std::ranges::any_of(rows, has) ? Audience::All : Audience::Programs;
    };
    const Audience withFixes = shownIfAny([](const FindingRow& row) { return row.predicted.has_value(); });
    Table table{
        Text::tr("Findings"),
        {{"item", Text::tr("Finding")},
         {"status", Text::tr("Status"), Kind::Text, Audience::Programs},
         {"note", Text::tr("Status"), Kind::Text, Audience::Readers},
         {"blames", Text::tr("Points to"), Kind::Text,
          shownIfAny([](const FindingRow& row) { return !row.blamed.isEmpty(); }),
          Text::tr("The ranks, links, kernels or functions by which findings are matched between the two sides.")},
         {"baseline_ns", Text::tr("Baseline saving"), Kind::Duration},
         {"candidate_ns", Text::tr("Candidate saving"), Kind::Duration},
         {"predicted_ns", Text::tr("Predicted"), Kind::Duration, withFixes,
          Text::tr("The gain per step that the baseline's finding predicted for this fix.")},
         {"predicted_basis", Text::tr("Predicted"), Kind::Text, Audience::Programs,
          Text::tr("Whether the prediction comes from the replay or is an upper bound.")},
         {"gained_ns", Text::tr("Actual gain"), Kind::Duration, withFixes,
          Text::tr("How much shorter the step became, from all changes together.")},
         {"id", Text::tr("Check")}}};
    const std::array<std::pair<QString, Text>, 4> statuses{{{"new", Text::tr("new")},
                                                            {"fixed", Text::tr("fixed")},
                                                            {"both", Text::tr("on both sides")},
                                                            {"unknown", Text::tr("not checked on one side")}}};
    for (const FindingRow& row : rows) {
        const auto& [status, note] = statuses[static_cast<std::size_t>(row.status)];
        table.rows.push_back({row.title, status, note, row.blamed, optionalCell(row.lost[0]), optionalCell(row.lost[1]),
                              optionalCell(row.predicted), row.basis,
                              optionalCell(row.status == FindingStatus::Fixed ? gain : std::nullopt), row.id});
    }
    return table;
}

Text describeNewFindings(const std::vector<FindingRow>& rows) {
    const auto largest = std::ranges::max_element(
        rows, {}, [](const FindingRow& row) { return std::pair(row.status == FindingStatus::New, row.lost[1]); });
    return largest != rows.end() && largest->status == FindingStatus::New ? Text::tr("New: %1.").arg(largest->title)
                                                                          : Text();
}

Text describeFixes(const std::vector<FindingRow>& rows, const TimeChange& step) {
    const auto largest = std::ranges::max_element(rows, {}, &FindingRow::predicted);
    if (largest == rows.end() || largest->predicted.value_or(0) <= 0)
        return {};
    const auto* basis = std::get_if<QString>(&largest->basis);
    const auto others =
        std::ranges::count_if(rows, [](const FindingRow& row) { return row.status == FindingStatus::Fixed; });
    return Text::sentences(
        {(basis != nullptr && *basis == "replay" ? Text::tr("Fixed: %1, with a predicted gain of %2.")
                                                 : Text::tr("Fixed: %1, with a predicted gain of at most %2."))
             .arg(largest->title)
             .arg(formatDuration(largest->predicted.value_or(0))),
         step.size() < 0 && !step.isWithinNoise()
             ? Text::tr("The step got %1 shorter.").arg(formatDuration(-step.size()))
             : Text::tr("The step did not get shorter."),
         others > 1 ? Text::tr("Other findings were fixed too.") : Text()});
}

RowSubject subjectOfFinding(const std::array<Side, 2>& sides, const FindingRow& row) {
    RowSubject subject{row.title};
    for (std::size_t side = 0; side < 2; ++side) {
        const Profile& profile = sides[side].data.profile();
        RowSubject::OnSide& own = subject.sides[side];
        own.stack = row.stacks[side];
        for (const RankPart& part : row.places[side]) {
            const Rank* rank = profile.findRank(part.rank);
            if (rank == nullptr || !part.where)
                continue;
            const auto index = static_cast<std::uint32_t>(rank - profile.ranks.data());
            for (const std::uint32_t kernel : part.where->kernels)
                if (kernel < rank->kernels.size())
                    own.kernels.push_back({index, kernel});
            for (const auto* times : {&part.where->hostEvents, &part.where->stretches})
                for (const TimeRange time : *times)
                    own.stretches.push_back({index, time});
        }
    }
    return subject;
}

} // namespace

FindingChanges findingChanges(const ComparisonBasis& basis, const std::optional<TimeChange>& step,
                              const AdviceSettings& settings, Progress& progress) {
    const auto rows = std::make_shared<const std::vector<FindingRow>>(FindingComparer(basis, settings, progress).run());
    FindingChanges changes;
    changes.table = tableOfFindings(*rows, step ? std::optional(-step->size()) : std::nullopt);
    changes.subjectOf = [rows](const std::array<Side, 2>& sides, std::size_t row) {
        return subjectOfFinding(sides, (*rows)[row]);
    };
    changes.summary = Text::sentences({step ? describeFixes(*rows, *step) : Text(), describeNewFindings(*rows)});
    return changes;
}

} // namespace npulens
