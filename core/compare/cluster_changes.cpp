#include "core/compare/cluster_changes.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/compare/step_changes.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/steps/call_split.h"
#include "core/derive/steps/step_means.h"
#include "core/query/link_matrix.h"
#include "core/result/picture.h"

#include <cmath>

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

std::vector<Column> presenceColumns() {
    return {{"status", Text::tr("Status"), Kind::Text, Audience::Programs}, remarkColumn()};
}

Row presenceCells(bool inBaseline, bool inCandidate) {
    return inBaseline && inCandidate ? Row{QString("both"), Text()}
           : inBaseline              ? Row{QString("removed"), Text::tr("only in the baseline")}
                                     : Row{QString("added"), Text::tr("only in the candidate")};
}

/// One rank on one side.
struct RankFigures {
    StepTime mean;
    /// All its communication, the part beside compute, and that of its calls in transit and waiting.
    std::array<std::optional<Spread>, 4> communication;
};

std::optional<RankFigures> figuresOf(const Side& side, std::optional<std::uint32_t> index, bool perStep) {
    if (!index)
        return std::nullopt;
    const Rank& rank = side.data.profile().ranks[*index];
    const std::vector<StepTime> times = stepsForMeans(rank, side.filter.steps);
    if (times.empty())
        return std::nullopt;
    RankFigures figures{perStep ? meanStepOf(times) : wholeTimeOf(rank, side.filter)};
    if (!perStep)
        return figures;
    const std::map<std::int64_t, CallSplit> splits = callSplitOfSteps(rank);
    std::array<std::vector<double>, 4> ofSteps;
    std::set<std::int64_t> steps;
    for (const StepTime& time : times) {
        const double overlapped = time.columns[OverlappedColumn] * 1000;
        ofSteps[0].push_back(overlapped + static_cast<double>(time.exposedCommunication));
        ofSteps[1].push_back(overlapped);
        // A step without a recorded transit is not one that had none.
        if (const auto split = splits.find(time.step); split != splits.end() && steps.insert(time.step).second) {
            ofSteps[2].push_back(static_cast<double>(split->second.transit));
            ofSteps[3].push_back(static_cast<double>(split->second.waiting));
        }
    }
    for (std::size_t part = 0; part < ofSteps.size(); ++part)
        if (const Spread spread = spreadOfValues(ofSteps[part]); spread.count > 0 && std::isfinite(spread.mean))
            figures.communication[part] = spread;
    return figures;
}

class RankComparer {
public:
    RankComparer(const std::array<Side, 2>& sides, bool perStep, std::optional<double> scale)
        : m_sides(sides), m_perStep(perStep), m_scale(scale) {}

