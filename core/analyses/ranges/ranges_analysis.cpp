#include "core/analyses/ranges/ranges_analysis.h"

#include "core/analyses/ranges/timed_ranges.h"
#include "core/base/append.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/query/time_cut.h"
#include "core/result/lead.h"

#include <numeric>

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

/// On the host, on the device, and of the kernels.
using RangeTimes = std::array<std::optional<Ns>, 3>;

struct RangeMeasure {
    QString key;
    Text title;
    Text meaning;
};

const std::array<RangeMeasure, 3>& rangeMeasures() {
    static const std::array<RangeMeasure, 3> measures{
        {{"host", Text::tr("On the host"), Text::tr("From the range's start to its end on the host.")},
         {"device", Text::tr("On the device"),
          Text::tr("From the range's start to its end on its stream. Unknown if the range was given no stream.")},
         {"kernel", Text::tr("Its kernels"),
          Text::tr("The total time of the compute kernels launched inside the range.")}}};
    return measures;
}

RangeTimes timesOf(const TimedRange& range) {
    return {range.source == RangeSource::LoneMark ? std::nullopt : std::optional(range.host.length()),
            range.device ? std::optional(range.device->length()) : std::nullopt, range.kernels};
}

/// All occurrences of one name on one rank.
struct RangeSum {
    std::int64_t rank = 0;
    const TimedRange* longest = nullptr;
    std::int64_t count = 0;
    RangeTimes perStep;
    Ns hostInAll = 0;
};

struct RankRanges {
    std::int64_t id = 0;
    std::vector<TimedRange> ranges;
    std::vector<RangeSum> sums;
};

using JobRanges = std::shared_ptr<const std::vector<RankRanges>>;

/// `steps` is 0 where there are none.
std::vector<RangeSum> sumRanges(const RankRanges& rank, std::int64_t steps) {
    std::vector<RangeSum> sums;
    std::map<std::pair<StringId, StringId>, std::size_t> places;
    for (const TimedRange& range : rank.ranges) {
        const auto [place, isNew] = places.try_emplace({range.name, range.domain}, sums.size());
        RangeSum& sum = isNew ? sums.emplace_back(RangeSum{rank.id, &range}) : sums[place->second];
        ++sum.count;
        sum.hostInAll += range.host.length();
        sum.longest = range.host.length() > sum.longest->host.length() ? &range : sum.longest;
        const RangeTimes times = timesOf(range);
        for (std::size_t measure = 0; measure < times.size(); ++measure)
            if (times[measure] && !range.isInsideItself && (steps == 0 || range.step != noId))
                sum.perStep[measure] = sum.perStep[measure].value_or(0) + *times[measure];
    }
    for (RangeSum& sum : sums)
        for (std::optional<Ns>& time : sum.perStep)
            if (time && steps > 0)
                time = (*time + steps / 2) / steps;
    std::ranges::stable_sort(sums, std::greater(), [](const RangeSum& sum) { return sum.perStep[0]; });
    return sums;
}

JobRanges rangesOfJob(const Context& context) {
    const Profile& profile = context.profile();
    const auto job = std::make_shared<std::vector<RankRanges>>(profile.ranks.size());
    parallelFor(job->size(), [&](std::size_t index, std::size_t) {
        context.progress.throwIfCancelled();
        const Rank& rank = profile.ranks[index];
        if (!context.filter.hasRank(rank.id) || !rank.activity)
            return;
        RankRanges& own = (*job)[index];
        own = {rank.id, timedRangesOf(profile, static_cast<std::uint32_t>(index), context.filter)};
        own.sums = sumRanges(own, std::ranges::count_if(rank.activity->steps, [&](const StepWindow& window) {
                                 return context.filter.hasStep(window.step);
                             }));
    });
    std::erase_if(*job, [](const RankRanges& rank) { return rank.ranges.empty(); });
    return job;
}

std::vector<Column> rangeNameColumns() {
    return {{"name", Text::tr("Name")},
            {"domain", Text::tr("Domain"), Kind::Text, Audience::All, Text::tr("The MSTX domain that it belongs to.")},
            {"source", Text::tr("Kind"), Kind::Text, Audience::Programs}};
}

Row rangeNameCells(const Dataset& data, const TimedRange& range) {
    static const QStringList sources{"range", "marks", "mark"};
    return {data.text(range.name), range.domain == StringId::None ? Cell() : Cell(data.text(range.domain)),
            sources[static_cast<qsizetype>(range.source)]};
}

void addMeasureColumns(Table& table) {
    for (const RangeMeasure& measure : rangeMeasures())
        table.columns.push_back({measure.key + "_ns", measure.title, Kind::Duration, Audience::All, measure.meaning});
}

std::shared_ptr<const Lead> leadToRange(const Dataset& data, std::int64_t rank, const TimedRange& range) {
    return std::make_shared<const Lead>(Lead{Lead::Place::Timeline,
                                             {.ranks = {rank}},
                                             Text::literal(data.text(range.name)),
                                             {{rank, {.stretches = {range.host}}}}});
}

