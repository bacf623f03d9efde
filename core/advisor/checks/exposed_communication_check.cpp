#include "core/advisor/checks/exposed_communication_check.h"

#include "core/advisor/checks/places.h"
#include "core/advisor/remedies/remedy_choice.h"
#include "core/base/format.h"
#include "core/derive/cluster/stages.h"
#include "core/derive/parallel/hiding.h"
#include "core/derive/parallel/step_choice.h"
#include "core/derive/steps/step_means.h"

namespace npulens {
namespace {

/// The transfers of one role, on the rank that could hide most of them.
struct ExposedRole {
    QString name; ///< That of its dimension, or "unknown".
    std::set<TransferUse> uses;
    std::uint32_t rank = 0;
    Ns transfer = 0;
    Ns exposed = 0;
    Ns hideable = 0;
    double stepShare = 0;
};

class ExposedCommunicationCheck {
public:
    ExposedCommunicationCheck(const Dataset& data, const Filter& scope, const AdviceSettings& settings)
        : m_data(data), m_profile(data.profile()), m_scope(scope), m_settings(settings), m_rules(settings.rules),
          m_ranks(findHiding(m_profile, scope.steps)) {}

    void run(Advice& advice) const {
        std::vector<ExposedRole> roles = exposedRoles();
        PlaceSorter sorter(m_rules, m_id);
        sorter.sortOut(roles, [](const ExposedRole& role) {
            return FindingPlace{.item = Text::literal(role.name), .time = role.hideable};
        });
        if (!roles.empty())
            advice.findings.push_back(finding(roles));
        else if (std::ranges::any_of(m_ranks, &RankHiding::isJudged) && !leavesMuchOut())
            advice.passed.push_back({m_id, Text::sentences({text("clean"), leftOut()})});
        else
            advice.notRun.push_back({m_id, text(std::ranges::none_of(m_ranks, &RankHiding::hasUnsplit) ? "no-data"
                                                : m_profile.isGpu()                                    ? "unsplit.gpu"
                                                                                                       : "unsplit")});
        sorter.report(advice);
    }

private:
    Text text(const QString& key) const { return m_rules.text(m_id + '.' + key); }
    Ns stepOf(std::uint32_t rank) const {
        return meanStepOf(stepsForMeans(m_profile.ranks[rank], m_scope.steps)).length();
    }

    bool leavesMuchOut() const {
        for (std::uint32_t rank = 0; rank < m_ranks.size(); ++rank)
            if (const Ns time = m_ranks[rank].exposedUnsplit;
                time > 0 && shareOf(time, stepOf(rank)) > m_rules.checks[m_id].rules.numbers["step_share"])
                return true;
        return false;
    }

    Text leftOut() const { return std::ranges::any_of(m_ranks, &RankHiding::hasUnsplit) ? text("left-out") : Text(); }

    /// By falling gain.
    std::vector<ExposedRole> exposedRoles() const {
        std::map<QString, std::set<TransferUse>> usesOfRole;
        for (std::size_t use = 0; use < transferUseCount; ++use) {
            const std::optional<Dimension> dimension = dimensionOf(static_cast<TransferUse>(use));
            usesOfRole[dimension ? nameOf(*dimension) : "unknown"].insert(static_cast<TransferUse>(use));
        }
        std::vector<ExposedRole> roles;
        for (const auto& [name, uses] : usesOfRole) {
            ExposedRole worst{name, uses};
            for (std::uint32_t rank = 0; rank < m_ranks.size(); ++rank) {
                const auto sum = [&](Ns Hiding::*part) {
                    Ns total = 0;
                    for (const TransferUse use : worst.uses)
                        total += m_ranks[rank][use].*part;
                    return total;
                };
                if (sum(&Hiding::hideable) > worst.hideable)
                    worst = {name, uses, rank, sum(&Hiding::transfer), sum(&Hiding::exposed), sum(&Hiding::hideable)};
            }
            worst.stepShare = shareOf(worst.hideable, stepOf(worst.rank));
            if (worst.stepShare > m_rules.checks[m_id].rules.numbers["step_share"])
                roles.push_back(worst);
        }
        std::ranges::stable_sort(roles, std::greater(), &ExposedRole::hideable);
        return roles;
    }

