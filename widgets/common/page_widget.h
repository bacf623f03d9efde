#pragma once

#include "widgets/state/session.h"

#include <QWidget>

class QLineEdit;

namespace npulens {

/// A page that follows the session and the language. While hidden it only notes that it is out of date.
class PageWidget : public QWidget {
public:
    /// An item of the Export menu.
    struct Export {
        Text title;
        QString name; ///< Ends the file's name.
        QString suffix;
        std::function<QByteArray(const Dataset&)> content;
    };

    explicit PageWidget(Session& session);

    static Export csvExport(const Text& title, const QString& name, std::function<Table(const Dataset&)> table);
    virtual std::vector<Export> exports() { return {}; }
    /// Null if the page has no search of its own.
    virtual QLineEdit* searchBox() const { return nullptr; }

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
