#include "core/analyses/idle/idle_tables.h"

#include "core/base/append.h"
#include "core/query/time_cut.h"
#include "core/result/lead.h"

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

std::vector<Column> reasonColumns() {
    return {{"cause", Text::tr("Cause"), Kind::Text, Audience::Programs},
            {"detail", Text::tr("Detail"), Kind::Text, Audience::Programs},
            {"cause_label", Text::tr("Cause"), Kind::Text, Audience::Readers,
             Text::tr("How far the next kernel had come: not yet called, in the task queue, or launched.")},
            {"description", Text::tr("Detail"), Kind::Text, Audience::All,
             Text::tr("What was going on while the device was idle.")}};
}

Row reasonCells(const IdleReason& reason) {
    return {idleCauseKey(reason.cause), idleDetailKey(reason), idleCauseTitle(reason.cause), idleDetailTitle(reason)};
}

/// Readers see them only where there is time outside the steps.
std::vector<Column> placeColumns(const std::array<Ns, idlePlaceCount>& totals) {
    const std::array meanings{
        Text::tr("From a step's first kernel to the end of its last."),
        Text::tr("From a step's last kernel to the next step's first, averaged over the steps that are followed by "
                 "another."),
        Text::tr(
            "Before the capture's first kernel or after its last. It may include the profiler's own start and stop.")};
    std::vector<Column> columns;
    for (std::size_t index = 0; index < idlePlaceCount; ++index) {
        const auto place = static_cast<IdlePlace>(index);
        columns.push_back({idlePlaceKey(place) + "_ns", idlePlaceTitle(place), Kind::Duration,
                           totals[index] > 0 && totals[1] + totals[2] > 0 ? Audience::All : Audience::Programs,
                           meanings[index]});
    }
    return columns;
}

void addPlaces(std::array<Ns, idlePlaceCount>& sum, const std::array<Ns, idlePlaceCount>& more) {
    std::ranges::transform(sum, more, sum.begin(), std::plus());
}

std::shared_ptr<const Lead> leadToGap(std::int64_t rank, TimeRange time, const IdleReason& reason) {
    if (time.length() <= 0)
        return nullptr;
    return std::make_shared<const Lead>(
        Lead{Lead::Place::Timeline, {.ranks = {rank}}, idleDetailTitle(reason), {{rank, {.stretches = {time}}}}});
}

Cell textOrNone(const Dataset& data, StringId id) {
    return id == StringId::None ? Cell() : Cell(data.text(id));
}

/// Sums over the ranks, under any key.
template <typename Key>
class JobIdles {
public:
    /// Ranks come one after the other.
    void add(const Key& key, const IdleSite& site, const IdleReason& reason, std::int64_t rank, const IdleSum& sum) {
        Entry& entry = m_entries[key];
        if (std::exchange(entry.rank, rank) != rank) {
            entry.onRank = 0;
            entry.longest = {};
        }
        entry.onRank += sum.total();
        entry.longest = std::ranges::max(entry.longest, sum.longest, {}, &TimeRange::length);
        entry.ofReason[reason] += sum.total();
        entry.job.site = site;
        addPlaces(entry.job.byPlace, sum.byPlace);
        if (entry.onRank > entry.job.onWorstRank) {
            entry.job.worstRank = rank;
            entry.job.onWorstRank = entry.onRank;
            entry.job.longest = entry.longest;
        }
    }

    std::vector<JobIdle> means(const StringPool& strings, std::int64_t ranks) const {
        std::vector<JobIdle> all;
        for (const auto& [key, entry] : m_entries) {
            JobIdle& job = all.emplace_back(entry.job);
            job.reason = std::ranges::max_element(entry.ofReason, {}, [](const auto& e) { return e.second; })->first;
            for (Ns& time : job.byPlace) {
                time = (time + ranks / 2) / ranks;
                job.total += time;
            }
        }
        std::ranges::sort(all, {}, [&strings](const JobIdle& job) {
            return std::tuple(-job.total, job.reason, strings.view(job.site.line), strings.view(job.site.name));
        });
        return all;
    }

private:
    struct Entry {
        JobIdle job;
        std::map<IdleReason, Ns> ofReason;
        std::int64_t rank = noId;
        Ns onRank = 0;
        TimeRange longest;
    };