    void add(const std::array<std::optional<std::uint32_t>, 2>& indices) {
        const std::array figures{figuresOf(m_sides[0], indices[0], m_perStep),
                                 figuresOf(m_sides[1], indices[1], m_perStep)};
        if (!figures[0] && !figures[1])
            return;
        const auto rankOn = [&](std::size_t side) -> const Rank& {
            return m_sides[side].data.profile().ranks[indices[side].value_or(0)];
        };
        const std::int64_t id = rankOn(figures[0] ? 0 : 1).id;
        const std::array<RankFigures, 2> both{figures[0].value_or(RankFigures()), figures[1].value_or(RankFigures())};
        std::array means{both[0].mean, both[1].mean};
        const bool withCopies = rankOn(0).activity && rankOn(1).activity;
        if (figures[0] && figures[1])
            means = madeAlike(means, withCopies);
        else
            m_onlyOn[figures[0] ? 0 : 1].insert(id);

        const Row presence = presenceCells(figures[0].has_value(), figures[1].has_value());
        const auto addChange = [&](const QString& key, const Text& title, const TimeChange& time) {
            Row row{id, title, key};
            append(row, time.cells(m_scale.has_value()));
            append(row, presence);
            if (time.judged)
                row.back() = time.remark();
            m_table.rows.push_back(std::move(row));
            m_hasNoise = m_hasNoise || time.hasNoise();
            m_rows.push_back({indices, key, title});
        };
        const auto seriesOn = [&](std::size_t side) {
            return StepSeries(m_sides[side].data, {{rankOn(side).id}, m_sides[side].filter.steps});
        };
        const std::array series{seriesOn(0), seriesOn(1)};
        const auto addPart = [&](const StepPart& part) {
            if (m_perStep && figures[0] && figures[1])
                addChange(part.key, part.title, changeOfPart(part, series, means, withCopies, m_scale));
            else
                addChange(part.key, part.title,
                          TimeChange{{figures[0] ? std::optional(part.of(means[0])) : std::nullopt,
                                      figures[1] ? std::optional(part.of(means[1])) : std::nullopt}});
        };
        addPart({"total", Text::tr("Total"), [](const StepTime& time) { return time.length(); }});
        std::ranges::for_each(stepParts(means), addPart);
        static const std::array<std::pair<QString, Text>, 4> ofCommunication{
            {{"communication", Text::tr("All communication")},
             {"overlapped", Text::tr("Communication, overlapped")},
             {"transit", Text::tr("Communication, in transit")},
             {"wait", Text::tr("Communication, waiting")}}};
        for (std::size_t part = 0; part < ofCommunication.size(); ++part) {
            const std::optional<Spread>& before = both[0].communication[part];
            const std::optional<Spread>& after = both[1].communication[part];
            const TimeChange time = TimeChange::of(before, after, m_scale);
            if (time.times[0] > 0 || time.times[1] > 0)
                addChange(ofCommunication[part].first, ofCommunication[part].second,
                          before && after ? time : TimeChange{time.times});
        }
        if (figures[0] && figures[1] && m_perStep) {
            const TimeChange compute = changeOfPart(stepParts(means).front(), series, means, withCopies, m_scale);
            m_computeChanges.emplace(compute.size(), id);
            m_computeDiffers = m_computeDiffers || !compute.isWithinNoise();
        }
    }

    ChangeList list() && {
        m_table.columns = {{"rank", Text::tr("Rank"), Kind::Id},
                           {"item", Text::tr("Item")},
                           {"part", Text::tr("Item"), Kind::Text, Audience::Programs}};
        append(m_table.columns, timeChangeColumns({m_scale.has_value(), m_perStep, m_hasNoise}));
        append(m_table.columns, presenceColumns());
        const auto rows = std::make_shared<const std::vector<RankRow>>(std::move(m_rows));
        m_table.depthOf = [rows](std::size_t row) { return (*rows)[row].part == "total" ? 0 : 1; };
        return {std::move(m_table), [rows](const std::array<Side, 2>&, std::size_t row) {
                    const RankRow& own = (*rows)[row];
                    RowSubject subject{.title = own.title,
                                       .isIdleTime = own.part == "idle" || own.part == "between_steps"};
                    for (std::size_t side = 0; side < 2; ++side)
                        subject.sides[side].rank = own.ranks[side];
                    return subject;
                }};
    }

    void addNotes(std::vector<Text>& notes) const {
        if (m_computeDiffers && m_computeChanges.begin()->first != m_computeChanges.rbegin()->first)
            notes.push_back(Text::tr("The change in compute ranges from %1 on rank %2 to %3 on rank %4.")
                                .arg(formatChange(m_computeChanges.begin()->first))
                                .arg(m_computeChanges.begin()->second)
                                .arg(formatChange(m_computeChanges.rbegin()->first))
                                .arg(m_computeChanges.rbegin()->second));
        const std::array texts{Text::tr("Ranks that only the baseline has: %1."),
                               Text::tr("Ranks that only the candidate has: %1.")};
        for (std::size_t side = 0; side < 2; ++side)
            if (!m_onlyOn[side].empty())
                notes.push_back(texts[side].arg(formatRangesBriefly(m_onlyOn[side])));
    }

private:
    struct RankRow {
        std::array<std::optional<std::uint32_t>, 2> ranks;
        QString part;
        Text title;
    };

