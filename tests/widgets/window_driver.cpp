#include "tests/widgets/window_driver.h"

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
#include <QTextBrowser>
#include <QTimer>

namespace npulens {

WindowDriver::Folder::Folder() {
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, filePath("settings"));
}

WindowDriver::WindowDriver(Models models) : session({loadRules()}), window(session) {
    UiLanguage::instance().set(Language::English);
    for (const QAbstractItemView* view : window.findChildren<QAbstractItemView*>())
        if (models == Models::Tested && view->model() != nullptr && !view->inherits("QComboBoxListView"))
            new QAbstractItemModelTester(view->model(), &m_testers);
    window.resize(1400, 860);
    window.show();
    QVERIFY(QTest::qWaitForWindowExposed(&window));
}

bool WindowDriver::waitForLoad() const {
    return QTest::qWaitFor([this] { return !session.load().isRunning(); }, 60'000) && session.isComplete();
}

bool WindowDriver::waitForTimelines() {
    return QTest::qWaitFor([this] { return !session.timelines().isLoading(); }, 60'000);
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

void WindowDriver::trigger(const char* action) const {
    QVERIFY2(find<QAction>(action)->isEnabled(), action);
    find<QAction>(action)->trigger();
}

void WindowDriver::answerWithPath(const QString& path) {
    QTimer::singleShot(0, [path] {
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

void WindowDriver::showPage(Page page) const {
    auto* sidebar = find<QListWidget>("sidebar");
    QTest::mouseClick(sidebar->viewport(), Qt::LeftButton, {},
                      sidebar->visualItemRect(sidebar->item(static_cast<int>(page))).center());
}

void WindowDriver::choose(const char* box, int index) const {
    for (QComboBox* candidate : window.findChildren<QComboBox*>(box)) {
        if (candidate->isVisible()) {
            candidate->setCurrentIndex(index);
            Q_EMIT candidate->activated(index);
            return;
        }
    }
    QFAIL(box);
}

QString WindowDriver::text(const char* document) const {
    return find<QTextBrowser>(document)->toPlainText();
}

bool WindowDriver::followLink(const char* document, const QString& label) const {
    auto* view = find<QTextBrowser>(document);
    view->moveCursor(QTextCursor::Start);
    while (view->find(label)) {
        QTextCursor inside = view->textCursor();
        inside.setPosition(inside.selectionStart() + 1);
        if (inside.charFormat().isAnchor()) {
            view->setTextCursor(inside);
            QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->cursorRect(inside).center());
            return true;
        }
    }
    return false;
}

} // namespace npulens
