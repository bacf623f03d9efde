#pragma once

#include "core/sql/query_mistake.h"
#include "core/workflows/query_schema.h"
#include "widgets/state/job_inputs.h"

#include <mutex>

namespace npulens {

/// The counters of the open profile, which the window loads without them. They are read once. Thread-safe.
class LateCounters {
public:
    struct Read {
        CaptureCounters counters;
        std::optional<Diagnostic> problem; ///< Why there are none.
    };

    bool areRead() const { return m_areRead; }
    /// Throws Cancelled.
    Read require(const JobInputs& in);

private:
    std::mutex m_reading;
    std::atomic<bool> m_areRead = false;
    Read m_read;
};

struct QueryOutcome {
    std::shared_ptr<const Result> answer; ///< Null after a mistake.
    std::optional<QueryMistake> mistake;
    Ns time = 0;
};

/// It waits for the counters only if the query may need them. Throws Error and Cancelled.
QueryOutcome answerInWindow(const QString& sql, LateCounters& counters, const JobInputs& in);

} // namespace npulens
