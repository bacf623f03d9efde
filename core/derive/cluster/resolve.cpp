#include "core/derive/cluster/resolve.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/derive/cluster/stages.h"
#include "core/derive/derived.h"
#include "core/model/operator_names.h"

#include <algorithm>
#include <numeric>

namespace npulens {
namespace {

/// A group while it is being put together.
struct Gathered {
    CommunicationGroup group;
    QHash<quint64, std::uint32_t> operationByKey;
    std::uint32_t latestOperation = 0;
    std::vector<std::pair<const LinkRecord*, std::int32_t>> byPosition; ///< Each with the rank that recorded it.
    std::vector<const LinkRecord*> byRank;
};

class Resolver {
public:
    explicit Resolver(const Profile& profile) : m_profile(profile), m_strings(*profile.strings) {
        m_cluster.hasMarkerSteps = profile.hasMarkerSteps;
        std::set<std::int64_t> steps;
        for (const Rank& rank : profile.ranks) {
            addListed(rank.info.layout);
            if (rank.markerSteps.empty())
                steps.merge(rank.steps());
            for (const auto& [step, ofProfiler] : rank.markerSteps)
                steps.insert(ofProfiler);
        }
        steps.erase(noId);
        if (profile.summary)
            addListed(profile.summary->layout);
        if (steps.size() == 1)
            m_onlyStep = static_cast<std::int32_t>(*steps.begin());
    }

    Cluster resolve() {
        gatherCalls();
        gatherLinks();
        for (auto& [key, gathered] : m_groups) {
            describe(gathered.group);
            resolveLinks(gathered);
            m_cluster.groups.push_back(std::move(gathered.group));
        }
        parallelFor(m_cluster.groups.size(), [this](std::size_t group, std::size_t) {
            std::vector<Operation>& operations = m_cluster.groups[group].operations;
            std::vector<double> elapsed;
            for (Operation& operation : operations)
                compareRanks(operation, elapsed);
            std::ranges::stable_sort(operations, {}, &Operation::step);
        });
        std::ranges::sort(m_cluster.groups, {}, [](const CommunicationGroup& group) {
            return std::tie(group.pointToPoint, group.members, group.role, group.hash);
        });
        findMissingRanks();
        placeRanks(m_profile, m_cluster);
        return std::move(m_cluster);
    }

private:
    void addListed(const ParallelLayout& layout) {
        for (const ListedGroup& group : layout.groups)
            if (const ListedGroup*& known = m_listed[group.hash]; known == nullptr || known->members.isEmpty())
                known = &group;
    }

    Gathered& groupOf(const OperatorKey& key, std::int64_t recordedBy) {
        const auto [place, isNew] = m_groups.try_emplace({key.group, key.pointToPoint});
        CommunicationGroup& group = place->second.group;
        if (isNew)
            group = {m_strings.text(key.group), key.pointToPoint};
        if (recordedBy != noId && (group.observed.empty() || group.observed.back() != recordedBy))
            group.observed.push_back(recordedBy);
        return place->second;
    }

    static std::uint32_t operationOf(const OperatorKey& key, Gathered& gathered) {
        std::vector<Operation>& operations = gathered.group.operations;
        // Ranks call a group's operators in the same order, so the next is the likely one.
        std::uint32_t& latest = gathered.latestOperation;
        latest = latest + 1 < operations.size() ? latest + 1 : 0;
        if (operations.empty() || operations[latest].name != key.name || operations[latest].step != key.step) {
            std::uint32_t& numberPlusOne =
                gathered.operationByKey[static_cast<quint64>(key.name) << 32 | static_cast<std::uint32_t>(key.step)];
            if (numberPlusOne == 0) {
                operations.push_back({key.name, key.step});
                numberPlusOne = operations.size();
            }
            latest = numberPlusOne - 1;
        }
        ++operations[latest].callCount;
        return latest;
    }

