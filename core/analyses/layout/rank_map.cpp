#include "core/analyses/layout/rank_map.h"

#include "core/base/format.h"
#include "core/derive/parallel/expert_groups.h"

#include <algorithm>
#include <cmath>

namespace npulens {
namespace {

/// One way in which ranks differ.
struct RankAxis {
    QString fold; ///< The name under which it is folded away.
    Text title;
    std::vector<std::int64_t> places; ///< By rank; from 0, and without gaps.
    QStringList labels;               ///< By place.

    std::int64_t size() const { return labels.size(); }
};

RankAxis numberedAxis(const QString& fold, const Text& title, const QString& prefix,
                      std::vector<std::int64_t> numbers) {
    std::vector<std::int64_t> distinct = numbers;
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    for (std::int64_t& number : numbers)
        number = std::ranges::lower_bound(distinct, number) - distinct.begin();
    RankAxis axis{fold, title, std::move(numbers)};
    for (const std::int64_t number : distinct)
        axis.labels << prefix + (number == noId ? QString("?") : QString::number(number));
    return axis;
}

RankAxis dimensionAxis(const JobLayout& layout, Dimension dimension) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(layout.indices.size());
    for (const PerDimension& indices : layout.indices)
        numbers.push_back(indices[dimension]);
    return numberedAxis(nameOf(dimension), Text::literal(nameOf(dimension).toUpper()), nameOf(dimension),
                        std::move(numbers));
}

/// Numbers the ranks that the other axes do not tell apart.
std::vector<std::int64_t> turnsWithin(const std::vector<RankAxis>& axes, std::size_t ranks) {
    std::map<std::vector<std::int64_t>, std::int64_t> taken;
    std::vector<std::int64_t> turns;
    for (std::size_t rank = 0; rank < ranks; ++rank) {
        std::vector<std::int64_t> key;
        key.reserve(axes.size());
        for (const RankAxis& axis : axes)
            key.push_back(axis.places[rank]);
        turns.push_back(taken[key]++);
    }
    return turns;
}

RankAxis hostAxis(const Profile& profile) {
    RankAxis axis{{}, Text::tr("Host")};
    QHash<QString, std::int64_t> places;
    for (const Rank& rank : profile.ranks) {
        if (!places.contains(rank.info.host)) {
            places.insert(rank.info.host, axis.size());
            axis.labels << (rank.info.host.isEmpty() ? QString("?") : rank.info.host);
        }
        axis.places.push_back(places[rank.info.host]);
    }
    return axis;
}

RankAxis expertGroupAxis(const Profile& profile) {
    const std::vector<PerDimension>& indices = layoutOf(profile).indices;
    std::vector<std::int64_t> numbers(profile.ranks.size(), noId);
    std::map<std::int64_t, std::int64_t> groupsOfStage;
    for (const ExpertGroup& group : expertGroupsOf(profile)) {
        const std::int64_t number = groupsOfStage[indices[group.ranks.front()][Dimension::Pipeline]]++;
        for (const std::uint32_t rank : group.ranks)
            numbers[rank] = number;
    }
    return numberedAxis("dp", Text::tr("Expert group"), "#", std::move(numbers));
}

/// Outermost first.
std::vector<RankAxis> axesOf(const Profile& profile, RankArrangement arrangement) {
    const JobLayout& layout = layoutOf(profile);
    std::vector<RankAxis> axes;
    if (arrangement == RankArrangement::Hosts)
        axes = {hostAxis(profile)};
    else if (arrangement == RankArrangement::Experts)
        axes = {dimensionAxis(layout, Dimension::Pipeline), expertGroupAxis(profile),
                dimensionAxis(layout, Dimension::Expert)};
    else
        for (const Dimension dimension : {Dimension::Pipeline, Dimension::Tensor, Dimension::Context, Dimension::Data})
            axes.push_back(dimensionAxis(layout, dimension));
    axes.push_back(numberedAxis(arrangement == RankArrangement::Hosts ? "host" : "", Text::tr("Ranks in order"), {},
                                turnsWithin(axes, profile.ranks.size())));
    return axes;
}

/// Cuts an axis into blocks of `length`. It keeps the blocks, and gives the axis of the places within them.
RankAxis wrapAxis(RankAxis& axis, std::int64_t length) {
    RankAxis inner{{}, axis.title};
    for (std::int64_t& place : axis.places) {
        inner.places.push_back(place % length);
        place /= length;
    }
    for (std::int64_t place = 0; place < length; ++place)
        inner.labels << '+' + QString::number(place);
    const QStringList labels = std::exchange(axis.labels, {});
    for (qsizetype first = 0; first < labels.size(); first += length)
        axis.labels << labels[first] + "…";
    return inner;
}

/// The rows or the columns of the map.
struct MapSide {
    std::vector<RankAxis> axes;

    std::int64_t size() const {
        std::int64_t product = 1;
        for (const RankAxis& axis : axes)
            product *= axis.size();
        return product;
    }

    Text title() const {
        std::vector<Text> titles;
        titles.reserve(axes.size());
        for (const RankAxis& axis : axes)
            titles.push_back(axis.title);
        return Text::list(titles);
    }

