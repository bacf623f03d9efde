#include "core/advisor/checks/places.h"

#include "core/base/append.h"

namespace npulens {

StringId lineOfPlace(const Dataset& data, StackId stack) {
    const StringId own = data.ownFrame(stack);
    return own != StringId::None || stack == StackId::None ? own : data.profile().stacks->frame(stack);
}

FindingPlace placeOfRank(std::int64_t rank, Ns time) {
    return {Text::tr("Rank %1").arg(rank), {}, {rank}, 1, time};
}

bool PlaceSorter::accepts(FindingPlace place) {
    const QString item = mayAccept() ? place.item.in(Language::English) : QString();
    for (const Acceptance& acceptance : m_check.accepted) {
        if (acceptance.covers(item, place.line, place.ranks)) {
            m_accepted.push_back({.id = m_id, .place = std::move(place), .reason = acceptance.reason});
            return true;
        }
    }
    m_staying.push_back(std::move(place));
    return false;
}

void PlaceSorter::report(Advice& advice) {
    append(advice.accepted, takeAccepted());
    if (const auto finding = std::ranges::find(advice.findings, m_id, &Finding::id); finding != advice.findings.end())
        finding->places = takeStaying();
}

} // namespace npulens
