#include "core/analyses/collectives/exchange_scope.h"

#include "core/derive/cluster/resolve.h"
#include "core/model/operator_names.h"
#include "core/query/cluster_selection.h"

#include <algorithm>

namespace npulens {

ExchangeScope::ExchangeScope(const Profile& profile, const Filter& filter)
    : m_profile(profile), m_filter(filter), m_meetings(meetingsOf(profile)) {}

bool ExchangeScope::has(ExchangeRef ref) const {
    const Exchange& exchange = m_meetings.at(ref);
    const std::optional<TimeRange>& range = m_profile.ranks[ref.rank].range;
    return m_filter.hasRank(rankOf(ref)) &&
           (range ? range->overlaps(exchange.start, exchange.end) : m_filter.hasStep(exchange.step));
}

bool ExchangeScope::has(const Meeting& meeting) const {
    return std::ranges::any_of(m_meetings.membersOf(meeting), [this](ExchangeRef ref) { return has(ref); });
}

std::string_view ExchangeScope::typeOf(ExchangeRef ref) const {
    const Exchange& exchange = m_meetings.at(ref);
    const StringId type = exchange.row != noId ? job().ranks[ref.rank].kernels.type[exchange.row] : StringId::None;
    return type != StringId::None ? job().strings->view(type) : typeOfOperator(job().strings->view(exchange.name));
}

std::vector<Column> ExchangeScope::nameColumns() {
    return {{"name", Text::tr("Name"), Column::Kind::Name},
            {"group", Text::tr("Group")},
            {"step", Text::tr("Step"), Column::Kind::Id}};
}

Row ExchangeScope::nameCells(const Meeting& meeting) const {
    const Exchange& exchange = m_meetings.at(meeting.last);
    return {job().strings->text(exchange.name),
            exchange.group != noId ? groupLabel(clusterOf(job()).groups[exchange.group]) : Text(),
            idCell(exchange.step)};
}

std::shared_ptr<const Lead> ExchangeScope::leadTo(const Meeting& meeting) const {
    constexpr std::size_t mostRanks = 4;
    Lead lead{Lead::Place::Timeline, {}, Text::literal(job().strings->text(m_meetings.at(meeting.last).name))};
    const auto add = [&](ExchangeRef ref) {
        const Exchange& exchange = m_meetings.at(ref);
        if (exchange.row == noId || lead.where.size() == mostRanks)
            return;
        lead.filter.ranks.insert(rankOf(ref));
        lead.where[rankOf(ref)].stretches = {{exchange.start, exchange.end}};
    };
    add(meeting.last);
    std::ranges::for_each(m_meetings.membersOf(meeting), add);
    return lead.where.empty() ? nullptr : std::make_shared<const Lead>(std::move(lead));
}

} // namespace npulens
