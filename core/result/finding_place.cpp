#include "core/result/finding_place.h"

#include <algorithm>
#include <map>

namespace npulens {

Text FindingPlace::label() const {
    const QString frame = line.isEmpty() ? QString() : Frame::parse(line).brief();
    return item.in(Language::English).contains(frame) ? item
                                                      : Text::joined({item, Text::literal(frame)}, {" · ", " · "});
}

void FindingPlace::merge(const FindingPlace& other) {
    ranks.insert(other.ranks.begin(), other.ranks.end());
    if (std::pair(other.time, other.count) > std::pair(time, count)) {
        time = other.time;
        count = other.count;
    }
}

std::vector<FindingPlace> mergedPlaces(const std::vector<FindingPlace>& places) {
    std::map<std::pair<QString, QString>, FindingPlace> byName;
    for (const FindingPlace& place : places)
        byName.try_emplace({place.item.in(Language::English), place.line}, place).first->second.merge(place);
    std::vector<FindingPlace> merged;
    merged.reserve(byName.size());
    for (auto& [name, place] : byName)
        merged.push_back(std::move(place));
    std::ranges::stable_sort(merged, std::greater(), &FindingPlace::time);
    return merged;
}

} // namespace npulens
