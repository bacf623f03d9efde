#pragma once

#include "app/cli/command.h"
#include "app/cli/profiles.h"
#include "core/workflows/run_analysis.h"

namespace npulens {

/// A command on one profile.
class ProfileCommand : public Command {
public:
    using Command::Command;

protected:
    /// Checks the output, loads the profile and prints its notices. `filter` gets the chosen ranks and steps.
    Context open(Reading reading, Filter filter = {});
    /// They are read when first asked for. Throws Error.
    const AdviceSettings& settings();

private:
    std::optional<AdviceSettings> m_settings;
};

} // namespace npulens
