#include "core/advisor/checks/rank_view.h"

#include "core/advisor/checks/rank_edits.h"
#include "core/base/format.h"
#include "core/base/statistics.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/replay/meetings.h"
#include "core/model/operator_names.h"

namespace npulens {
namespace {

/// Calls `visit(call, transfer)` for each transfer over `transport` that moved something.
template <typename Visit>
void forEachTransfer(const RankView& rank, std::string_view transport, const Visit& visit) {
    const CallTable& table = *rank.rank.calls;
    const StringId wanted = rank.find(transport);
    for (const Call& call : table.calls)
        for (const Transfer& transfer : table.transfersOf(call))
            if (transfer.transport == wanted && transfer.size > 0 && transfer.time > 0 && rank.inScope(call))
                visit(call, transfer);
}

/// Empty if the call has no plausible start.
std::optional<std::pair<Ns, Ns>> spanOf(const Call& call) {
    if (!(call.start >= 0 && call.start < 4e15))
        return std::nullopt;
    const Ns start = std::llround(call.start * 1000);
    return std::pair(start, start + fromMilliseconds(call.times[Call::Elapsed]));
}

/// The two files round the start differently, so the name finds the kernel and the time only narrows the search.
std::optional<std::uint32_t> rowOf(const RankView& rank, const Call& call) {
    constexpr Ns slack = 1'000'000;
    const KernelTable& kernels = rank.kernels;
    const auto span = spanOf(call);
    for (auto row = span ? std::ranges::lower_bound(kernels.start, span->first - slack) - kernels.start.begin()
                         : kernels.size();
         row < kernels.size() && kernels.start[row] <= span->first + slack; ++row)
        if (kernels.name[row] == call.key.name)
            return row;
    return std::nullopt;
}

std::uint32_t indexOfCall(const RankView& rank, const Call& call) {
    return static_cast<std::uint32_t>(&call - rank.rank.calls->calls.data());
}

/// For the findings whose clues are communication that could move its data faster.
RankOutcome withShorterTransfers(const RankView& rank, RankOutcome outcome) {
    outcome.edit = shorterTransfers(rank, placesOfClues(outcome.clues), outcome.lost.value_or(0));
    return outcome;
}

Clue clueOf(const RankView& rank, const Call& call, Ns time, const Text& detail) {
    Clue clue{Text::literal(rank.data.text(call.key.name)), 1, time, detail};
    clue.where.calls = {indexOfCall(rank, call)};
    if (const auto row = rowOf(rank, call)) {
        clue.stack = rank.kernels.stack[*row];
        clue.kernel = {rank.index, *row};
        clue.where.kernels = {*row};
    }
    return clue;
}

Text sizeAndBandwidth(double size, double time) {
    return Text::list({Text::literal(formatBytes(fromMegabytes(size))), Text::literal(formatBandwidth(size / time))});
}

RankOutcome smallPackets(const RankView& rank, const Limits& limits) {
    if (!rank.rank.calls)
        return lacking("communication");
    RankOutcome outcome{{}, 0};
    for (const auto& [transport, key] : {std::pair("SDMA", "sdma_mb"), {"RDMA", "rdma_mb"}}) {
        const double large = limits[key];
        std::int64_t all = 0;
        Packets small;
        double best = 0;
        Occurrences where;
        forEachTransfer(rank, transport, [&](const Call& call, const Transfer& transfer) {
            ++all;
            best = std::max(best, transfer.size / transfer.time);
            if (transfer.size >= large)
                return;
            small = {small.size + transfer.size, small.count + 1, small.time + transfer.time};
            where.calls.push_back(indexOfCall(rank, call));
            if (const auto row = rowOf(rank, call))
                where.kernels.push_back(*row);
        });
        // Every job reduces a few scalars, such as its loss.
        if (shareOf(small.count, all) > limits["operator_share"] &&
            shareOf(fromMilliseconds(small.time), rank.period) >= limits["least_share"]) {
            outcome.clues.push_back({Text::literal(transport), small.count, fromMilliseconds(small.time),
                                     limits.text("detail")
                                         .with("share", formatShare(shareOf(small.count, all)))
                                         .with("size", formatBytes(fromMegabytes(large)))});
            outcome.clues.back().where = std::move(where);
            *outcome.lost += fromMilliseconds(small.time - small.size / best);
        }
    }
    return withShorterTransfers(rank, outcome);
}

RankOutcome contention(const RankView& rank, const Limits& limits) {
    if (!rank.rank.calls || !rank.hasTimedKernels())
        return lacking(rank.rank.calls ? "kernels" : "communication");
    Coverage multiplying;
    for (const std::uint32_t row :
         rank.ofTypes([](const QString& type) { return type.contains("matmul", Qt::CaseInsensitive); }))
        multiplying.add(rank.kernels.start[row], rank.kernels.end(row));
    const double expected = limits["expected_gb_s"];
    const double slow = expected * limits["bandwidth_share"];
    const double least = limits["least_mb"];
    RankOutcome outcome{{}, 0};
    forEachTransfer(rank, "SDMA", [&](const Call& call, const Transfer& transfer) {
        if (const auto span = spanOf(call); span && transfer.size >= least && transfer.size / transfer.time < slow &&
                                            multiplying.within(span->first, span->second) > 0) {
            outcome.clues.push_back(
                clueOf(rank, call, fromMilliseconds(transfer.time), sizeAndBandwidth(transfer.size, transfer.time)));
            *outcome.lost += fromMilliseconds(transfer.time - transfer.size / expected);
        }
    });
    return withShorterTransfers(rank, outcome);
}

bool isLongEverywhere(const Profile& profile, const OperatorKey& key, Ns threshold) {
    for (const CommunicationGroup& group : clusterOf(profile).groups)
        if (group.hash == profile.strings->text(key.group))
            for (const Operation& operation : group.operations)
                if (operation.name == key.name && operation.step == key.step)
                    return operation.shortest >= threshold;
    return false;
}

RankOutcome retransmission(const RankView& rank, const Limits& limits) {
    if (!rank.rank.calls)
        return lacking("communication");
    const double timeout = limits["timeout_ms"];
    std::vector<std::pair<const Call*, const Transfer*>> stuck;
    forEachTransfer(rank, "RDMA", [&](const Call& call, const Transfer& transfer) {
        if (transfer.time > timeout && isLongEverywhere(rank.data.profile(), call.key, fromMilliseconds(timeout)))
            stuck.emplace_back(&call, &transfer);
    });
    if (stuck.empty())
        return {};
    std::vector<double> bandwidths;
    forEachTransfer(rank, "RDMA", [&](const Call&, const Transfer& transfer) {
        if (transfer.time <= timeout)
            bandwidths.push_back(transfer.size / transfer.time);
    });
    const double usual = bandwidths.empty() ? std::numeric_limits<double>::infinity() : upperMedian(bandwidths);
    RankOutcome outcome{{}, 0};
    for (const auto& [call, transfer] : stuck) {
        const Text step = call->key.step == noId ? Text() : Text::tr("Step %1").arg(call->key.step);
        outcome.clues.push_back(clueOf(rank, *call, fromMilliseconds(transfer->time),
                                       Text::list({step, sizeAndBandwidth(transfer->size, transfer->time)})));
        *outcome.lost += fromMilliseconds(std::max(0.0, transfer->time - transfer->size / usual));
    }
    return withShorterTransfers(rank, outcome);
}

/// A collective that transfers for a small part of its time.
struct Stall {
    const Call* call = nullptr;
    Ns transit = 0;
    Ns waited = 0;
    bool isLong = false;
};

/// Waiting for another stage is the pipeline's bubble, in a collective as in a receive, and is left out.
std::vector<Stall> findStalls(const RankView& rank, const Limits& limits, Ns step) {
    const CallTable& table = *rank.rank.calls;
    const Meetings& meetings = meetingsOf(rank.data.profile());
    std::vector<const Exchange*> exchanges(table.calls.size());
    for (const Exchange& exchange : meetings.ofRank[rank.index])
        if (exchange.call != noId)
            exchanges[exchange.call] = &exchange;
    Coverage computing;
    for (const std::uint32_t row : rank.compute)
        computing.add(rank.kernels.start[row], rank.kernels.end(row));
    const double stepShare = limits["step_share"];
    const double transitShare = limits["transit_share"];
    const Ns latency = limits.time("latency_ms");
    std::vector<Stall> stalls;
    for (const Call& call : table.calls) {
        if (call.key.pointToPoint || !rank.inScope(call))
            continue;
        const Exchange* exchange = exchanges[indexOfCall(rank, call)];
        const Ns elapsed =
            fromMilliseconds(call.times[Call::Elapsed]) - (exchange != nullptr ? exchange->forOtherStages : 0);
        const Ns transit = exchange != nullptr && !meetings.all[exchange->meeting].lacksMembers
                               ? exchange->transfer()
                               : fromMilliseconds(table.transitOf(call));
        const bool isLong = shareOf(elapsed, step) >= stepShare;
        // A short call may be all latency, or have no record of its transit.
        if (elapsed <= 0 || shareOf(transit, elapsed) >= transitShare ||
            (!isLong && (transit == 0 || elapsed < latency)))
            continue;
        const auto span = spanOf(call);
        stalls.push_back({&call, transit,
                          std::max<Ns>(0, elapsed - transit - (span ? computing.within(span->first, span->second) : 0)),
                          isLong});
    }
    return stalls;
}

RankOutcome collectiveStall(const RankView& rank, const Limits& limits) {
    if (!rank.rank.calls || rank.period == 0)
        return lacking(rank.rank.calls ? "step-times" : "communication");
    const Ns step = rank.period / rank.stepCount();
    const std::vector<Stall> stalls = findStalls(rank, limits, step);
    std::map<std::int32_t, Ns> shortOfStep;
    for (const Stall& stall : stalls)
        shortOfStep[stall.call->key.step] += stall.isLong ? 0 : stall.waited;
    const double sumShare = limits["sum_share"];
    RankOutcome outcome{{}, 0};
    for (const auto& [call, transit, waited, isLong] : stalls) {
        if (!isLong && shareOf(shortOfStep[call->key.step], step) < sumShare)
            continue;
        outcome.clues.push_back(clueOf(rank, *call, fromMilliseconds(call->times[Call::Elapsed]),
                                       limits.text("detail").with("time", formatDuration(transit))));
        *outcome.lost += waited;
    }
    outcome.edit = {changeOn(rank, Change::Target::Lateness, placesOfClues(outcome.clues))};
    Ns exposed = 0;
    for (const StepTime& time : rank.stepTimes)
        exposed += time.exposedCommunication;
    outcome.lost = std::min(*outcome.lost, exposed);
    return outcome;
}

bool hasPieces(const RankView& rank) {
    return rank.rank.activity && !rank.rank.activity->pieces.empty();
}

Clue clueOf(const RankView& rank, std::uint32_t row, Ns time, const Text& detail) {
    return {Text::literal(rank.data.text(rank.kernels.name[row])),
            1,
            time,
            detail,
            rank.kernels.stack[row],
            KernelRef{rank.index, row}};
}

RankOutcome byteAlignment(const RankView& rank, const Limits& limits) {
    if (!hasPieces(rank))
        return lacking("pieces");
    const auto alignment = std::max<std::int64_t>(1, std::llround(limits["alignment"]));
    std::map<std::uint32_t, Piece> misaligned;
    Piece aligned;
    for (const Piece& piece : rank.rank.activity->pieces) {
        if (piece.isOnChip || piece.bytes <= alignment || !rank.scope.hasStep(rank.kernels.step[piece.row]))
            continue;
        Piece& sum = piece.bytes % alignment == 0 ? aligned : misaligned[piece.row];
        sum.bytes += piece.bytes;
        sum.duration += piece.duration;
    }
    RankOutcome outcome;
    for (const auto& [row, sum] : misaligned) {
        outcome.clues.push_back(
            clueOf(rank, row, sum.duration,
                   sizeAndBandwidth(static_cast<double>(sum.bytes) / 1e6, static_cast<double>(sum.duration) / 1e6)));
        // With no aligned copy to compare with, their whole time is the bound.
        outcome.lost = outcome.lost.value_or(0) +
                       std::max<Ns>(0, sum.duration - std::llround(shareOf(sum.bytes, aligned.bytes) *
                                                                   static_cast<double>(aligned.duration)));
    }
    return withShorterTransfers(rank, outcome);
}

RankOutcome extraCopy(const RankView& rank, const Limits& limits) {
    if (!hasPieces(rank))
        return lacking("pieces");
    struct Collective {
        std::uint32_t row = 0;
        std::int64_t bytesSent = 0;
        int copies = 0;
        Ns copying = 0;
    };
    std::map<std::uint32_t, Collective> collectives;
    for (const Piece& piece : rank.rank.activity->pieces) {
        Collective& sum = collectives[piece.row];
        const bool isLocalCopy = piece.isOnChip && piece.isCopy;
        sum = {piece.row, sum.bytesSent + (piece.isOnChip ? 0 : piece.bytes),
               sum.copies + static_cast<int>(isLocalCopy), sum.copying + (isLocalCopy ? piece.duration : 0)};
    }
    // A name is the type, three digits of the group's hash, and numbers.
    std::map<std::pair<std::string_view, std::int64_t>, std::vector<Collective>> alike;
    for (const auto& [row, collective] : collectives)
        if (const std::string_view name = rank.view(rank.kernels.name[row]); rank.scope.hasStep(rank.kernels.step[row]))
            alike[{name.substr(0, typeOfOperator(name).size() + 4), collective.bytesSent}].push_back(collective);
    RankOutcome outcome{{}, 0};
    for (const auto& [key, ofKind] : alike) {
        const int fewest = std::ranges::min(ofKind, {}, &Collective::copies).copies;
        std::vector<Ns> durations;
        std::vector<Ns> copying;
        for (const Collective& each : ofKind) {
            if (each.copies == fewest) {
                durations.push_back(rank.kernels.duration[each.row]);
                copying.push_back(each.copying);
            }
        }
        const Ns usual = upperMedian(durations);
        const Ns usualCopying = upperMedian(copying);
        for (const Collective& each : ofKind) {
            if (each.copies > fewest && shareOf(rank.kernels.duration[each.row], usual) >= limits["factor"]) {
                outcome.clues.push_back(clueOf(rank, each.row, rank.kernels.duration[each.row],
                                               limits.text("detail").with("time", formatDuration(usual))));
                *outcome.lost += std::max<Ns>(0, each.copying - usualCopying);
            }
        }
    }
    return withShorterTransfers(rank, outcome);
}

} // namespace

RankChecks communicationChecks() {
    return {{"collective-stall", collectiveStall}, {"small-packets", smallPackets},
            {"bandwidth-contention", contention},  {"rdma-retransmission", retransmission},
            {"byte-alignment", byteAlignment},     {"collective-extra-copy", extraCopy}};
}

} // namespace npulens
