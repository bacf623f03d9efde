#include "core/derive/structure/rank_structure.h"

#include "core/derive/structure/batch_reader.h"
#include "core/derive/structure/host_modules.h"
#include "core/derive/structure/model_roles.h"
#include "core/derive/structure/phases.h"

namespace npulens {
namespace {

/// The one place where a forward pass becomes Prefill, Decode or Mixed. Its kernels and layers follow it.
Phase phaseOfPass(const MainLine& line, const LinePass& pass, Phase ofKernels) {
    // Its edges may reach into the range of a neighbour.
    const auto isTold = [](const LineKernel& kernel) {
        return isServingPhase(kernel.told) && kernel.has(trait::matrix | trait::attention);
    };
    const LineIndex told = line.first(pass.begin, pass.end, isTold);
    if (pass.phase == Phase::Forward && told < pass.end)
        return line[told].told;
    return ofKernels != Phase::Unknown ? ofKernels : pass.phase;
}

BlockBuild buildOfSpan(const MainLine& line, const LayerSpan& span) {
    const LineIndex attention = line.last(span.begin, span.end, trait::attention);
    const bool hasExperts = line.any(span.begin, span.end, trait::experts);
    std::size_t forms = 0;
    for (LineIndex index = span.begin; attention == span.end && !hasExperts && index < span.end; ++index)
        if (line[index].has(trait::matrix))
            forms = qHashMulti(forms, qToUnderlying(line[index].type),
                               qToUnderlying(line.table.inputShapes[line[index].row]));
    return {span.moduleClass, attention < span.end ? line[attention].type : StringId::None, hasExperts,
            hasExperts ? 0 : line.count(span.begin, span.end, trait::matrix), forms};
}

class StructureDrafter {
public:
    StructureDrafter(const Profile& profile, std::uint32_t rank, MainLineMaker& maker)
        : m_profile(profile), m_maker(maker), m_line(maker.lineOf(rank)), m_modules(profile, m_line) {}

    StructureDraft draft() {
        findLayersAndPhases();
        const std::vector<LinePass> passes = findLinePasses(m_line, m_phases, m_spans);
        const std::vector<ModelRole> roles = findRoles(m_line, m_phases, m_spans, passes);
        m_structure.places.resize(static_cast<std::size_t>(m_line.table.size()));
        for (LineIndex index = 0; index < m_line.size(); ++index)
            placeOf(index) = {.phase = isServingPhase(m_line[index].told) ? m_line[index].told : m_phases[index],
                              .role = roles[index],
                              .isInLine = true};
        for (std::size_t index = 0; index < passes.size(); ++index)
            addPass(passes[index], index > 0 ? &passes[index - 1] : nullptr, roles);
        placeTheRest();
        nameModules();
        m_draft.isPipelined = m_line.any(0, m_line.size(), followsSend);
        return std::move(m_draft);
    }

private:
    KernelPlace& placeOf(LineIndex index) { return m_structure.places[m_line[index].row]; }

    void findLayersAndPhases() {
        using enum StructureSource;
        m_spans = layersAroundAttention(m_line);
        m_phases = findPhases(m_line, m_spans);
        m_structure.layersFrom = Kernels;
        if (LayerSpans ofHost = m_modules.layers(m_phases); !ofHost.empty()) {
            m_spans = std::move(ofHost);
            m_structure.layersFrom = Host;
        } else if (m_spans.empty()) {
            m_spans = layersByRepetition(m_line, m_phases);
            if (m_spans.empty())
                m_structure.layersFrom = None;
            else
                m_phases = findPhases(m_line, m_spans);
        }
        const bool isTold = m_line.any(0, m_line.size(), [this](const LineKernel& kernel) {
            return m_line.table.hostPhase[kernel.row] != Phase::Unknown;
        });
        const bool isKnown = std::ranges::count(m_phases, Phase::Unknown) < m_line.size();
        m_structure.phasesFrom = isTold ? Host : isKnown ? Kernels : None;
        m_structure.modulesFrom = m_modules.coverModel() ? Host : m_spans.empty() ? None : Kernels;
    }

