#pragma once

namespace npulens {

inline constexpr int interruptedStatus = 130;

/// From now on Ctrl-C, SIGTERM and SIGHUP remove the temporary folders and end the program with `interruptedStatus`,
/// whatever it is doing. `cancel`, if given, is called first, and the work then has a moment to unwind by itself.
void stopOnSignals(void (*cancel)() = nullptr);

} // namespace npulens
