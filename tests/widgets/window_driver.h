#pragma once

#include "widgets/shell/main_window.h"
#include "widgets/state/session.h"

#include <QAbstractItemModelTester>
#include <QTemporaryDir>
#include <QTest>

namespace npulens {

/// The real window, worked as a user would. Every model in it is under a QAbstractItemModelTester.
class WindowDriver {
    /// First, since the window reads its settings while it is made.
    struct Folder : QTemporaryDir {
        explicit Folder(const QString& notebook);
    } m_folder;

public:
    enum class Models { Tested, Untested };
    /// Without `notebook` it has a new one.
    explicit WindowDriver(Models models = Models::Tested, const QString& notebook = {});

    /// In a folder that lasts as long as the window.
    QString path(const QString& name) const { return m_folder.filePath(name); }

    template <typename T>
    T* find(const char* name) const {
        T* found = window.findChild<T*>(name);
        if (found == nullptr)
            qFatal("The window has no %s", name);
        return found;
    }

    /// Waits until all jobs have finished and the window has been painted. So do the actions below.
    bool settle() const;
    /// Likewise, and says whether a profile has loaded.
    bool waitForLoad() const;
    bool drop(const QString& path);
    /// Writes the small job of tests/support/tagger_job.h, whose numbers tests can know, and returns its folder.
    QString writeTaggerJob() const;
    void trigger(const char* action) const;
    /// Types `path` into the next file dialog.
    static void answerWithPath(const QString& path);
    /// Triggers an action and types `path` into the file dialog that it opens.
    void triggerWithPath(const char* action, const QString& path) const;
    void go(Page page, const Filter& filter);
    void showPage(Page page) const;
    /// Picks an item of the visible combo box of that name.
    void choose(const char* box, int index) const;
    QString text(const char* document) const;
    /// False if no link has that text.
    bool followLink(const char* document, const QString& label) const;

    Session session;
    MainWindow window;

private:
    /// Last, so that the testers are gone before their models are taken apart.
    QObject m_testers;
};

} // namespace npulens
