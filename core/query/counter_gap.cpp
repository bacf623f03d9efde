#include "core/query/counter_gap.h"

#include "core/base/format.h"
#include "core/base/suggestion.h"
#include "core/query/counter.h"

namespace npulens {

Diagnostic whyNoCounter(const Profile& profile, const QString& name) {
    if (needsAllColumns(name) && !hasAllColumns(profile))
        return {.code = columnsPending,
                .cause = Text::tr("%1 is available once all columns of the capture have been read.").arg(name)};
    static const QStringList onlyInSql{"kernel_id",     "end_ns",        "call_ns",       "launch_ns",
                                       "microbatch",    "flops",         "bytes",         "at_peak_ns",
                                       "path_ns",       "input_shapes",  "output_shapes", "input_dtypes",
                                       "output_dtypes", "input_formats", "output_formats"};
    if (onlyInSql.contains(name))
        return {.code = "wrong-usage",
                .cause = Text::tr("\"%1\" is neither a key nor a column of this capture.").arg(name),
                .nextStep = Text::tr("The SQL table kernels has it, in npulens-cli sql and on the Query page.")};
    QStringList names = counterNames(profile);
    for (const QString& each : QStringList(names))
        if (each.startsWith("aic_") || each.startsWith("aiv_"))
            names << each.mid(4);
    const bool isListed = names.removeAll(fullCounterName(name)) > 0 || usualCounterNames().contains(name);
    const Text near = isListed ? Text() : suggestion(fullCounterName(name), conditionKeys() + names, 3);
    if (!isListed && !isMeasure(name))
        return {.code = "wrong-usage",
                .cause = Text::tr("\"%1\" is neither a key nor a column of this capture.").arg(name),
                .nextStep = near.isEmpty() ? Text::tr("The keys are %1, and the columns of the kernels command.")
                                                 .arg((groupKeyNames() << "duration").join(", "))
                                           : near};
    return {.code = "no-counter",
            .cause = Text::tr("This capture has no values of %1.").arg(name),
            .nextStep = Text::sentences(
                {near, profile.isGpu() ? Text::tr("A GPU trace has no counters.")
                                       : Text::tr("Level1 records the counters that aic_metrics chooses.")})};
}

CounterGap gapInCounter(const Profile& profile, const Filter& filter, const QString& name) {
    if (needsAllColumns(name) && !hasAllColumns(profile))
        return {whyNoCounter(profile, name)};
    std::set<std::int64_t> without;
    bool isOnAny = false;
    const CounterReader counter(profile, name);
    for (std::uint32_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        if (!filter.hasRank(rank.id) || rank.kernels.size() == 0)
            continue;
        if (counter.isOn(index))
            isOnAny = true;
        else
            without.insert(rank.id);
    }
    if (without.empty())
        return {};
    if (!isOnAny)
        return {whyNoCounter(profile, name)};
    return {std::nullopt,
            Text::tr("These ranks have no values of %1: %2.").arg(name).arg(formatRangesBriefly(without))};
}

void throwProblem(const Diagnostic& problem) {
    if (problem.code == "wrong-usage")
        throw UsageError(problem);
    throw Error(problem);
}

} // namespace npulens
