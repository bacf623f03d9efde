#pragma once

#include "core/derive/dataset.h"
#include "core/result/table.h"
#include "core/sql/sql_table.h"

#include <deque>

namespace npulens {

/// The rows that a query gave, in half the room of Cells and with each text once.
struct AnswerCells {
    QStringList names;
    std::deque<RecordedValue> values; ///< Row by row.
    std::shared_ptr<const StringPool> texts;
    std::vector<std::int64_t> kernelIds; ///< For each row, if kernels were found by their values; else empty.
};

/// A column's name and values say how readers see it, so that a time has its unit. A row that is a kernel, or a stretch
/// of one rank, leads to the timeline. `read` are the query's tables, which explain the columns of the same name.
Table answerTable(AnswerCells cells, const std::shared_ptr<const Dataset>& data,
                  const std::map<QString, SqlTable>& read);

} // namespace npulens
