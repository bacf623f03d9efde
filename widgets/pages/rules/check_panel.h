#pragma once

#include "widgets/state/session.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QListWidget;
class QPushButton;

namespace npulens {

class Hint;
class LimitForm;

/// All that can be changed about the selection's check.
class CheckPanel : public QWidget {
public:
    explicit CheckPanel(Session& session);

    void refresh();

private:
    void showAcceptances(const CheckInfo& check);
    void setMuted(bool isMuted);
    void restoreLimits();
    void withdraw();
    /// Null unless the check has fired.
    const Finding* finding() const;

    Session& m_session;
    QString m_id;
    std::vector<Acceptance> m_acceptances;
    QLabel* m_title;
    QCheckBox* m_muted;
    LimitForm* m_limits;
    Hint* m_tables;
    Hint* m_problem;
    QListWidget* m_accepted;
    QPushButton* m_accept;
    QPushButton* m_withdraw;
    QPushButton* m_restore;
    QPushButton* m_edit;
    QPushButton* m_delete;
};

} // namespace npulens
