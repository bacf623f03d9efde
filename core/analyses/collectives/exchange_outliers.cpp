#include "core/analyses/collectives/exchange_outliers.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/base/statistics.h"
#include "core/derive/parallel/traffic.h"
#include "core/query/grouping.h"

#include <algorithm>

namespace npulens {
namespace {

using Kind = Column::Kind;
constexpr Column::Audience forAll = Column::Audience::All;
/// Less than this may be an error in the alignment of clocks, and is of no use to anybody.
constexpr Ns leastExcess = 100'000;

/// How long the typical other member waited for the last. It is 0 unless that is a clear part of its call.
Ns clearDelayOf(const ExchangeScope& scope, const Meeting& meeting) {
    std::vector<Ns> waits;
    for (const ExchangeRef ref : scope.meetings().membersOf(meeting))
        if (ref.rank != meeting.last.rank)
            waits.push_back(scope.meetings().at(ref).forPeers);
    const Ns wait = lowerMedian(waits);
    return wait >= leastExcess && wait * 20 >= wait + scope.durationOf(meeting.last) ? wait : 0;
}

struct Arrivals {
    std::int64_t collectives = 0;
    std::int64_t late = 0;
    Ns delay = 0;
    Ns worstDelay = 0;
    const Meeting* worst = nullptr;
};

/// Equal for calls that move as much: its bytes or, where no transfer was recorded, its elements and their type.
QString sizeKeyOf(const Profile& job, const Rank& rank, const Exchange& exchange) {
    if (const double megabytes = megabytesOf(job, rank, exchange); megabytes > 0)
        return formatBytes(fromMegabytes(megabytes));
    if (exchange.row == noId)
        return {};
    const auto recorded = [&](const char* key, StringId otherwise) {
        const auto column = rank.kernels.recorded.constFind(key);
        const RecordedValue value = column != rank.kernels.recorded.cend() ? column->at(exchange.row) : RecordedValue();
        if (const auto* number = std::get_if<std::int64_t>(&value))
            return QString::number(*number);
        return job.strings->text(std::holds_alternative<StringId>(value) ? std::get<StringId>(value) : otherwise);
    };
    const QString count = recorded("count", rank.kernels.inputShapes[exchange.row]);
    return count.isEmpty() ? QString() : count + " × " + recorded("data_type", rank.kernels.inputDtypes[exchange.row]);
}

struct SlowTransfer {
    const Meeting* meeting;
    QString size;
    Ns time;
    Ns usual;
    std::int64_t alike;
};

Table slowTransferTable(const ExchangeScope& scope, std::span<const SlowTransfer> transfers) {
    Table table{Text::tr("Slow transfers"), ExchangeScope::nameColumns()};
    append(
        table.columns,
        std::vector<Column>{
            {"size", Text::tr("Size"), Kind::Text, forAll,
             Text::tr(
                 "The bytes that the lowest rank moved or, if those were not recorded, the call's element count.")},
            {"transfer_ns", Text::tr("Transfer"), Kind::Duration, forAll,
             Text::tr("From the arrival of the last member to the end of the operator.")},
            {"usual_ns", Text::tr("Typical"), Kind::Duration, forAll,
             Text::tr("The median of the transfers with the same group, type and size.")},
            {"slowdown", Text::tr("Slowdown"), Kind::Factor, forAll, Text::tr("Its time divided by the typical time.")},
            {"alike_count", Text::tr("Similar transfers"), Kind::Count, forAll,
             Text::tr("How many transfers have this group, type and size.")}});
    std::vector<std::shared_ptr<const Lead>> leads;
    for (const SlowTransfer& slow : transfers) {
        Row row = scope.nameCells(*slow.meeting);
        append(row, Row{slow.size, slow.time, slow.usual, shareOf(slow.time, slow.usual), slow.alike});
        table.rows.push_back(std::move(row));
        leads.push_back(scope.leadTo(*slow.meeting));
    }
    table.leadOf = [leads](std::size_t row) { return leads[row]; };
    return table;
}

} // namespace

Outliers lateArrivalsOf(const ExchangeScope& scope, std::size_t most) {
    const Meetings& meetings = scope.meetings();
    std::vector<Arrivals> ranks(meetings.ofRank.size());
    std::int64_t compared = 0;
    bool lacksMembers = false;
    for (const Meeting& meeting : meetings.all) {
        lacksMembers = lacksMembers || (meeting.lacksMembers && scope.has(meeting));
        if (meeting.memberCount < 2 || meetings.at(meeting.last).isPointToPoint || !scope.has(meeting))
            continue;
        ++compared;
        for (const ExchangeRef ref : meetings.membersOf(meeting))
            ++ranks[ref.rank].collectives;
        const Ns delay = clearDelayOf(scope, meeting);
        Arrivals& last = ranks[meeting.last.rank];
        last.late += static_cast<int>(delay > 0);
        last.delay += delay;
        if (delay > last.worstDelay) {
            last.worstDelay = delay;
            last.worst = &meeting;
        }
    }
    std::erase_if(ranks, [](const Arrivals& rank) { return rank.worst == nullptr; });
    std::ranges::stable_sort(ranks, std::greater(), &Arrivals::delay);
    ranks.resize(std::min(most, ranks.size()));

    Table table{
        Text::tr("Late arrivals"),
        {{"rank", Text::tr("Rank"), Kind::Id},
         {"late_count", Text::tr("Times late"), Kind::Count, forAll,
          Text::tr("How often it arrived last and kept the others waiting for at least 0.1 ms and 5 % of their call.")},
         {"count", Text::tr("Collectives"), Kind::Count, forAll,
          Text::tr("The number of collectives that it shares with another rank of the profile.")},
         {"delay_ns", Text::tr("Others waited"), Kind::Duration, forAll,
          Text::tr("The other members' median wait, summed over its late arrivals.")},
         {"max_ns", Text::tr("Max"), Kind::Duration},
         {"name", Text::tr("Worst operator"), Kind::Name, forAll,
          Text::tr("The operator in which the others waited longest for it.")}}};
    std::vector<std::shared_ptr<const Lead>> leads;
    for (const Arrivals& rank : ranks) {
        table.rows.push_back({scope.rankOf(rank.worst->last), rank.late, rank.collectives, rank.delay, rank.worstDelay,
                              scope.nameCells(*rank.worst).front()});
        leads.push_back(scope.leadTo(*rank.worst));
    }
    table.leadOf = [leads](std::size_t row) { return leads[row]; };
    if (compared == 0)
        return {Text::tr("No collective was recorded on two ranks, so late ranks cannot be identified."), table};
    const Text limit =
        lacksMembers ? Text::tr("Some members are not in this profile, and may have arrived even later.") : Text();
    if (ranks.empty())
        return {Text::sentences({Text::tr("No rank is clearly late. Collectives compared: %1.").arg(compared), limit}),
                table};
    const Arrivals& latest = ranks.front();
    return {Text::sentences({Text::tr("Rank %1 arrives late at %2 of its %3 collectives, and the others wait %4 for "
                                      "it. It may not be the cause, since it may have waited elsewhere.")
                                 .arg(scope.rankOf(latest.worst->last))
                                 .arg(latest.late)
                                 .arg(latest.collectives)
                                 .arg(formatDuration(latest.delay)),
                             limit}),
            table};
}

Outliers slowTransfersOf(const ExchangeScope& scope, std::size_t most) {
    constexpr std::int64_t fewestAlike = 5;
    const Meetings& meetings = scope.meetings();
    // Digits, the first member and their number tell apart the groups that the capture does not list.
    using Likeness = std::tuple<QString, std::int32_t, QString, std::uint32_t, std::uint32_t, std::string_view>;
    std::map<Likeness, std::vector<const Meeting*>> kinds;
    std::int64_t chosen = 0;
    for (const Meeting& meeting : meetings.all) {
        chosen += static_cast<int>(scope.has(meeting));
        const ExchangeRef first = std::ranges::min(meetings.membersOf(meeting), {}, &ExchangeRef::rank);
        const Exchange& exchange = meetings.at(first);
        const QString size = sizeKeyOf(scope.job(), scope.job().ranks[first.rank], exchange);
        if (!size.isEmpty() && !exchange.isUnsplit)
            kinds[{size, exchange.group, exchange.group == noId ? scope.digitsOf(first) : QString(), first.rank,
                   meeting.memberCount, scope.typeOf(first)}]
                .push_back(&meeting);
    }
    const auto timeOf = [&meetings](const Meeting* meeting) { return meetings.at(meeting->last).transfer(); };
    std::vector<SlowTransfer> slow;
    std::int64_t compared = 0;
    for (const auto& [likeness, alike] : kinds) {
        std::vector<Ns> times(alike.size());
        std::ranges::transform(alike, times.begin(), timeOf);
        const Ns usual = interpolatedPercentile(times, 50);
        if (std::ssize(alike) < fewestAlike || usual <= 0)
            continue;
        for (const Meeting* meeting : alike) {
            compared += static_cast<int>(scope.has(*meeting));
            if (scope.has(*meeting) && timeOf(meeting) >= usual + std::max(usual, leastExcess))
                slow.push_back({meeting, std::get<0>(likeness), timeOf(meeting), usual, std::ssize(alike)});
        }
    }
    std::ranges::stable_sort(slow, std::greater(), [](const SlowTransfer& each) { return each.time - each.usual; });
    return {compared == 0
                ? Text::tr("No transfer can be judged, since that needs five with the same group, type and known size.")
                : Text::tr("Transfers at least twice as slow as is typical for their group, type and size: %1. Of %2 "
                           "operators, %3 had enough similar ones to compare with.")
                      .arg(formatCount(std::ssize(slow)))
                      .arg(formatCount(chosen))
                      .arg(formatCount(compared)),
            slowTransferTable(scope, std::span(slow).first(std::min(most, slow.size())))};
}

} // namespace npulens