    const std::array<Side, 2>& m_sides;
    bool m_perStep;
    std::optional<double> m_scale;
    Table m_table{Text::tr("Rank by rank")};
    std::vector<RankRow> m_rows;
    bool m_hasNoise = false;
    bool m_computeDiffers = false;
    std::array<std::set<std::int64_t>, 2> m_onlyOn;
    std::set<std::pair<Ns, std::int64_t>> m_computeChanges;
};

struct LinkChange {
    std::int64_t source = 0;
    std::int64_t target = 0;
    std::array<std::optional<LinkMatrix::Entry>, 2> sides;
    std::optional<Difference> judged{}; ///< Of its bandwidth.

    double size(std::size_t side) const { return sides[side].value_or(LinkMatrix::Entry()).size; }
    std::optional<double> bandwidth(std::size_t side) const {
        return sides[side].value_or(LinkMatrix::Entry()).bandwidth();
    }
    /// How many times as long a byte takes in the candidate.
    std::optional<double> slowdown() const {
        const auto before = bandwidth(0);
        const auto after = bandwidth(1);
        return before && after ? std::optional(*before / *after) : std::nullopt;
    }
    /// What the candidate's traffic takes more than it would at the baseline's bandwidth, in milliseconds.
    double cost() const { return sides[1].value_or(LinkMatrix::Entry()).time * (1 - 1 / slowdown().value_or(1)); }
};

/// How the bandwidth of each link of a side varies from step to step.
class LinkSpreads {
public:
    explicit LinkSpreads(const Side& side) {
        const Profile& profile = side.data.profile();
        const Steps steps = linkSteps(profile, clusterSteps(profile, side.filter));
        for (const CommunicationGroup& group : clusterOf(profile).groups)
            for (const Link& link : group.links)
                if (link.addsUp() && !link.isLocal() && includes(steps, link.step))
                    m_parts.push_back(
                        {{link.source.rank, link.target.rank, link.transport}, link.step, link.size, link.time});
        std::ranges::stable_sort(m_parts, {}, [](const Part& part) { return std::pair(part.link, part.step); });
    }

    Spread of(const LinkChange& change, std::size_t side) const {
        const Key link{change.source, change.target, change.sides[side].value_or(LinkMatrix::Entry()).transport};
        std::vector<double> bandwidths;
        for (auto part = std::ranges::lower_bound(m_parts, link, {}, &Part::link);
             part != m_parts.end() && part->link == link;) {
            LinkMatrix::Entry sum;
            for (const std::int32_t step = part->step;
                 part != m_parts.end() && part->link == link && part->step == step; ++part) {
                sum.size += part->size;
                sum.time += part->time;
            }
            if (const std::optional<double> bandwidth = sum.bandwidth())
                bandwidths.push_back(*bandwidth);
        }
        Spread spread = spreadOfValues(bandwidths);
        spread.mean = change.bandwidth(side).value_or(0);
        return spread;
    }

private:
    using Key = std::tuple<std::int64_t, std::int64_t, StringId>;
    struct Part {
        Key link;
        std::int32_t step = noId;
        double size = 0;
        double time = 0;
    };

    std::vector<Part> m_parts;
};

