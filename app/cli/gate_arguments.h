#pragma once

#include "app/cli/output.h"
#include "core/gate/gate.h"

namespace npulens {

/// What `gate` and `suite gate` share: the standard, JUnit XML and the exit status.
class GateArguments {
public:
    void declare(const Options& options);
    /// Prepares `output` and the JUnit file, and reads the standard. `named` are the command's other paths. Throws
    /// Error.
    GateOptions begin(Output& output, const QStringList& named, Language language) const;
    /// Writes the JUnit file. Unless `failuresCount`, a failed check is no verdict.
    ExitStatus conclude(const GateResult& result, const Output& output, Language language,
                        bool failuresCount = true) const;

private:
    QString m_standard = "operator";
    QString m_device;
    std::optional<SpeedLimits> m_speed;
    QString m_junit;
    AllowedSpots m_allowed;
};

/// --allow
void declareAllow(const Options& options, AllowedSpots& allowed);

} // namespace npulens
