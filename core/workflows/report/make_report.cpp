#include "core/workflows/report/make_report.h"

#include "core/analyses/whatif/choices.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/compare/compare.h"
#include "core/derive/cluster/resolve.h"
#include "core/workflows/answer/make_answer.h"
#include "core/workflows/report/make_timeline.h"
#include "core/workflows/run_analysis.h"

#include <algorithm>

namespace npulens {
namespace {

Text dateOfRun(const Profile& profile) {
    const QString date = dateOfCapture(profile);
    return date.isEmpty() ? Text::tr("no date recorded") : Text::tr("captured %1").arg(date);
}

/// Its folder and, where that holds several, which of them it is.
Text placeOfRun(const Profile& profile) {
    return Text::joined(
        {profileTitle(profile), profile.runs.size() > 1 ? Text::literal(profile.runs[profile.run].name) : Text()},
        {" / ", " / "});
}

Text scopeOfRun(const Filter& filter) {
    return Text::list({filter.ranks.empty() ? Text() : Text::tr("Rank %1").arg(formatRangesBriefly(filter.ranks)),
                       filter.steps.empty() ? Text() : Text::tr("Step %1").arg(formatRangesBriefly(filter.steps)),
                       filter.time ? Text::tr("Chosen range") : Text()});
}

struct NamedRun {
    const Profile& profile;
    const Filter& filter;
    const RunRemarks& remarks;

