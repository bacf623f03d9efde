#include "core/compare/compare.h"

#include "core/base/format.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>

// What a comparison calls its sides.
namespace npulens {

QString dateOfCapture(const Profile& profile) {
    std::optional<Ns> time = profile.run < profile.runs.size() ? profile.runs[profile.run].time : std::nullopt;
    constexpr Ns second = 1'000'000'000;
    // Clocks that count from a machine's start stay far below this.
    constexpr Ns year2010 = 1'262'304'000 * second;
    for (const Rank& rank : profile.ranks)
        time = time ? time : rank.info.endTime;
    for (const Rank& rank : profile.wholeJob().ranks)
        if (!time && rank.startTimesUsable && rank.kernels.size() > 0)
            time = rank.kernels.start.front();
    if (time.value_or(0) < year2010)
        return {};
    // A whole second that the run was found with comes from a folder's name, in a time zone that nothing records.
    const bool isFromName = *time % second == 0 && profile.run < profile.runs.size() && profile.runs[profile.run].time;
    return QDateTime::fromSecsSinceEpoch(*time / second, Qt::UTC).toString("yyyy-MM-dd HH:mm:ss") +
           (isFromName ? "" : " UTC");
}

namespace {

Text titleUnder(const Side& side, const QString& folder) {
    const Profile& profile = side.data.profile();
    const Filter& filter = side.filter;
    const bool isOneOfRuns = profile.runs.size() > 1 && profile.run < profile.runs.size();
    const Text details = Text::list(
        {isOneOfRuns ? Text::literal(profile.runs[profile.run].name) : Text(), Text::literal(dateOfCapture(profile)),
         filter.ranks.empty() ? Text() : Text::tr("Rank %1").arg(formatRangesBriefly(filter.ranks)),
         filter.steps.empty() ? Text() : Text::tr("Step %1").arg(formatRangesBriefly(filter.steps))});
    const Text name = Text::joined({Text::literal(folder), profileTitle(profile)}, {"/", "/"});
    return details.isEmpty() ? name : Text::tr("%1 (%2)").arg(name).arg(details);
}

} // namespace

std::array<Text, 2> sideTitles(const std::array<Side, 2>& sides) {
    std::array<QStringList, 2> paths;
    for (std::size_t side = 0; side < 2; ++side)
        paths[side] = QDir::cleanPath(QFileInfo(sides[side].data.profile().path).absoluteFilePath()).split('/');
    // Folders of one name go by the nearest folder above them that differs.
    qsizetype shared = 0;
    const auto partOf = [&](std::size_t side) { return paths[side].value(paths[side].size() - 1 - shared); };
    while (paths[0] != paths[1] && partOf(0) == partOf(1))
        ++shared;
    const auto folderOf = [&](std::size_t side) {
        return shared == 0 ? QString() : partOf(side) + (shared > 1 ? "/…" : "");
    };
    return {titleUnder(sides[0], folderOf(0)), titleUnder(sides[1], folderOf(1))};
}

} // namespace npulens
