#include "core/advisor/checks/aicpu_check.h"

#include "core/advisor/checks/aicpu_explainer.h"
#include "core/advisor/checks/places.h"
#include "core/base/format.h"
#include "core/query/exposure.h"

#include <algorithm>

namespace npulens {
namespace {

const QString aiCpuId = "aicpu-operator";
constexpr std::size_t mostNames = 10;

class AiCpuCheck {
public:
    AiCpuCheck(const Dataset& data, const Filter& scope, const AdviceSettings& settings)
        : m_data(data), m_scope(scope), m_rules(settings.rules), m_explainer(data, settings) {
        for (const KernelRef ref : selectKernels(data, scope)) {
            const KernelRole role = data.at(&KernelTable::role, ref);
            const CoreKind core = data.coreKind(ref);
            if (role == KernelRole::Compute) {
                if (core == CoreKind::AiCpu)
                    m_suspects.push_back(ref);
                ++m_computeKernels;
                m_computeTime += data.at(&KernelTable::duration, ref);
                m_unlabelled += static_cast<int>(core == CoreKind::Unknown);
            }
        }
        Filter onAiCpu = scope;
        onAiCpu.cores = {std::string(cores::aiCpu)};
        m_schedulers = selectKernels(data, onAiCpu);
        std::erase_if(m_schedulers, [&data](KernelRef ref) {
            const KernelRole role = data.at(&KernelTable::role, ref);
            return role == KernelRole::Compute || role == KernelRole::Scheduler;
        });
    }

    void run(Advice& advice) {
        PlaceSorter sorter(m_rules, aiCpuId);
        sortOutSuspects(sorter);
        const bool isBlind = m_computeKernels == 0 || m_unlabelled > 0;
        if (!m_suspects.empty() || (!m_schedulers.empty() && m_unlabelled == 0))
            advice.findings.push_back(finding());
        else if (isBlind)
            advice.notRun.push_back({aiCpuId, m_computeKernels == 0 ? text("no-kernels") : unlabelledNote()});
        else
            advice.passed.push_back({aiCpuId, text("clean").with("kernels", kernelCount(m_computeKernels))});
        sorter.report(advice);
    }

private:
    /// A place is a type with its dtypes, at one line.
    void sortOutSuspects(PlaceSorter& sorter) {
        const Partition ofStacks(m_data, m_suspects,
                                 {GroupKey::Rank, GroupKey::Type, GroupKey::Dtype, GroupKey::Stack});
        std::map<std::tuple<std::uint32_t, KeyValue, KeyValue, StringId>, std::vector<KernelRef>> ofPlaces;
        for (std::size_t part = 0; part < ofStacks.size(); ++part) {
            const KernelRefs kernels = ofStacks.kernels(part);
            const KernelRef first = kernels.front();
            std::vector<KernelRef>& ofPlace =
                ofPlaces[{first.rank, keyValue(m_data, GroupKey::Type, first), keyValue(m_data, GroupKey::Dtype, first),
                          lineOfPlace(m_data, m_data.at(&KernelTable::stack, first))}];
            ofPlace.insert(ofPlace.end(), kernels.begin(), kernels.end());
        }
        std::vector<KernelRef> staying;
        for (const auto& [key, kernels] : ofPlaces) {
            const KernelRef first = kernels.front();
            const Text dtypes = std::get<2>(key) == 0 ? Text() : keyLabel(m_data, GroupKey::Dtype, first);
            if (!sorter.accepts({Text::list({keyLabel(m_data, GroupKey::Type, first), dtypes}),
                                 m_data.text(std::get<3>(key)),
                                 {m_data.rank(first).id},
                                 std::ssize(kernels),
                                 totalDuration(m_data, kernels)}))
                staying.insert(staying.end(), kernels.begin(), kernels.end());
        }
        if (!sorter.hasAccepted())
            return;
        std::ranges::sort(staying);
        m_suspects = std::move(staying);
        // Otherwise the finding would say that nothing else ran there.
        if (m_suspects.empty())
            m_schedulers.clear();
    }

    Text text(const QString& key) const { return m_rules.text(aiCpuId + '.' + key); }

    Text unlabelledNote() const {
        return m_unlabelled == 0 ? Text()
                                 : text("no-cores")
                                       .with("count", formatCount(m_unlabelled))
                                       .with("kernels", kernelCount(m_computeKernels));
    }

    Text namesOf(KernelRefs kernels, GroupKey key) const {
        std::vector<Text> names;
        for (const Group& group : groupKernels(m_data, kernels, {key})) {
            names.push_back(names.size() < mostNames ? keyLabel(m_data, key, group.first()) : Text::literal("…"));
            if (names.size() > mostNames)
                break;
        }
        return Text::list(names);
    }

    Finding finding() const {
        Finding result{.id = aiCpuId, .filter = m_scope};
        result.filter.cores = {std::string(cores::aiCpu)};
        for (const Group& group : groupKernels(m_data, m_schedulers, {GroupKey::Type}))
            result.setAside.push_back(
                {result.filter.narrowed(m_data, GroupKey::Type, group.first()), group.first(), group.statistics});
        if (!m_schedulers.empty())
            result.whySetAside = text("communication");
        if (m_suspects.empty()) {
            result.title = text("title.communication");
            return result;
        }

        const Exposure exposure(m_data, m_scope, m_suspects);
        const auto exposed = exposure.of(m_suspects);
        std::vector<KernelRef> slow = m_suspects;
        std::erase_if(slow,
                      [&](KernelRef ref) { return m_data.at(&KernelTable::duration, ref) < m_rules.aiCpu.threshold; });
        for (const KernelRef ref : slow.empty() ? m_suspects : slow)
            result.ranks.insert(m_data.rank(ref).id);
        result.title = text(slow.empty() ? "title.short" : "title");
        result.severity = severity(!slow.empty(), exposed);
        result.lost = exposed ? std::optional(exposed->time) : std::nullopt;
        result.lostIsPerStep = exposure.isPerStep();
        result.types = culpritTypes(result.filter, exposure);
        result.summary = summary(slow, exposed, result);
        result.occurrences = occurrences(exposure);
        for (const RankPart& part : result.occurrences)
            result.edit.push_back({Change::Target::Kernels, 0, part.rank, part.where});
        return result;
    }

