#pragma once

#include "core/result/finding.h"

namespace npulens {

inline bool checkedNothing(const Advice& advice) {
    return advice.findings.empty() && advice.passed.empty() && advice.accepted.empty();
}

/// In place of a list without a finding above a note. It is no all-clear where nothing was checked.
inline Text describeNoFindings(const Advice& advice) {
    return checkedNothing(advice) && !advice.notRun.empty() ? Text::tr("No check could run.")
                                                            : Text::tr("No finding above a note.");
}

} // namespace npulens
