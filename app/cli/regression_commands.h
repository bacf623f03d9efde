#pragma once

#include "app/cli/commands.h"

// compare, gate and suite.
namespace npulens {

void declareRegressionCommands(const Options& program, Request& request);
/// Throws Error.
ExitStatus runRegression(const Request& request);

} // namespace npulens
