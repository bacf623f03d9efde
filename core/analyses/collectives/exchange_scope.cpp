#include "core/analyses/collectives/exchange_scope.h"

#include "core/derive/cluster/resolve.h"
#include "core/model/operator_names.h"
#include "core/query/cluster_selection.h"

#include <QRegularExpression>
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

QString ExchangeScope::digitsOf(ExchangeRef ref) const {
    static const QRegularExpression digits(R"(__(\d{3})_\d)");
    return digits.match(job().strings->text(m_meetings.at(ref).name)).captured(1);
}

Text ExchangeScope::groupOf(const Meeting& meeting) const {
    const Exchange& exchange = m_meetings.at(meeting.last);
    if (exchange.group != noId)
        return groupLabel(clusterOf(job()).groups[exchange.group]);
    // Without communication files, the name is all that ties an operator to a group.
    CommunicationGroup group{digitsOf(meeting.last), exchange.isPointToPoint};
    if (group.hash.isEmpty())
        return {};
    for (const ExchangeRef ref : m_meetings.membersOf(meeting))
        group.members.push_back(rankOf(ref));
    const std::vector<ListedGroup>& declared = job().ranks[meeting.last.rank].info.layout.groups;
    const auto fits = [&group](const ListedGroup& listed) { return listed.hash.endsWith(group.hash); };
    if (std::ranges::count_if(declared, fits) == 1) {
        const ListedGroup& listed = *std::ranges::find_if(declared, fits);
        group.role = listed.role;
        group.members.assign(listed.members.begin(), listed.members.end());
    }
    return groupLabel(group);
}

std::vector<Column> ExchangeScope::nameColumns() {
    return {{"name", Text::tr("Name"), Column::Kind::Name},
            {"group", Text::tr("Group")},
            {"step", Text::tr("Step"), Column::Kind::Id}};
}

Row ExchangeScope::nameCells(const Meeting& meeting) const {
    const Exchange& exchange = m_meetings.at(meeting.last);
    return {job().strings->text(exchange.name), groupOf(meeting), idCell(exchange.step)};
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
