#include "core/result/late_rank.h"

#include "core/base/format.h"
#include "core/derive/host/host_stalls.h"
#include "core/model/operator_names.h"
#include "core/query/grouping.h"

namespace npulens {
namespace {

/// With what the host did, if one thing took half of that time.
Text describeIdleness(const Profile& profile, const Rank& rank, TimeRange time, Ns idle) {
    std::map<IdleReason, Ns> ofReason;
    const HostStalls& stalls = hostStallsOf(profile, static_cast<std::uint32_t>(&rank - profile.ranks.data()));
    for (const IdlePieces* layer : {&stalls.ofFramework, &stalls.ofQueue})
        splitByLayer(
            *layer, time, [&](const IdlePiece& stall) { ofReason[stall.reason] += stall.time.length(); },
            [](TimeRange) {});
    const auto largest = std::ranges::max_element(ofReason, {}, [](const auto& entry) { return entry.second; });
    return largest != ofReason.end() && largest->second * 2 >= idle
               ? Text::tr("waiting for its host: %1").arg(idleDetailTitle(largest->first))
               : Text::tr("idle");
}

/// The largest parts of a stretch of a rank's device time.
Text describeStretch(const Profile& profile, const Rank& rank, TimeRange time) {
    if (!hasTimedKernels(rank))
        return Text::tr("not known without its kernel table");
    const KernelTable& kernels = rank.kernels;
    std::map<std::string_view, Ns> ofType;
    Ns computing = 0;
    Ns communicating = 0;
    Ns until = time.start;
    // What runs at its start began at most a few rows earlier.
    constexpr qsizetype mostRunning = 16;
    for (qsizetype row = std::max<qsizetype>(0, std::ranges::lower_bound(kernels.start, time.start) -
                                                    kernels.start.begin() - mostRunning);
         row < kernels.size() && kernels.start[row] < time.end; ++row) {
        const Ns own = std::min(time.end, kernels.end(row)) - std::max(until, kernels.start[row]);
        if (own <= 0 || !isCounted(kernels.role[row]))
            continue;
        until = std::min(time.end, kernels.end(row));
        (kernels.role[row] == KernelRole::Compute ? computing : communicating) += own;
        if (kernels.role[row] == KernelRole::Compute)
            ofType[profile.strings->view(kernels.typeOrName(row))] += own;
    }
    const auto largest = std::ranges::max_element(ofType, {}, [](const auto& entry) { return entry.second; });
    const Ns idle = time.length() - computing - communicating;
    std::vector<std::pair<Ns, Text>> parts{
        {computing,
         Text::tr("computing, mostly %1")
             .arg(ofType.empty() ? QString() : elided(demangled(QString::fromUtf8(bytesOf(largest->first))), 60))},
        {communicating, Text::tr("in other communication")},
        {idle, describeIdleness(profile, rank, time, idle)}};
    std::ranges::stable_sort(parts, std::greater(), &std::pair<Ns, Text>::first);
    std::vector<Text> words;
    for (const auto& [length, what] : parts)
        if (length * 10 >= time.length())
            words.push_back(Text::tr("%1 (%2)").arg(what).arg(formatShare(shareOf(length, time.length()))));
    return Text::list(words);
}

std::optional<LateRank> lateRankOfLongest(const Dataset& data, const std::vector<ExchangeRef>& exchanges) {
    const auto waitOf = [&data](ExchangeRef ref) { return meetingsOf(data.profile()).at(ref).forPeers; };
    return exchanges.empty() ? std::nullopt : lateRankOf(data, std::ranges::max(exchanges, {}, waitOf));
}

} // namespace

Text LateRank::sentence() const {
    return Text::tr("Rank %1 arrived last, %2 after rank %3. Meanwhile it was %4.")
        .arg(rank)
        .arg(formatDuration(after))
        .arg(waitingRank)
        .arg(doing);
}

std::optional<LateRank> lateRankOf(const Dataset& data, ExchangeRef waiting) {
    const Profile& profile = data.profile().wholeJob();
    const Meetings& meetings = meetingsOf(profile);
    const Exchange& own = meetings.at(waiting);
    if (own.forPeers == 0)
        return std::nullopt;
    const ExchangeRef last = meetings.lastFor(waiting);
    const Rank& rank = profile.ranks[last.rank];
    const TimeRange meanwhile{meetings.at(last).start - own.forPeers, meetings.at(last).start};
    LateRank late{rank.id,
                  profile.ranks[waiting.rank].id,
                  own.forPeers,
                  describeStretch(profile, rank, meanwhile),
                  {.place = Lead::Place::Timeline,
                   .title = Text::tr("Rank %1 arrives late at %2").arg(rank.id).arg(profile.strings->text(own.name))}};
    late.lead.where[rank.id].stretches = {meanwhile};
    for (const ExchangeRef member : {waiting, last}) {
        Occurrences& where = late.lead.where[profile.ranks[member.rank].id];
        if (const Exchange& exchange = meetings.at(member); exchange.row != noId)
            where.kernels.push_back(exchange.row);
        else
            where.stretches.push_back({exchange.start, exchange.end});
    }
    return late;
}

std::optional<LateRank> lateRankOf(const Dataset& data, KernelRefs kernels) {
    std::vector<ExchangeRef> chosen;
    for (const KernelRef kernel : kernels) {
        if (data.at(&KernelTable::role, kernel) != KernelRole::Communication)
            continue;
        const std::vector<Exchange>& exchanges = meetingsOf(data.profile()).ofRank[kernel.rank];
        const auto row = static_cast<std::int32_t>(data.rank(kernel).wholeRow(kernel.row));
        if (const auto found = std::ranges::lower_bound(exchanges, row, {}, &Exchange::row);
            found != exchanges.end() && found->row == row)
            chosen.push_back({kernel.rank, static_cast<std::uint32_t>(found - exchanges.begin())});
    }
    return lateRankOfLongest(data, chosen);
}

std::optional<LateRank> lateRankOf(const Dataset& data, std::span<const CallRef> calls) {
    std::vector<ExchangeRef> chosen;
    for (const CallRef call : calls) {
        const std::vector<Exchange>& exchanges = meetingsOf(data.profile()).ofRank[call.rank];
        if (const auto found = std::ranges::find(exchanges, static_cast<std::int32_t>(call.row), &Exchange::call);
            found != exchanges.end())
            chosen.push_back({call.rank, static_cast<std::uint32_t>(found - exchanges.begin())});
    }
    return lateRankOfLongest(data, chosen);
}

} // namespace npulens
