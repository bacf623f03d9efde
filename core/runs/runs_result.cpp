#include "core/runs/runs_result.h"

#include "core/base/format.h"

#include <QDateTime>
#include <QFileInfo>

namespace npulens {
namespace {

using Verdict = Difference::Verdict;

/// For readers in their own time zone, and for programs in UTC. A time from a name has no zone in either.
QString dateOfRun(const RunEntry& run, bool isForReaders) {
    if (!run.captured)
        return {};
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(*run.captured / 1'000'000, Qt::UTC);
    if (isForReaders)
        return (run.hasTimeZone ? time.toLocalTime() : time).toString("yyyy-MM-dd HH:mm");
    return time.toString(Qt::ISODate).chopped(run.hasTimeZone ? 0 : 1);
}

Cell cellOfText(const QString& text) {
    Cell cell;
    if (!text.isEmpty())
        cell = text;
    return cell;
}

Cell cellOfReal(const std::optional<double>& value) {
    Cell cell;
    if (value)
        cell = *value;
    return cell;
}

std::optional<std::int64_t> roundedIf(bool isKnown, double value) {
    return isKnown ? std::optional<std::int64_t>(std::llround(value)) : std::nullopt;
}

QString signedShare(double change) {
    return (change < 0 ? "-" : "+") + formatShare(std::abs(change));
}

Text describeTrendStep(const std::optional<TrendStep>& step) {
    if (!step)
        return {};
    const Text share = Text::literal(signedShare(step->change));
    const Text change = step->isPerToken ? Text::tr("%1 per token").arg(share) : share;
    if (step->hasOtherProfiler && step->verdict != Verdict::Noise)
        return Text::tr("%1, profiled differently").arg(change);
    return step->verdict == Verdict::Real ? change
           : step->verdict == Verdict::Noise
               ? (step->isPerToken ? Text::tr("Same per token") : Text::tr("Within noise"))
               : Text::tr("%1, uncertain").arg(change);
}

/// Empty for a profile.
Text kindOfRun(const RunEntry& run) {
    return run.isProfile()                            ? Text()
           : run.standing == Standing::MemorySnapshot ? Text::tr("Memory snapshot")
                                                      : Text::tr("Another program's trace");
}

QString trendName(const std::optional<TrendStep>& step) {
    return !step                              ? ""
           : step->verdict == Verdict::Noise  ? "noise"
           : step->verdict == Verdict::Unsure ? "unsure"
           : step->change < 0                 ? "faster"
                                              : "slower";
}

std::vector<Column> runColumns() {
    using Kind = Column::Kind;
    constexpr auto all = Column::Audience::All;
    constexpr auto programs = Column::Audience::Programs;
    constexpr auto readers = Column::Audience::Readers;
    const Text identity = Text::tr("The value for --run. It stays the same when the run is moved or others are added.");
    const Text date = Text::tr("When the capture ended or, if that is not recorded, began.");
    const Text change = Text::tr("Compared with the job's runs since the last real change. If token counts differ, "
                                 "time per token and device is compared.");
    const Text finding = Text::tr("The finding that costs most.");
    const Text state = Text::tr("Why it has no figures, or what to bear in mind about them.");
    const Text role = Text::tr("Whether it is pinned as the baseline, or is a side of the comparison.");
    return {
        {"run", Text::tr("Id"), Kind::Text, programs, identity},
        {"name", Text::tr("Run"), Kind::Text, all, Text::tr("Its folder or file.")},
        {"label", Text::tr("Label"), Kind::Text, all, Text::tr("Your name for it.")},
        {"role", Text::tr("Use"), Kind::Text, readers, role},
        {"date", Text::tr("Captured"), Kind::Text, readers, date},
        {"captured", Text::tr("Captured"), Kind::Text, programs, date},
        {"ranks", Text::tr("Ranks"), Kind::Count, all, Text::tr("How many were captured.")},
        {"step_ns", Text::tr("Step"), Kind::Duration, all, Text::tr("The mean time from one step to the next.")},
        {"spread_ns", Text::literal("±"), Kind::Duration, all, Text::tr("The standard deviation from step to step.")},
        {"verdict", Text::tr("Change"), Kind::Text, readers, change},
        {"change", Text::tr("Change"), Kind::Ratio, programs, change},
        {"trend", Text::tr("Trend"), Kind::Text, programs, change},
        {"per_token", Text::tr("Per token"), Kind::Flag, programs, change},
        {"other_profiler", Text::tr("Profiled differently"), Kind::Flag, programs, change},
        {"tokens", Text::tr("Tokens"), Kind::Count, programs, Text::tr("Per step, for the whole job.")},
        {"tokens_per_second", Text::tr("Tokens/s"), Kind::Count, all, Text::tr("For the whole job.")},
        {"mfu", Text::literal("MFU"), Kind::Ratio, all, Text::tr("The mean MFU of its ranks.")},
        {"peak_memory_bytes", Text::tr("Peak memory"), Kind::Memory, all,
         Text::tr("On the rank with the highest peak.")},
        {"finding", Text::tr("Top finding"), Kind::Text, programs, finding},
        {"finding_title", Text::tr("Top finding"), Kind::Text, programs, finding},
        {"headline", Text::tr("Top finding"), Kind::Text, readers, Text::sentences({finding, state})},
        {"status", Text::tr("Status"), Kind::Text, programs, state},
        {"remark", Text::tr("Remark"), Kind::Text, programs, state},
        {"pinned", Text::tr("Pinned"), Kind::Flag, programs, role},
        {"note", Text::tr("Your note"), Kind::Text, programs, Text::tr("What you wrote about it.")},
        {"path", Text::tr("Path"), Kind::Text, programs, Text::tr("The folder or archive in which --run finds it.")}};
}

/// What the table of figures has no room for.
Table runDetails(const RunEntries& runs, const RunNotes& notes) {
    constexpr auto kind = Column::Kind::Text;
    constexpr auto all = Column::Audience::All;
    const std::vector<Column> known = runColumns();
    const auto column = [&](const char* key) {
        const Column& like = *std::ranges::find(known, QString(key), &Column::key);
        return Column{like.key, like.title, kind, all, like.meaning};
    };
    Table table{Text::tr("Ids and notes"), {column("name"), column("run"), column("note")}};
    for (const RunEntry& run : runs)
        if (!run.id.isEmpty())
            table.rows.push_back({run.name, run.selector, cellOfText(notes.of(run.id).note)});
    return table;
}

} // namespace

QString titleOfRun(const RunEntry& run, const RunNotes& notes) {
    return notes.titleOf({.name = run.name, .id = run.id});
}

Text remarkOnRun(const RunEntry& run) {
    const bool lacksRanks = !run.ranks.empty() && std::ssize(run.ranks) < run.worldSize;
    return Text::sentences(
        {run.state == RunEntry::State::Partial ? Text::tr("Its figures may be wrong.") : Text(), run.problem,
         lacksRanks ? Text::tr("It holds %1 of the job's %2 ranks.").arg(std::ssize(run.ranks)).arg(run.worldSize)
                    : Text()});
}

Table runsTable(const RunEntries& runs, const Trend& trend, const RunNotes& notes, const QMap<QString, Text>& roles) {
    static const QStringList stateNames{"pending", "read", "partial", "unparsed", "unreadable"};
    static const std::array stateTitles{Text::tr("(loading…)"), Text(), Text::tr("Data lost"), Text::tr("Not parsed"),
                                        Text::tr("Unreadable")};
    const auto flag = [](bool isSet) { return QString(isSet ? "true" : "false"); };
    const std::optional<std::size_t> pinned = notes.pinnedAmong(runs);
    Table table{Text::tr("Runs"), runColumns()};
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const RunEntry& run = runs[index];
        const RunFigures& figures = run.figures;
        const std::optional<TrendStep>& step = trend.steps[index];
        const Spread spread = figures.step.value_or(StepSpread()).step;
        const RunNote note = notes.of(run.id);
        const bool isPinned = pinned && run.id == runs[*pinned].id;
        const Text& state = stateTitles[static_cast<std::size_t>(run.state)];
        const Text remark = remarkOnRun(run);
        table.rows.push_back(
            {cellOfText(run.selector),
             run.name,
             cellOfText(note.label),
             Text::list({isPinned ? Text::tr("Pinned") : Text(), roles.value(run.key())}),
             cellOfText(dateOfRun(run, true)),
             cellOfText(dateOfRun(run, false)),
             optionalCell(run.ranks.empty() ? std::nullopt : std::optional<std::int64_t>(std::ssize(run.ranks))),
             optionalCell(roundedIf(figures.step.has_value(), spread.mean)),
             optionalCell(roundedIf(spread.freedom > 0, spread.deviation)),
             run.state != RunEntry::State::Read ? state
             : step                             ? describeTrendStep(step)
                                                : kindOfRun(run),
             cellOfReal(step ? std::optional(step->change) : std::nullopt),
             cellOfText(trendName(step)),
             flag(step && step->isPerToken),
             flag(step && step->hasOtherProfiler),
             optionalCell(figures.tokens ? std::optional(figures.tokens->tokens) : std::nullopt),
             cellOfReal(figures.tokensPerSecond()),
             cellOfReal(figures.mfu),
             optionalCell(figures.peakMemory),
             cellOfText(figures.findingId),
             figures.finding,
             run.problem.isEmpty() ? figures.finding : run.problem,
             stateNames[static_cast<int>(run.state)],
             remark,
             flag(isPinned),
             cellOfText(note.note),
             run.path});
    }
    return table;
}

