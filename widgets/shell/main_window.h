#pragma once

#include "widgets/state/session.h"

#include <QMainWindow>

class QListWidget;
class QStackedWidget;

namespace npulens {

class Banner;

class FileMenu;
class FilterBar;
class NoticesDock;
class PageWidget;

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Session& session);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeStartPage() const;
    void makeCentre();
    void makeViewMenu();
    void addThemes(QMenu* menu);
    void makeExportMenu();
    void makeHelpMenu();
    void showFailure(const Diagnostic& reason);
    void refresh();

    Session& m_session;
    FileMenu* m_fileMenu;
    FilterBar* m_filterBar;
    NoticesDock* m_notices;
    Banner* m_banner;
    QListWidget* m_sidebar;
    QStackedWidget* m_pages;
    std::vector<PageWidget*> m_pageWidgets; ///< In the order of Page.
};

} // namespace npulens
