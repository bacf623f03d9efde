#include "core/derive/structure/structure.h"

#include "core/derive/derived.h"

namespace npulens {
namespace {

std::vector<RankStructure> findStructures(const Profile& profile) {
    std::vector<RankStructure> structures(profile.ranks.size());
    for (std::size_t index = 0; index < structures.size(); ++index)
        for (const Phase phase : profile.ranks[index].kernels.hostPhase)
            structures[index].places.push_back({phase});
    return structures;
}

} // namespace

const RankStructure& structureOf(const Profile& profile, std::uint32_t rank) {
    return derived<findStructures>(profile)[rank];
}

} // namespace npulens
