#include "core/derive/structure/structure.h"

#include "core/base/equal_values.h"
#include "core/base/parallel.h"
#include "core/derive/derived.h"
#include "core/derive/structure/interleaving.h"
#include "core/derive/structure/layer_spans.h"

namespace npulens {
namespace {

/// A layer is of the kind that its first forward run shows. A pass that the capture's start has cut counts last.
void sortIntoKinds(StructureDraft& draft) {
    RankStructure& structure = draft.structure;
    std::map<std::int16_t, BlockBuild> builds;
    const auto precedenceOf = [&structure](const LayerRun& run) {
        const LayerRun& first = structure.runs.front();
        return goesBack(run.phase) ? 2 : run.pass == first.pass && first.layer > 0 ? 1 : 0;
    };
    for (const int precedence : {0, 1, 2})
        for (std::size_t run = 0; run < structure.runs.size(); ++run)
            if (precedenceOf(structure.runs[run]) == precedence)
                builds.try_emplace(structure.runs[run].layer, draft.builds[run]);
    std::map<BlockBuild, std::size_t> kinds;
    for (const auto& [layer, build] : builds) {
        const auto [kind, isNew] = kinds.try_emplace(build, kinds.size());
        if (isNew)
            structure.kinds.push_back({build.attention != StringId::None, build.hasExperts, build.moduleClass, {}});
        structure.kinds[kind->second].layers.push_back(layer);
        structure.layers = layer + 1;
    }
}

std::size_t hashOfStructure(const RankStructure& structure) {
    std::size_t hash = structure.places.size();
    for (const KernelPlace& place : structure.places)
        hash = hash * 31 + qHashMulti(0, place.layer, place.pass, static_cast<quint32>(place.module), place.isInLine);
    return hash;
}

struct JobStructure {
    std::vector<const RankStructure*> ranks;
    std::unique_ptr<EqualValues<RankStructure>> distinct = std::make_unique<EqualValues<RankStructure>>();
};

JobStructure findStructures(const Profile& profile) {
    std::vector<StructureDraft> drafts(profile.ranks.size());
    if (drafts.empty())
        return {};
    // The classes are made in parallel too, which a worker should not have to wait for.
    classesOf(profile, 0);
    std::vector<MainLineMaker> makers(workerCount(), MainLineMaker(profile));
    parallelFor(drafts.size(), [&](std::size_t rank, std::size_t worker) {
        drafts[rank] = draftStructure(profile, static_cast<std::uint32_t>(rank), makers[worker]);
    });
    const std::vector<std::int32_t> order = findChunkOrder(drafts);
    JobStructure job{std::vector<const RankStructure*>(drafts.size())};
    parallelFor(drafts.size(), [&](std::size_t rank, std::size_t) {
        assignChunks(drafts[rank], order);
        sortIntoKinds(drafts[rank]);
        const std::size_t hash = hashOfStructure(drafts[rank].structure);
        job.ranks[rank] = &job.distinct->keep(std::move(drafts[rank].structure), hash);
    });
    return job;
}

} // namespace

const RankStructure& structureOf(const Profile& profile, std::uint32_t rank) {
    return *derived<findStructures>(profile).ranks[rank];
}

std::string_view phaseName(Phase phase) {
    constexpr std::array<std::string_view, 8> names{"",          "forward", "backward", "recompute",
                                                    "optimizer", "prefill", "decode",   "mixed"};
    return names[static_cast<std::size_t>(phase)];
}

Text phaseTitle(Phase phase) {
    static const std::array<Text, 8> titles{Text::tr("(no phase)"), Text::tr("Forward"),           Text::tr("Backward"),
                                            Text::tr("Recompute"),  Text::tr("Optimizer"),         Text::tr("Prefill"),
                                            Text::tr("Decode"),     Text::tr("Prefill and decode")};
    return titles[static_cast<std::size_t>(phase)];
}

} // namespace npulens
