#include "core/derive/cluster/paces.h"

#include "core/derive/cluster/peers.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/derived.h"
#include "core/derive/parallel/operator_kinds.h"

#include <QHash>

#include <unordered_map>

namespace npulens {
namespace {

/// Kernels that do the same work, as far as the capture shows.
struct WorkKind {
    StringId type = StringId::None;
    bool hasShapes = false;
    bool dependsOnData = false;
    bool isOfExperts = false; ///< Even without shapes, its time is known to follow the tokens that it was sent.
};

struct KindRuns {
    std::uint32_t kind = 0;
    std::int32_t step = noId;
    double count = 0;
    double time = 0;
};

struct KernelWork {
    std::vector<WorkKind> kinds;
    std::vector<std::vector<KindRuns>> ofRank;
};

/// Packed sequences, tokens per expert and waiting for other ranks change a kernel's time, but not its shapes.
bool timeDependsOnData(const QString& type) {
    static const QStringList parts{"attention", "grouped",   "moe",           "unique",  "nonzero",
                                   "allreduce", "allgather", "reducescatter", "alltoall"};
    return std::ranges::any_of(parts, [&](const QString& part) { return type.contains(part, Qt::CaseInsensitive); });
}

KernelWork kernelWorkOf(const Profile& profile) {
    using Key = std::array<StringId, 5>;
    const auto hash = [](const Key& key) { return qHashBits(key.data(), sizeof key); };
    std::unordered_map<Key, std::uint32_t, decltype(hash)> kindOfKey;
    KernelWork work;
    for (const Rank& rank : profile.ranks) {
        const KernelTable& kernels = rank.kernels;
        const bool hasSteps = rank.kernelsHaveSteps();
        std::vector<KindRuns>& runs = work.ofRank.emplace_back();
        std::unordered_map<std::uint32_t, std::size_t> latestOfKind;
        for (qsizetype row = 0; row < kernels.size() && profile.sharesSteps(rank); ++row) {
            const std::int32_t step = kernels.step[row];
            if (kernels.role[row] != KernelRole::Compute || (hasSteps && step == noId))
                continue;
            const StringId type = kernels.typeOrName(row);
            const auto [known, isNewKind] =
                kindOfKey.try_emplace(Key{type, kernels.core[row], kernels.inputShapes[row], kernels.outputShapes[row],
                                          kernels.inputDtypes[row]},
                                      static_cast<std::uint32_t>(work.kinds.size()));
            if (isNewKind)
                work.kinds.push_back({type, kernels.inputShapes[row] != StringId::None,
                                      timeDependsOnData(profile.strings->text(type)),
                                      isExpertMatmul(profile.strings->text(type))});
            const auto [latest, isFirst] = latestOfKind.try_emplace(known->second, runs.size());
            if (isFirst || runs[latest->second].step != step) {
                latest->second = runs.size();
                runs.push_back({known->second, step});
            }
            ++runs[latest->second].count;
            runs[latest->second].time += static_cast<double>(kernels.duration[row]);
        }
    }
    return work;
}

struct RankWork {
    std::uint32_t rank = 0;
    std::vector<KindRuns> runs;
    double time = 0;
};

struct AgainstUsual {
    double time = 0;
    double usual = 0;

    void add(const KindRuns& runs, double usualOfOne) {
        time += runs.time;
        usual += runs.count * usualOfOne;
    }
};

/// Ranks whose kernels can be set beside each other.
class PaceCohort {
public:
    PaceCohort(const KernelWork& work, PaceBasis basis, const std::vector<RankWork>& ranks)
        : m_kinds(work.kinds), m_basis(basis), m_ranks(ranks) {
        for (const RankWork& rank : ranks) {
            std::unordered_map<std::uint32_t, KindRuns> totals;
            for (const KindRuns& runs : rank.runs) {
                totals[runs.kind].count += runs.count;
                totals[runs.kind].time += runs.time;
            }
            for (const auto& [kind, total] : totals)
                if (total.time > 0)
                    m_means[kind].emplace_back(total.time / total.count, rank.rank);
        }
        std::erase_if(m_means, [](const auto& entry) { return entry.second.size() < 2; });
        for (auto& [kind, means] : m_means)
            std::ranges::sort(means);
    }

    /// First against the quickest, to find the ordinary devices, and then against the median of those.
    void measure(double noiseFactor, std::vector<Pace>& paces) const {
        measureAgainst(usualTimes(paces, quickestPart), paces);
        std::vector<double> rough;
        for (const RankWork& rank : m_ranks)
            if (paces[rank.rank].basis == m_basis)
                rough.push_back(paces[rank.rank].mean);
        // Without shapes, a few quick ranks are more likely to have less work than the rest are to be at fault.
        const std::size_t fewest =
            m_basis == PaceBasis::Shapes ? rough.size() / quickestPart : std::max<std::size_t>(2, rough.size() / 4);
        const double limit = Peers(rough).lastBeforeGap(fewest, noiseFactor);
        for (const RankWork& rank : m_ranks)
            paces[rank.rank].standsApart = paces[rank.rank].basis == m_basis && paces[rank.rank].mean > limit;
        measureAgainst(usualTimes(paces, 2), paces);
    }

private:
    using UsualTimes = std::unordered_map<std::uint32_t, double>;

