#pragma once

#include "widgets/state/session.h"

#include <QWidget>

namespace npulens {

/// A page that follows the session and the language. While hidden it only notes that it is out of date.
class PageWidget : public QWidget {
public:
    explicit PageWidget(Session& session);

    /// Refreshes the page now or, if it is hidden, when it is next shown.
    void outdate();

protected:
    /// Called only while a profile is open.
    virtual void refresh() = 0;
    Session& session() const { return m_session; }
    void showEvent(QShowEvent* event) override;

private:
    void refreshIfNeeded();

    Session& m_session;
    bool m_stale = true;
};

} // namespace npulens
