#include "core/analyses/whatif/whatif_analysis.h"

#include "core/analyses/whatif/choices.h"
#include "core/analyses/whatif/scaling.h"
#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/replay/graph.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/remembered_prediction.h"
#include "core/query/cluster_selection.h"

namespace npulens {
namespace {

using Kind = Column::Kind;
constexpr auto everybody = Column::Audience::All;

const Finding& findingToFix(const Advice& advice, const QString& given) {
    const QString id = given.trimmed().toLower();
    QStringList fixable;
    for (const Finding& finding : advice.findings) {
        if (finding.bound && (finding.id == id || finding.consequences.contains(id)))
            return finding;
        if (finding.bound)
            fixable << finding.id;
    }
    throw UsageError("wrong-usage", {},
                     Text::tr("This profile has no finding %1 whose fix can be replayed.").arg(given),
                     fixable.isEmpty() ? Text() : Text::tr("Expected: %1.").arg(fixable.join(", ")));
}

Edit editOfArguments(const Context& context, bool canFix, Section& section) {
    Edit edit;
    if (context.arguments.flag("level"))
        edit.push_back({Change::Target::Level});
    for (const QString& text : context.arguments.texts("scale"))
        append(edit, Scaling::parse(text).editOf(*context.data));
    std::set<const Finding*> fixed;
    for (const QString& id :
         canFix ? context.arguments.texts("fix").join(',').split(',', Qt::SkipEmptyParts) : QStringList()) {
        const Finding& finding = findingToFix(*context.advice(), id);
        if (fixed.insert(&finding).second)
            append(edit, finding.edit);
        if (finding.id != id.trimmed().toLower())
            section.blocks.emplace_back(
                Text::tr("%1 is a consequence of %2, whose fix is replayed.").arg(id).arg(finding.id));
    }
    return edit;
}

Column rangeColumn(const char* key, const Text& title) {
    return {key, title, Kind::Duration, everybody,
            Text::tr("The range of the prediction, given what the capture leaves uncertain.")};
}

Table predictionTable(const ReplayCheck& check, const std::optional<Prediction>& prediction) {
    Table table{Text::tr("Step"),
                {{"measured_ns", Text::tr("Measured"), Kind::Duration, everybody,
                  Text::tr("From when the last rank ends one step to when it ends the next.")},
                 {"replayed_ns", Text::tr("Replayed"), Kind::Duration, everybody,
                  Text::tr("The step time that the replay gives with no changes.")},
                 predictedColumn(),
                 rangeColumn("low_ns", Text::tr("At least")),
                 rangeColumn("high_ns", Text::tr("At most")),
                 {"usual_lags_ns", Text::tr("With median delays"), Kind::Duration, everybody,
                  Text::tr("The replay with median delays and without unexplained ones. It must be within 5 % of the "
                           "measured step.")}}};
    table.rows.push_back({check.measured, check.replayed, prediction ? Cell(prediction->likely) : Cell(),
                          prediction ? Cell(prediction->low) : Cell(),
                          prediction ? optionalCell(prediction->high) : Cell(), check.withUsualLags});
    return table;
}

Text describePrediction(const ReplayCheck& check, const Prediction& prediction) {
    if (prediction.high && formatDuration(*prediction.high) == formatDuration(prediction.low))
        return Text::tr("%1 → %2, a change of %3.")
            .arg(formatDuration(check.replayed))
            .arg(formatDuration(prediction.likely))
            .arg(formatChange(prediction.likely - check.replayed));
    const Text range =
        prediction.high ? Text::tr("%1 to %2").arg(formatDuration(prediction.low)).arg(formatDuration(*prediction.high))
                        : Text::tr("%1 or more").arg(formatDuration(prediction.low));
    return Text::tr("%1 → %2 (%3), a change of %4.")
        .arg(formatDuration(check.replayed))
        .arg(formatDuration(prediction.likely))
        .arg(range)
        .arg(formatChange(prediction.likely - check.replayed));
}

BarChart predictionChart(const ReplayCheck& check, const Prediction& prediction) {
    const Ns change = prediction.likely - check.replayed;
    BarChart chart{.title = Text::tr("Step"),
                   .bars = {{Text::tr("Measured")}, {Text::tr("Predicted")}},
                   .series = {{Text::tr("Step"),
                               coreKindColour(CoreKind::Cube),
                               {check.measured, std::min(check.replayed, prediction.likely)}}}};
    if (change > 0)
        chart.series.push_back({Text::tr("Slower by"), coreKindColour(CoreKind::AiCpu), {0, change}});
    return chart;
}

/// The findings above a note, each alone and together with those before it.
void addFixes(const Context& context, const Steps& steps, const ReplayCheck& check, Section& section) {
    constexpr std::size_t mostFixes = 5;
    constexpr std::size_t topFixes = 3;
    Table table{Text::tr("What each fix would gain"),
                {{"id", Text::tr("Check")},
                 {"title", Text::tr("Finding"), Kind::Text, everybody, Text::tr("What was found.")},
                 gainColumn(),
                 {"together_ns", Text::tr("Cumulative gain"), Kind::Duration, everybody,
                  Text::tr("The gain of this fix and all above it, replayed together.")}}};
    Edit together;
    Edit top;
    std::vector<const Finding*> listed;
    for (const Finding& finding : context.advice()->findings) {
        if (!finding.bound || finding.severity == Severity::Note || table.rows.size() == mostFixes)
            continue;
        context.progress.throwIfCancelled();
        append(together, finding.edit);
        listed.push_back(&finding);
        top = table.rows.size() < topFixes ? together : top;
        table.rows.push_back({finding.id, finding.title, *finding.lost,
                              table.rows.empty() ? *finding.lost : gainOf(context.profile(), together, steps)});
    }
    if (table.rows.size() > 1)
        section.blocks.emplace_back(
            Text::tr("The top %1 fixes together: %2")
                .arg(static_cast<std::int64_t>(std::min(table.rows.size(), topFixes)))
                .arg(describePrediction(check, *rememberedPrediction(context.profile(), top, steps))));
    section.blocks.emplace_back(Listing{"fixes", std::move(table)});
    if (context.purpose == Purpose::Report && !listed.empty() && hasTimeForChoices(context.profile()))
        section.blocks.emplace_back(Listing{"fix_choices", fixChoices(context, steps, listed)});
}

/// What is to be had at the most from each side of the job.
Table limitTable(const Context& context, const Steps& steps, const ReplayCheck& check) {
    using Target = Change::Target;
    const Profile& profile = context.profile();
    Table table{Text::tr("Upper bounds"),
                {{"change", Text::tr("What if"), Kind::Text, everybody, Text::tr("The change that is replayed.")},
                 {"option", Text::tr("Option"), Kind::Text, everybody, Text::tr("The whatif option that gives it.")},
                 predictedColumn(),
                 rangeColumn("high_ns", Text::tr("At most")),
                 gainColumn()}};
    const auto add = [&](const Text& title, const QString& option, const Change& change) {
        context.progress.throwIfCancelled();
        const Prediction after = *predict(profile, {change}, steps);
        table.rows.push_back({title, option, after.likely, optionalCell(after.high), check.replayed - after.likely});
    };
    if (std::ranges::none_of(graphOf(profile).ranks, &RankGraph::lacksKernels))
        add(Text::tr("The host took no time"), "--scale host:0", {Target::Host, 0});
    if (!meetingsOf(profile).all.empty())
        add(Text::tr("Transfers took no time"), "--scale comm:0", {Target::Transfers, 0});
    if (profile.ranks.size() > 1)
        add(Text::tr("All ranks were equally fast"), "--level", {Target::Level});
    return table;
}

Result runWhatIf(const Context& context) {
    const Profile& profile = context.profile();
    const Steps steps = clusterSteps(profile, context.filter);
    const ReplayCheck check = checkReplay(profile, steps);
    if (check.measured == 0)
        return {.notice = whyNoReplay()};
    Section section{Text::tr("What if")};
    const Edit edit = editOfArguments(context, check.holds(), section);
    const std::optional<Prediction> prediction = predict(profile, edit, steps);
    if (prediction && !edit.empty())
        section.blocks.emplace_back(describePrediction(check, *prediction));
    else if (prediction)
        section.blocks.emplace_back(Text::tr("The replay differs by %1 from the measured %2.")
                                        .arg(formatShare(check.error()))
                                        .arg(formatDuration(check.measured)));
    if (prediction && context.purpose == Purpose::Alone)
        section.blocks.emplace_back(predictionChart(check, *prediction));
    if (context.purpose != Purpose::Report || !prediction)
        section.blocks.emplace_back(Listing{"step", predictionTable(check, prediction)});
    if (prediction && edit.empty()) {
        addFixes(context, steps, check, section);
        section.blocks.emplace_back(Listing{"limits", limitTable(context, steps, check)});
        if (context.purpose == Purpose::Report && hasTimeForChoices(profile))
            section.blocks.emplace_back(Listing{"factor_choices", factorChoices(context, steps)});
    }
    return {.sections = {std::move(section)}, .diagnostics = replayDiagnostics(profile, steps)};
}

} // namespace

Analysis whatIfAnalysis() {
    using ParameterKind = Parameter::Kind;
    return {.id = "whatif",
            .title = Text::tr("What if"),
            .help = Text::tr("Replay the step with changes, and predict its time"),
            .parameters = {{"scale",
                            ParameterKind::List,
                            Text::tr("Multiply durations: type=NAME:F, rank=N:F, comm:F or host:F"),
                            {},
                            "WHAT:F",
                            [](const QString& text) { Scaling::parse(text); }},
                           {"level", ParameterKind::Flag, Text::tr("Make all ranks equally fast")},
                           {"fix", ParameterKind::List, Text::tr("Apply the fix of this finding"), {}, "FINDING_ID"}},
            .examples = {"./profile", "./profile --scale host:0.5 --scale comm:0", "./profile --fix aicpu-operator"},
            .run = runWhatIf};
}

} // namespace npulens
