#include "core/import/assemble/completeness.h"

#include "core/base/format.h"

#include <algorithm>

namespace npulens {
namespace {

std::set<std::int64_t> stepsOf(const KernelTable& kernels) {
    std::set<std::int64_t> steps;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        if (row == 0 || kernels.step[row] != kernels.step[row - 1])
            steps.insert(kernels.step[row]);
    steps.erase(noId);
    return steps;
}

} // namespace

Diagnostic incompleteTable(const QString& file, const Text& evidence) {
    return {"incomplete-table", Diagnostic::Level::Loss, file, evidence,
            Text::tr("Copy it from the server again, or export the capture again.")};
}

Text kernelsMissingAfterEnd(const KernelTable& kernels, const std::vector<DeviceTask>& tasks, const TaskMatch& match) {
    if (match.matched == 0 || match.matched == std::ssize(tasks))
        return {};
    const Ns end = kernels.end(kernels.size() - 1) + match.clockOffset;
    const auto later = std::ranges::count_if(tasks, [end](const DeviceTask& task) { return task.start > end; });
    // A trace may hold tasks that no table lists, but those are spread over all of it.
    return later * 2 > std::ssize(tasks) - match.matched
               ? Text::tr("The table ends early. Kernels in the trace after its last row: %1.").arg(later)
               : Text();
}

Text stepsWithoutKernels(const KernelTable& kernels, const std::vector<StepTime>& times) {
    const std::set<std::int64_t> present = stepsOf(kernels);
    std::set<std::int64_t> missing;
    for (const StepTime& time : times)
        if (!present.empty() && time.step != noId && time.compute > 0 && !present.contains(time.step))
            missing.insert(time.step);
    return missing.empty()
               ? Text()
               : Text::tr("Steps that have compute time but no kernels in this table: %1.").arg(formatRanges(missing));
}

Text levelsMissingAfterEnd(const MemoryUse& memory) {
    std::optional<Ns> end;
    for (const ComponentMemory& component : memory.components)
        if (!component.allocated.isEmpty())
            end = std::max(end.value_or(0), component.allocated.samples().back().time);
    // Each allocation writes a record of the same moment, which a spreadsheet may have rounded.
    constexpr Ns tolerance = 10'000;
    const auto later = std::ranges::count_if(
        memory.blocks, [&end](const MemoryBlock& block) { return end && block.allocated > *end + tolerance; });
    return later > 0 ? Text::tr("The table ends early. Blocks allocated after its last record: %1.").arg(later)
                     : Text();
}

std::set<std::int64_t> stepsWithoutTimes(const KernelTable& kernels, const std::vector<StepTime>& times) {
    std::set<std::int64_t> steps = stepsOf(kernels);
    for (const StepTime& time : times) {
        if (time.step == noId)
            return {};
        steps.erase(time.step);
    }
    return steps;
}

} // namespace npulens