/// The mean, least, median and most of one measure over the ranks that have it, and the ranks of the extremes.
Row spreadOverRanks(const std::vector<const RangeSum*>& sums, std::size_t measure) {
    std::vector<Ns> times;
    std::vector<std::int64_t> ranks;
    for (const RangeSum* sum : sums) {
        if (const std::optional<Ns> time = sum->perStep[measure]) {
            times.push_back(*time);
            ranks.push_back(sum->rank);
        }
    }
    if (times.empty())
        return Row(6);
    const auto least = std::ranges::min_element(times) - times.begin();
    const auto most = std::ranges::max_element(times) - times.begin();
    Row row{(std::accumulate(times.begin(), times.end(), Ns{0}) + std::ssize(times) / 2) / std::ssize(times),
            times[least], ranks[least], ranks[most], times[most]};
    row.emplace_back(interpolatedPercentile(times, 50));
    return row;
}

Table rangeNameTable(const Dataset& data, const JobRanges& job, std::size_t most) {
    std::map<std::pair<std::string_view, std::string_view>, std::vector<const RangeSum*>> ofName;
    const StringPool& strings = *data.profile().strings;
    for (const RankRanges& rank : *job)
        for (const RangeSum& sum : rank.sums)
            ofName[{strings.view(sum.longest->name), strings.view(sum.longest->domain)}].push_back(&sum);
    std::multimap<Ns, const std::vector<const RangeSum*>*, std::greater<>> byTime;
    for (const auto& [name, sums] : ofName) {
        Ns time = 0;
        for (const RangeSum* sum : sums)
            time += std::max(sum->perStep[0].value_or(0), sum->perStep[1].value_or(0));
        byTime.emplace(time / std::ssize(sums), &sums);
    }

    const Audience ofRanks = job->size() > 1 ? Audience::All : Audience::Programs;
    Table table{Text::tr("Ranges by name"), rangeNameColumns()};
    table.columns.push_back({"rank_count", Text::tr("Rank count"), Kind::Count, ofRanks});
    table.columns.push_back({"count", Text::tr("Count"), Kind::Count});
    for (std::size_t index = 0; index < rangeMeasures().size(); ++index) {
        const auto& [key, title, meaning] = rangeMeasures()[index];
        const bool isKnown = std::ranges::any_of(*job, [index](const RankRanges& rank) {
            return std::ranges::any_of(rank.sums,
                                       [index](const RangeSum& sum) { return sum.perStep[index].has_value(); });
        });
        const Audience ofWorst = isKnown && key != "kernel" ? ofRanks : Audience::Programs;
        append(table.columns,
               std::vector<Column>{
                   {key + "_ns", title, Kind::Duration, isKnown ? Audience::All : Audience::Programs, meaning},
                   {key + "_min_ns", Text::tr("Min"), Kind::Duration, Audience::Programs},
                   {key + "_min_rank", Text::tr("Rank"), Kind::Id, Audience::Programs},
                   {key + "_max_rank", Text::tr("Top rank"), Kind::Id, ofWorst,
                    Text::tr("The rank that spends the most time in it.")},
                   {key + "_max_ns", Text::tr("On that rank"), Kind::Duration, ofWorst,
                    Text::tr("Its time on that rank.")},
                   {key + "_median_ns", Text::tr("Median"), Kind::Duration, Audience::Programs}});
    }
    std::vector<const RangeSum*> worst;
    for (auto entry = byTime.begin(); entry != byTime.end() && worst.size() < most; ++entry) {
        const std::vector<const RangeSum*>& sums = *entry->second;
        worst.push_back(std::ranges::max(sums, {}, &RangeSum::perStep));
        Row row = rangeNameCells(data, *worst.back()->longest);
        row.emplace_back(std::ssize(sums));
        row.emplace_back(std::transform_reduce(sums.begin(), sums.end(), std::int64_t{0}, std::plus(),
                                               std::mem_fn(&RangeSum::count)));
        for (std::size_t measure = 0; measure < rangeMeasures().size(); ++measure)
            append(row, spreadOverRanks(sums, measure));
        table.rows.push_back(std::move(row));
    }
    table.leadOf = [&data, job, worst](std::size_t row) {
        return leadToRange(data, worst[row]->rank, *worst[row]->longest);
    };
    return table;
}

/// Lazy rows for the first `most` items of each rank. `rangeOf` gives the range that an item leads to.
template <typename Item, typename Cells, typename RangeOf>
void listOfEachRank(Table& table, const Dataset& data, const JobRanges& job, std::vector<Item> RankRanges::*list,
                    std::size_t most, Cells cellsOf, RangeOf rangeOf) {
    std::vector<std::size_t> firsts{0};
    for (const RankRanges& rank : *job)
        firsts.push_back(firsts.back() + std::min((rank.*list).size(), most));
    const auto at = [job, list, firsts](std::size_t row) {
        const auto rank = std::ranges::upper_bound(firsts, row) - firsts.begin() - 1;
        return std::pair((*job)[rank].id, &((*job)[rank].*list)[row - firsts[rank]]);
    };
    table.columns.insert(table.columns.begin(), {"rank", Text::tr("Rank"), Kind::Id});
    table.rows = {firsts.back(), [&data, at, cellsOf, rangeOf](std::size_t index) {
                      const auto [rank, item] = at(index);
                      Row row{rank};
                      append(row, rangeNameCells(data, rangeOf(*item)));
                      append(row, cellsOf(*item));
                      return row;
                  }};
    table.leadOf = [&data, at, rangeOf](std::size_t index) {
        const auto [rank, item] = at(index);
        return leadToRange(data, rank, rangeOf(*item));
    };
}

