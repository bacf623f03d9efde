#pragma once

#include "core/render/html.h"
#include "core/result/table.h"

#include <functional>

namespace npulens {

/// What a cell holds, given its text.
using CellContent = std::function<Html(const Column& column, std::size_t row, const QString& text)>;

/// Its first `rows`, which the page's script sorts and filters.
Html htmlTable(const Table& table, std::size_t rows, Language language, const CellContent& content);

} // namespace npulens
