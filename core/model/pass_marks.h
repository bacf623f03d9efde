#pragma once

#include "core/model/activity.h"
#include "core/model/intervals.h"

#include <optional>

// The ranges that vLLM and SGLang put around each pass.
namespace npulens {

/// What one pass of a serving engine works on.
struct Batch {
    Phase phase = Phase::Unknown;
    std::optional<std::int64_t> tokens{};
    std::optional<std::int64_t> requests{};
};

/// Parses a name such as "execute_context_2(512)_generation_0(0)" or "step[DECODE bs=8]". Any other name gives
/// Phase::Unknown.
Batch batchInName(std::string_view name);

struct PassMark {
    TimeRange time; ///< On the host.
    Batch batch;
};

class PassMarks {
public:
    /// `activity` may be null.
    PassMarks(const Activity* activity, const StringPool& strings);

    /// Null if no mark holds that moment of the host.
    const PassMark* at(Ns time) const;

private:
    std::vector<PassMark> m_marks; ///< In time order and without overlap.
};

} // namespace npulens
