#include "core/sql/model_tables.h"

namespace npulens {

const std::vector<ModelTable>& modelTables() {
    static const std::vector<ModelTable> tables{
        {"kernels", Text::tr("Each kernel and communication operator, with every grouping key and counter."),
         openKernelRows},
        {"communication", Text::tr("Each rank's part in a collective, a send or a receive."), openCommunicationRows},
        {"steps", Text::tr("Where each device spent each step."), openStepRows},
        {"host_events", Text::tr("Each operator, runtime call, Python function and range on the host."),
         openHostEventRows},
        {"copies", Text::tr("Each memory copy and memset."), openCopyRows},
        {"memory", Text::tr("Allocated and reserved memory over time."), openMemoryRows},
        {"allocations", Text::tr("Each block of device memory, from its allocation to its release."),
         openAllocationRows},
        {"ranks", Text::tr("Each rank's machine, stage and clock."), openRankRows},
        {"findings", Text::tr("Each finding, and each check that was clean or could not run."), openFindingRows}};
    return tables;
}

} // namespace npulens
