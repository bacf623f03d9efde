#include "core/query/cluster_selection.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"

#include <algorithm>

namespace npulens {

Steps clusterSteps(const Profile& profile, const Filter& filter) {
    // An empty set would mean all steps.
    return !profile.stepsOfRange ? filter.steps : profile.stepsOfRange->empty() ? Steps{noId} : *profile.stepsOfRange;
}

bool isCluster(const Profile& profile) {
    return profile.ranks.size() > 1 || !clusterOf(profile).groups.empty();
}

std::set<std::int64_t> membersOf(const CommunicationGroup& group) {
    return {group.members.begin(), group.members.end()};
}

Text groupLabel(const CommunicationGroup& group) {
    QStringList parts = formatRanges(membersOf(group)).split(", ");
    if (constexpr qsizetype most = 4; parts.size() > most)
        parts = QStringList{parts[0], parts[1], "…", parts.last()};
    // Operators carry the last three digits of their group's hash in their names.
    const QString label =
        (group.role.isEmpty() ? '#' + group.hash.right(3) : group.role) + " [" + parts.join(", ") + ']';
    return group.pointToPoint ? Text::tr("%1 (%2)").arg(label).arg(Text::tr("point-to-point")) : Text::literal(label);
}

QString endLabel(LinkEnd end) {
    return end.isResolved() ? QString::number(end.rank) : '?' + QString::number(end.position);
}

QString linkLabel(LinkEnd source, LinkEnd target) {
    return endLabel(source) + " → " + endLabel(target);
}

} // namespace npulens
