#include "core/query/host_gap.h"

#include <algorithm>

namespace npulens {

bool hadStacksOff(const Rank& rank) {
    const QMap<QString, QString>& options = rank.info.profilerOptions;
    return options.value("with_stack") == "false" && options.value("with_modules") != "true";
}

Text whyNoHostCalls(const Rank& rank, LaneKind kind) {
    const bool ofOperators = kind == LaneKind::Operators;
    if (rank.info.isGpu)
        return ofOperators ? Text::tr("The trace has no host operators. Capture with ProfilerActivity.CPU.")
                           : Text::tr("The trace has no runtime calls. Capture with ProfilerActivity.CUDA.");
    const QString activities = rank.info.profilerOptions.value("activities");
    const QString& level = rank.info.level;
    const bool isKnown = ofOperators ? !activities.isEmpty() : !level.isEmpty();
    const bool wasOn = ofOperators ? activities.contains("CPU") : level == "Level1" || level == "Level2";
    const Text capture = ofOperators ? Text::tr("Capture with the framework's profiler and ProfilerActivity.CPU.")
                                     : Text::tr("Capture with profiler_level=Level1.");
    const Text unrecorded =
        ofOperators ? Text::tr("No host operators were recorded.") : Text::tr("No CANN calls were recorded.");
    if (!rank.eventFiles.isEmpty())
        return Text::sentences({unrecorded, wasOn ? Text() : capture});
    if (isKnown && !wasOn)
        return Text::sentences({unrecorded, capture, Text::tr("Keep trace_view.json or the profiler database.")});
    return wasOn
               ? Text::tr("The profiler recorded the host's calls, but no readable trace_view.json or profiler "
                          "database is here. Copy one from the capture.")
               : Text::sentences(
                     {Text::tr("The host's calls are in trace_view.json or the profiler database, and neither is here. "
                               "Open the whole profile folder."),
                      isKnown ? Text() : Text::tr("If it has neither, capture again."), isKnown ? Text() : capture});
}

Text whyNoHostCalls(const Profile& profile, const Filter& filter, LaneKind kind) {
    const auto rank =
        std::ranges::find_if(profile.ranks, [&filter](const Rank& each) { return filter.hasRank(each.id); });
    return rank == profile.ranks.end() ? Text() : whyNoHostCalls(*rank, kind);
}

} // namespace npulens
