#include "widgets/pages/rules/check_outcomes.h"

#include "core/advisor/rules/check_limits.h"
#include "core/base/format.h"

namespace npulens {

Text CheckOutcome::withSaving() const {
    return lost ? Text::tr("%1 (%2)").arg(label).arg(formatDuration(*lost)) : label;
}

CheckOutcomes outcomesOf(const Advice& advice, const Rules& rules) {
    CheckOutcomes outcomes;
    for (const Passed& passed : advice.passed)
        outcomes[passed.id] = {Text::tr("Found nothing")};
    for (const NotRun& notRun : advice.notRun)
        outcomes[notRun.id] = {rules.checks.value(notRun.id).isMuted ? Text::tr("Muted") : Text::tr("Could not run")};
    const auto addConsequences = [&outcomes](const auto& cause) {
        for (const QString& id : cause.consequences)
            outcomes[id] = {Text::tr("Caused by %1").arg(cause.id)};
    };
    std::map<QString, std::int64_t> accepted;
    for (const AcceptedPlace& place : advice.accepted) {
        ++accepted[place.id];
        outcomes.try_emplace(place.id, CheckOutcome{Text::tr("Accepted")});
        addConsequences(place);
    }
    for (const Finding& finding : advice.findings) {
        const Text others = accepted.contains(finding.id) ? Text::tr("%1 accepted").arg(accepted[finding.id]) : Text();
        outcomes[finding.id] = {Text::list({severityTitle(finding.severity), others}), finding.lost};
        addConsequences(finding);
    }
    return outcomes;
}

Text describeChanges(const CheckOutcomes& before, const CheckOutcomes& now) {
    constexpr std::size_t mostLines = 5;
    const auto in = [](const CheckOutcomes& outcomes, const QString& id) {
        return outcomes.contains(id) ? outcomes.at(id).withSaving() : Text::literal("–");
    };
    CheckOutcomes all = now;
    all.insert(before.begin(), before.end());
    std::vector<Text> lines;
    for (const auto& [id, outcome] : all)
        if (in(before, id).in(Language::English) != in(now, id).in(Language::English))
            lines.push_back(
                Text::tr("%1: %2").arg(id).arg(Text::joined({in(before, id), in(now, id)}, {" → ", " → "})));
    if (lines.empty())
        return Text::tr("The last change did not affect the findings.");
    if (const std::size_t count = lines.size(); count > mostLines + 1) {
        lines.resize(mostLines);
        lines.push_back(Text::tr("and %1 more").arg(static_cast<std::int64_t>(count - mostLines)));
    }
    lines.insert(lines.begin(), Text::tr("What the last change did:"));
    return Text::lines(lines);
}

Table checkTable(const Rules& rules, const RuleDraft& changes, const CheckOutcomes& outcomes) {
    using Kind = Column::Kind;
    constexpr auto all = Column::Audience::All;
    Table table{
        Text::tr("Checks"),
        {{"id", Text::tr("Check"), Kind::Text, all, Text::tr("Its id in rule files and in JSON.")},
         {"outcome", Text::tr("Outcome"), Kind::Text, all, Text::tr("Its outcome on the chosen ranks and steps.")},
         {"lost_ns", Text::tr("Saving"), Kind::Duration, all, Text::tr("What a fix of its finding would gain.")},
         {"changed", Text::tr("Changed"), Kind::Text, all, Text::tr("Whether you changed or added it on this page.")},
         {"limits", Text::tr("Thresholds"), Kind::Text, all, Text::tr("The current values that decide when it fires.")},
         {"title", Text::tr("Finding"), Kind::Text, all, Text::tr("What it looks for.")}}};
    for (const QString& id : rules.checks.keys()) {
        QStringList numbers;
        for (const CheckLimit& limit : limitsOfCheck(rules, id))
            if (!limit.isList && !limit.value.isEmpty())
                numbers << limit.path.last() + ' ' + limit.value;
        const CheckOutcome outcome = outcomes.contains(id)      ? outcomes.at(id)
                                     : rules.checks[id].isMuted ? CheckOutcome{Text::tr("Muted")}
                                                                : CheckOutcome();
        table.rows.push_back({id, outcome.label, optionalCell(outcome.lost),
                              QString(changes.at({"checks", id}).isValid() ? "✓" : ""), numbers.join(", "),
                              titleOfCheck(rules, id)});
    }
    return table;
}

Advice adviceOnCheck(const Advice& advice, const QString& id) {
    Advice part;
    const auto isOfIt = [&id](const auto& outcome) { return outcome.id == id; };
    const auto concernsIt = [&id](const auto& cause) { return cause.id == id || cause.consequences.contains(id); };
    std::ranges::copy_if(advice.findings, std::back_inserter(part.findings), concernsIt);
    std::ranges::copy_if(advice.accepted, std::back_inserter(part.accepted), concernsIt);
    std::ranges::copy_if(advice.passed, std::back_inserter(part.passed), isOfIt);
    std::ranges::copy_if(advice.notRun, std::back_inserter(part.notRun), isOfIt);
    return part;
}

} // namespace npulens