    void addPass(const LinePass& pass, const LinePass* before, const std::vector<ModelRole>& roles) {
        const auto number = static_cast<std::int32_t>(m_structure.passes.size());
        const std::optional<Batch> served = pass.phase == Phase::Forward ? m_batches.of(pass, m_spans) : std::nullopt;
        const Batch batch = served.value_or(Batch());
        const Phase phase = phaseOfPass(m_line, pass, batch.phase);
        const auto named = [phase](Phase own) { return own == Phase::Forward && isServingPhase(phase) ? phase : own; };
        PassTraits traits;
        for (LineIndex index = pass.begin; index < pass.end; ++index) {
            placeOf(index).pass = number;
            placeOf(index).phase = named(m_phases[index]);
            traits.hasEmbedding |= roles[index] == ModelRole::Embedding;
            traits.hasHead |= roles[index] == ModelRole::Head;
        }
        const std::int32_t step = m_line.table.step[m_line[(pass.begin + pass.end) / 2].row];
        traits.opensRound =
            before == nullptr || step != m_structure.passes.back().step ||
            std::count(m_phases.begin() + before->end, m_phases.begin() + pass.begin, Phase::Optimizer) > 0;
        m_draft.passes.push_back(traits);
        m_structure.passes.push_back({phase, step, m_line[pass.begin].row, m_line[pass.end - 1].row, 0, 0,
                                      served.has_value(), batch.tokens, batch.requests});
        for (std::size_t index = pass.firstSpan; index < pass.endSpan; ++index) {
            const LayerSpan& span = m_spans[index];
            constexpr std::int32_t lastLayer = std::numeric_limits<std::int16_t>::max();
            const auto layer = static_cast<std::int16_t>(std::clamp(span.layer, 0, lastLayer));
            for (LineIndex at = span.begin; at < span.end; ++at)
                placeOf(at).layer = layer;
            m_structure.runs.push_back(
                {layer, named(span.phase), number, m_line[span.begin].row, m_line[span.end - 1].row});
            m_draft.builds.push_back(buildOfSpan(m_line, span));
        }
    }

    /// Communication and side streams go with the kernels of the line around them.
    KernelPlace placeBetween(qsizetype row, const KernelPlace& before, const KernelPlace& after) {
        const bool communicates = m_line.table.role[row] == KernelRole::Communication ||
                                  m_line.table.role[row] == KernelRole::CommunicationHelper;
        if (!communicates)
            return before.isInLine ? before : after;
        if (before.pass != noId && before.pass == after.pass)
            return before;
        if (m_maker.isSend(m_line.table, row))
            return {};
        return before.phase == Phase::Optimizer ? before : after.phase == Phase::Optimizer ? after : KernelPlace();
    }

    void placeTheRest() {
        LineIndex next = 0;
        for (qsizetype row = 0; row < m_line.table.size(); ++row) {
            KernelPlace& place = m_structure.places[row];
            if (place.isInLine) {
                ++next;
                continue;
            }
            place = placeBetween(row, next > 0 ? placeOf(next - 1) : KernelPlace(),
                                 next < m_line.size() ? placeOf(next) : KernelPlace());
            place.isInLine = false;
            const Phase told = m_line.table.hostPhase[row];
            const bool agrees = told == Phase::Unknown || told == place.phase ||
                                (told == Phase::Forward && isServingPhase(place.phase));
            if (agrees)
                continue;
            if (goesBack(told) && goesBack(place.phase))
                place.phase = told;
            else
                place = {.phase = told, .role = told == Phase::Optimizer ? ModelRole::Optimizer : ModelRole::Unknown};
        }
    }

    void nameModules() {
        std::array<StringId, static_cast<std::size_t>(ModelRole::Optimizer) + 1> paths{};
        for (std::size_t role = 0; role < paths.size(); ++role)
            paths[role] = m_profile.strings->intern(pathOfRole(static_cast<ModelRole>(role)));
        const bool hostNames = m_structure.modulesFrom == StructureSource::Host;
        for (qsizetype row = 0; row < m_line.table.size(); ++row) {
            KernelPlace& place = m_structure.places[row];
            place.part = partOfRole(place.role);
            if (hostNames)
                place.module = m_modules.pathOf(m_line.table.modules[row],
                                                m_structure.layersFrom == StructureSource::Host ? place.layer : noId);
            // Two ways of naming the same part would split it.
            if (!hostNames || (place.module == StringId::None && place.role == ModelRole::Optimizer))
                place.module = paths[static_cast<std::size_t>(place.role)];
        }
    }

    const Profile& m_profile;
    MainLineMaker& m_maker;
    const MainLine m_line;
    const HostModules m_modules;
    BatchReader m_batches{m_profile, m_line};
    LayerSpans m_spans;
    std::vector<Phase> m_phases;
    StructureDraft m_draft;
    RankStructure& m_structure = m_draft.structure;
};

} // namespace

StructureDraft draftStructure(const Profile& profile, std::uint32_t rank, MainLineMaker& maker) {
    // Structure is read from the order of kernels.
    if (const Rank& own = profile.ranks[rank]; own.hasOnlyTotals || !own.startTimesUsable || own.kernels.size() == 0) {
        StructureDraft draft;
        draft.structure.places.resize(static_cast<std::size_t>(own.kernels.size()));
        return draft;
    }
    return StructureDrafter(profile, rank, maker).draft();
}

} // namespace npulens
