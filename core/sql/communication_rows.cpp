#include "core/derive/cluster/resolve.h"
#include "core/derive/parallel/traffic.h"
#include "core/model/operator_names.h"
#include "core/sql/kernel_ids.h"
#include "core/sql/model_tables.h"

namespace npulens {
namespace {

using ExchangeRows = TableOf<ExchangeRef>;

/// The part inside the chosen time range, if there is one.
TimeRange cutToChosenRange(const Rank& rank, TimeRange time) {
    if (!rank.range)
        return time;
    const Ns start = std::max(time.start, rank.range->start);
    return {start, std::max(start, std::min(time.end, rank.range->end))};
}

std::vector<ExchangeRef> chosenExchanges(TableInputs& in, const Meetings& meetings) {
    std::vector<ExchangeRef> chosen;
    for (const std::uint32_t rank : in.ranksWith(
             "communication", [&meetings](std::uint32_t index) { return !meetings.ofRank[index].empty(); },
             Text::tr("It has no communication operators with start times. Capture a distributed job, and open the "
                      "folders of its ranks."))) {
        const std::optional<TimeRange>& range = in.profile().ranks[rank].range;
        for (std::uint32_t index = 0; index < meetings.ofRank[rank].size(); ++index)
            if (const Exchange& exchange = meetings.ofRank[rank][index];
                range ? range->overlaps(exchange.start, exchange.end) : in.context().filter.hasStep(exchange.step))
                chosen.push_back({rank, index});
    }
    return chosen;
}

void addExchangeNames(ExchangeRows& table, TableInputs& in, const Meetings& meetings) {
    const Profile& job = in.profile().wholeJob();
    table.add("name", SqlType::Text, Text::tr("The name that the profile or the file records."),
              [&](ExchangeRef ref) { return in.text(meetings.at(ref).name); });
    table.add("type", SqlType::Text, Text::tr("The kind of kernel or communication operator, such as MatMul."),
              [&](ExchangeRef ref) {
                  const Exchange& exchange = meetings.at(ref);
                  if (exchange.row == noId)
                      return typeOfOperator(in.text(exchange.name));
                  const StringId type = job.ranks[ref.rank].kernels.type[exchange.row];
                  return in.text(type != StringId::None ? type : exchange.name);
              });
    table.add(
        "kind", SqlType::Text, Text::tr("What it does, in terms that apply to both HCCL and NCCL."),
        [&](ExchangeRef ref) { return in.keep(operatorKindName(trafficOf(job).ofRank[ref.rank][ref.index].kind)); });
    table.add("role", SqlType::Text, Text::tr("The group's kind of parallelism, such as tp, dp, pp or ep."),
              [&](ExchangeRef ref) {
                  const Traffic& traffic = trafficOf(job);
                  return in.keep(traffic.roles[traffic.ofRank[ref.rank][ref.index].role].name);
              });
    table.add("group_hash", SqlType::Text, Text::tr("The communication group."), [&](ExchangeRef ref) {
        const std::int32_t group = meetings.at(ref).group;
        return group != noId ? in.keep(clusterOf(job).groups[group].hash) : std::string_view();
    });
}

void addExchangeFigures(ExchangeRows& table, const Profile& profile, const Meetings& meetings) {
    const Profile& job = profile.wholeJob();
    const auto part = [&](ExchangeRef ref, bool isWaiting) {
        const Exchange& exchange = meetings.at(ref);
        const Ns turn = exchange.start + exchange.waiting();
        const TimeRange time = isWaiting ? TimeRange{exchange.start, turn} : TimeRange{turn, exchange.end};
        return valueIf(!exchange.isUnsplit, cutToChosenRange(profile.ranks[ref.rank], time).length());
    };
    table.add("wait_ns", SqlType::Integer,
              Text::tr("The time until the last member arrived. Unknown if members were not captured and no transit "
                       "time was recorded."),
              [part](ExchangeRef ref) { return part(ref, true); });
    table.add("transfer_ns", SqlType::Integer, Text::tr("The rest of its duration."),
              [part](ExchangeRef ref) { return part(ref, false); });
    table.add("last_rank", SqlType::Integer, Text::tr("The last to arrive of the members that were captured."),
              [&](ExchangeRef ref) {
                  const bool hasPeers = meetings.all[meetings.at(ref).meeting].memberCount > 1;
                  return valueIf(hasPeers, job.ranks[meetings.lastFor(ref).rank].id);
              });
    table.add("transit_ns", SqlType::Integer, Text::tr("The time spent moving data, as the profiler records it."),
              [&](ExchangeRef ref) {
                  const std::int32_t call = meetings.at(ref).call;
                  const auto& calls = job.ranks[ref.rank].calls;
                  const double transit = call != noId ? calls->transitOf(calls->calls[call]) : 0;
                  return transit > 0 ? SqlValue(fromMilliseconds(transit)) : SqlValue();
              });
    table.add("bytes", SqlType::Integer, Text::tr("The bytes that the rank sent or fetched over its links."),
              [&](ExchangeRef ref) {
                  const double megabytes = megabytesOf(job, job.ranks[ref.rank], meetings.at(ref));
                  return megabytes > 0 ? SqlValue(fromMegabytes(megabytes)) : SqlValue();
              });
}

} // namespace

SqlTable openCommunicationRows(TableInputs& in) {
    const Profile& profile = in.profile();
    const Meetings& meetings = meetingsOf(profile);
    ExchangeRows table = in.tableOf(chosenExchanges(in, meetings));
    table.add("operation_id", SqlType::Integer, Text::tr("An id that one operator shares across all its ranks."),
              [&](ExchangeRef ref) { return std::int64_t{meetings.at(ref).meeting}; });
    table.add("kernel_id", SqlType::Integer,
              Text::tr("The kernel's number in the whole job. A row with this column links to the timeline."),
              [&meetings, ids = KernelIds(profile)](ExchangeRef ref) {
                  const std::int32_t row = meetings.at(ref).row;
                  return valueIf(row != noId, ids.of(ref.rank, row));
              });
    addRankColumn(table, profile);
    table.add("step", SqlType::Integer, Text::tr("The training step, as the profiler or the marker numbers it."),
              [&](ExchangeRef ref) { return unlessNegative(profile.whole ? noId : meetings.at(ref).step); });
    addExchangeNames(table, in, meetings);
    addTimeColumns(table, [&](ExchangeRef ref) {
        return cutToChosenRange(profile.ranks[ref.rank], {meetings.at(ref).start, meetings.at(ref).end});
    });
    addExchangeFigures(table, profile, meetings);
    return table.finish();
}

} // namespace npulens