std::shared_ptr<const Picture> trendPicture(const RunEntries& runs, const Trend& trend, const RunNotes& notes) {
    enum Series : std::uint8_t { Unchanged, Faster, Slower, Unsure };
    // On a straight axis, which begins at zero, a few per cent would not show.
    PointChart chart{{Text::tr("Runs, oldest first"), Column::Kind::Count},
                     {Text::tr("Step"), Column::Kind::Duration, true}};
    const auto placeOf = [&runs](std::size_t index) { return static_cast<double>(runs.size() - index); };
    const auto spreadAt = [&runs](std::size_t index) { return runs[index].figures.step.value_or(StepSpread()).step; };
    for (const std::vector<std::size_t>& level : trend.levels) {
        PointChart::Line line;
        for (const std::size_t index : level) {
            const std::optional<TrendStep>& step = trend.steps[index];
            const Series series = !step || step->verdict == Verdict::Noise ? Unchanged
                                  : step->verdict == Verdict::Unsure       ? Unsure
                                  : step->change < 0                       ? Faster
                                                                           : Slower;
            const double x = placeOf(index);
            const Spread spread = spreadAt(index);
            const QString time = formatDuration(std::llround(spread.mean)) +
                                 (spread.freedom > 0 ? " ± " + formatDuration(std::llround(spread.deviation)) : "");
            const Text against = step ? Text::tr("Compared with %1: %2")
                                            .arg(titleOfRun(runs[step->reference], notes))
                                            .arg(describeTrendStep(step))
                                      : Text();
            chart.points.push_back(
                {x, spread.mean, series == Unchanged ? 1.0 : 4.0, series,
                 Text::lines({Text::literal(titleOfRun(runs[index], notes)),
                              Text::literal(dateOfRun(runs[index], true)), Text::literal(time), against}),
                 Lead{.place = Lead::Place::Here, .title = Text::literal(runs[index].key())}});
            line.corners.emplace_back(x, spread.mean);
            if (spread.freedom > 0)
                chart.lines.push_back({{},
                                       {{x, std::max(spread.mean - spread.deviation, spread.mean / 2)},
                                        {x, spread.mean + spread.deviation}}});
            // A line without length, for its label, which ends beside the point.
            if (series != Unchanged)
                chart.lines.push_back({describeTrendStep(step), {{x - 0.02 * placeOf(0), spread.mean}}});
        }
        chart.lines.push_back(std::move(line));
    }
    return std::make_shared<const Picture>(Picture{Text::tr("Step time, run by run"),
                                                   std::move(chart),
                                                   {{Text::tr("No real change"), 0x999999},
                                                    {Text::tr("Faster"), 0x009E73},
                                                    {Text::tr("Slower"), 0xD55E00},
                                                    {Text::tr("Uncertain"), 0xE69F00}}});
}

Result runsResult(const QString& path, const RunListing& listing, const RunNotes& notes) {
    const RunEntries& runs = listing.runs;
    const Trend trend = trendOf(runs);
    Section section{Text::tr("Runs")};
    if (!trend.levels.empty())
        section.blocks.emplace_back(trendPicture(runs, trend, notes));
    const Table table = runsTable(runs, trend, notes);
    section.blocks.emplace_back(Listing{"runs", table});
    Result result{.title = Text::tr("The runs in %1").arg(QFileInfo(QFileInfo(path).absoluteFilePath()).fileName()),
                  .sections = {std::move(section), sectionOf("notes", runDetails(runs, notes))},
                  .diagnostics = listing.diagnostics};
    for (const RunEntry& run : runs)
        if (!run.problem.isEmpty())
            result.diagnostics.push_back(
                {"unread-run",
                 run.state == RunEntry::State::Unparsed ? Diagnostic::Level::Warning : Diagnostic::Level::Loss,
                 run.name,
                 remarkOnRun(run),
                 {}});
    return result;
}

} // namespace npulens
