#pragma once

#include "core/result/result.h"

namespace npulens {

/// The keys are the same in both languages and are a promise to users' scripts: add, but never rename or remove.
Value::Record adviceRecord(const Dataset& data, const Advice& advice);
/// The JSON of a command that gives the verdict on slow ranks and links, and tables beside it.
std::function<Value::Record()> verdictWithTables(const std::shared_ptr<const Dataset>& data,
                                                 const std::shared_ptr<const Advice>& advice, Value::Record tables);
/// The findings, and what was clean or could not run.
Result adviceResult(const std::shared_ptr<const Dataset>& data, const std::shared_ptr<const Advice>& advice);

} // namespace npulens
