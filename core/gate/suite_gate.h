#pragma once

#include "core/derive/open_profile.h"
#include "core/gate/gate.h"
#include "core/gate/suite.h"

namespace npulens {

struct CaseOutcome {
    enum class Status : std::uint8_t { Pass, Fail, NoBaseline, NoCandidate, Unseen };

    Status status = Status::Fail;
    std::optional<double> ratio;
    Text detail;
    Diagnostics diagnostics;

    BlindSpots blindSpots;

    bool fails() const { return status == Status::Fail || status == Status::NoCandidate; }
    /// "pass", "fail", "missing" or "unseen".
    QString statusName() const;
    /// With the ratio.
    Text label() const;
};

/// Adds a case to the verdict on a whole suite.
void addOutcome(const SuiteCase& each, const CaseOutcome& outcome, GateResult& suite);

/// Where a case's profile lies under a folder.
QString pathOfCase(const QString& folder, const SuiteCase& each);

/// `folders` are those of the baselines and of the candidates. A profile that cannot be read fails. Throws Cancelled.
CaseOutcome gateCase(const SuiteCase& each, const std::array<QString, 2>& folders, const LoadOptions& load,
                     const Filter& filter, const GateOptions& options, const AdviceSettings& settings,
                     Progress& progress);

} // namespace npulens
