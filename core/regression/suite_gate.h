#pragma once

#include "core/import/loader.h"
#include "core/regression/gate.h"
#include "core/regression/suite.h"

namespace npulens {

struct CaseOutcome {
    enum class Status : std::uint8_t { Pass, Fail, NoBaseline, NoCandidate };

    Status status = Status::Fail;
    std::optional<double> ratio;
    Text detail;
    Diagnostics diagnostics;

    /// A case with no baseline yet fails nothing.
    bool fails() const { return status == Status::Fail || status == Status::NoCandidate; }
    /// "pass", "fail" or "missing".
    QString statusName() const;
    /// With the ratio.
    Text label() const;
};

/// Where a case's profile lies under a folder.
QString pathOfCase(const QString& folder, const SuiteCase& each);

/// `folders` are those of the baselines and of the candidates. A profile that cannot be read fails. Throws Cancelled.
CaseOutcome gateCase(const SuiteCase& each, const std::array<QString, 2>& folders, const LoadOptions& load,
                     const Filter& filter, const GateOptions& options, const AdviceSettings& settings,
                     LoadProgress& progress);

} // namespace npulens
