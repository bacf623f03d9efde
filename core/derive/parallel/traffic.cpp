#include "core/derive/parallel/traffic.h"

#include "core/base/parallel.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/cluster/stages.h"
#include "core/derive/derived.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/structure/structure.h"
#include "core/model/operator_names.h"

#include <QRegularExpression>

#include <algorithm>
#include <unordered_map>

namespace npulens {
namespace {

bool isWorldRole(const QString& role) {
    return role == "default_group" || role == "hccl_world_group" || role == "world";
}

/// One rank's communication in one group, as far as the capture tells groups apart, with what it shows of its role.
struct Channel {
    std::int32_t group = noId;
    QString declared;
    QString label;
    std::int64_t exchanges = 0;
    std::int64_t sends = 0;
    std::int64_t allToAlls = 0;
    std::int64_t reductionsInForwardLayers = 0;
    bool reducesMuchInForward = false;
    bool reducesMuchLater = false;
    bool crossesStages = false;
    bool hasPeer = false;
    std::optional<Dimension> inferred;
};

/// The one dimension in which the members of a group differ. Gradients are reduced over data and context together.
std::optional<Dimension> dimensionInGrid(const RankGrid& grid, const CommunicationGroup& group) {
    const auto differ = [&](Dimension dimension) {
        return std::ranges::any_of(group.members, [&](std::int64_t member) {
            return grid.indexOf(member, dimension) != grid.indexOf(group.members.front(), dimension);
        });
    };
    const bool inData = differ(Dimension::Data);
    const bool inReplicas = inData || differ(Dimension::Context);
    const bool inTensor = differ(Dimension::Tensor);
    if (differ(Dimension::Pipeline))
        return group.pointToPoint && !inReplicas && !inTensor ? std::optional(Dimension::Pipeline) : std::nullopt;
    if (inTensor == inReplicas || (inData && group.pointToPoint))
        return std::nullopt;
    return inTensor ? Dimension::Tensor : inData ? Dimension::Data : Dimension::Context;
}

/// Sorts the exchanges of one rank into channels. Until all ranks are known, a label's role is its channel.
class ChannelSorter {
public:
    ChannelSorter(const Profile& profile, std::uint32_t index)
        : m_profile(profile), m_index(index), m_rank(profile.ranks[index]), m_cluster(clusterOf(profile)),
          m_meetings(meetingsOf(profile)), m_structure(structureOf(profile, index)),
          m_hasExperts(!expertMatmulsOf(profile)[index].empty()) {}

    std::vector<Channel> sort(std::vector<ExchangeLabel>& labels) && {
        for (const Exchange& exchange : m_meetings.ofRank[m_index]) {
            const OperatorKind kind = kindOf(exchange);
            labels.push_back({channelOf(exchange, kind), kind});
            weigh(exchange, kind, m_channels[labels.back().role]);
        }
        const bool sends = std::ranges::any_of(m_channels, [](const Channel& channel) { return channel.sends > 0; });
        for (Channel& channel : m_channels)
            if (!channel.inferred)
                channel.inferred = infer(channel, sends);
        return std::move(m_channels);
    }

private:
    OperatorKind kindOf(const Exchange& exchange) {
        const StringId type = exchange.row != noId ? m_rank.kernels.type[exchange.row] : StringId::None;
        const std::string_view name = m_profile.strings->view(type != StringId::None ? type : exchange.name);
        const auto [known, isNew] = m_kinds.try_emplace(name.starts_with("hcom") ? typeOfOperator(name) : name);
        if (isNew)
            known->second = operatorKindOf(QString::fromUtf8(bytesOf(known->first)));
        return known->second;
    }

    /// HCCL names an operator by its type, the last three digits of its group's hash, and numbers.
    std::string_view hashDigitsOf(const Exchange& exchange) const {
        const std::string_view name = m_profile.strings->view(exchange.name);
        const std::string_view rest = name.substr(std::min(name.size(), typeOfOperator(name).size() + 1));
        return name.starts_with("hcom") ? rest.substr(0, rest.find('_')) : std::string_view();
    }

