#pragma once

#include "core/result/finding.h"

namespace npulens {

inline bool checkedNothing(const Advice& advice) {
    return advice.findings.empty() && advice.passed.empty() && advice.accepted.empty();
}

/// The text to show when no finding is more severe than a note. It does not give an all-clear if no check could run.
inline Text describeNoFindings(const Advice& advice) {
    return checkedNothing(advice) && !advice.notRun.empty() ? Text::tr("No check could run.")
                                                            : Text::tr("No finding above a note.");
}

} // namespace npulens
