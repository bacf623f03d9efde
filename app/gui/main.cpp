#include "app/command_line.h"
#include "app/stop_signals.h"
#include "core/workflows/export.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/paths_in_use.h"
#include "widgets/shell/main_window.h"
#include "widgets/shell/page_list.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QApplication>
#include <QBuffer>
#include <QTimer>

namespace npulens {
namespace {

struct Request {
    OpenArguments open;
    std::optional<Page> page;
    QString baseline;
    QString baselineRun;
    std::optional<Theme> theme;
    QString screenshot;
};

void declare(const Options& options, Request& request) {
    options.examples({"npulens ./profile", "npulens --sample --page operators", "npulens ./after --baseline ./before"});
    options.profile("PATH", request.open);
    options.choice("--page", placeNames(), Text::tr("The page to show first"),
                   [&request](int index) { request.page = pageCalled(placeNames().at(index)); });
    options.value("--baseline", "PATH", Text::tr("A profile to compare it with"),
                  [&request](const QString& path) { request.baseline = path; });
    options.value("--baseline-run", "RUN", Text::tr("The baseline's run; without --baseline, a run in PATH"),
                  [&request](const QString& run) { request.baselineRun = run; });
    options.choice("--theme", themeNames, Text::tr("By default as chosen in the View menu"),
                   [&request](int index) { request.theme = static_cast<Theme>(index); });
    options.value("--screenshot", "FILE.png", Text::tr("Save the window once loading has finished, then exit"),
                  [&request](const QString& path) { request.screenshot = path; });
    options.openOptions(request.open);
}

bool hasDisplay() {
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS)
    return true;
#else
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#endif
}

ExitStatus fail(const Diagnostic& reason, Language language) {
    printDiagnostic(reason, Text::tr("error"), language);
    return reason.code.startsWith("no-such-") ? WrongUsage : BadInputOrOutput;
}

void exitWithScreenshot(QWidget& window, Session& session, const QString& path, bool hasWaited = false) {
    // Layouts and charts settle in the events that are still queued.
    QTimer::singleShot(50, &window, [&window, &session, path, hasWaited] {
        if (!session.isIdle() || !hasWaited) {
            exitWithScreenshot(window, session, path, session.isIdle());
            return;
        }
        QBuffer png;
        window.grab().save(&png, "PNG");
        try {
            exportFile(path, png.data(), session.opened().inputFiles() + pathsInUse(window));
            QApplication::exit(Done);
        } catch (const Error& error) {
            QApplication::exit(fail(error.diagnostic(), UiLanguage::current()));
        }
    });
}

int showWindow(const Request& request, Language language) {
    UiLanguage::instance().set(language);
    applyTheme(request.theme.value_or(preferences::theme()));
    Session session({{}, request.open.cannVersion});
    session.opened().useStoredRules(request.open.rules, request.open.skippedRules);
    for (const Diagnostic& problem : session.opened().ruleProblems())
        printDiagnostic(problem, Text::tr("error"), language);
    const QString& baseline =
        request.baseline.isEmpty() && !request.baselineRun.isEmpty() ? request.open.path : request.baseline;
    session.go(request.page.value_or(baseline.isEmpty() ? Page::Overview : Page::Compare), {});
    if (request.page)
        session.keepPage();
    const QString& path = request.open.path;
    MainWindow window(session);
    // Before the window is laid out, which takes a while too. Results wait for the event loop.
    if (!path.isEmpty()) {
        // A rank is slow only beside the others, so all are read.
        LoadOptions load = request.open.load;
        load.ranks.clear();
        session.opened().open(path, load, {.ranks = request.open.load.ranks, .steps = request.open.steps});
    }
    if (!baseline.isEmpty())
        session.opened().openBaseline(baseline, request.baselineRun);
    // Its made-up screen is too small for a useful picture.
    if (QGuiApplication::platformName() == "offscreen")
        window.resize(1400, 860);
    window.show();
    if (!request.screenshot.isEmpty()) {
        QObject::connect(&session, &Session::failed, &window,
                         [language](const Diagnostic& reason) { QApplication::exit(fail(reason, language)); });
        exitWithScreenshot(window, session, request.screenshot);
    }
    return QApplication::exec();
}

} // namespace
} // namespace npulens

int main(int argc, char** argv) {
    using namespace npulens;
    // A QApplication needs a display, which --help and wrong usage must not.
    const QStringList arguments = [&] {
        const QCoreApplication early(argc, argv);
        return QCoreApplication::arguments();
    }();
    const Language language = requestedLanguage(arguments).value_or(preferences::language().value_or(systemLanguage()));
    Request request;
    if (const auto status = parseCommandLine("npulens", arguments, language,
                                             [&request](const Options& options) { declare(options, request); }))
        return *status;
    if (!hasDisplay()) {
        if (request.screenshot.isEmpty())
            return fail({.cause = Text::tr("There is no display."),
                         .nextStep = Text::tr("Write a report with: npulens-cli report PATH -o report.html")},
                        language);
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }

    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("org.npulens.npulens");
    try {
        stopOnSignals();
        return showWindow(request, language);
    } catch (const Error& error) {
        const ExitStatus status = fail(error.diagnostic(), language);
        // Whoever started it from a menu sees no terminal.
        if (request.screenshot.isEmpty() && QGuiApplication::platformName() != "offscreen") {
            showProblem(nullptr, error.diagnostic());
            QApplication::exec();
        }
        return status;
    }
}
