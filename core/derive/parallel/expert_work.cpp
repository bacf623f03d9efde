#include "core/derive/parallel/expert_work.h"

#include "core/base/decimal.h"
#include "core/base/parallel.h"
#include "core/derive/derived.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/parallel/step_choice.h"
#include "core/derive/parallel/traffic.h"
#include "core/derive/structure/structure.h"

#include <algorithm>

namespace npulens {
namespace {

/// The first dimension of the first tensor; noId without shapes.
std::int64_t leadingDimension(std::string_view shapes) {
    shapes.remove_prefix(std::min(shapes.size(), shapes.find_first_not_of("\"[( ")));
    return idOrNone(parseInteger(shapes.substr(0, shapes.find_first_not_of("0123456789"))));
}

/// Finds the runs of one rank's experts, and the exchanges around them.
class ExpertRunFinder {
public:
    ExpertRunFinder(const Profile& profile, std::uint32_t rank)
        : m_strings(*profile.strings), m_kernels(profile.ranks[rank].kernels),
          m_matmuls(expertMatmulsOf(profile)[rank]), m_classes(classesOf(profile, rank)),
          m_structure(structureOf(profile, rank)), m_traffic(trafficOf(profile)), m_labels(m_traffic.ofRank[rank]),
          m_exchanges(meetingsOf(profile).ofRank[rank]), m_isExchange(m_kernels.size()) {
        for (std::size_t index = 0; index < m_exchanges.size(); ++index)
            if (m_exchanges[index].row != noId && carriesTokens(index))
                m_isExchange[m_exchanges[index].row] = true;
    }

    RankExperts find() && {
        for (std::size_t first = 0, last = 0; first < m_matmuls.size(); first = ++last) {
            while (last + 1 < m_matmuls.size() && continues(m_matmuls[last], m_matmuls[last + 1]))
                ++last;
            addRun(m_matmuls[first], m_matmuls[last]);
        }
        for (std::uint32_t index = 0; index < m_exchanges.size(); ++index)
            if (carriesTokens(index) && (isExpertKernel(m_labels[index].kind) || !m_found.runs.empty()))
                m_found.exchanges.push_back({index, isCombine(index)});
        return std::move(m_found);
    }

private:
    /// Activations, casts and quantisation lie between the matmuls of one run.
    static constexpr int mostBetween = 12;

    bool carriesTokens(std::size_t index) const {
        const std::optional<Dimension> dimension = m_traffic.roles[m_labels[index].role].dimension;
        return movesTokens(m_labels[index].kind) && dimension != Dimension::Context;
    }

    bool computesBeside(std::int64_t row, std::uint32_t matmul) const {
        return m_kernels.role[row] == KernelRole::Compute && m_kernels.stream[row] == m_kernels.stream[matmul];
    }

    bool continues(std::uint32_t matmul, std::uint32_t next) const {
        int between = 0;
        for (std::uint32_t row = matmul + 1; row < next && between <= mostBetween; ++row) {
            // An exchange that runs beside the kernels belongs to other tokens.
            if (m_isExchange[row] && m_kernels.start[row] >= m_kernels.end(matmul) &&
                m_kernels.end(row) <= m_kernels.start[next])
                return false;
            if (computesBeside(row, matmul))
                between += isMatrixWork(m_classes[row]) ? mostBetween + 1 : 1;
        }
        return between <= mostBetween && m_kernels.step[matmul] == m_kernels.step[next];
    }

    bool followsTokens(std::int64_t row, std::int64_t tokens) const {
        return leadingDimension(m_strings.view(m_kernels.inputShapes[row])) == tokens ||
               leadingDimension(m_strings.view(m_kernels.outputShapes[row])) == tokens;
    }