    std::uint32_t channelOf(const Exchange& exchange, OperatorKind kind) {
        const std::string_view digits = exchange.group == noId ? hashDigitsOf(exchange) : std::string_view();
        const bool isAnonymous = exchange.group == noId && digits.empty();
        // Without any sign of the group, like operators on one stream and in one part of the model stand for it.
        const bool hasRow = isAnonymous && exchange.row != noId;
        const auto [known, isNew] = m_numbers.try_emplace(
            {exchange.group, digits, isAnonymous ? kind : OperatorKind::Other,
             hasRow ? m_rank.kernels.stream[exchange.row] : 0, hasRow && placeOf(exchange).part == ModelPart::Layer},
            m_channels.size());
        if (!isNew)
            return known->second;
        Channel& channel = m_channels.emplace_back(Channel{.group = exchange.group, .label = operatorKindName(kind)});
        if (exchange.group != noId) {
            const CommunicationGroup& group = m_cluster.groups[exchange.group];
            channel.declared = group.role;
            channel.label = '#' + group.hash.right(3);
        } else if (!digits.empty()) {
            const QString end = QString::fromUtf8(bytesOf(digits));
            const std::vector<ListedGroup>& listed = m_rank.info.layout.groups;
            const auto fits = [&end](const ListedGroup& group) { return group.hash.endsWith(end); };
            if (std::ranges::count_if(listed, fits) == 1)
                channel.declared = std::ranges::find_if(listed, fits)->role;
            channel.label = '#' + end;
        }
        if (isExpertKernel(kind) || (kind == OperatorKind::WithMatmul && isAnonymous))
            channel.inferred = isExpertKernel(kind) ? Dimension::Expert : Dimension::Tensor;
        return known->second;
    }

    KernelPlace placeOf(const Exchange& exchange) const {
        return exchange.row != noId ? m_structure.places[exchange.row] : KernelPlace();
    }

    void weigh(const Exchange& exchange, OperatorKind kind, Channel& channel) const {
        // A loss or a norm is a few numbers. Activations and gradients are far more.
        constexpr double muchMegabytes = 0.1;
        constexpr Ns muchTime = 1'000'000;
        const Meeting& meeting = m_meetings.all[exchange.meeting];
        const auto members = m_meetings.membersOf(meeting);
        ++channel.exchanges;
        channel.sends += static_cast<int>(exchange.isPointToPoint);
        channel.allToAlls += static_cast<int>(kind == OperatorKind::AllToAll);
        channel.hasPeer = channel.hasPeer || members.size() > 1;
        for (const ExchangeRef member : {members.front(), members.back()})
            if (m_cluster.places[member.rank].stage != m_cluster.places[m_index].stage)
                channel.crossesStages = true;
        if (!isReduction(kind))
            return;
        const KernelPlace place = placeOf(exchange);
        const double megabytes = megabytesOf(m_profile, m_rank, exchange);
        if (place.phase == Phase::Backward || place.phase == Phase::Optimizer) {
            channel.reducesMuchLater |= megabytes > 0 ? megabytes > muchMegabytes : exchange.transfer() > muchTime;
        } else if (place.phase != Phase::Unknown) {
            channel.reducesMuchInForward |= megabytes > 0 ? megabytes > muchMegabytes : place.part == ModelPart::Layer;
            // Experts may get their tokens by an all-gather and return them by a reduce-scatter.
            channel.reductionsInForwardLayers +=
                static_cast<int>(place.part == ModelPart::Layer && (kind == OperatorKind::AllReduce || !m_hasExperts));
        }
    }

