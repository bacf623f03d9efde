#include "core/analyses/idle/exposed_waits.h"

#include "core/base/format.h"
#include "core/base/sorted.h"
#include "core/derive/replay/meetings.h"
#include "core/query/grouping.h"
#include "core/result/lead.h"

#include <numeric>

namespace npulens {
namespace {

struct CommunicationStretch {
    TimeRange time;
    ExposedWaits::Part part;
};

/// By device, in all the chosen steps.
std::map<std::int32_t, std::vector<CommunicationStretch>>
communicationStretches(const Profile& profile, std::uint32_t index, const std::set<std::int64_t>& steps) {
    const Rank& whole = profile.wholeJob().ranks[index];
    const std::optional<TimeRange>& range = profile.ranks[index].range;
    const bool byDevice = whole.devices().size() > 1;
    const bool hasSteps = !range && whole.kernelsHaveSteps();
    // Level0 names no groups, so an operator may have waited for any rank that is not here.
    const bool isWholeJob = whole.info.worldSize == std::ssize(profile.ranks);
    std::map<std::int32_t, std::vector<CommunicationStretch>> ofDevice;
    for (const Exchange& exchange : meetingsOf(profile).ofRank[index]) {
        if ((!steps.empty() && !steps.contains(exchange.step)) || (hasSteps && exchange.step == noId))
            continue;
        const auto add = [&](Ns start, Ns end, ExposedWaits::Part part) {
            const TimeRange time =
                range ? TimeRange{std::max(start, range->start), std::min(end, range->end)} : TimeRange{start, end};
            if (time.length() > 0)
                ofDevice[byDevice && exchange.row != noId ? whole.kernels.device[exchange.row] : std::int32_t{noId}]
                    .push_back({time, part});
        };
        const Ns met = exchange.start + exchange.waiting();
        add(exchange.start, met, exchange.isPointToPoint ? ExposedWaits::PointToPoint : ExposedWaits::Collective);
        const bool isUnsplit = exchange.isUnsplit || (exchange.group == noId && !isWholeJob);
        add(met, exchange.end, isUnsplit ? ExposedWaits::Unknown : ExposedWaits::Transfer);
    }
    return ofDevice;
}

void addExposedParts(std::vector<CommunicationStretch>& stretches, const Coverage& compute, ExposedWaits& waits) {
    sortNearlySorted(stretches, [](const CommunicationStretch& each) { return each.time.start; });
    Ns counted = 0;
    for (std::size_t part = 0; part < ExposedWaits::PartCount; ++part) {
        Coverage upToThis;
        for (const CommunicationStretch& each : stretches)
            if (each.part <= part)
                upToThis.add(each.time.start, each.time.end);
        const Ns exposed = upToThis.outside(compute);
        waits.parts[part] += exposed - std::exchange(counted, exposed);
    }
    Ns longest = 0;
    for (const auto& [time, part] : stretches) {
        if (part < ExposedWaits::Collective || time.length() <= longest)
            continue;
        if (const Ns exposed = time.length() - compute.within(time.start, time.end); exposed > longest) {
            longest = exposed;
            waits.longestWait.stretches = {time};
        }
    }
}

} // namespace

ExposedWaits exposedWaitsOf(const Profile& profile, std::uint32_t rank, const std::set<std::int64_t>& steps) {
    const Rank& whole = profile.wholeJob().ranks[rank];
    ExposedWaits waits{whole.id};
    std::int64_t count = 0;
    for (const StepTime& time : profile.ranks[rank].stepTimes) {
        if (steps.empty() || steps.contains(time.step)) {
            ++count;
            waits.exposed += time.exposedCommunication;
        }
    }
    const Ns listed = waits.exposed;
    waits.exposed = (listed + count / 2) / count;
    if (listed > 0) {
        const KernelTable& kernels = whole.kernels;
        for (auto& [device, stretches] : communicationStretches(profile, rank, steps)) {
            Coverage compute;
            for (qsizetype row = 0; hasTimedKernels(whole) && row < kernels.size(); ++row)
                if (kernels.role[row] == KernelRole::Compute && (device == noId || kernels.device[row] == device))
                    compute.add(kernels.start[row], kernels.end(row));
            addExposedParts(stretches, compute, waits);
        }
    }
    const auto sum = [&waits] { return std::accumulate(waits.parts.begin(), waits.parts.end(), Ns{0}); };
    // Without kernels, nothing tells which operators compute has hidden, unless it hid next to none.
    if (!hasTimedKernels(whole) && sum() > listed + listed / 100)
        waits = {waits.rank, waits.exposed};
    const Ns measured = sum();
    for (Ns& part : waits.parts)
        part = std::llround(static_cast<double>(part) * shareOf(waits.exposed, std::max(listed, measured)));
    // The largest part takes up what the step table has rounded.
    const Ns rest = waits.exposed - sum();
    (rest > waits.exposed / 1000 ? waits.parts[ExposedWaits::Unknown] : *std::ranges::max_element(waits.parts)) += rest;
    return waits;
}

Table exposedWaitTable(std::vector<ExposedWaits> ranks, std::size_t most) {
    using Kind = Column::Kind;
    constexpr Column::Audience all = Column::Audience::All;
    std::erase_if(ranks, [](const ExposedWaits& waits) { return waits.exposed == 0; });
    if (ranks.size() > most) {
        std::ranges::stable_sort(ranks, std::greater(), &ExposedWaits::exposed);
        ranks.resize(most);
    }
    Table table{Text::tr("Exposed communication"),
                {{"rank", Text::tr("Rank"), Kind::Id},
                 {"exposed_communication_ns", Text::tr("Exposed communication"), Kind::Duration},
                 {"send_receive_ns", Text::tr("Blocked in send or receive"), Kind::Duration, all,
                  Text::tr("Waiting for the other end of a send or a receive. In a pipeline, this is the bubble.")},
                 {"collective_ns", Text::tr("Blocked in a collective"), Kind::Duration, all,
                  Text::tr("Waiting for the last member of a collective to arrive.")},
                 {"transfer_ns", Text::tr("Transfer"), Kind::Duration, all,
                  Text::tr("From the arrival of the last member to the end of the operator.")},
                 {"unknown_ns", Text::tr("Not split"), Kind::Duration, all,
                  Text::tr("Waiting or transfer, which cannot be told apart: the capture lacks other members, the "
                           "groups, or this rank's kernels.")}}};
    for (const ExposedWaits& waits : ranks)
        table.rows.push_back({waits.rank, waits.exposed, waits.parts[ExposedWaits::PointToPoint],
                              waits.parts[ExposedWaits::Collective], waits.parts[ExposedWaits::Transfer],
                              waits.parts[ExposedWaits::Unknown]});
    table.leadOf = [ranks = std::move(ranks)](std::size_t row) {
        const ExposedWaits& waits = ranks[row];
        return waits.longestWait.isEmpty() ? nullptr
                                           : std::make_shared<const Lead>(Lead{Lead::Place::Timeline,
                                                                               {.ranks = {waits.rank}},
                                                                               Text::tr("Exposed communication"),
                                                                               {{waits.rank, waits.longestWait}}});
    };
    return table;
}

Text describeExposedWaits(const std::vector<ExposedWaits>& ranks) {
    const std::array<std::pair<ExposedWaits::Part, Text>, ExposedWaits::PartCount> words{
        {{ExposedWaits::PointToPoint, Text::tr("%1 blocked in send or receive")},
         {ExposedWaits::Collective, Text::tr("%1 blocked in collectives")},
         {ExposedWaits::Transfer, Text::tr("%1 of transfer")},
         {ExposedWaits::Unknown, Text::tr("%1 that cannot be split")}}};
    std::vector<Text> parts;
    Ns all = 0;
    for (const auto& [part, text] : words) {
        Ns time = 0;
        for (const ExposedWaits& waits : ranks)
            time += waits.parts[part];
        all += time;
        if (time > 0)
            parts.push_back(text.arg(formatDuration(time / std::ssize(ranks))));
    }
    return all == 0 ? Text()
                    : Text::tr("Exposed communication takes a further %1: %2.")
                          .arg(formatDuration(all / std::ssize(ranks)))
                          .arg(Text::list(parts));
}

} // namespace npulens
