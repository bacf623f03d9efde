#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// Every analysis, in the order of the report.
const std::vector<Analysis>& catalog();
/// `id` must be in the catalog.
const Analysis& analysisCalled(const QString& id);

} // namespace npulens