    static constexpr std::size_t quickestPart = 16;
    static constexpr double leastComparedShare = 0.1;

    /// Of one kernel of each kind, at the end of the quickest 1/`part` of the ranks that do not stand apart.
    UsualTimes usualTimes(const std::vector<Pace>& paces, std::size_t part) const {
        UsualTimes usual;
        for (const auto& [kind, means] : m_means) {
            if (m_kinds[kind].isOfExperts ||
                (m_basis == PaceBasis::Shapes && (!m_kinds[kind].hasShapes || m_kinds[kind].dependsOnData)))
                continue;
            std::vector<double> ordinary;
            for (const auto& [mean, rank] : means)
                if (!paces[rank].standsApart)
                    ordinary.push_back(mean);
            if (!ordinary.empty())
                usual[kind] = ordinary[(ordinary.size() - 1) / part];
        }
        return usual;
    }

    void measureAgainst(const UsualTimes& usual, std::vector<Pace>& paces) const {
        for (const RankWork& rank : m_ranks) {
            const bool stoodApart = paces[rank.rank].standsApart;
            Pace& pace = paces[rank.rank] = paceOf(rank, usual);
            pace.standsApart = stoodApart && pace.mean > Peers::apartRatio;
        }
    }

    Pace paceOf(const RankWork& rank, const UsualTimes& usual) const {
        AgainstUsual all;
        std::map<std::int64_t, AgainstUsual> ofStep;
        std::map<StringId, AgainstUsual> ofType;
        double shared = 0;
        for (const KindRuns& runs : rank.runs) {
            shared += m_means.contains(runs.kind) ? runs.time : 0;
            if (const auto one = usual.find(runs.kind); one != usual.end() && runs.time > 0)
                for (AgainstUsual* sum : {&all, &ofStep[runs.step], &ofType[m_kinds[runs.kind].type]})
                    sum->add(runs, one->second);
        }
        if (all.time < leastComparedShare * rank.time)
            return {.basis = shared * 2 >= rank.time || m_ranks.size() < 2 ? PaceBasis::Totals : PaceBasis::Unshared};
        Pace pace{.basis = m_basis, .mean = all.time / all.usual};
        for (const auto& [step, sum] : ofStep)
            pace.ofStep[step] = sum.time / sum.usual;
        const auto steps = static_cast<double>(ofStep.size());
        for (const auto& [type, sum] : ofType)
            if (const Ns extra = std::llround((sum.time - sum.usual) / steps); extra > 0)
                pace.types.push_back({type, std::llround(sum.time / steps), extra});
        std::ranges::stable_sort(pace.types, std::greater(), &TypeExcess::extra);
        return pace;
    }

    const std::vector<WorkKind>& m_kinds;
    PaceBasis m_basis;
    const std::vector<RankWork>& m_ranks;
    /// Of the kinds that several ranks run: the mean time on each, ascending, with that rank.
    std::unordered_map<std::uint32_t, std::vector<std::pair<double, std::uint32_t>>> m_means;
};

} // namespace

std::vector<Pace> measurePaces(const Profile& profile, const Steps& steps, double noiseFactor) {
    std::vector<Pace> paces(profile.ranks.size());
    if (paces.size() < 2)
        return paces;
    const KernelWork& work = derived<kernelWorkOf>(profile);
    const std::vector<RankPlace>& places = clusterOf(profile).places;
    std::map<std::pair<PaceBasis, std::int64_t>, std::vector<RankWork>> cohorts;
    for (std::uint32_t index = 0; index < paces.size(); ++index) {
        RankWork rank{index};
        double shaped = 0;
        for (const KindRuns& runs : work.ofRank[index]) {
            if (runs.step != noId && !includes(steps, runs.step))
                continue;
            rank.runs.push_back(runs);
            rank.time += runs.time;
            shaped += work.kinds[runs.kind].hasShapes ? runs.time : 0;
        }
        const bool hasShapes = shaped * 2 >= rank.time;
        if (rank.time > 0)
            cohorts[{hasShapes ? PaceBasis::Shapes : PaceBasis::Names, hasShapes ? noId : places[index].stage}]
                .push_back(std::move(rank));
    }
    for (const auto& [key, ranks] : cohorts)
        PaceCohort(work, key.first, ranks).measure(noiseFactor, paces);
    return paces;
}

} // namespace npulens
