#include "core/model/device_use.h"

#include <algorithm>

namespace npulens {
namespace {

StepColumns stepColumnsOf(const StepTime& time, Ns communication, Ns bubble) {
    const Ns exposed = time.exposedCommunication;
    const std::array<Ns, stepColumnNames.size()> times{time.compute,  exposed,          communication - exposed,
                                                       communication, time.idle,        time.total() - bubble,
                                                       bubble,        exposed - bubble, 0};
    StepColumns columns{};
    std::ranges::transform(times, columns.begin(), [](Ns part) { return static_cast<double>(part) / 1000; });
    return columns;
}

} // namespace

StepTime DeviceUse::timeWithin(TimeRange range, std::int64_t step, std::int64_t device) const {
    const Ns computing = compute.within(range.start, range.end);
    const Ns working = busy.within(range.start, range.end);
    return {step, device, computing, working - computing, range.length() - working};
}

std::map<std::int32_t, DeviceUse> deviceUse(const KernelTable& kernels) {
    std::map<std::int32_t, DeviceUse> devices;
    std::map<std::int32_t, std::vector<Ns>> starts;
    QHash<std::pair<std::int32_t, std::int32_t>, std::size_t> windowOfStep;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        const Ns start = kernels.start[row];
        const Ns end = kernels.end(row);
        DeviceUse& use = devices[kernels.device[row]];
        starts[kernels.device[row]].push_back(start);
        use.span = {use.steps.empty() ? start : use.span.start, std::max(use.span.end, end)};
        if (isCounted(kernels.role[row])) {
            use.busy.add(start, end);
            (kernels.role[row] == KernelRole::Compute ? use.compute : use.communication).add(start, end);
        }
        std::size_t& numberPlusOne = windowOfStep[{kernels.device[row], kernels.step[row]}];
        if (numberPlusOne == 0) {
            use.steps.push_back({start, end, kernels.step[row]});
            numberPlusOne = use.steps.size();
        }
        use.steps[numberPlusOne - 1].end = std::max(use.steps[numberPlusOne - 1].end, end);
    }
    for (auto& [device, use] : devices) {
        std::vector<StepWindow>& steps = use.steps;
        if (steps.size() > 1)
            std::erase_if(steps, [](const StepWindow& window) { return window.step == noId; });
        for (std::size_t index = 0; index + 1 < steps.size(); ++index) {
            // Kernels outside every step end the idle time that trails a step.
            const auto next = std::ranges::lower_bound(starts[device], steps[index].end);
            steps[index].end =
                std::min(steps[index + 1].start, next == starts[device].end() ? steps[index].end : *next);
        }
    }
    return devices;
}

std::vector<StepTime> deriveStepTimes(const KernelTable& kernels, const StringPool& strings) {
    std::map<std::int32_t, Coverage> receiving;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        if (strings.view(kernels.name[row]).starts_with("hcom_receive"))
            receiving[kernels.device[row]].add(kernels.start[row], kernels.end(row));
    std::vector<StepTime> times;
    for (const auto& [device, use] : deviceUse(kernels)) {
        for (const auto& [start, end, step] : use.steps) {
            StepTime& time = times.emplace_back(use.timeWithin({start, end}, step, device));
            time.columns =
                stepColumnsOf(time, use.communication.within(start, end), receiving[device].within(start, end));
        }
    }
    return times;
}

} // namespace npulens
