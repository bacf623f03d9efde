#pragma once

#include "core/advisor/rules/rules.h"
#include "core/import/assemble/load_options.h"
#include "core/model/work_rules.h"

namespace npulens {

/// Adds to `options` the parts of the rules that are needed while a profile is opened.
inline LoadOptions underRules(LoadOptions options, const Rules& rules) {
    options.kernelNames = rules.kernelNames;
    options.workRules = rules.workRules;
    options.withAllColumns = options.withAllColumns || rules.needAllColumns();
    return options;
}

/// Whether both sets of rules open a profile in the same way, so that switching between them needs no reload.
inline bool openAlike(const Rules& one, const Rules& other) {
    return one.kernelNames == other.kernelNames && *one.workRules == *other.workRules;
}

} // namespace npulens
