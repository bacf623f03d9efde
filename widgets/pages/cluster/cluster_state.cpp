#include "widgets/pages/cluster/cluster_state.h"

namespace npulens {

ClusterState::ClusterState(Session& session, QObject* parent) : QObject(parent), m_session(session) {}

ClusterSelection ClusterState::selection() const {
    const Profile& profile = m_session.data()->profile();
    // Groups and names are numbers, which end with their profile.
    ClusterSelection selection = m_strings.lock() == profile.strings ? m_selection : ClusterSelection();
    selection.steps = clusterSteps(profile, m_session.filter());
    return selection;
}

void ClusterState::choose(std::optional<std::size_t> group, StringId name) {
    m_strings = m_session.data()->profile().strings;
    m_selection = {{}, group, name};
    Q_EMIT changed();
}

ClusterTab::ClusterTab(ClusterState& state) : PageWidget(state.session()), m_state(state) {
    connect(&state, &ClusterState::changed, this, &ClusterTab::outdate);
}

} // namespace npulens