    std::vector<RankPart> occurrences(const Exposure& exposure) const {
        std::vector<RankPart> parts;
        const Partition ofRanks(m_data, m_suspects, {GroupKey::Rank});
        for (std::size_t index = 0; index < ofRanks.size(); ++index) {
            const KernelRefs kernels = ofRanks.kernels(index);
            const auto exposed = exposure.of(kernels);
            RankPart part{m_data.rank(kernels.front()).id, exposed ? std::optional(exposed->time) : std::nullopt,
                          std::ssize(kernels)};
            for (const Group& group :
                 Partition(m_data, kernels, {GroupKey::Type, GroupKey::Stack}).costliest(RankPart::mostClues))
                part.clues.push_back({keyLabel(m_data, GroupKey::Type, group.first()),
                                      group.statistics.count,
                                      group.statistics.total,
                                      {},
                                      m_data.at(&KernelTable::stack, group.first()),
                                      group.first()});
            Occurrences where;
            for (const KernelRef ref : kernels)
                where.kernels.push_back(ref.row);
            part.where = std::make_shared<const Occurrences>(std::move(where));
            parts.push_back(std::move(part));
        }
        return parts;
    }

    Severity severity(bool reachesThreshold, const std::optional<ExposedTime>& exposed) const {
        if (!reachesThreshold && (!exposed || exposed->time < m_rules.aiCpu.shortKernelsTotal))
            return Severity::Note;
        const double share = exposed ? exposed->share : shareOf(totalDuration(m_data, m_suspects), m_computeTime);
        return std::max(Severity::Low, m_rules.severityOf(share));
    }

    std::vector<CulpritType> culpritTypes(const Filter& aiCpuOnly, const Exposure& exposure) const {
        const auto evidence = [&exposure](const Filter& filter, const Group& group) {
            const auto exposed = exposure.of(group.kernels);
            return Evidence{filter, group.first(), group.statistics,
                            exposed ? std::optional(exposed->time) : std::nullopt};
        };
        std::vector<CulpritType> types;
        for (const Group& ofType : groupKernels(m_data, m_suspects, {GroupKey::Type})) {
            CulpritType type{evidence(aiCpuOnly.narrowed(m_data, GroupKey::Type, ofType.first()), ofType)};
            for (const Group& group : groupKernels(m_data, ofType.kernels, {GroupKey::Stack, GroupKey::Dtype})) {
                const KernelRef first = group.first();
                type.culprits.push_back(
                    {evidence(
                         type.filter.narrowed(m_data, GroupKey::Stack, first).narrowed(m_data, GroupKey::Dtype, first),
                         group),
                     m_explainer.explain(first)});
            }
            types.push_back(std::move(type));
        }
        return types;
    }

    Text doubleHint() const {
        std::vector<KernelRef> doubles;
        for (const Group& group : groupKernels(m_data, m_suspects, {GroupKey::Dtype}))
            if (m_explainer.usesDouble(group.first()))
                doubles.insert(doubles.end(), group.kernels.begin(), group.kernels.end());
        return doubles.empty() ? Text() : text("double").with("names", namesOf(doubles, GroupKey::Name));
    }

    std::vector<Text> summary(KernelRefs slow, const std::optional<ExposedTime>& exposed,
                              const Finding& finding) const {
        const Ns total = totalDuration(m_data, m_suspects);
        const Text amount = text("amount")
                                .with("kernels", kernelCount(std::ssize(m_suspects)))
                                .with("total", formatDuration(total))
                                .with("share", formatShare(shareOf(total, m_computeTime)));
        const Text threshold =
            text(slow.empty() ? "under-threshold" : "over-threshold")
                .with("count", formatCount(std::ssize(slow)))
                .with("threshold_us", QString::number(shareOf(m_rules.aiCpu.threshold, 1000), 'g', 15))
                .with("types", namesOf(slow, GroupKey::Type));
        const Text estimate = !exposed ? text("exposed.unknown")
                                       : text(finding.lostIsPerStep ? "exposed.step" : "exposed.capture")
                                             .with("time", formatDuration(exposed->time))
                                             .with("share", formatShare(exposed->share))
                                             .with("rank", QString::number(exposed->rank));
        std::vector<Text> paragraphs{Text::sentences({amount, threshold}), estimate, doubleHint(), unlabelledNote()};
        if (std::ranges::any_of(
                m_suspects, [&](KernelRef ref) { return m_data.at(&KernelTable::inputDtypes, ref) != StringId::None; }))
            paragraphs.push_back(m_explainer.tableNote(m_suspects.front()));
        std::erase_if(paragraphs, [](const Text& paragraph) { return paragraph.isEmpty(); });
        return paragraphs;
    }

    const Dataset& m_data;
    const Filter& m_scope;
    const Rules& m_rules;
    AiCpuExplainer m_explainer;
    std::vector<KernelRef> m_suspects;
    std::vector<KernelRef> m_schedulers;
    std::int64_t m_computeKernels = 0;
    std::int64_t m_unlabelled = 0;
    Ns m_computeTime = 0;
};

} // namespace

void checkAiCpuOperators(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    AiCpuCheck(data, scope, settings).run(advice);
}

} // namespace npulens
