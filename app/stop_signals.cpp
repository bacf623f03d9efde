#include "app/stop_signals.h"

#include "app/terminal.h"
#include "core/io/temporary.h"

#include <array>
#include <csignal>
#include <iostream>
#include <thread>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <unistd.h>
#endif

namespace npulens {
namespace {

void (*cancelWork)() = nullptr;

[[noreturn]] void stopProgram() {
    for (int round = 0; cancelWork != nullptr && round < 50; ++round) {
        // Again and again, because each load begins by forgetting an earlier request.
        cancelWork();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    abandonTemporaryFolders();
    // A progress bar may be left on the line.
    if (errorsGoToTerminal())
        std::cerr << '\r' + std::string(60, ' ') + '\r';
    std::_Exit(interruptedStatus);
}

#ifdef Q_OS_UNIX
/// A handler may do next to nothing, so it wakes a thread through this pipe.
std::array<int, 2> wakingPipe{-1, -1};

void wakeStopper(int /*number*/) {
    const int before = errno;
    [[maybe_unused]] const auto written = write(wakingPipe[1], "!", 1);
    errno = before;
}

bool openWakingPipe() {
    if (pipe(wakingPipe.data()) != 0)
        return false;
    // The low numbers are those that a user may name, as in -o /dev/fd/4.
    constexpr int firstPrivate = 100;
    for (int& end : wakingPipe)
        if (const int moved = fcntl(end, F_DUPFD_CLOEXEC, firstPrivate); moved >= 0)
            close(std::exchange(end, moved));
    return true;
}
#endif

} // namespace

void stopOnSignals(void (*cancel)()) {
    cancelWork = cancel;
#ifdef Q_OS_UNIX
    // A closed pipe or a limit on file sizes should fail a write, and not end the program in the middle of it.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    if (!openWakingPipe())
        return;
    std::thread([] {
        char byte = 0;
        while (read(wakingPipe[0], &byte, 1) < 0 && errno == EINTR) {
        }
        stopProgram();
    }).detach();
    std::signal(SIGINT, wakeStopper);
    std::signal(SIGTERM, wakeStopper);
    // Under nohup it stays ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
        std::signal(SIGHUP, wakeStopper);
#else
    // Here a handler has a thread of its own.
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int) { stopProgram(); });
#endif
}

} // namespace npulens
