#pragma once

#include "widgets/state/session.h"

#include <QMainWindow>

class QListWidget;
class QStackedWidget;

namespace npulens {

class Banner;
class ClusterPage;
class FileMenu;
class FilterBar;
class NoticesDock;
class OperatorsPage;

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
    OperatorsPage* m_operators;
    ClusterPage* m_cluster;
};

} // namespace npulens