    void gatherCalls() {
        std::vector<std::pair<Gathered*, std::uint32_t>> operationOfCall;
        operationOfCall.reserve(
            std::transform_reduce(m_profile.ranks.begin(), m_profile.ranks.end(), std::size_t{0}, std::plus(),
                                  [](const Rank& rank) { return rank.calls ? rank.calls->calls.size() : 0; }));
        for (const Rank& rank : m_profile.ranks) {
            for (std::size_t row = 0; rank.calls && row < rank.calls->calls.size(); ++row) {
                // Ranks agree on the profiler's step of an operator, but a marker may put it into different ones.
                OperatorKey key = rank.calls->calls[row].key;
                key.step = rank.calls->profilerStepOf(row);
                Gathered& gathered = groupOf(key, rank.id);
                operationOfCall.emplace_back(&gathered, operationOf(key, gathered));
            }
        }
        std::uint32_t placed = 0;
        for (auto& [key, gathered] : m_groups)
            for (Operation& operation : gathered.group.operations)
                operation.firstCall = std::exchange(placed, placed + std::exchange(operation.callCount, 0));
        m_cluster.calls.resize(placed);
        auto next = operationOfCall.begin();
        for (std::uint32_t rank = 0; rank < m_profile.ranks.size(); ++rank) {
            const auto& table = m_profile.ranks[rank].calls;
            for (std::uint32_t row = 0; table && row < table->calls.size(); ++row, ++next) {
                Operation& operation = next->first->group.operations[next->second];
                m_cluster.calls[operation.firstCall + operation.callCount++] = {rank, row};
            }
        }
    }

    void compareRanks(Operation& operation, std::vector<double>& elapsed) const {
        elapsed.clear();
        operation.step = noId;
        for (const CallRef ref : m_cluster.callsOf(operation)) {
            const Call& call = m_profile.call(ref);
            elapsed.push_back(call.times[Call::Elapsed]);
            operation.step = operation.step == noId ? call.key.step : operation.step;
        }
        const auto [shortest, longest] = std::ranges::minmax_element(elapsed);
        operation.shortest = fromMilliseconds(*shortest);
        operation.longest = fromMilliseconds(*longest);
        if (operation.shortest < operation.longest)
            operation.lastRank = m_profile.ranks[m_cluster.callsOf(operation)[shortest - elapsed.begin()].rank].id;
        operation.median = fromMilliseconds(upperMedian(elapsed));
    }

    void gatherLinks() {
        const ClusterSummary* summary = m_profile.summary.get();
        for (const LinkRecord& record : summary != nullptr ? std::span(summary->links) : std::span<const LinkRecord>())
            groupOf(record.key, record.source == record.target ? record.source : noId).byRank.push_back(&record);
        for (const Rank& rank : m_profile.ranks) {
            if (summary != nullptr && !summary->links.empty() && summary->ranks.contains(rank.id))
                continue;
            for (const LinkRecord& record : rank.links ? std::span(*rank.links) : std::span<const LinkRecord>()) {
                groupOf(record.key, rank.id).byPosition.emplace_back(&record, rank.id);
                // A rank's link to itself gives away its position in the group.
                if (record.source == record.target)
                    m_ranksAtPosition[{record.key.group, record.source}].insert(static_cast<std::int32_t>(rank.id));
            }
        }
    }

    void describe(CommunicationGroup& group) const {
        const auto ascending = [](std::vector<std::int64_t>& ranks) {
            std::ranges::sort(ranks);
            ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
        };
        ascending(group.observed);
        group.members = group.observed;
        if (const ListedGroup* listed = m_listed.value(group.hash)) {
            group.id = listed->id;
            group.role = listed->role;
            group.members.insert(group.members.end(), listed->members.begin(), listed->members.end());
            ascending(group.members);
        }
    }

    LinkEnd endAt(std::int32_t position, StringId hash, const ListedGroup* listed, std::int32_t recorder) const {

        if (listed != nullptr && !listed->id.isEmpty() && position < listed->members.size())
            return {listed->members[position]};
        // Several ranks claim a position where files do not tell their groups apart.
        const auto known = m_ranksAtPosition.find({hash, position});
        if (known == m_ranksAtPosition.end())
            return {noId, position};
        if (known->second.size() == 1)
            return {*known->second.begin()};
        return known->second.contains(recorder) ? LinkEnd{recorder} : LinkEnd{noId, position};
    }