    std::map<Key, Entry> m_entries;
};

/// Appends the times of `sums` to the table's rows, which hold what they are about.
void addJobColumns(Table& table, std::span<const JobIdle> sums, Ns whole, bool ofSeveralRanks) {
    std::array<Ns, idlePlaceCount> totals{};
    for (const JobIdle& sum : sums)
        addPlaces(totals, sum.byPlace);
    const Audience ofRanks = ofSeveralRanks ? Audience::All : Audience::Programs;
    append(table.columns,
           std::vector<Column>{
               {"ns", Text::tr("Idle"), Kind::Duration, Audience::All,
                Text::tr("Idle time per step, including that between steps, averaged across ranks.")},
               {"share", Text::tr("Share"), Kind::Share, Audience::All, Text::tr("Its share of all idle time.")}});
    append(table.columns, placeColumns(totals));
    append(table.columns, std::vector<Column>{{"worst_rank", Text::tr("Top rank"), Kind::Id, ofRanks,
                                               Text::tr("The rank that spends the most time in it.")},
                                              {"worst_ns", Text::tr("On that rank"), Kind::Duration, ofRanks,
                                               Text::tr("Its time on that rank.")}});
    for (std::size_t row = 0; row < sums.size(); ++row) {
        const JobIdle& sum = sums[row];
        append(table.rows.stored()[row], Row{sum.total, shareOf(sum.total, whole), sum.byPlace[0], sum.byPlace[1],
                                             sum.byPlace[2], idCell(sum.worstRank), sum.onWorstRank});
    }
    table.leadOf = [kept = std::vector(sums.begin(), sums.end())](std::size_t row) {
        return leadToGap(kept[row].worstRank, kept[row].longest, kept[row].reason);
    };
}

BarChart chartOfCauses(const Text& title) {
    BarChart chart{.title = title};
    for (std::size_t cause = 0; cause < idleCauseCount; ++cause)
        chart.series.push_back(
            {idleCauseTitle(static_cast<IdleCause>(cause)), idleCauseColour(static_cast<IdleCause>(cause))});
    return chart;
}

void addCauseBar(BarChart& chart, BarChart::Bar bar, const std::array<Ns, idleCauseCount>& times) {
    chart.bars.push_back(std::move(bar));
    for (std::size_t cause = 0; cause < idleCauseCount; ++cause)
        chart.series[cause].values.push_back(times[cause]);
}

BarChart withoutAbsentCauses(BarChart chart) {
    std::erase_if(chart.series, [](const BarChart::Series& series) {
        return std::ranges::all_of(series.values, [](Ns time) { return time == 0; });
    });
    return chart;
}

} // namespace

std::vector<JobIdle> idleByReason(const Dataset& data, const std::vector<RankIdle>& ranks) {
    JobIdles<IdleReason> sums;
    for (const RankIdle& rank : ranks) {
        for (const auto& [inLayer, sum] : rank.reasons) {
            IdleReason reason = inLayer;
            reason.layer = noId;
            sums.add(reason, {}, reason, data.profile().ranks[rank.rank].id, sum);
        }
    }
    return sums.means(*data.profile().strings, std::ssize(ranks));
}

std::vector<JobIdle> idleBySite(const Dataset& data, const std::vector<RankIdle>& ranks) {
    JobIdles<IdleSite> sums;
    for (const RankIdle& rank : ranks)
        for (const auto& [key, sum] : rank.sites)
            sums.add(key.first, key.first, key.second, data.profile().ranks[rank.rank].id, sum);
    return sums.means(*data.profile().strings, std::ssize(ranks));
}

