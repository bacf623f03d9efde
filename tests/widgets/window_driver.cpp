#include "tests/widgets/window_driver.h"

#include "tests/support/tagger_job.h"
#include "widgets/shell/page_list.h"
#include "widgets/state/ui_language.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QSettings>
#include <QTabBar>
#include <QTextBrowser>
#include <QTextDocumentFragment>
#include <QTimer>

namespace npulens {

WindowDriver::Folder::Folder(const QString& notebook) {
    qputenv("NPULENS_NOTEBOOK", (notebook.isEmpty() ? filePath("settings/notebook.sqlite") : notebook).toLocal8Bit());
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, filePath("settings"));
}

WindowDriver::WindowDriver(Models models, const QString& notebook)
    : m_folder(notebook), session({loadRules()}), window(session) {
    UiLanguage::instance().set(Language::English);
    for (const QAbstractItemView* view : window.findChildren<QAbstractItemView*>())
        if (models == Models::Tested && view->model() != nullptr && !view->inherits("QComboBoxListView"))
            new QAbstractItemModelTester(view->model(), &m_testers);
    window.resize(1400, 860);
    window.show();
    QVERIFY(QTest::qWaitForWindowExposed(&window));
}

bool WindowDriver::settle() const {
    const QDeadlineTimer deadline(120'000);
    // QTest::qWaitFor() sleeps for 10 ms at a time, which the benchmarks would count.
    QTimer pulse;
    pulse.start(50);
    // The first quiet round lays out and replots, and the second paints what that changed.
    for (int quietRounds = 0; quietRounds < 2 && !deadline.hasExpired();) {
        const bool wasIdle = session.isIdle();
        QApplication::processEvents(wasIdle ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
        quietRounds = wasIdle && session.isIdle() ? quietRounds + 1 : 0;
    }
    return session.isIdle();
}

bool WindowDriver::waitForLoad() const {
    return settle() && session.isComplete();
}

bool WindowDriver::drop(const QString& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QDropEvent release({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &release);
    return waitForLoad();
}

QString WindowDriver::writeTaggerJob() const {
    fixture::writeTaggerJob(path("tagger"));
    return path("tagger");
}

void WindowDriver::trigger(const char* action) const {
    QVERIFY2(find<QAction>(action)->isEnabled(), action);
    find<QAction>(action)->trigger();
    QVERIFY(settle());
}

void WindowDriver::answerWithPath(const QString& path) {
    QTimer::singleShot(0, [path] {
        if (auto* first = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            first != nullptr && first->objectName() == "reportDialog") {
            first->accept();
            answerWithPath(path);
            return;
        }
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        QVERIFY(dialog != nullptr);
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog*>(dialog)->accept();
    });
}

void WindowDriver::triggerWithPath(const char* action, const QString& path) const {
    answerWithPath(path);
    trigger(action);
}

void WindowDriver::go(Page page, const Filter& filter) {
    session.go(page, filter);
    QVERIFY(settle());
}

void WindowDriver::showPage(Page page) const {
    auto* sidebar = find<QListWidget>("sidebar");
    QTest::mouseClick(sidebar->viewport(), Qt::LeftButton, {},
                      sidebar->visualItemRect(sidebar->item(static_cast<int>(sidebarEntryOf(page)))).center());
    auto* tabs = find<QTabBar>("pageTabs");
    for (int index = 0; index < tabs->count() && session.page() != page; ++index)
        if (sidebarEntries()[sidebarEntryOf(page)].pages.front() == page ||
            tabs->tabText(index) == shown(pageList()[static_cast<std::size_t>(page)].title))
            QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(index).center());
    QCOMPARE(session.page(), page);
    QVERIFY(settle());
}

void WindowDriver::choose(const char* box, int index) const {
    for (QComboBox* candidate : window.findChildren<QComboBox*>(box)) {
        if (candidate->isVisible()) {
            candidate->setCurrentIndex(index);
            Q_EMIT candidate->activated(index);
            QVERIFY(settle());
            return;
        }
    }
    QFAIL(box);
}

QString WindowDriver::text(const char* document) const {
    settle();
    if (const auto* label = window.findChild<QLabel*>(document))
        return QTextDocumentFragment::fromHtml(label->text()).toPlainText();
    return find<QTextBrowser>(document)->toPlainText();
}

bool WindowDriver::followLink(const char* document, const QString& label) const {
    settle();
    auto* view = find<QTextBrowser>(document);
    view->moveCursor(QTextCursor::Start);
    while (view->find(label)) {
        QTextCursor inside = view->textCursor();
        inside.setPosition(inside.selectionStart() + 1);
        if (inside.charFormat().isAnchor()) {
            view->setTextCursor(inside);
            QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->cursorRect(inside).center());
            return settle();
        }
    }
    return false;
}

} // namespace npulens