    Link linkOf(const LinkRecord& record, LinkEnd source, LinkEnd target) {
        auto known = m_rows.find(record.key.name);
        if (known == m_rows.end()) {
            const std::string_view name = m_strings.view(record.key.name);
            const MatrixRow kind = kindOfMatrixRow(name);
            const std::string family =
                kind == MatrixRow::Operator ? familyOfOperator(name) : std::string(name.substr(0, name.rfind('-')));
            known = m_rows.insert(record.key.name, {m_strings.intern(family), kind});
        }
        return {record.key.name,
                known->first,
                known->second,
                record.fromMsprof,
                record.key.step == noId ? m_onlyStep : record.key.step,
                source,
                target,
                record.transport,
                record.example,
                record.size,
                record.time};
    }

    void resolveLinks(Gathered& gathered) {
        const ListedGroup* listed = m_listed.value(gathered.group.hash);
        std::vector<Link> parts;
        for (const LinkRecord* record : gathered.byRank)
            parts.push_back(linkOf(*record, {record->source}, {record->target}));
        for (const auto& [record, rank] : gathered.byPosition) {
            const LinkEnd source = endAt(record->source, record->key.group, listed, rank);
            const LinkEnd target = endAt(record->target, record->key.group, listed, rank);
            const bool isFalseLoop = source == target && record->source != record->target;
            parts.push_back(linkOf(*record, source, isFalseLoop ? LinkEnd{noId, record->target} : target));
        }
        const auto identity = [this](const Link& link) {
            return std::tuple(link.step, m_strings.view(link.row), link.source, link.target);
        };
        std::ranges::stable_sort(parts, {}, identity);
        // Both ends may record traffic on a link, and their parts add up.
        std::vector<Link>& links = gathered.group.links;
        for (Link link : parts) {
            if (!links.empty() && identity(links.back()) == identity(link)) {
                link.size += links.back().size;
                link.time += links.back().time;
                links.pop_back();
            }
            links.push_back(link);
        }
    }

    void findMissingRanks() {
        std::int64_t jobSize = m_profile.ranks.empty() ? 0 : m_profile.ranks.back().id + 1;
        for (const Rank& rank : m_profile.ranks)
            jobSize = std::max(jobSize, rank.info.worldSize.value_or(0));
        for (const CommunicationGroup& group : m_cluster.groups) {
            jobSize = std::max(jobSize, group.members.empty() ? 0 : group.members.back() + 1);
            // A group with a seventh position proves a job of at least seven.
            for (const Link& link : group.links)
                jobSize = std::max<std::int64_t>(jobSize, 1 + std::max({link.source.rank, link.source.position,
                                                                        link.target.rank, link.target.position}));
        }
        for (std::int64_t rank = 0; rank < std::min(jobSize, largestJob); ++rank)
            if (m_profile.findRank(rank) == nullptr)
                m_cluster.missingRanks.insert(m_cluster.missingRanks.end(), rank);
    }

    const Profile& m_profile;
    StringPool& m_strings;
    Cluster m_cluster;
    std::int32_t m_onlyStep = noId; ///< A matrix may name no step where the other files name one.
    QHash<QString, const ListedGroup*> m_listed;
    std::map<std::pair<StringId, bool>, Gathered> m_groups;
    std::map<std::pair<StringId, std::int32_t>, std::set<std::int32_t>> m_ranksAtPosition;
    QHash<StringId, std::pair<StringId, MatrixRow>> m_rows;
};

Cluster resolveCluster(const Profile& profile) {
    return Resolver(profile).resolve();
}

} // namespace

const Cluster& clusterOf(const Profile& profile) {
    return derived<resolveCluster>(profile);
}

} // namespace npulens
