#pragma once

#include "core/sql/table_inputs.h"

namespace npulens {

/// The columns that JSON and CSV have of `table`. A flag is 0 or 1, and a list of numbers is JSON.
SqlTable rowsOfListing(TableInputs& in, const std::shared_ptr<const Table>& table);

inline QString jsonListOfIds(const QStringList& ids) {
    return '[' + ids.join(',') + ']';
}

} // namespace npulens