    /// The names that the remedies in the rules go by.
    QStringList remedyNames(const ExposedRole& role) const {
        static const QStringList ofUse{"gradients", "parameters", "tensor", "context", "tokens", "pipeline", "unknown"};
        const RankHiding& rank = m_ranks[role.rank];
        const bool isMegatron = !parallelArguments(m_profile).empty();
        QStringList names;
        for (const TransferUse use : role.uses) {
            const Hiding& hiding = rank[use];
            const QString& name = ofUse[static_cast<int>(use)];
            if (hiding.hideable * 10 < role.hideable)
                continue;
            // Where most is hidden, the switch is on already.
            if (hiding.exposed * 2 < hiding.transfer)
                names << "remainder";
            else if (role.name != "dp")
                names << name << name + (m_profile.isGpu() ? "-gpu" : "-npu");
            else if (!isMegatron && rank.isSharded)
                names << "sharded";
            else if (isMegatron)
                names << name;
            else
                names << name << (rank[TransferUse::Parameters].transfer > 0 ? "sharded" : "replicated");
        }
        return names;
    }

    RankPart occurrencesOn(std::uint32_t index, const std::set<TransferUse>& uses) const {
        const Rank& rank = m_profile.ranks[index];
        Ns hideable = 0;
        Occurrences where;
        for (const TransferUse use : uses) {
            hideable += m_ranks[index][use].hideable;
            for (const std::uint32_t exchange : m_ranks[index][use].exchanges) {
                const std::uint32_t row = meetingsOf(m_profile).ofRank[index][exchange].row;
                where.kernels.push_back(
                    rank.range ? std::ranges::lower_bound(rank.wholeRows, row) - rank.wholeRows.begin() : row);
            }
        }
        std::ranges::sort(where.kernels);
        return {rank.id, hideable, std::ssize(where.kernels), {}, std::make_shared<const Occurrences>(where)};
    }

    Finding finding(const std::vector<ExposedRole>& roles) const {
        using Kind = Column::Kind;
        const auto all = Column::Audience::All;
        const std::uint32_t first = roles.front().rank;
        Finding result{
            .id = m_id, .lostIsPerStep = StepChoice(m_profile, first, m_scope.steps).isPerStep(), .filter = m_scope};
        Table table{
            Text::tr("Transfers, excluding waiting"),
            {{"role", Text::tr("Role")},
             {"transit_ns", Text::tr("Transfer"), Kind::Duration},
             {"exposed_ns", Text::tr("Exposed"), Kind::Duration, all, Text::tr("The part that no compute overlaps.")},
             {"hideable_ns", Text::tr("Could overlap"), Kind::Duration, all,
              Text::tr("The part of the exposed time that independent compute could overlap.")}}};
        std::set<TransferUse> uses;
        std::vector<Text> titles;
        RemedyHints hints;
        for (const ExposedRole& role : roles) {
            uses.insert(role.uses.begin(), role.uses.end());
            hints.evidence += remedyNames(role);
            titles.push_back(text("role." + role.name));
            table.rows.push_back({role.name, role.transfer, role.exposed, role.hideable});
            result.summary.push_back(text("summary")
                                         .with("role", titles.back())
                                         .with("transfer", formatDuration(role.transfer))
                                         .with("exposed", formatDuration(role.exposed))
                                         .with("time", formatDuration(role.hideable))
                                         .with("compute", text("under." + role.name)));
        }
        result.title = text("title").with("roles", Text::list(titles));
        result.summary.push_back(Text::sentences({text("no-fault"), leftOut()}));
        result.evidence = {table};
        for (std::uint32_t rank = 0; rank < m_ranks.size(); ++rank) {
            RankPart part = m_ranks[rank].isJudged ? occurrencesOn(rank, uses) : RankPart();
            if (part.lost > result.lost) {
                result.lost = part.lost;
                result.severity = m_rules.severityOf(shareOf(part.lost.value_or(0), stepOf(rank)));
            }
            if (part.count > 0)
                result.occurrences.push_back(std::move(part));
        }
        result.edit = hidingEdit(m_profile, m_ranks, uses);
        result.remedies = RemedyChoice(m_data, m_profile.ranks[first], m_settings, m_id)
                              .remedies(m_id + ".remedy", text("remedy"), hints, false);
        return result;
    }

    const QString m_id = "exposed-communication";
    const Dataset& m_data;
    const Profile& m_profile;
    const Filter& m_scope;
    const AdviceSettings& m_settings;
    const Rules& m_rules;
    std::vector<RankHiding> m_ranks;
};

} // namespace

void checkExposedCommunication(const Dataset& data, const Filter& scope, const AdviceSettings& settings,
                               Advice& advice) {
    ExposedCommunicationCheck(data, scope, settings).run(advice);
}

} // namespace npulens
