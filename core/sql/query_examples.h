#pragma once

#include "core/base/text.h"
#include "core/model/profile.h"

namespace npulens {

struct QueryExample {
    Text title;
    Text reading; ///< What to make of its result.
    QString sql;
};

const std::vector<QueryExample>& queryExamples();
/// The first example or, for a profile that has no kernels, a query of what it does have.
QString openingQuery(const Profile& profile);

} // namespace npulens