Table idleCauseTable(const Dataset& data, const RankIdles& ranks) {
    using Entry = std::pair<std::int64_t, const std::pair<const IdleReason, IdleSum>*>;
    const auto entries = std::make_shared<std::vector<Entry>>();
    std::array<Ns, idlePlaceCount> totals{};
    for (const RankIdle& rank : *ranks) {
        for (const auto& entry : rank.reasons) {
            entries->emplace_back(data.profile().ranks[rank.rank].id, &entry);
            addPlaces(totals, entry.second.byPlace);
        }
    }
    std::ranges::stable_sort(*entries, {},
                             [](const Entry& e) { return std::pair(e.first, -e.second->second.total()); });

    Table table{Text::tr("Idle time by rank"), {{"rank", Text::tr("Rank"), Kind::Id}}};
    append(table.columns, reasonColumns());
    table.columns.push_back(
        {"ns", Text::tr("In the step table"), Kind::Duration, Audience::All,
         Text::tr(
             "Per step. A rank's rows add up to Idle in its step table, which may leave out the time between steps.")});
    append(table.columns, placeColumns(totals));
    // The entries point into `ranks`.
    table.rows = {entries->size(), [entries, ranks](std::size_t index) {
                      const auto& [reason, sum] = *(*entries)[index].second;
                      Row row{(*entries)[index].first};
                      append(row, reasonCells(reason));
                      append(row, Row{sum.listed, sum.byPlace[0], sum.byPlace[1], sum.byPlace[2]});
                      return row;
                  }};
    table.leadOf = [entries, ranks](std::size_t index) {
        const auto& [rank, entry] = (*entries)[index];
        return leadToGap(rank, entry->second.longest, entry->first);
    };
    return table;
}

Table idleSummaryTable(const std::vector<JobIdle>& reasons, Ns whole, bool ofSeveralRanks) {
    Table table{Text::tr("Idle time by cause"), reasonColumns()};
    for (const JobIdle& sum : reasons)
        table.rows.push_back(reasonCells(sum.reason));
    addJobColumns(table, reasons, whole, ofSeveralRanks);
    return table;
}

Table idleLineTable(const Dataset& data, std::span<const JobIdle> sites, Ns whole, bool ofSeveralRanks) {
    const auto ifAny = [sites](StringId IdleSite::*part) {
        return std::ranges::any_of(sites, [part](const JobIdle& sum) { return sum.site.*part != StringId::None; })
                   ? Audience::All
                   : Audience::Programs;
    };
    Table table{Text::tr("Idle time by line"),
                {{"line", Text::tr("Line of code"), Kind::Frame, ifAny(&IdleSite::line),
                  Text::tr("The line of your code that the host was running, or that launched the next kernel.")},
                 {"op", Text::tr("Call"), Kind::Name, ifAny(&IdleSite::name),
                  Text::tr("The operator or call, if the line of your code is unknown.")}}};
    append(table.columns, reasonColumns());
    table.columns.end()[-2].audience = Audience::Nobody;
    table.columns.back().title = Text::tr("Main cause");
    for (const JobIdle& sum : sites) {
        Row row{textOrNone(data, sum.site.line), textOrNone(data, sum.site.name)};
        append(row, reasonCells(sum.reason));
        table.rows.push_back(std::move(row));
    }
    addJobColumns(table, sites, whole, ofSeveralRanks);
    return table;
}

