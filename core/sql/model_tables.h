#pragma once

#include "core/sql/table_inputs.h"

namespace npulens {

/// A table of what was recorded, as opposed to one of an analysis.
struct ModelTable {
    QString name;
    Text help;
    /// Throws Error if the capture lacks what it needs, and Cancelled.
    SqlTable (*open)(TableInputs&) = nullptr;
};

const std::vector<ModelTable>& modelTables();

SqlTable openKernelRows(TableInputs& in);
SqlTable openCommunicationRows(TableInputs& in);
SqlTable openHostEventRows(TableInputs& in);
SqlTable openCopyRows(TableInputs& in);
SqlTable openMemoryRows(TableInputs& in);
SqlTable openAllocationRows(TableInputs& in);
SqlTable openStepRows(TableInputs& in);
SqlTable openRankRows(TableInputs& in);
SqlTable openFindingRows(TableInputs& in);

} // namespace npulens