    std::optional<Dimension> infer(const Channel& channel, bool rankSends) const {
        if (channel.sends > 0) {
            // Ring attention sends too, at least once for each of its kernels.
            const auto attention = std::ranges::count(classesOf(m_profile, m_index), KernelClass::Attention);
            return channel.crossesStages && channel.sends == channel.exchanges &&
                           (attention == 0 || channel.sends < attention)
                       ? std::optional(Dimension::Pipeline)
                       : std::nullopt;
        }
        if (channel.allToAlls * 2 > channel.exchanges)
            return m_hasExperts ? std::optional(Dimension::Expert) : std::nullopt;
        // The two ends of a pipeline reduce the gradient of the embedding that they share.
        if (channel.crossesStages)
            return std::nullopt;
        if (channel.reductionsInForwardLayers >= std::max<std::int64_t>(2, m_structure.layers) &&
            (channel.reducesMuchInForward || !channel.reducesMuchLater))
            return Dimension::Tensor;
        if (channel.reducesMuchLater && !channel.reducesMuchInForward && (channel.hasPeer || !rankSends))
            return Dimension::Data;
        return std::nullopt;
    }

    const Profile& m_profile;
    std::uint32_t m_index;
    const Rank& m_rank;
    const Cluster& m_cluster;
    const Meetings& m_meetings;
    const RankStructure& m_structure;
    bool m_hasExperts;
    std::unordered_map<std::string_view, OperatorKind> m_kinds;
    std::map<std::tuple<std::int32_t, std::string_view, OperatorKind, std::int32_t, bool>, std::uint32_t> m_numbers;
    std::vector<Channel> m_channels;
};

std::vector<std::optional<Dimension>> dimensionsOfGroups(const Profile& profile,
                                                         const std::vector<std::vector<Channel>>& channels) {
    const std::vector<CommunicationGroup>& groups = clusterOf(profile).groups;
    std::vector<std::set<Dimension>> votes(groups.size());
    for (const std::vector<Channel>& ofRank : channels)
        for (const Channel& channel : ofRank)
            if (channel.group != noId && channel.inferred)
                votes[channel.group].insert(*channel.inferred);
    const std::optional<RankGrid> grid = gridOf(profile);
    std::vector<std::optional<Dimension>> dimensions;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const CommunicationGroup& group = groups[index];
        const auto seen = votes[index].size() == 1 ? std::optional(*votes[index].begin()) : std::nullopt;
        // The group of all ranks has any job's barriers, so only its traffic can give it a role.
        const auto placed = grid && group.role.isEmpty() ? dimensionInGrid(*grid, group) : std::nullopt;
        if (!group.role.isEmpty() && !isWorldRole(group.role))
            dimensions.push_back(dimensionOfRole(group.role));
        else
            dimensions.push_back(placed && seen != Dimension::Expert ? placed : seen);
    }
    return dimensions;
}

TrafficRole roleOfChannel(const Channel& channel, const Traffic& traffic) {
    const bool isDeclared = !channel.declared.isEmpty() && !isWorldRole(channel.declared);
    const std::optional<Dimension> dimension = channel.group != noId ? traffic.dimensionOfGroup[channel.group]
                                               : isDeclared          ? dimensionOfRole(channel.declared)
                                                                     : channel.inferred;
    if (dimension)
        return {nameOf(*dimension), dimension, true, !isDeclared};
    return {channel.declared.isEmpty() ? channel.label : channel.declared, std::nullopt, !channel.declared.isEmpty()};
}

Traffic findTraffic(const Profile& profile) {
    Traffic traffic;
    traffic.ofRank.resize(profile.ranks.size());
    std::vector<std::vector<Channel>> channels(profile.ranks.size());
    const Meetings& meetings = meetingsOf(profile);
    if (!meetings.all.empty()) {
        // Workers must not wait for each other to derive these.
        structureOf(profile, 0);
        classesOf(profile, 0);
        expertMatmulsOf(profile);
        parallelFor(channels.size(), [&](std::size_t rank, std::size_t) {
            channels[rank] = ChannelSorter(profile, static_cast<std::uint32_t>(rank)).sort(traffic.ofRank[rank]);
        });
    }
    traffic.dimensionOfGroup = dimensionsOfGroups(profile, channels);

    const auto keyOf = [](const TrafficRole& role) {
        return std::tuple(!role.dimension, role.dimension, !role.isKnown, role.name);
    };
    std::vector<TrafficRole>& roles = traffic.roles;
    for (const std::vector<Channel>& ofRank : channels)
        for (const Channel& channel : ofRank)
            roles.push_back(roleOfChannel(channel, traffic));
    std::ranges::sort(roles, {}, [&](const TrafficRole& role) { return std::pair(keyOf(role), !role.isInferred); });
    const auto areSame = [&](const TrafficRole& one, const TrafficRole& other) { return keyOf(one) == keyOf(other); };
    roles.erase(std::unique(roles.begin(), roles.end(), areSame), roles.end());
    for (std::size_t rank = 0; rank < channels.size(); ++rank) {
        std::vector<std::uint32_t> numbers;
        numbers.reserve(channels[rank].size());
        for (const Channel& channel : channels[rank])
            numbers.push_back(std::ranges::lower_bound(roles, keyOf(roleOfChannel(channel, traffic)), {}, keyOf) -
                              roles.begin());
        for (ExchangeLabel& label : traffic.ofRank[rank])
            label.role = numbers[label.role];
    }
    return traffic;
}

std::vector<std::vector<std::uint32_t>> findExpertMatmuls(const Profile& profile) {
    std::vector<std::vector<std::uint32_t>> rows(profile.ranks.size());
    std::vector<std::unordered_map<StringId, bool>> known(workerCount());
    parallelFor(rows.size(), [&](std::size_t rank, std::size_t worker) {
        const KernelTable& kernels = profile.ranks[rank].kernels;
        for (std::uint32_t row = 0; row < kernels.size() && !profile.ranks[rank].hasOnlyTotals; ++row) {
            if (kernels.role[row] != KernelRole::Compute)
                continue;
            const auto [entry, isNew] = known[worker].try_emplace(kernels.typeOrName(row));
            if (isNew) {
                // A name also has the operator that launched the kernel, which may be a transpose for the matmul.
                const QString text = profile.strings->text(entry->first);
                entry->second = isExpertMatmul(text.startsWith("aclnn") ? typeInName(text) : text);
            }
            if (entry->second)
                rows[rank].push_back(row);
        }
    });
    return rows;
}

} // namespace

