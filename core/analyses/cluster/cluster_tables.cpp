#include "core/analyses/cluster/cluster_tables.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/model/operator_names.h"
#include "core/query/grouping.h"

#include <algorithm>

namespace npulens {
namespace {

/// A profiler that leaves the transit at 0 files it as idle time or, failing that, as waiting.
Call::Times withTransit(const CallTable& calls, const Call& call) {
    Call::Times times = call.times;
    times[Call::Transit] = calls.transitOf(call);
    double unfiled = times[Call::Transit] - call.times[Call::Transit];
    for (const Call::Time part : {Call::Idle, Call::Wait}) {
        const double taken = std::min(unfiled, times[part]);
        times[part] -= taken;
        unfiled -= taken;
    }
    if (times[Call::Wait] < call.times[Call::Wait])
        times[Call::Synchronization] = std::min(times[Call::Synchronization], times[Call::Wait]);
    return times;
}

using Audience = Column::Audience;
using Kind = Column::Kind;

Cell bandwidthCell(double size, double time) {
    return time > 0 ? Cell(size / time) : Cell();
}

void addTrafficColumns(Table& table) {
    table.columns.insert(table.columns.end(), {{"bandwidth_gb_s", Text::tr("Bandwidth"), Kind::Bandwidth},
                                               {"bytes", Text::tr("Size"), Kind::Bytes},
                                               {"time_ns", Text::tr("Time"), Kind::Duration}});
}

void addTrafficRow(Table& table, std::vector<Cell> cells, double size, double time) {
    cells.insert(cells.end(), {bandwidthCell(size, time), fromMegabytes(size), fromMilliseconds(time)});
    table.rows.push_back(std::move(cells));
}

/// SDMA repeats the in-host transports, and counts only where the file gives none of them.
double sizeOf(std::span<const Transfer> transfers, const StringPool& strings) {
    double network = 0;
    double inHost = 0;
    double repeated = 0;
    for (const Transfer& transfer : transfers) {
        const std::string_view transport = strings.view(transfer.transport);
        (transport == "SDMA" ? repeated : transport == "RDMA" ? network : inHost) += transfer.size;
    }
    return network + (inHost > 0 ? inHost : repeated);
}

} // namespace

std::vector<OperationRef> selectOperations(const Profile& profile, const ClusterSelection& selection) {
    const StringPool& strings = *profile.strings;
    const Steps ofLinks = linkSteps(profile, selection.steps);
    std::vector<OperationRef> selected;
    for (std::size_t index = 0; index < clusterOf(profile).groups.size(); ++index) {
        if (!selection.hasGroup(index))
            continue;
        const CommunicationGroup& group = clusterOf(profile).groups[index];
        std::set<StringId> names{selection.name};
        std::string_view family;
        for (const Link& link : group.links) {
            if (link.row == selection.name && includes(ofLinks, link.step)) {
                names.insert(link.example);
                family = link.kind == MatrixRow::Total ? strings.view(link.family) : family;
            }
        }
        for (const Operation& operation : group.operations)
            if (includes(selection.steps, operation.step) &&
                (selection.name == StringId::None || names.contains(operation.name) ||
                 (!family.empty() && familyOfOperator(typeOfOperator(strings.view(operation.name))) == family)))
                selected.push_back({index, &operation});
    }
    return selected;
}

Table operationTable(const Profile& profile, std::span<const OperationRef> operations) {
    Table table{Text::tr("Communication operators"),
                {{"name", Text::tr("Name")},
                 {"step", Text::tr("Step"), Kind::Id},
                 {"shortest_ns", Text::tr("Shortest"), Kind::Duration},
                 {"longest_ns", Text::tr("Longest"), Kind::Duration},
                 {"last_rank", Text::tr("Last to arrive"), Kind::Id},
                 {"rank_count", Text::tr("Rank count"), Kind::Count},
                 {"group", Text::tr("Group")}}};
    std::map<std::size_t, Text> labels;
    table.rows.stored().reserve(operations.size());
    for (const auto& [group, operation] : operations) {
        Text& label = labels[group];
        label = label.isEmpty() ? groupLabel(clusterOf(profile).groups[group]) : label;
        table.rows.push_back({profile.strings->text(operation->name), idCell(operation->step), operation->shortest,
                              operation->longest, idCell(operation->lastRank), std::int64_t{operation->callCount},
                              label});
    }
    return table;
}

Table callTable(const Profile& profile, std::span<const OperationRef> operations) {
    struct Sums {
        std::int64_t count = 0;
        Call::Times times{};
        double size = 0;
    };
    std::vector<Sums> sums(profile.ranks.size());
    std::set<std::size_t> groups;
    for (const auto& [group, operation] : operations) {
        groups.insert(group);
        for (const CallRef ref : clusterOf(profile).callsOf(*operation)) {
            const Call& call = profile.call(ref);
            Sums& sum = sums[ref.rank];
            ++sum.count;
            std::ranges::transform(sum.times, withTransit(*profile.ranks[ref.rank].calls, call), sum.times.begin(),
                                   std::plus());
            sum.size += sizeOf(profile.ranks[ref.rank].calls->transfersOf(call), *profile.strings);
        }
    }
    std::set<std::int64_t> members;
    for (const std::size_t group : groups)
        members.merge(membersOf(clusterOf(profile).groups[group]));

    Table table{Text::tr("Time by rank"),
                {{"rank", Text::tr("Rank"), Kind::Id},
                 {"count", Text::tr("Count"), Kind::Count},
                 {"elapsed_ns", Text::tr("Elapsed"), Kind::Duration},
                 {"transit_ns", Text::tr("Transit"), Kind::Duration},
                 {"wait_ns", Text::tr("Wait"), Kind::Duration},
                 {"synchronization_ns", Text::tr("Synchronization"), Kind::Duration, Audience::Programs},
                 {"idle_ns", Text::tr("Idle"), Kind::Duration},
                 {"bytes", Text::tr("Size"), Kind::Bytes}}};
    for (const std::int64_t id : members) {
        std::vector<Cell>& row = table.rows.stored().emplace_back(1, id);
        if (const Rank* rank = profile.findRank(id); rank != nullptr && sums[rank - profile.ranks.data()].count > 0) {
            const Sums& sum = sums[rank - profile.ranks.data()];
            row.emplace_back(sum.count);
            for (const double time : sum.times)
                row.emplace_back(fromMilliseconds(time));
            row.emplace_back(fromMegabytes(sum.size));
        }
        row.resize(table.columns.size());
    }
    return table;
}

Table packetTable(const Profile& profile, std::span<const OperationRef> operations) {
    std::map<std::pair<std::string_view, double>, Packets> sums;
    double allTime = 0;
    for (const OperationRef& selected : operations) {
        for (const CallRef ref : clusterOf(profile).callsOf(*selected.operation)) {
            const CallTable& calls = *profile.ranks[ref.rank].calls;
            for (const Transfer& transfer : calls.transfersOf(profile.call(ref))) {
                for (const Packets& packets : calls.packetsOf(transfer)) {
                    Packets& sum = sums[{profile.strings->view(transfer.transport), packets.size}];
                    sum = {packets.size, sum.count + packets.count, sum.time + packets.time};
                    allTime += packets.time;
                }
            }
        }
    }
    Table table{Text::tr("Packet sizes"),
                {{"transport", Text::tr("Transport")},
                 {"packet_bytes", Text::tr("Packet"), Kind::Bytes},
                 {"count", Text::tr("Count"), Kind::Count},
                 {"time_ns", Text::tr("Time"), Kind::Duration},
                 {"share", Text::tr("Share"), Kind::Share},
                 {"bandwidth_gb_s", Text::tr("Bandwidth"), Kind::Bandwidth}}};
    for (const auto& [key, sum] : sums)
        table.rows.push_back({QString::fromUtf8(bytesOf(key.first)), fromMegabytes(sum.size), sum.count,
                              fromMilliseconds(sum.time), allTime > 0 ? Cell(sum.time / allTime) : Cell(),
                              bandwidthCell(sum.size * static_cast<double>(sum.count), sum.time)});
    return table;
}

Table linkTable(const Profile& profile, const LinkMatrix& matrix) {
    Table table{Text::tr("Links"),
                {{"source", Text::tr("Source"), Kind::Id},
                 {"target", Text::tr("Target"), Kind::Id},
                 {"transport", Text::tr("Transport")}}};
    addTrafficColumns(table);
    for (const LinkMatrix::Entry& entry : matrix.entries)
        addTrafficRow(table,
                      {endCell(matrix.axis[entry.source].end), endCell(matrix.axis[entry.target].end),
                       profile.strings->text(entry.transport)},
                      entry.size, entry.time);
    return table;
}

std::vector<LinkRef> linksBehind(const Profile& profile, const ClusterSelection& selection, const LinkMatrix& matrix,
                                 std::size_t entry) {
    const Steps ofLinks = linkSteps(profile, selection.steps);
    std::vector<LinkRef> links;
    for (std::size_t group = 0; group < clusterOf(profile).groups.size(); ++group)
        for (const Link& link : clusterOf(profile).groups[group].links)
            if (selection.hasGroup(group) && includes(ofLinks, link.step) &&
                matrix.holds(matrix.entries[entry], link, group))
                links.push_back({group, &link});
    std::ranges::stable_sort(links, {}, [](const LinkRef& ref) { return std::pair(ref.link->kind, -ref.link->time); });
    return links;
}

Table linkOperatorTable(const Profile& profile, std::span<const LinkRef> links) {
    Table table{links.empty()
                    ? Text::tr("Click a cell to see its operators")
                    : Text::tr("Operators on %1").arg(linkLabel(links[0].link->source, links[0].link->target)),
                {{"row", Text::tr("Record")}, {"name", Text::tr("Operator")}}};
    addTrafficColumns(table);
    table.columns.insert(table.columns.end(), {{"step", Text::tr("Step"), Kind::Id}, {"group", Text::tr("Group")}});
    for (const auto& [group, link] : links) {
        addTrafficRow(table, {profile.strings->text(link->row), profile.strings->text(link->example)}, link->size,
                      link->time);
        table.rows.stored().back().insert(table.rows.stored().back().end(),
                                          {idCell(link->step), groupLabel(clusterOf(profile).groups[group])});
    }
    return table;
}

Table typeSpreadTable(std::span<const TypeSpread> spreads) {
    Table table{Text::tr("Time by type across a stage's ranks"),
                {{"type", Text::tr("Type"), Kind::Name},
                 {"stage", Text::tr("Stage"), Kind::Id},
                 {"rank_count", Text::tr("Rank count"), Kind::Count},
                 {"slowest_rank", Text::tr("Slowest rank"), Kind::Id},
                 {"slower", Text::tr("Slower by"), Kind::Ratio},
                 {"extra_ns", Text::tr("Extra over peers"), Kind::Duration},
                 {"min_ns", Text::tr("Min"), Kind::Duration},
                 {"q1_ns", Text::tr("Lower quartile"), Kind::Duration},
                 {"median_ns", Text::tr("Median"), Kind::Duration},
                 {"q3_ns", Text::tr("Upper quartile"), Kind::Duration},
                 {"max_ns", Text::tr("Max"), Kind::Duration},
                 {"fastest_rank", Text::tr("Fastest rank"), Kind::Id}}};
    for (const TypeSpread& spread : spreads) {
        const auto [longest, slowest] = spread.timeAndRank.back();
        const bool hasPeers = spread.timeAndRank.size() > 1;
        const Ns typical = hasPeers ? spread.typicalBeside(longest) : 0;
        table.rows.push_back({QString::fromUtf8(bytesOf(spread.type)), idCell(spread.stage),
                              std::ssize(spread.timeAndRank), slowest,
                              typical > 0 ? Cell(shareOf(longest - typical, typical)) : Cell(),
                              hasPeers ? Cell(longest - typical) : Cell(), spread.quantile(0), spread.quantile(0.25),
                              spread.quantile(0.5), spread.quantile(0.75), longest, spread.timeAndRank.front().second});
    }
    return table;
}

} // namespace npulens
