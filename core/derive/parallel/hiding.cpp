#include "core/derive/parallel/hiding.h"

#include "core/base/parallel.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/parallel/overlap.h"
#include "core/derive/structure/structure.h"

#include <algorithm>

namespace npulens {
namespace {

class HidingSearch {
public:
    HidingSearch(const Profile& profile, std::uint32_t index, const Steps& steps)
        : m_rank(profile.wholeJob().ranks[index]), m_kernels(m_rank.kernels), m_choice(profile, index, steps),
          m_traffic(trafficOf(profile)), m_labels(m_traffic.ofRank[index]),
          m_exchanges(meetingsOf(profile).ofRank[index]), m_structure(structureOf(profile, index)),
          m_classes(classesOf(profile, index)), m_expertMatmuls(expertMatmulsOf(profile)[index]),
          m_computing(computingOf(m_rank)) {}

    RankHiding run() && {
        for (std::uint32_t index = 0; index < m_exchanges.size(); ++index)
            if (const Exchange& exchange = m_exchanges[index];
                m_choice.has(exchange.step, {exchange.start, exchange.end}))
                add(index);
        for (std::size_t use = 0; use < transferUseCount && m_found.isJudged; ++use)
            settle(static_cast<TransferUse>(use), m_found.uses[use], m_sums[use]);
        m_found.exposedUnsplit = m_choice.perStep(m_found.exposedUnsplit);
        return std::move(m_found);
    }

private:
    struct Sum {
        Coverage transfers;
        Ns ofExposed = 0; ///< The whole transfers of the exchanges that are exposed.
        Ns underMatmuls = 0;
        std::set<std::int32_t> steps;
        std::set<std::int32_t> passes;
        std::vector<TimeRange> stretches;
    };

    /// Empty for what no switch hides: fused kernels, which overlap already, and roles such as that of the embedding.
    std::optional<TransferUse> useOf(ExchangeLabel label, const Exchange& exchange) const {
        const TrafficRole& role = m_traffic.roles[label.role];
        if (label.kind == OperatorKind::WithMatmul || (role.isKnown && !role.dimension))
            return std::nullopt;
        if (role.dimension == Dimension::Context)
            return TransferUse::Context;
        // The group that exchanges the tokens may be the one that reduces the gradients too.
        if (role.dimension == Dimension::Expert && exchange.row != noId &&
            m_structure.places[exchange.row].phase == Phase::Optimizer &&
            (isReduction(label.kind) || label.kind == OperatorKind::AllGather))
            return isReduction(label.kind) ? TransferUse::Gradients : TransferUse::Parameters;
        if (role.dimension == Dimension::Expert || (movesTokens(label.kind) && !m_expertMatmuls.empty()))
            return TransferUse::Tokens;
        if (role.dimension == Dimension::Pipeline)
            return TransferUse::Pipeline;
        if (!role.dimension || label.kind == OperatorKind::AllToAll)
            return TransferUse::Unknown;
        if (!isReduction(label.kind) && label.kind != OperatorKind::AllGather)
            return std::nullopt;
        return role.dimension == Dimension::Tensor ? TransferUse::Tensor
               : isReduction(label.kind)           ? TransferUse::Gradients
                                                   : TransferUse::Parameters;
    }

    const Coverage& computing(std::int32_t device) const {
        static const Coverage never;
        const auto found = m_computing.find(device);
        return found != m_computing.end() ? found->second : never;
    }