Table longGapTable(const Dataset& data, const std::vector<RankIdle>& ranks, std::size_t most) {
    const Profile& job = data.profile().wholeJob();
    std::vector<std::pair<const Rank*, LongGap>> gaps;
    for (const RankIdle& rank : ranks)
        for (const LongGap& gap : rank.gaps)
            gaps.emplace_back(&job.ranks[rank.rank], gap);
    const auto end = gaps.begin() + static_cast<std::ptrdiff_t>(std::min(most, gaps.size()));
    std::ranges::partial_sort(gaps, end, {}, [](const auto& entry) {
        return std::tuple(-entry.second.time.length(), entry.first->id, entry.second.time.start);
    });
    gaps.erase(end, gaps.end());

    Table table{Text::tr("Longest gaps"),
                {{"rank", Text::tr("Rank"), Kind::Id},
                 {"step", Text::tr("Step"), Kind::Id},
                 {"start_ns", Text::tr("Start"), Kind::Duration, Audience::All,
                  Text::tr("From the start of the capture, as on the timeline's ruler.")},
                 {"duration_ns", Text::tr("Duration"), Kind::Duration},
                 {"place", Text::tr("Place"), Kind::Text, Audience::Programs},
                 {"place_label", Text::tr("Place"), Kind::Text, Audience::Readers,
                  Text::tr("Marks a gap between steps, or at the start or end of the capture.")},
                 {"line", Text::tr("Line of code"), Kind::Frame},
                 {"op", Text::tr("Call"), Kind::Name, Audience::Programs},
                 {"next_kernel", Text::tr("Next kernel"), Kind::Name, Audience::All,
                  Text::tr("The kernel that ends the gap. It is not necessarily the cause.")}}};
    const std::vector<Column> ofReason = reasonColumns();
    table.columns.insert(table.columns.begin() + 6, ofReason.begin(), ofReason.end());
    table.columns[8].audience = Audience::Nobody;
    table.columns[9].title = Text::tr("Main cause");
    for (std::size_t index = 0; index < idleCauseCount; ++index) {
        const auto cause = static_cast<IdleCause>(index);
        table.columns.push_back(
            {idleCauseKey(cause) + "_ns", idleCauseTitle(cause), Kind::Duration, Audience::Programs});
    }
    const bool hasLines = std::ranges::any_of(
        gaps, [&data](const auto& entry) { return data.ownFrame(entry.second.main.stack) != StringId::None; });
    const bool hasPlaces =
        std::ranges::any_of(gaps, [](const auto& entry) { return entry.second.place != IdlePlace::InStep; });
    std::ranges::find(table.columns, "line", &Column::key)->audience = hasLines ? Audience::All : Audience::Programs;
    std::ranges::find(table.columns, "place_label", &Column::key)->audience =
        hasPlaces ? Audience::Readers : Audience::Nobody;
    const Ns origin = originOf(job);
    std::vector<std::shared_ptr<const Lead>> leads;
    for (const auto& [rank, gap] : gaps) {
        Row row{rank->id,
                idCell(gap.step),
                gap.time.start - origin,
                gap.time.length(),
                idlePlaceKey(gap.place),
                gap.place == IdlePlace::InStep ? Text() : idlePlaceTitle(gap.place)};
        append(row, reasonCells(gap.main.reason));
        append(row, Row{textOrNone(data, data.ownFrame(gap.main.stack)), textOrNone(data, gap.main.name),
                        textOrNone(data, gap.next ? rank->kernels.name[*gap.next] : StringId::None)});
        row.insert(row.end(), gap.byCause.begin(), gap.byCause.end());
        table.rows.push_back(std::move(row));
        leads.push_back(leadToGap(rank->id, gap.time, gap.main.reason));
    }
    table.leadOf = [leads](std::size_t row) { return leads[row]; };
    return table;
}

BarChart idleReasonChart(const std::vector<JobIdle>& reasons) {
    constexpr std::size_t mostBars = 10;
    BarChart chart = chartOfCauses(Text::tr("Idle time by cause"));
    for (const JobIdle& sum : std::span(reasons).first(std::min(reasons.size(), mostBars))) {
        std::array<Ns, idleCauseCount> times{};
        times[static_cast<std::size_t>(sum.reason.cause)] = sum.total;
        addCauseBar(chart, {idleDetailTitle(sum.reason)}, times);
    }
    return withoutAbsentCauses(std::move(chart));
}

BarChart idleRankChart(const Dataset& data, const std::vector<RankIdle>& ranks, const Filter& scope) {
    constexpr std::size_t mostBars = 16;
    std::multimap<Ns, const RankIdle*, std::greater<>> idlest;
    for (const RankIdle& rank : ranks)
        idlest.emplace(rank.total(), &rank);
    BarChart chart = chartOfCauses(Text::tr("Ranks with the most idle time"));
    for (auto rank = idlest.begin(); rank != idlest.end() && chart.bars.size() < mostBars; ++rank) {
        std::array<Ns, idleCauseCount> times{};
        for (const auto& [reason, sum] : rank->second->reasons)
            times[static_cast<std::size_t>(reason.cause)] += sum.total();
        Filter own = scope;
        own.ranks = {data.profile().ranks[rank->second->rank].id};
        addCauseBar(chart, {Text::tr("Rank %1").arg(*own.ranks.begin()), own}, times);
    }
    return withoutAbsentCauses(std::move(chart));
}

} // namespace npulens
