#include "core/gate/blind_spots.h"

#include <algorithm>

namespace npulens {

BlindSpots blindSpotsOf(const Profile& profile) {
    BlindSpots spots;
    std::vector<const Diagnostic*> losses;
    for (const Diagnostic& each : profile.diagnostics) {
        if (each.code == "newer-unparsed")
            spots.push_back({BlindSpot::Unparsed, Text::tr("A newer capture is not parsed yet: %1.").arg(each.file)});
        else if (each.level == Diagnostic::Level::Loss || each.code == "no-kernels")
            losses.push_back(&each);
    }
    if (!losses.empty())
        spots.push_back(
            {BlindSpot::Partial,
             Text::sentences(
                 {Text::tr("Part of the capture is lost, in %1.").arg(losses.front()->place()), losses.front()->cause,
                  losses.size() > 1 ? Text::tr("Further losses listed in the notices: %1.").arg(std::ssize(losses) - 1)
                                    : Text()})});
    return spots;
}

void allow(BlindSpots& spots, const AllowedSpots& allowed) {
    for (BlindSpot& spot : spots)
        spot.isAllowed = allowed.contains(spot.kind);
}

bool blocksPass(const BlindSpots& spots) {
    return !std::ranges::all_of(spots, &BlindSpot::isAllowed);
}

Text describeBlindSpots(const BlindSpots& spots) {
    constexpr std::size_t mostDescribed = 5;
    std::vector<Text> sentences;
    for (const BlindSpot& spot : std::span(spots).first(std::min(spots.size(), mostDescribed)))
        sentences.push_back(spot.isAllowed ? Text::tr("Allowed: %1").arg(spot.reason) : spot.reason);
    if (spots.size() > mostDescribed)
        sentences.push_back(
            Text::tr("Further blind spots: %1.").arg(static_cast<std::int64_t>(spots.size() - mostDescribed)));
    return Text::sentences(sentences);
}

Diagnostic unseenError(const BlindSpots& spots, const Text& verdict) {
    QStringList names;
    for (const BlindSpot& spot : spots)
        if (!spot.isAllowed)
            names << blindSpotNames[spot.kind];
    names.removeDuplicates();
    return {"not-checked",
            Diagnostic::Level::Loss,
            {},
            verdict,
            Text::tr("Fix the cause, or accept it with --allow %1.").arg(names.join(','))};
}

} // namespace npulens
