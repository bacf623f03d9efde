#pragma once

#include "widgets/state/session.h"

#include <QMainWindow>

class QListWidget;
class QStackedWidget;

namespace npulens {

class Banner;
class Exporter;
class FileMenu;
class FilterBar;
class FocusRing;
class NoticesDock;
class PageTabs;
class PageWidget;

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Session& session);
    ~MainWindow() override;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void makeCentre();
    void makeViewMenu();
    void addKeyboardMoves(QMenu* menu);
    /// Moves the focus to the page's main part or, if it has none, to its tabs or its first control.
    void enterPage();
    void makeExportMenu();
    void showFailure(const Diagnostic& reason);
    void refresh();

    Session& m_session;
    Exporter* m_exporter;
    FileMenu* m_fileMenu;
    FilterBar* m_filterBar;
    NoticesDock* m_notices;
    Banner* m_banner;
    QListWidget* m_sidebar;
    PageTabs* m_tabs = nullptr;
    QStackedWidget* m_pages;
    FocusRing* m_ring;
    std::vector<PageWidget*> m_pageWidgets; ///< In the order of Page.
    bool m_closesAfterExports = false;
};

} // namespace npulens
