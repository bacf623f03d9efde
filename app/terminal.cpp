#include "app/terminal.h"

#include "core/base/format.h"
#include "core/render/table_writers.h"
#include "core/render/text_wrap.h"

#include <iostream>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace npulens {

namespace {

int widthOfStream([[maybe_unused]] int descriptor) {
    constexpr int withoutTerminal = 120;
    int width = qEnvironmentVariableIntValue("COLUMNS");
#ifndef Q_OS_WIN
    if (winsize size{}; width <= 0 && ioctl(descriptor, TIOCGWINSZ, &size) == 0)
        width = size.ws_col;
#endif
    return width > 0 ? std::max(width, narrowestText) : withoutTerminal;
}

} // namespace

int textWidth(bool isForStandardOutput) {
    return widthOfStream(isForStandardOutput ? 1 : -1);
}

bool errorsGoToTerminal() {
    return isatty(2) != 0 && qgetenv("TERM") != "dumb";
}

QByteArray forStandardOutput(const QByteArray& content) {
    if (isatty(1) == 0)
        return content;
    QStringList lines = QString::fromUtf8(content).replace("\r\n", "\n").split('\n');
    for (QString& line : lines)
        line = printable(line);
    return lines.join('\n').toUtf8();
}

void printDiagnostic(const Diagnostic& diagnostic, const Text& level, Language language) {
    constexpr int widestLogLine = 500;
    const QString label = level.in(language);
    const QString place = diagnostic.place().isEmpty() ? QString() : printable(diagnostic.place()) + ": ";
    const QString code = diagnostic.code.isEmpty() ? QString() : " [" + diagnostic.code + ']';
    QString text = wrappedProse(printable(diagnostic.message().in(language) + code),
                                isatty(2) != 0 ? widthOfStream(2) : widestLogLine, label + ": " + place, 2)
                       .join('\n');
    if (errorsGoToTerminal() && qEnvironmentVariableIsEmpty("NO_COLOR") && !qEnvironmentVariableIsEmpty("TERM")) {
        static const QHash<QString, QString> colours{{"error", ";31"}, {"warning", ";33"}};
        text.insert(label.size(), "\x1b[0m").prepend("\x1b[1" + colours.value(level.in(Language::English)) + 'm');
    }
    std::cerr << text.toStdString() << '\n';
}

ProgressBar::ProgressBar(const Progress& progress, Language language) {
    if (errorsGoToTerminal())
        m_thread = std::thread([this, &progress, label = Text::tr("Loading…").in(language)] { draw(progress, label); });
}

ProgressBar::~ProgressBar() {
    {
        const std::scoped_lock lock(m_mutex);
        m_hasEnded = true;
    }
    m_ending.notify_one();
    if (m_thread.joinable())
        m_thread.join();
}

void ProgressBar::draw(const Progress& progress, const QString& label) {
    constexpr int cells = 30;
    QString line;
    std::unique_lock lock(m_mutex);
    while (!m_ending.wait_for(lock, std::chrono::milliseconds(line.isEmpty() ? 300 : 100),
                              [this] { return m_hasEnded; })) {
        const double done = std::max(0.0, progress.fraction());
        line = label + " [" + QString(static_cast<int>(done * cells), '#').leftJustified(cells, '-') + "] " +
               QString::number(static_cast<int>(done * 100)).rightJustified(3) + '%';
        std::cerr << '\r' << line.toStdString() << std::flush;
    }
    // Also over the ^C that the terminal may have echoed.
    if (!line.isEmpty())
        std::cerr << '\r' << std::string(terminalWidth(line) + 2, ' ') << '\r' << std::flush;
}

} // namespace npulens
