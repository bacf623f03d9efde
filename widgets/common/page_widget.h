#pragma once

#include "core/workflows/output_format.h"
#include "widgets/common/view_job.h"

#include <QWidget>

class QLineEdit;
class QTabWidget;

namespace npulens {

/// The formats in which the window exports a table.
inline const Formats csvFirst{Format::Csv, Format::Xlsx, Format::Json, Format::Markdown, Format::Html};

/// A page that follows the session and the language. While hidden it only notes that it is out of date.
class PageWidget : public QWidget {
public:
    /// An item of the Export menu.
    struct Export {
        Text title;
        QString name;         ///< Ends the file's name.
        QStringList suffixes; ///< The first is proposed.
        /// Called on the GUI thread, to capture the choices in force.
        std::function<ExportWork()> prepare;
        /// For one that suits only some profiles.
        std::function<bool()> isOffered;
    };

    explicit PageWidget(Session& session);

    /// In the one of `formats` that the file's name asks for.
    static Export resultExport(const Text& title, const QString& name, const Formats& formats,
                               std::function<Work<Result>()> prepare);
    /// CSV is proposed, and the other formats of a table can be chosen.
    static Export csvExport(const Text& title, const QString& name, std::function<Work<Table>()> prepare);
    /// For a table that depends on no choice of the page's own.
    static Export csvExport(const Text& title, const QString& name, Work<Table> table);
    virtual std::vector<Export> exports() { return {}; }
    /// Null if the page has no search of its own.
    virtual QLineEdit* searchBox() const { return nullptr; }
    /// Tabs that the window shows in one row with those of the pages beside it.
    virtual QTabWidget* ownTabs() const { return nullptr; }

    /// Refreshes the page now or, if it is hidden, when it is next shown.
    void outdate();

protected:
    /// Called only while a profile is open and the session is not pending. What takes time goes to job().
    virtual void refresh() = 0;
    Session& session() const { return m_session; }
    ViewJob& job() const { return *m_job; }
    void showEvent(QShowEvent* event) override;

private:
    void refreshIfNeeded();

    Session& m_session;
    ViewJob* m_job;
    bool m_stale = true;
};

} // namespace npulens
