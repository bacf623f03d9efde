#include "core/query/communication_switch.h"

#include "core/base/format.h"
#include "core/query/grouping.h"
#include "core/query/step_work.h"

#include <algorithm>

namespace npulens {

const Condition& noCommunication() {
    static const Condition condition{GroupKey::Class, Condition::Operator::NotEqual, "communication"};
    return condition;
}

bool hidesCommunication(const Filter& filter) {
    return std::ranges::find(filter.conditions, noCommunication()) != filter.conditions.end();
}

Filter withCommunicationHidden(Filter filter, bool isHidden) {
    std::erase(filter.conditions, noCommunication());
    if (isHidden)
        filter.conditions.push_back(noCommunication());
    return filter;
}

CommunicationShare communicationShareOf(const Dataset& data, const Filter& filter) {
    Ns total = 0;
    Ns communication = 0;
    for (const StepWork& work : stepWorkIn(data, filter)) {
        total += work.total;
        communication += work.communication;
    }
    if (communication == 0)
        return {};
    const QString share = formatShare(shareOf(communication, total));
    if (hidesCommunication(filter))
        return {true, Text::tr("Communication is hidden. It is %1 of all kernel time here.").arg(share)};
    return {true,
            filter == filter.scope() && communication * 2 > total
                ? Text::tr("Communication is %1 of the kernel time, which includes waiting for other ranks.").arg(share)
                : Text()};
}

} // namespace npulens
