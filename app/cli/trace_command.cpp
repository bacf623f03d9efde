#include "app/cli/profile_command.h"

#include "core/base/decimal.h"
#include "core/query/time_cut.h"
#include "core/render/trace_excerpt.h"

#include <QRegularExpression>

namespace npulens {
namespace {

/// Such as "1.25s" or "-300 us". Throws UsageError.
Ns parseRulerTime(const char* option, QString text) {
    static const QRegularExpression form(R"(\A(-?\d+(?:\.\d+)?)(ns|us|ms|s)\z)");
    static const QStringList units{"ns", "us", "ms", "s"};
    constexpr Ns longest = Ns{1} << 60;
    const auto match = form.match(text.remove(' '));
    const auto time = match.hasMatch() ? parseScaled(match.captured(1).toStdString(),
                                                     3 * static_cast<int>(units.indexOf(match.captured(2))))
                                       : std::nullopt;
    if (!time || std::abs(*time) > longest)
        rejectValue(option, text, Text::tr("a time with its unit, such as 250ms"));
    return *time;
}

class TraceCommand : public ProfileCommand {
public:
    explicit TraceCommand(Language language)
        : ProfileCommand(language, "trace", Text::tr("Export a time range of some ranks as a small trace for Perfetto"),
                         {"./profile --rank 0,2 --from 1ms --to 5ms -o excerpt.json", "./profile -o whole.json"},
                         {Format::Json}) {}

    ExitStatus run() override {
        if (m_from && m_to && *m_from >= *m_to)
            throw UsageError("wrong-usage", {}, Text::tr("--from must be before --to."), {});
        const Context context = open(Reading::AllRanks);
        const Profile& profile = context.profile();
        TraceExcerpt excerpt{context.filter.ranks.empty() ? profile.rankIds() : context.filter.ranks,
                             m_keepsClocks ? ClockShifts() : estimatedShifts(profile)};
        excerpt.range = chosenRange(context, excerpt);
        if (!m_keepsClocks && excerpt.ranks.size() > 1)
            printDiagnostic({.cause = describeEstimatedClock(profile, excerpt.ranks)}, Text::tr("note"), m_language);
        const RenderOptions options{m_language, m_output.mask()};
        m_output.write(
            [&](const Sink& sink) { writeTraceExcerpt(*context.data, excerpt, context.events, options, sink); });
        return Done;
    }

private:
    void declare(const Options& options) override {
        options.profile("PATH", m_open);
        m_output.declareFile(options, true);
        m_output.declareFormat(options);
        options.openOptions(m_open);
        options.value("--from", "TIME", Text::tr("Where the range begins on the timeline's ruler, such as 250ms"),
                      [this](const QString& text) { m_from = parseRulerTime("--from", text); });
        options.value("--to", "TIME", Text::tr("Where the range ends"),
                      [this](const QString& text) { m_to = parseRulerTime("--to", text); });
        options.flag("--recorded-clocks", Text::tr("Leave each rank on its own clock"),
                     [this] { m_keepsClocks = true; });
    }

    /// The chosen steps, as far as they lie between --from and --to.
    std::optional<TimeRange> chosenRange(const Context& context, const TraceExcerpt& excerpt) const {
        const Profile& profile = context.profile();
        std::optional<TimeRange> range;
        for (const std::int64_t id : context.filter.steps.empty() ? std::set<std::int64_t>() : excerpt.ranks)
            if (const auto steps = profile.findRank(id)->spanOfSteps(context.filter.steps))
                range = steps->shifted(shiftOf(excerpt.shifts, id))
                            .united(range.value_or(steps->shifted(shiftOf(excerpt.shifts, id))));
        if (!range && !context.filter.steps.empty())
            return TimeRange();
        if (!m_from && !m_to)
            return range;
        const Rank& first = *profile.findRank(*excerpt.ranks.begin());
        const bool needsEvents = originOf(profile) == 0 || (!m_from && !range);
        const TimeRange extent = needsEvents
                                     ? context.events(static_cast<std::uint32_t>(&first - profile.ranks.data()))
                                           ->extent.shifted(shiftOf(excerpt.shifts, first.id))
                                     : TimeRange();
        const Ns origin = rulerOrigin(profile, extent);
        const TimeRange asked{m_from  ? origin + *m_from
                              : range ? range->start
                                      : std::min(origin, extent.start),
                              m_to ? origin + *m_to : Ns{1} << 62};
        const TimeRange bounds = range.value_or(asked);
        const Ns start = std::max(asked.start, bounds.start);
        const Ns end = std::min(asked.end, bounds.end);
        return start < end ? TimeRange{start, end} : TimeRange();
    }

    std::optional<Ns> m_from;
    std::optional<Ns> m_to;
    bool m_keepsClocks = false;
};

} // namespace

std::unique_ptr<Command> traceCommand(Language language) {
    return std::make_unique<TraceCommand>(language);
}

} // namespace npulens