    Text name() const { return remarks.label.isEmpty() ? placeOfRun(profile) : Text::literal(remarks.label); }
    Text description() const {
        return Text::lines(
            {Text::list({Text::literal(remarks.label), placeOfRun(profile), scopeOfRun(filter), dateOfRun(profile)}),
             Text::literal(remarks.note.trimmed())});
    }
};

/// Two sides of one name are told apart by their ranks and steps, or else by their dates.
Text titleOfPair(const NamedRun& candidate, const NamedRun& baseline) {
    std::array names{candidate.name(), baseline.name()};
    for (const std::array<Text, 2>& more : {std::array{scopeOfRun(candidate.filter), scopeOfRun(baseline.filter)},
                                            std::array{dateOfRun(candidate.profile), dateOfRun(baseline.profile)},
                                            std::array{Text::tr("Candidate"), Text::tr("Baseline")}})
        if (names[0].in(Language::English) == names[1].in(Language::English) &&
            more[0].in(Language::English) != more[1].in(Language::English))
            for (const std::size_t side : {0, 1})
                names[side] = more[side].isEmpty() ? names[side] : Text::tr("%1 (%2)").arg(names[side]).arg(more[side]);
    return Text::tr("%1 vs %2").arg(names[0]).arg(names[1]);
}

void introduce(Report& report, const Context& context, const ReportOptions& options, const QStringList& ruleFiles) {
    const NamedRun own{context.profile(), context.filter, options.run};
    report.result.title = own.name();
    report.about = {{options.baseline ? Text::tr("Candidate") : Text::tr("Run"), own.description()}};
    if (options.baseline) {
        const NamedRun other{options.baseline->profile(), options.baselineFilter, options.baselineRun};
        report.result.title = titleOfPair(own, other);
        report.about.emplace_back(Text::tr("Baseline"), other.description());
    }
    std::vector<Text> rules{Text::tr("those built into NPU Lens %1").arg(QString(NPULENS_VERSION))};
    for (const QString& file : ruleFiles)
        rules.push_back(Text::literal(file));
    report.about.emplace_back(Text::tr("Rules"), Text::list(rules));
}

/// Empty if the totals of kernels cover the whole job, or all of it that was chosen.
Text coverageWarning(const Profile& profile, const Filter& scope) {
    std::set<std::int64_t> without;
    std::int64_t chosen = 0;
    for (const Rank& rank : profile.wholeJob().ranks) {
        chosen += static_cast<int>(scope.hasRank(rank.id));
        if (scope.hasRank(rank.id) && rank.kernels.size() == 0)
            without.insert(rank.id);
    }
    const std::set<std::int64_t> missing =
        scope.ranks.empty() && chosen > 1 ? clusterOf(profile).missingRanks : std::set<std::int64_t>();
    if ((without.empty() && missing.empty()) || chosen == std::ssize(without))
        return {};
    return Text::sentences(
        {Text::tr("Kernel totals cover only %1 of %2 ranks.")
             .arg(formatCount(chosen - std::ssize(without)))
             .arg(formatCount(chosen + std::ssize(missing))),
         without.empty() ? Text() : Text::tr("These ranks have no kernels: %1.").arg(formatRangesBriefly(without)),
         missing.empty() ? Text()
                         : Text::tr("These ranks of the job are missing: %1.").arg(formatRangesBriefly(missing))});
}

void warnBesideTotals(Report& report, const Context& context) {
    const Text coverage = coverageWarning(context.profile(), context.filter);
    // The warning of lost data heads the summary anyway.
    report.warnings["summary"].push_back(coverage);
    for (const char* anchor : {"idle", "layers", "efficiency", "serving", "operators", "flame", "steps", "kernels"})
        report.warnings[anchor].push_back(Text::sentences({coverage, report.result.warning}));
}

/// Every choice among the fixes that can be replayed, except that of all, which the answer has.
std::map<unsigned, JointGain> replayChoices(const Context& context, const Answer& answer) {
    std::map<unsigned, JointGain> gains;
    if (answer.together.sentence.isEmpty() || !hasTimeForChoices(context.profile()))
        return gains;
    unsigned all = 0;
    for (std::size_t index = 0; index < answer.fixes.size(); ++index)
        all |= answer.fixes[index].isReplayed() ? 1U << index : 0;
    for (unsigned ticked = 0; ticked < all; ++ticked)
        if ((ticked & ~all) == 0)
            gains[ticked] = replayFixes(context.profile(), context.filter, answer, ticked);
    return gains;
}

std::shared_ptr<const Advice> withOnly(const Advice& advice, const QStringList& ids) {
    auto chosen = std::make_shared<Advice>(advice);
    std::erase_if(chosen->findings, [&ids](const Finding& finding) { return !ids.contains(finding.id); });
    return chosen;
}

void requireFindings(const Advice& advice, const QStringList& ids) {
    QStringList known;
    known.reserve(std::ssize(advice.findings) + 1);
    for (const Finding& finding : advice.findings)
        known << finding.id;
    known.removeDuplicates();
    for (const QString& id : ids)
        if (!known.contains(id))
            rejectValue("--finding", id, Text::literal((known << "none").join(", ")));
}

/// Empty if all are chosen.
Text describeUnchosen(const Advice& advice, const QStringList& ids) {
    std::int64_t count = 0;
    Severity worst = Severity::Note;
    for (const Finding& finding : advice.findings) {
        if (!ids.contains(finding.id)) {
            ++count;
            worst = std::max(worst, finding.severity);
        }
    }
    return count == 0 ? Text()
                      : Text::tr("The author left out findings: %1 of %2. The highest severity among them: %3.")
                            .arg(count)
                            .arg(std::ssize(advice.findings))
                            .arg(severityTitle(worst));
}

/// Only the lists of findings change. The analyses have seen them all, so their figures stay as they are.
void leaveOutUnchosen(Report& report, const Advice& advice, const QStringList& ids) {
    for (Section& section : report.result.sections) {
        for (ResultBlock& block : section.blocks) {
            auto* list = std::get_if<FindingList>(&block);
            if (list == nullptr)
                continue;
            const bool isVerdict = list->style == FindingList::Style::Verdict;
            const Text note = describeUnchosen(isVerdict ? clusterVerdict(*list->advice) : *list->advice, ids);
            report.warnings[section.anchor].insert(report.warnings[section.anchor].begin(), note);
            list->advice = withOnly(*list->advice, ids);
            // It would say that there is no outlier.
            if (isVerdict && !note.isEmpty() && clusterVerdict(*list->advice).findings.empty())
                block = Text();
        }
    }
    const Text note = describeUnchosen(advice, ids);
    report.leavesOutFindings = !note.isEmpty();
    report.result.omissions.insert(report.result.omissions.begin(), note);
}

} // namespace

bool ReportOptions::needsPage() const {
    return !notes.isEmpty() || findings || hasBothLanguages || !timeline.ranks.empty() || timeline.step ||
           megabytes != usualMegabytes;
}

Report makeReport(Context context, const AdviceSettings& settings, const ReportOptions& options, bool showsSource) {
    context.filter = context.filter.scope();
    context.purpose = Purpose::Report;
    const std::shared_ptr<const Advice> advice = context.advice();
    if (options.findings)
        requireFindings(*advice, *options.findings);
    Report report{.notes = options.notes.trimmed(),
                  .advice = options.findings ? withOnly(*advice, *options.findings) : advice,
                  .hasBothLanguages = options.hasBothLanguages,
                  .mostBytes = options.megabytes * 1'000'000};
    runTogether({[&] {
                     report.result = runReport(context, showsSource);
                     // After the analyses, so that it finds their efficiency and their replays in the profile.
                     report.answer = makeAnswer(context, options.findings);
                     report.jointGains = replayChoices(context, *report.answer);
                 },
                 [&] {
                     report.timeline = makeReportTimeline(context, *report.advice, options.timeline,
                                                          mostTimelineEvents(report.mostBytes));
                 }});
    if (options.baseline) {
        const std::array sides{Side{*options.baseline, options.baselineFilter}, Side{*context.data, context.filter}};
        report.comparison =
            comparisonResult(sides, compare(sides, {GroupKey::Type}, settings, &context.progress, options.tokens));
    }
    introduce(report, context, options, settings.rules.usersFiles);
    warnBesideTotals(report, context);
    if (options.findings)
        leaveOutUnchosen(report, *advice, *options.findings);
    return report;
}

void refuseWorkbook(const QString& path) {
    throw UsageError(
        "wrong-usage", path,
        Text::tr("A workbook cannot include a baseline, notes, a choice of findings, a second language or a timeline."),
        Text::tr("Write the report as HTML."));
}

} // namespace npulens
