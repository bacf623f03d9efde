#include "core/analyses/capture_advice.h"

namespace npulens {

Text whatToCaptureFor(const Profile& profile, Need need) {
    if (!profile.isGpu())
        return whatToCapture(need);
    switch (need) {
    case Need::DeviceWork:
    case Need::Kernels:
        return Text::tr("These ranks and steps have no kernels. Capture with ProfilerActivity.CUDA.");
    case Need::Memory:
        return Text::tr("For memory over time and its blocks, capture with profile_memory=True.");
    case Need::Cluster:
        return Text::tr("There is only one rank. Open the folder that holds the traces of all ranks.");
    case Need::HostEvents:
        break;
    }
    return whatToCapture(need);
}

} // namespace npulens
