#include "core/advisor/advisor.h"

#include "core/advisor/aicpu_check.h"

namespace npulens {

Advice advise(const Dataset& data, const Filter& filter, const AdviceSettings& settings) {
    Advice advice;
    checkAiCpuOperators(data, filter.scope(), settings, advice);
    return advice;
}

} // namespace npulens
