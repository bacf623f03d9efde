#pragma once

#include <QString>

namespace npulens {

/// Whether a Chrome trace is not the work of a profiler that we know: another program's, or an excerpt of our own. Such
/// a trace opens by itself, and is never part of a capture. Throws Error.
bool isForeignTrace(const QString& path);

} // namespace npulens
