#include "core/derive/cluster/slow_links.h"

#include "core/derive/cluster/peers.h"
#include "core/derive/cluster/resolve.h"
#include "core/model/operator_names.h"

namespace npulens {
namespace {

/// Messages within this factor of each other are of one size.
constexpr double sameSize = 1.3;

struct Traffic {
    const Link* link;
    std::size_t group;
    double message;
};

struct LinkSums {
    LinkComparison link;
    double greatestLoss = 0;
    bool standsOut = false;
    std::set<std::int32_t> steps;
};

/// An unresolved end is a position, which means something only within its group.
using LinkIdentity = std::tuple<LinkEnd, LinkEnd, std::string_view, std::size_t>;

class Comparer {
public:
    Comparer(const Profile& profile, const SlowLinkLimits& limits) : m_profile(profile), m_limits(limits) {}

    void addGroup(std::size_t index, const Steps& steps) {
        const CommunicationGroup& group = clusterOf(m_profile).groups[index];
        // Every member takes part in each collective, but only some in a send.
        const auto sender = [&group](std::int64_t rank) { return group.pointToPoint ? rank : noId; };
        std::map<std::tuple<std::int32_t, StringId, std::int64_t>, int> calls;
        for (const Operation& operation : group.operations)
            for (const CallRef ref :
                 clusterOf(m_profile).callsOf(operation).first(group.pointToPoint ? operation.callCount : 1))
                ++calls[{m_profile.ranks[ref.rank].calls->profilerStepOf(ref.row), familyOf(operation.name),
                         sender(m_profile.ranks[ref.rank].id)}];
        // A rank's file shows the size of a group whose other members were not profiled.
        std::size_t size = group.members.size();
        for (const Link& link : group.links)
            size = std::max<std::size_t>(size, 1 + std::max(link.source.position, link.target.position));
        for (const Link& link : group.links) {
            const double message =
                link.size / (link.kind == MatrixRow::Total
                                 ? std::max(1, calls[{link.step, link.family, sender(link.source.rank)}])
                                 : 1);
            if (link.addsUp() && !link.isLocal() && includes(steps, link.step) && link.time > 0 && message > 0 &&
                message >= m_limits.smallestMessage)
                m_classes[{link.step, text(link.transport), text(link.family), size}].push_back(
                    {&link, index, message});
        }
    }

    std::map<LinkIdentity, LinkSums> compare() {
        for (auto& [key, traffic] : m_classes) {
            std::ranges::stable_sort(traffic, {}, &Traffic::message);
            for (auto first = traffic.begin(); first != traffic.end();) {
                const auto last =
                    std::ranges::upper_bound(first, traffic.end(), first->message * sameSize, {}, &Traffic::message);
                compareAlike({std::exchange(first, last), last});
            }
        }
        return std::move(m_sums);
    }

    const std::set<std::size_t>& comparedGroups() const { return m_comparedGroups; }

private:
    std::string_view text(StringId id) const { return m_profile.strings->view(id); }

    StringId familyOf(StringId name) {
        const std::string_view type = typeOfOperator(text(name));
        auto known = m_families.find(type);
        if (known == m_families.end())
            known = m_families.emplace(type, m_profile.strings->find(familyOfOperator(type))).first;
        return known->second;
    }

    LinkIdentity identityOf(const Traffic& traffic) const {
        const Link& link = *traffic.link;
        return {link.source, link.target, text(link.transport),
                link.source.isResolved() && link.target.isResolved() ? 0 : traffic.group};
    }

    void compareAlike(std::span<const Traffic> alike) {
        // Where files list every operator, a link still gets one voice.
        std::map<LinkIdentity, LinkComparison> links;
        for (const Traffic& traffic : alike) {
            const Link& link = *traffic.link;
            LinkComparison& sum = links[identityOf(traffic)];
            sum = {link.source, link.target, link.transport, traffic.group, sum.size + link.size, sum.time + link.time};
        }
        if (links.size() < 2)
            return;
        for (const Traffic& traffic : alike)
            m_comparedGroups.insert(traffic.group);
        std::vector<double> slowness;
        slowness.reserve(links.size());
        for (const auto& [identity, link] : links)
            slowness.push_back(link.time / link.size);
        const Peers peers(std::move(slowness));
        for (const auto& [identity, link] : links) {
            const double expected = peers.typicalBeside(link.time / link.size) * link.size;
            LinkSums& sum = m_sums[identity];
            const bool isWorst = sum.steps.empty() || link.time - expected > sum.greatestLoss;
            sum.link = {link.source,
                        link.target,
                        link.transport,
                        isWorst ? link.group : sum.link.group,
                        sum.link.size + link.size,
                        sum.link.time + link.time,
                        sum.link.expectedTime + expected};
            sum.greatestLoss = isWorst ? link.time - expected : sum.greatestLoss;
            sum.standsOut = sum.standsOut || link.time - expected > m_limits.noiseFactor * peers.noise() * link.size;
            sum.steps.insert(alike.front().link->step);
        }
    }

    const Profile& m_profile;
    const SlowLinkLimits& m_limits;
    std::map<std::string_view, StringId> m_families;
    std::map<std::tuple<std::int32_t, std::string_view, std::string_view, std::size_t>, std::vector<Traffic>> m_classes;
    std::map<LinkIdentity, LinkSums> m_sums;
    std::set<std::size_t> m_comparedGroups;
};

} // namespace

SlowLinks findSlowLinks(const Profile& profile, const Steps& steps, const SlowLinkLimits& limits) {
    Comparer comparer(profile, limits);
    const Steps ofLinks = linkSteps(profile, steps);
    for (std::size_t group = 0; group < clusterOf(profile).groups.size(); ++group)
        comparer.addGroup(group, ofLinks);
    SlowLinks result;
    for (auto& [identity, sum] : comparer.compare()) {
        LinkComparison& link = sum.link;
        link.lost = fromMilliseconds((link.time - link.expectedTime) /
                                     static_cast<double>(countStepsWithin(profile, sum.steps)));
        result.isPerStep = result.isPerStep && (profile.hasMarkerSteps || !sum.steps.contains(noId));
        result.compared.push_back(link);
        result.steps.insert(sum.steps.begin(), sum.steps.end());
        if (sum.standsOut && link.expectedTime < limits.bandwidthRatio * link.time && link.lost >= limits.leastLoss)
            result.slow.push_back(link);
    }
    result.groups = comparer.comparedGroups();
    std::ranges::stable_sort(result.compared, {},
                             [](const LinkComparison& link) { return link.expectedTime / link.time; });
    std::ranges::stable_sort(result.slow, std::greater(), &LinkComparison::lost);
    return result;
}

} // namespace npulens