const Traffic& trafficOf(const Profile& profile) {
    return derived<findTraffic>(profile);
}

const std::vector<std::vector<std::uint32_t>>& expertMatmulsOf(const Profile& profile) {
    return derived<findExpertMatmuls>(profile);
}

std::optional<Dimension> dimensionOfRole(const QString& role) {
    static const std::array<QRegularExpression, allDimensions.size()> patterns{
        QRegularExpression("^(tp|etp|ep_tp|nd._dim.)$"), QRegularExpression("^cp(_|$)"),
        QRegularExpression("^((intra|inter|ep|expt|exp)_)*(e|fs)?dp(_|$)"), QRegularExpression("^pp"),
        QRegularExpression("^((tp_)?(ep|exp)|mc2)$")};
    for (const Dimension dimension : allDimensions)
        if (role.toLower().contains(patterns[static_cast<std::size_t>(dimension)]))
            return dimension;
    return std::nullopt;
}

std::vector<const Transfer*> linkTransfers(const StringPool& strings, const CallTable& table, const Call& call) {
    std::vector<const Transfer*> parts;
    const Transfer* copies = nullptr;
    bool hasLocalLink = false;
    for (const Transfer& transfer : table.transfersOf(call)) {
        const std::string_view transport = strings.view(transfer.transport);
        if (transfer.size <= 0 || transport == "LOCAL")
            continue;
        if (transport == "SDMA") {
            copies = &transfer;
        } else {
            parts.push_back(&transfer);
            hasLocalLink = hasLocalLink || transport != "RDMA";
        }
    }
    // SDMA repeats the traffic of the links within a host, where those are listed.
    if (copies != nullptr && !hasLocalLink)
        parts.push_back(copies);
    return parts;
}

double megabytesOf(const Profile& profile, const Rank& rank, const Exchange& exchange) {
    double megabytes = 0;
    if (exchange.call != noId)
        for (const Transfer* part : linkTransfers(*profile.strings, *rank.calls, rank.calls->calls[exchange.call]))
            megabytes += part->size;
    return megabytes;
}

} // namespace npulens