/// A link that has one transport on each side is the same link, even if that has changed.
std::vector<LinkChange> linkChangesOf(const std::array<Side, 2>& sides, std::vector<Text>& notes) {
    std::map<std::pair<std::int64_t, std::int64_t>, std::array<std::vector<LinkMatrix::Entry>, 2>> ofEnds;
    std::array<bool, 2> hasLinks{};
    bool hasUnresolved = false;
    for (std::size_t side = 0; side < 2; ++side) {
        const auto& [data, filter] = sides[side];
        const LinkMatrix matrix = linkMatrix(data.profile(), {clusterSteps(data.profile(), filter)});
        for (const LinkMatrix::Entry& entry : matrix.entries) {
            const LinkEnd source = matrix.axis[entry.source].end;
            const LinkEnd target = matrix.axis[entry.target].end;
            if (entry.source == entry.target || !(entry.size > 0) ||
                !(filter.hasRank(source.rank) || filter.hasRank(target.rank)))
                continue;
            const bool isResolved = source.isResolved() && target.isResolved();
            (isResolved ? hasLinks[side] : hasUnresolved) = true;
            if (isResolved)
                ofEnds[{source.rank, target.rank}][side].push_back(entry);
        }
    }
    if (hasUnresolved)
        notes.push_back(Text::tr("Links to members whose rank is unknown are not compared."));
    if (hasLinks[0] != hasLinks[1]) {
        notes.push_back(notRecordedOn(hasLinks[0] ? 1 : 0, Text::tr("Links")));
        return {};
    }
    std::vector<LinkChange> changes;
    for (const auto& [ends, entries] : ofEnds) {
        std::map<std::string_view, LinkChange> ofTransport;
        const bool isSimple = entries[0].size() == 1 && entries[1].size() == 1;
        for (std::size_t side = 0; side < 2; ++side)
            for (const LinkMatrix::Entry& entry : entries[side])
                ofTransport
                    .try_emplace(isSimple ? "" : sides[side].data.profile().strings->view(entry.transport),
                                 LinkChange{ends.first, ends.second})
                    .first->second.sides[side] = entry;
        for (const auto& [transport, change] : ofTransport)
            changes.push_back(change);
    }
    const std::array spreads{LinkSpreads(sides[0]), LinkSpreads(sides[1])};
    for (LinkChange& change : changes)
        if (change.slowdown())
            change.judged = differenceOf(spreads[0].of(change, 0), spreads[1].of(change, 1));
    std::ranges::stable_sort(changes, std::greater(), [](const LinkChange& change) {
        return std::pair(change.slowdown().has_value(), std::abs(change.cost()));
    });
    if (const auto lone =
            std::ranges::count_if(changes, [](const LinkChange& c) { return !c.sides[0] || !c.sides[1]; }))
        notes.push_back(Text::tr("Links that only one side has: %1.").arg(lone));
    return changes;
}

Table linkChangeTable(const std::array<Side, 2>& sides, const std::vector<LinkChange>& changes) {
    Table table{
        Text::tr("Link by link"),
        {{"source", Text::tr("Source"), Kind::Id},
         {"target", Text::tr("Target"), Kind::Id},
         {"transport", Text::tr("Transport")},
         {"baseline_gb_s", Text::tr("Baseline"), Kind::Bandwidth, Audience::All,
          Text::tr("Size divided by transit time, in 10^9 bytes per second.")},
         {"candidate_gb_s", Text::tr("Candidate"), Kind::Bandwidth, Audience::All,
          Text::tr("Size divided by transit time, in 10^9 bytes per second.")},
         {"change_gb_s", Text::tr("Change"), Kind::Bandwidth, Audience::Programs},
         {"slowdown", Text::tr("Slowdown"), Kind::Factor, Audience::All,
          Text::tr("The baseline's bandwidth divided by the candidate's. Above 1, the link has become slower.")},
         {"baseline_bytes", Text::tr("Baseline traffic"), Kind::Bytes, Audience::All,
          Text::tr("The bytes that the link carried in the chosen steps.")},
         {"candidate_bytes", Text::tr("Candidate traffic"), Kind::Bytes, Audience::All,
          Text::tr("The bytes that the link carried in the chosen steps.")}}};
    append(table.columns,
           noiseColumns("noise_gb_s", Kind::Bandwidth, std::ranges::any_of(changes, [](const LinkChange& change) {
                            return change.judged && change.judged->noise;
                        })));
    append(table.columns, presenceColumns());
    const auto cell = [](std::optional<double> value) { return value ? Cell(*value) : Cell(); };
    for (const LinkChange& change : changes) {
        QStringList transports;
        Row sizes(2);
        for (std::size_t side = 0; side < 2; ++side) {
            if (const auto& entry = change.sides[side]) {
                transports << sides[side].data.text(entry->transport);
                sizes[side] = fromMegabytes(entry->size);
            }
        }
        transports.removeDuplicates();
        const auto before = change.bandwidth(0);
        const auto after = change.bandwidth(1);
        Row row{change.source,          change.target, transports.join(" → "),
                cell(before),           cell(after),   before && after ? Cell(*after - *before) : Cell(),
                cell(change.slowdown())};
        append(row, sizes);
        append(row, noiseCells(change.judged, Kind::Bandwidth));
        append(row, presenceCells(change.sides[0].has_value(), change.sides[1].has_value()));
        if (change.judged)
            row.back() = remarkOn(change.judged);
        table.rows.push_back(std::move(row));
    }
    return table;
}

