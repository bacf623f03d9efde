#pragma once

#include "core/base/text.h"

namespace npulens {

struct QueryExample {
    Text title;
    Text reading; ///< What to make of its result.
    QString sql;
};

const std::vector<QueryExample>& queryExamples();

} // namespace npulens