    void add(std::uint32_t index) {
        const Exchange& exchange = m_exchanges[index];
        const std::optional<TransferUse> use = useOf(m_labels[index], exchange);
        if (exchange.isUnsplit) {
            m_found.hasUnsplit = m_found.hasUnsplit || use;
            if (const TimeRange time = m_choice.cut({exchange.start, exchange.end}); use && exchange.row != noId)
                m_found.exposedUnsplit +=
                    time.length() - computing(deviceOf(m_rank, exchange)).within(time.start, time.end);
            return;
        }
        m_found.isJudged = m_found.isJudged || exchange.row != noId;
        if (!use)
            return;
        Sum& sum = m_sums[static_cast<std::size_t>(*use)];
        const TimeRange time = m_choice.cut({exchange.end - exchange.transfer(), exchange.end});
        const Ns exposed = time.length() - computing(deviceOf(m_rank, exchange)).within(time.start, time.end);
        sum.stretches.push_back(time);
        sum.steps.insert(exchange.step);
        if (exposed * 10 > time.length()) {
            m_found.uses[static_cast<std::size_t>(*use)].exchanges.push_back(index);
            sum.ofExposed += time.length();
        }
        if (exchange.row == noId)
            return;
        m_device = m_kernels.device[exchange.row];
        const KernelPlace& place = m_structure.places[exchange.row];
        if (place.pass != noId && place.part == ModelPart::Layer)
            sum.passes.insert(place.pass);
        if (use == TransferUse::Parameters && place.phase == Phase::Backward && place.part == ModelPart::Layer)
            m_found.isSharded = true;
        if (use == TransferUse::Tensor)
            sum.underMatmuls +=
                std::min(exposed, matmulBeside(exchange.row, isReduction(m_labels[index].kind) ? -1 : 1));
    }

    /// A reduction is cut into pieces with the matmul that feeds it, and a gather with the one that it feeds.
    Ns matmulBeside(std::int64_t row, std::int64_t direction) const {
        constexpr std::int64_t reach = 8;
        for (std::int64_t other = row + direction;
             other >= 0 && other < m_kernels.size() && std::abs(other - row) <= reach; other += direction)
            if (m_classes[other] == KernelClass::Matmul)
                return m_kernels.duration[other];
        return 0;
    }

    template <typename Test>
    Ns computeIn(const Sum& sum, const Test& counts) const {
        Ns time = 0;
        for (std::uint32_t row = 0; row < m_kernels.size(); ++row)
            if (m_kernels.role[row] == KernelRole::Compute && counts(row) && sum.steps.contains(m_kernels.step[row]))
                time += m_kernels.duration[row];
        return time;
    }

    /// Gradients are final in the last micro-batch's backward pass, and new parameters are needed in the first one's
    /// forward pass. Where they move in the layers of other passes too, those count as well.
    Ns computeOfPasses(const Sum& sum, Phase phase) const {
        std::map<std::int32_t, std::int32_t> ofStep;
        for (std::int32_t pass = 0; pass < std::ssize(m_structure.passes); ++pass)
            if (const ModelPass& each = m_structure.passes[pass]; each.phase == phase && sum.steps.contains(each.step))
                if (phase == Phase::Backward || !ofStep.contains(each.step))
                    ofStep[each.step] = pass;
        // Without known passes, a step is taken for one micro-batch, whose backward pass is twice its forward.
        if (ofStep.empty())
            return computeIn(sum, [](std::uint32_t) { return true; }) * (phase == Phase::Backward ? 2 : 1) / 3;
        std::set<std::int32_t> passes = sum.passes;
        for (const auto& [step, pass] : ofStep)
            passes.insert(pass);
        return computeIn(sum, [&](std::uint32_t row) { return passes.contains(m_structure.places[row].pass); });
    }

    Ns computeToHideUnder(TransferUse use, const Sum& sum) const {
        if (use == TransferUse::Gradients || use == TransferUse::Parameters)
            return computeOfPasses(sum, use == TransferUse::Gradients ? Phase::Backward : Phase::Forward);
        return computeIn(sum, [&](std::uint32_t row) {
            return use == TransferUse::Context  ? m_classes[row] == KernelClass::Attention
                   : use == TransferUse::Tokens ? std::ranges::binary_search(m_expertMatmuls, row)
                                                : true;
        });
    }

