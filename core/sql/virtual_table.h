#pragma once

#include "core/sql/sql_connection.h"
#include "core/sql/sql_table.h"

namespace npulens {

/// Makes a table of that name known. `open` is called only if a statement reads from it, and may throw. What it gives
/// must last until the statement has ended.
void addVirtualTable(SqlConnection& connection, const QString& name, std::function<const SqlTable&()> open);

} // namespace npulens
