#include "core/advisor/checks/places.h"
#include "core/advisor/checks/rank_view.h"

namespace npulens {

RankOutcome checkEnvironment(const RankView& rank, const Limits& limits) {
    const QMap<QString, QString>& variables = rank.rank.info.environment;
    if (variables.isEmpty())
        return lacking("environment");
    const auto ifSet = limits.table("if_set_must_be");
    const auto least = limits.table("at_least");
    const auto parts = limits.table("must_contain");
    const bool isHostBound = shareOf(rank.idle, rank.period) > limits["host_bound_share"];
    RankOutcome outcome;
    RemedyChoice remedies = limits.remediesOn(rank);
    for (auto variable = variables.cbegin(); variable != variables.cend(); ++variable) {
        const QString& name = variable.key();
        const QString& value = variable.value();
        const bool isWrong = (ifSet.contains(name) && !value.isEmpty() && value != ifSet[name]) ||
                             (least.contains(name) && value.toDouble() < least[name].toDouble()) ||
                             (parts.contains(name) && !QString(value).remove(' ').contains(parts[name]));
        if (!isWrong || remedies.rulesOut(name))
            continue;
        outcome.clues.push_back(
            {value.isEmpty() ? limits.text("unset").with("name", name) : Text::literal(name + '=' + value), 1,
             std::nullopt, limits.text(name)});
        if (PlaceSorter(rank.settings.rules, "environment").accepts({outcome.clues.back().what, {}, {rank.rank.id}}))
            continue;
        outcome.showsHarm =
            outcome.showsHarm || limits.list("harmful").contains(name) || (isHostBound && least.contains(name));
        outcome.hints.evidence << name;
    }
    return outcome;
}

} // namespace npulens