    /// Such as the sorting of tokens after they have arrived. Only up to the exchange is a like size more than chance.
    void addNeighbours(ExpertRun& run, std::uint32_t matmul, int direction) const {
        const std::int64_t taken = m_found.runs.empty() ? -1 : std::int64_t{m_found.runs.back().rows.back()};
        std::vector<std::uint32_t> found;
        std::int64_t row = matmul;
        for (int distance = 0; distance < mostBetween && run.tokens != noId; ++distance) {
            row += direction;
            if (row <= taken || row >= m_kernels.size() ||
                (computesBeside(row, matmul) && isMatrixWork(m_classes[row])))
                return;
            if (m_isExchange[row]) {
                run.rows.insert(run.rows.end(), found.begin(), found.end());
                return;
            }
            if (computesBeside(row, matmul) && followsTokens(row, run.tokens))
                found.push_back(row);
        }
    }

    void addRun(std::uint32_t first, std::uint32_t last) {
        ExpertRun run{.step = m_kernels.step[first],
                      .layer = m_structure.places[first].layer,
                      .span = {m_kernels.start[first], m_kernels.end(last)},
                      .tokens = leadingDimension(m_strings.view(m_kernels.inputShapes[first]))};
        for (std::uint32_t row = first; row <= last; ++row)
            if (std::ranges::binary_search(m_matmuls, row) ||
                (computesBeside(row, first) && (run.tokens == noId || followsTokens(row, run.tokens))))
                run.rows.push_back(row);
        addNeighbours(run, first, -1);
        addNeighbours(run, last, 1);
        std::ranges::sort(run.rows);
        for (const std::uint32_t row : run.rows)
            run.time += m_kernels.duration[row];
        run.evenTime = run.time;
        m_found.runs.push_back(std::move(run));
    }

    /// An all-to-all dispatches if the experts that are nearest to it come after it.
    bool isCombine(std::uint32_t index) const {
        if (isExpertKernel(m_labels[index].kind))
            return m_labels[index].kind == OperatorKind::Combine;
        const std::int64_t row = m_exchanges[index].row;
        const auto next = std::ranges::lower_bound(m_found.runs, row, {},
                                                   [](const ExpertRun& run) { return std::int64_t{run.rows.front()}; });
        return next == m_found.runs.end() ||
               (next != m_found.runs.begin() && row - next[-1].rows.back() < next->rows.front() - row);
    }