Row measureCells(const RangeTimes& times) {
    return {optionalCell(times[0]), optionalCell(times[1]), optionalCell(times[2])};
}

Table rangeRankTable(const Dataset& data, const JobRanges& job, std::size_t most) {
    Table table{Text::tr("Ranges by rank"), rangeNameColumns()};
    addMeasureColumns(table);
    append(table.columns, std::vector<Column>{{"count", Text::tr("Count"), Kind::Count},
                                              {"mean_ns", Text::tr("Mean"), Kind::Duration, Audience::All,
                                               Text::tr("The time of one occurrence on the host.")},
                                              {"max_ns", Text::tr("Max"), Kind::Duration, Audience::All,
                                               Text::tr("The time of one occurrence on the host.")}});
    const auto cellsOf = [](const RangeSum& sum) {
        Row row = measureCells(sum.perStep);
        const bool isTimed = sum.longest->source != RangeSource::LoneMark;
        append(row, Row{sum.count, isTimed ? Cell(sum.hostInAll / sum.count) : Cell(),
                        optionalCell(timesOf(*sum.longest)[0])});
        return row;
    };
    listOfEachRank(table, data, job, &RankRanges::sums, most, cellsOf,
                   [](const RangeSum& sum) -> const TimedRange& { return *sum.longest; });
    return table;
}

Table rangeCallTable(const Dataset& data, const JobRanges& job, std::size_t most) {
    Table table{Text::tr("Single ranges"), rangeNameColumns()};
    addMeasureColumns(table);
    append(table.columns, std::vector<Column>{{"step", Text::tr("Step"), Kind::Id},
                                              {"start_ns", Text::tr("Start"), Kind::Duration, Audience::All,
                                               Text::tr("From the start of the capture, as on the timeline's ruler.")},
                                              {"parent", Text::tr("Parent"), Kind::Text, Audience::All,
                                               Text::tr("The enclosing range on the same thread.")}});
    const auto cellsOf = [&data, origin = originOf(data.profile().wholeJob())](const TimedRange& range) {
        Row row = measureCells(timesOf(range));
        append(row, Row{idCell(range.step), range.host.start - origin,
                        range.parent == StringId::None ? Cell() : Cell(data.text(range.parent))});
        return row;
    };
    listOfEachRank(table, data, job, &RankRanges::ranges, most, cellsOf, std::identity());
    return table;
}

Text whyNoRanges(const Profile& profile) {
    return Text::sentences(
        {Text::tr("These ranks and steps have no MSTX ranges."),
         profile.isGpu()
             ? Text()
             : Text::tr("To time your own code, wrap it in mstx.range_start and range_end, and capture with "
                        "mstx=True."),
         Text::tr("For the kernel time of record_function ranges, group the operators by range (ops --by range).")});
}

Result runRanges(const Context& context) {
    const Dataset& data = *context.data;
    const JobRanges job = rangesOfJob(context);
    const bool isBrief = context.purpose == Purpose::Report;
    const std::size_t most = context.arguments.count("top").value_or(isBrief ? 15 : SIZE_MAX);
    const bool hasSteps = std::ranges::any_of(
        context.profile().ranks, [](const Rank& rank) { return rank.activity && !rank.activity->steps.empty(); });
    Section section{Text::tr("Ranges")};
    section.blocks.emplace_back(
        job->empty() ? whyNoRanges(context.profile())
        : hasSteps   ? Text::tr("Times are per step, and a range belongs to the step in which it begins. Nested ranges "
                                  "also count in their parents.")
                     : Text::tr("Times are for the whole capture. Nested ranges also count in their parents."));
    section.blocks.emplace_back(Listing{"names", rangeNameTable(data, job, most)});
    Result result{.csv = [&data, job, most] { return rangeRankTable(data, job, most); }};
    if (!isBrief)
        section.blocks.emplace_back(Listing{"ranges", result.csv()});
    if (context.purpose == Purpose::Alone)
        section.blocks.emplace_back(Listing{"calls", rangeCallTable(data, job, most)});
    result.sections = {std::move(section)};
    return result;
}

} // namespace

Analysis rangesAnalysis() {
    return {.id = "ranges",
            .title = Text::tr("Ranges"),
            .help = Text::tr("List the time of MSTX ranges, by name and rank"),
            .scope = Analysis::Scope::Ranks,
            .parameters = {{"top", Parameter::Kind::Count, Text::tr("Only the first N rows of each rank")}},
            .examples = {"./profile --top 20", "./profile --table calls -o ranges.csv"},
            .run = runRanges};
}

} // namespace npulens
