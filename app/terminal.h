#pragma once

#include "core/io/read_context.h"

#include <condition_variable>
#include <iosfwd>
#include <mutex>
#include <thread>

namespace npulens {

/// No table can be laid out in fewer cells.
constexpr int narrowestText = 40;

/// Whether standard error goes to a terminal that can redraw a line.
bool errorsGoToTerminal();
/// The cells that a line of text may take: COLUMNS if it is set, else the terminal's width, else a fixed one.
int textWidth(bool isForStandardOutput = true);
/// As it is for a file or a pipe. For a terminal, without the characters that would steer it.
QByteArray forStandardOutput(const QByteArray& content);
/// On standard error. A terminal gets it wrapped, and in colour unless NO_COLOR is set. A log gets one line, which only
/// a very long message exceeds.
void printDiagnostic(const Diagnostic& diagnostic, const Text& level, Language language);

/// While it lives, draws the progress of work that has taken a noticeable time. It leaves the line empty.
class ProgressBar {
public:
    /// Does nothing without a terminal.
    ProgressBar(const Progress& progress, Language language);
    ~ProgressBar();
    Q_DISABLE_COPY_MOVE(ProgressBar)

private:
    void draw(const Progress& progress, const QString& label);

    std::mutex m_mutex;
    std::condition_variable m_ending;
    bool m_hasEnded = false;
    std::thread m_thread;
};

} // namespace npulens