    const StringPool& m_strings;
    const KernelTable& m_kernels;
    const std::vector<std::uint32_t>& m_matmuls;
    const std::vector<KernelClass>& m_classes;
    const RankStructure& m_structure;
    const Traffic& m_traffic;
    const std::vector<ExchangeLabel>& m_labels;
    const std::vector<Exchange>& m_exchanges;
    std::vector<bool> m_isExchange;
    RankExperts m_found;
};

/// One rank of a group in one step.
struct ExpertSharer {
    std::vector<ExpertRun*> runs;
    double otherWork = 0;
};

/// Sets the even time of the runs from `first`, `count` of them on each rank, which wait for each other as a whole.
void shareEvenly(const std::vector<ExpertSharer>& sharers, std::size_t first, std::size_t count) {
    const auto runsOf = [&](const ExpertSharer& sharer) {
        return std::span(sharer.runs).subspan(first, std::min(count, sharer.runs.size() - first));
    };
    std::vector<double> times;
    double mean = 0;
    double meanOtherWork = 0;
    for (const ExpertSharer& sharer : sharers) {
        double& time = times.emplace_back();
        for (const ExpertRun* run : runsOf(sharer))
            time += static_cast<double>(run->time);
        mean += time / static_cast<double>(sharers.size());
        meanOtherWork += sharer.otherWork / static_cast<double>(sharers.size());
    }
    const std::size_t slowest = std::ranges::max_element(times) - times.begin();
    for (std::size_t index = 0; index < sharers.size(); ++index) {
        // A slow device takes longer for everything. That much of a difference is not the router's doing.
        const double inProportion = meanOtherWork > 0 ? mean * sharers[index].otherWork / meanOtherWork : mean;
        const double even = std::clamp(times[index], std::min(mean, inProportion), std::max(mean, inProportion));
        for (ExpertRun* run : runsOf(sharers[index])) {
            run->evenTime = times[index] > 0 ? std::llround(static_cast<double>(run->time) * even / times[index]) : 0;
            run->delay = index == slowest ? run->time - run->evenTime : 0;
        }
    }
}

void levelExpertGroup(const Profile& profile, const ExpertGroup& group, std::vector<RankExperts>& work) {
    std::map<std::int32_t, std::vector<ExpertSharer>> ofStep;
    for (const std::uint32_t rank : group.ranks) {
        const KernelTable& kernels = profile.ranks[rank].kernels;
        std::map<std::int32_t, ExpertSharer> own;
        for (qsizetype row = 0; row < kernels.size() && !work[rank].runs.empty(); ++row)
            if (kernels.role[row] == KernelRole::Compute)
                own[kernels.step[row]].otherWork += static_cast<double>(kernels.duration[row]);
        for (ExpertRun& run : work[rank].runs) {
            own[run.step].runs.push_back(&run);
            own[run.step].otherWork -= static_cast<double>(run.time);
        }
        for (auto& [step, sharer] : own)
            if (!sharer.runs.empty())
                ofStep[step].push_back(std::move(sharer));
    }
    // Another rank may be the busiest in each layer, which totals would hide.
    for (const auto& [step, sharers] : ofStep) {
        const auto [fewest, most] =
            std::ranges::minmax_element(sharers, {}, [](const ExpertSharer& sharer) { return sharer.runs.size(); });
        const std::size_t together = fewest->runs.size() == most->runs.size() ? 1 : most->runs.size();
        for (std::size_t first = 0; first < most->runs.size(); first += together)
            shareEvenly(sharers, first, together);
    }
}

std::vector<RankExperts> findExpertWork(const Profile& profile) {
    std::vector<RankExperts> work(profile.ranks.size());
    const std::vector<ExpertGroup>& groups = expertGroupsOf(profile);
    if (groups.empty())
        return work;
    // Workers must not wait for each other to derive these.
    trafficOf(profile);
    expertMatmulsOf(profile);
    structureOf(profile, 0);
    classesOf(profile, 0);
    parallelFor(work.size(), [&](std::size_t rank, std::size_t) {
        work[rank] = ExpertRunFinder(profile, static_cast<std::uint32_t>(rank)).find();
    });
    parallelFor(groups.size(), [&](std::size_t group, std::size_t) { levelExpertGroup(profile, groups[group], work); });
    return work;
}

} // namespace

const std::vector<RankExperts>& expertWorkOf(const Profile& profile) {
    return derived<findExpertWork>(profile);
}

std::vector<std::map<std::int64_t, double>> routedExcessOf(const Profile& profile) {
    std::vector<std::map<std::int64_t, double>> excess(profile.ranks.size());
    for (std::size_t rank = 0; rank < excess.size(); ++rank)
        if (!expertMatmulsOf(profile)[rank].empty())
            for (const ExpertRun& run : expertWorkOf(profile)[rank].runs)
                excess[rank][run.step] += static_cast<double>(run.time - run.evenTime);
    return excess;
}

ExpertLoad expertLoadOf(const Profile& profile, std::uint32_t rank, const Steps& steps) {
    const StepChoice choice(profile, rank, steps);
    ExpertLoad load;
    std::int64_t tokens = 0;
    std::int64_t counted = 0;
    for (const ExpertRun& run : expertWorkOf(profile)[rank].runs) {
        if (!choice.has(run.step, run.span))
            continue;
        load.time += run.time;
        load.evenTime += run.evenTime;
        load.delay += run.delay;
        // No real count comes near this bound, under which the sum cannot overflow.
        if (run.tokens != noId && run.tokens < std::numeric_limits<std::int32_t>::max()) {
            tokens += run.tokens;
            ++counted;
        }
    }
    return {choice.perStep(load.time), choice.perStep(load.evenTime), choice.perStep(load.delay),
            counted > 0 ? std::optional((tokens + counted / 2) / counted) : std::nullopt};
}

} // namespace npulens