/// Many ranks are folded into blocks, each of which shows its worst link.
std::shared_ptr<const Picture> linkChangePicture(std::vector<LinkChange> changes) {
    constexpr std::size_t mostBlocks = 256;
    double busiest = 0;
    for (const LinkChange& change : changes)
        busiest = std::max(busiest, change.slowdown() ? change.size(1) : 0);
    if (busiest == 0)
        return nullptr;
    // The bandwidth of a few bytes is all latency, and would set the scale.
    std::erase_if(changes, [busiest](const LinkChange& c) { return c.slowdown() && c.size(1) < busiest / 1000; });
    std::set<std::int64_t> ends;
    for (const LinkChange& change : changes)
        ends.insert({change.source, change.target});
    const std::vector ranks(ends.begin(), ends.end());
    const std::size_t block = (ranks.size() + mostBlocks - 1) / mostBlocks;

    GridChart grid{.rowTitle = Text::tr("Source"), .columnTitle = Text::tr("Target"), .kind = Kind::Factor};
    for (std::size_t first = 0; first < ranks.size(); first += block)
        grid.rows << QString::number(ranks[first]) +
                         (block > 1 ? '-' + QString::number(ranks[std::min(first + block, ranks.size()) - 1]) : "");
    grid.columns = grid.rows;
    const auto size = static_cast<std::size_t>(grid.rows.size());
    grid.values.assign(size * size, NAN);
    const auto blockOf = [&](std::int64_t rank) {
        return static_cast<std::size_t>(std::ranges::lower_bound(ranks, rank) - ranks.begin()) / block;
    };
    const auto shown = std::make_shared<std::map<std::size_t, LinkChange>>();
    for (const LinkChange& change : changes) {
        const std::size_t place = blockOf(change.source) * size + blockOf(change.target);
        LinkChange& worst = shown->try_emplace(place, change).first->second;
        worst = change.slowdown() > worst.slowdown() ? change : worst;
        grid.values[place] = worst.slowdown().value_or(NAN);
    }
    grid.describe = [shown, size](std::size_t row, std::size_t column) {
        const auto found = shown->find(row * size + column);
        if (found == shown->end())
            return Text();
        const LinkChange& link = found->second;
        const auto speed = [&link](std::size_t side) {
            const std::optional<double> bandwidth = link.bandwidth(side);
            return bandwidth ? Text::literal(formatBandwidth(*bandwidth)) : Text::tr("not recorded");
        };
        return Text::tr("%1 → %2: %3 in the baseline, %4 in the candidate")
            .arg(link.source)
            .arg(link.target)
            .arg(speed(0))
            .arg(speed(1));
    };
    return std::make_shared<const Picture>(Picture{Text::tr("Link slowdown"), std::move(grid)});
}

} // namespace

ClusterChanges compareClusters(const std::array<Side, 2>& sides, bool perStep, std::optional<double> scale) {
    const bool areClusters = std::ranges::all_of(sides, [](const Side& side) {
        return std::ranges::count_if(side.data.profile().ranks,
                                     [&side](const Rank& rank) { return side.filter.hasRank(rank.id); }) > 1;
    });
    ClusterChanges changes;
    RankComparer ranks(sides, perStep, scale);
    std::vector<LinkChange> links;
    if (areClusters) {
        for (const auto& indices : matchRanks(sides))
            ranks.add(indices);
        ranks.addNotes(changes.notes);
        links = linkChangesOf(sides, changes.notes);
    }
    changes.ranks = std::move(ranks).list();
    changes.links = linkChangeTable(sides, links);
    changes.linkPicture = linkChangePicture(std::move(links));
    return changes;
}

} // namespace npulens
