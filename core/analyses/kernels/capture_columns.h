#pragma once

#include "core/derive/dataset.h"
#include "core/result/table.h"

namespace npulens {

/// The columns of the capture that no grouping key shows. They are for programs.
class CaptureColumns {
public:
    /// Appends them to `columns`. One whose key is taken already gets the prefix "recorded_".
    CaptureColumns(const Profile& profile, std::vector<Column>& columns);

    void appendCells(const Dataset& data, KernelRef ref, Row& row) const;

private:
    QMap<QString, RecordedColumn::Kind> m_recorded; ///< Over all ranks.
};

} // namespace npulens
