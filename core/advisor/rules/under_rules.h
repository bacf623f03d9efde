#pragma once

#include "core/advisor/rules/rules.h"
#include "core/import/assemble/load_options.h"
#include "core/model/work_rules.h"

namespace npulens {

/// With the rules that a profile takes along when it is opened.
inline LoadOptions underRules(LoadOptions options, const Rules& rules) {
    options.kernelNames = rules.kernelNames;
    options.workRules = rules.workRules;
    options.withAllColumns = options.withAllColumns || rules.needAllColumns();
    return options;
}

/// Whether a profile that was opened under the one need not be opened again for the other.
inline bool openAlike(const Rules& one, const Rules& other) {
    return one.kernelNames == other.kernelNames && *one.workRules == *other.workRules;
}

} // namespace npulens
