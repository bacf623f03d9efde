#pragma once

#include "core/gate/suite_gate.h"
#include "core/result/result.h"

namespace npulens {

/// The outcome of each of a suite's cases, and the verdict on them all.
struct SuiteVerdict {
    GateResult all;
    std::vector<CaseOutcome> outcomes; ///< By case.
};

/// The grid of models and `columns`, and for programs a record per case.
Result suiteResult(const Suite& suite, const std::vector<SuiteCase>& cases, const QStringList& columns,
                   const SuiteVerdict& verdict);

} // namespace npulens