    void settle(TransferUse use, Hiding& hiding, Sum& sum) const {
        if (sum.ofExposed == 0)
            return;
        std::ranges::sort(sum.stretches, {}, &TimeRange::start);
        for (const TimeRange time : sum.stretches)
            sum.transfers.add(time.start, time.end);
        const Ns exposed = sum.transfers.outside(computing(m_device));
        const Ns hidden = sum.transfers.total() - exposed;
        const Ns room = use == TransferUse::Tensor ? sum.underMatmuls : computeToHideUnder(use, sum) - hidden;
        const Ns hideable = std::clamp<Ns>(room, 0, std::min(exposed, sum.ofExposed));
        hiding.transfer = m_choice.perStep(sum.transfers.total());
        hiding.exposed = m_choice.perStep(exposed);
        hiding.hideable = m_choice.perStep(hideable);
        hiding.factor = 1 - static_cast<double>(hideable) / static_cast<double>(sum.ofExposed);
    }

    const Rank& m_rank;
    const KernelTable& m_kernels;
    StepChoice m_choice;
    const Traffic& m_traffic;
    const std::vector<ExchangeLabel>& m_labels;
    const std::vector<Exchange>& m_exchanges;
    const RankStructure& m_structure;
    const std::vector<KernelClass>& m_classes;
    const std::vector<std::uint32_t>& m_expertMatmuls;
    std::map<std::int32_t, Coverage> m_computing;
    std::int32_t m_device = noId;
    std::array<Sum, transferUseCount> m_sums;
    RankHiding m_found;
};

} // namespace

std::optional<Dimension> dimensionOf(TransferUse use) {
    constexpr std::array<std::optional<Dimension>, transferUseCount> dimensions{Dimension::Data,   Dimension::Data,
                                                                                Dimension::Tensor, Dimension::Context,
                                                                                Dimension::Expert, Dimension::Pipeline};
    return dimensions[static_cast<std::size_t>(use)];
}

std::vector<RankHiding> findHiding(const Profile& profile, const Steps& steps) {
    std::vector<RankHiding> ranks(profile.ranks.size());
    // This also derives all that the workers need, so that they do not wait for each other.
    if (trafficOf(profile).roles.empty())
        return ranks;
    ranks[0] = HidingSearch(profile, 0, steps).run();
    parallelFor(ranks.size() - 1, [&](std::size_t rank, std::size_t) {
        ranks[rank + 1] = HidingSearch(profile, static_cast<std::uint32_t>(rank + 1), steps).run();
    });
    return ranks;
}

std::shared_ptr<const Occurrences> leadingExchanges(const Profile& profile, std::uint32_t rank,
                                                    const std::vector<std::uint32_t>& exchanges) {
    const Meetings& meetings = meetingsOf(profile);
    Occurrences where;
    for (const std::uint32_t index : exchanges) {
        const Exchange& exchange = meetings.ofRank[rank][index];
        if (meetings.membersOf(meetings.all[exchange.meeting]).front().rank != rank)
            continue;
        if (exchange.row != noId)
            where.kernels.push_back(exchange.row);
        else
            where.calls.push_back(exchange.call);
    }
    return where.isEmpty() ? nullptr : std::make_shared<const Occurrences>(std::move(where));
}

Edit hidingEdit(const Profile& profile, const std::vector<RankHiding>& ranks, const std::set<TransferUse>& uses) {
    const std::vector<RankPlace>& places = clusterOf(profile).places;
    std::map<std::int64_t, const RankHiding*> ofStage;
    for (std::size_t rank = 0; rank < ranks.size(); ++rank)
        if (ranks[rank].isJudged)
            ofStage.try_emplace(places[rank].stage, &ranks[rank]);
    Edit edit;
    for (std::uint32_t rank = 0; rank < ranks.size() && !ofStage.empty(); ++rank) {
        const auto twin = ofStage.find(places[rank].stage);
        const RankHiding& model =
            ranks[rank].isJudged ? ranks[rank] : *(twin != ofStage.end() ? twin : ofStage.begin())->second;
        for (const TransferUse use : uses)
            if (auto where = leadingExchanges(profile, rank, ranks[rank][use].exchanges);
                where && model[use].factor < 1)
                edit.push_back(
                    {Change::Target::Transfers, model[use].factor, profile.ranks[rank].id, std::move(where)});
    }
    return edit;
}

} // namespace npulens
