#pragma once

#include "core/query/cluster_selection.h"
#include "widgets/common/page_widget.h"

namespace npulens {

/// The group and the operator that the tabs of the Cluster page share.
class ClusterState : public QObject {
    Q_OBJECT

public:
    ClusterState(Session& session, QObject* parent);

    Session& session() const { return m_session; }
    /// With the steps of the session's filter.
    ClusterSelection selection() const;
    void choose(std::optional<std::size_t> group, StringId name);

Q_SIGNALS:
    void changed();
    /// The selection should be shown on that tab.
    void operatorsWanted();
    void matrixWanted();

private:
    Session& m_session;
    std::weak_ptr<StringPool> m_strings; ///< Shared by the loading stages of one profile.
    ClusterSelection m_selection;
};

/// A tab that also follows the ClusterState.
class ClusterTab : public PageWidget {
public:
    explicit ClusterTab(ClusterState& state);

protected:
    ClusterState& state() const { return m_state; }
    const Profile& profile() const { return session().data()->profile(); }

private:
    ClusterState& m_state;
};

} // namespace npulens
