#pragma once

#include <QString>

namespace npulens {

/// Where the capture that most of these tests write has its tables, and its trace.
inline const QString results = "a_ascend_pt/ASCEND_PROFILER_OUTPUT/";
inline const QString traceName = results + "trace_view.json";

} // namespace npulens