    /// Gives each rank's line. Only lines that have a rank are kept.
    std::vector<std::size_t> lineUp(std::size_t ranks, QStringList& labels) const {
        std::map<std::int64_t, std::vector<std::size_t>> ofPlace;
        for (std::size_t rank = 0; rank < ranks; ++rank) {
            std::int64_t place = 0;
            for (const RankAxis& axis : axes)
                place = place * axis.size() + axis.places[rank];
            ofPlace[place].push_back(rank);
        }
        std::vector<std::size_t> lines(ranks);
        for (const auto& [place, members] : ofPlace) {
            for (const std::size_t rank : members)
                lines[rank] = labels.size();
            QStringList parts;
            for (const RankAxis& axis : axes)
                parts << axis.labels[axis.places[members.front()]];
            labels << parts.join(' ');
        }
        return lines;
    }
};

/// The innermost axis runs across, unless that would make a side too long to read.
std::pair<MapSide, MapSide> rowsAndColumns(std::vector<RankAxis> axes) {
    constexpr std::int64_t longest = 64;
    MapSide rows{std::move(axes)};
    MapSide columns;
    const auto moveInnermost = [&] {
        columns.axes.push_back(std::move(rows.axes.back()));
        rows.axes.pop_back();
    };
    if (!rows.axes.empty())
        moveInnermost();
    if (columns.size() > longest && columns.size() > 2 * rows.size()) {
        RankAxis inner = wrapAxis(columns.axes.front(), longest);
        rows.axes.push_back(std::exchange(columns.axes.front(), std::move(inner)));
    }
    while (rows.size() > longest && columns.size() * 2 <= longest) {
        if (const std::int64_t room = longest / columns.size(); rows.axes.back().size() > room)
            columns.axes.insert(columns.axes.begin(), wrapAxis(rows.axes.back(), room));
        else
            moveInnermost();
    }
    return {std::move(rows), std::move(columns)};
}

struct MapCell {
    std::set<std::int64_t> ranks;
    QString host;                                                ///< Empty unless they share one.
    std::optional<std::pair<std::int64_t, std::int64_t>> lowest; ///< The value and its rank.
    std::optional<std::pair<std::int64_t, std::int64_t>> highest;

    void add(const Rank& rank, std::optional<std::int64_t> value) {
        host = ranks.empty() || host == rank.info.host ? rank.info.host : QString();
        ranks.insert(rank.id);
        if (value && (!lowest || *value < lowest->first))
            lowest = {*value, rank.id};
        if (value && (!highest || *value > highest->first))
            highest = {*value, rank.id};
    }

    Text name() const { return Text::tr("Rank %1").arg(formatRangesBriefly(ranks)); }

    Text describe(Column::Kind kind) const {
        const auto figure = [kind](std::int64_t value) { return displayText(value, kind, Language::English); };
        Text place = Text::list({name(), Text::literal(host)});
        if (!lowest || !highest)
            return place;
        return Text::lines({place, ranks.size() == 1 ? Text::literal(figure(highest->first))
                                                     : Text::tr("From %1 on rank %2 to %3 on rank %4")
                                                           .arg(figure(lowest->first))
                                                           .arg(lowest->second)
                                                           .arg(figure(highest->first))
                                                           .arg(highest->second)});
    }
};

} // namespace

QStringList foldsOf(RankArrangement arrangement) {
    return arrangement == RankArrangement::Hosts     ? QStringList{"host"}
           : arrangement == RankArrangement::Experts ? QStringList{"ep", "dp", "pp"}
                                                     : QStringList{"tp", "cp", "dp", "pp"};
}

GridChart rankMap(const Profile& profile, RankMapRequest request) {
    std::vector<RankAxis> axes = axesOf(profile, request.arrangement);
    std::erase_if(axes, [&](const RankAxis& axis) { return axis.size() < 2 || request.folds.contains(axis.fold); });
    const auto [rows, columns] = rowsAndColumns(std::move(axes));
    GridChart chart{.rowTitle = rows.title(), .columnTitle = columns.title(), .kind = request.kind};
    const std::vector<std::size_t> rowOf = rows.lineUp(profile.ranks.size(), chart.rows);
    const std::vector<std::size_t> columnOf = columns.lineUp(profile.ranks.size(), chart.columns);

    const auto cells = std::make_shared<std::map<std::pair<std::size_t, std::size_t>, MapCell>>();
    for (std::size_t rank = 0; rank < profile.ranks.size(); ++rank)
        (*cells)[{rowOf[rank], columnOf[rank]}].add(profile.ranks[rank], request.values[rank]);
    chart.values.assign(chart.rows.size() * chart.columns.size(), NAN);
    for (const auto& [place, cell] : *cells)
        if (cell.highest)
            chart.values[place.first * chart.columns.size() + place.second] = static_cast<double>(cell.highest->first);
    chart.describe = [cells, kind = request.kind](std::size_t row, std::size_t column) {
        const auto cell = cells->find({row, column});
        return cell != cells->end() ? cell->second.describe(kind) : Text();
    };
    chart.leadOf = [cells, filter = std::move(request.filter)](std::size_t row,
                                                               std::size_t column) -> std::optional<Lead> {
        const auto cell = cells->find({row, column});
        if (cell == cells->end())
            return std::nullopt;
        Lead lead{Lead::Place::Here, filter, cell->second.name()};
        lead.filter.ranks = cell->second.ranks;
        return lead;
    };
    return chart;
}

} // namespace npulens
