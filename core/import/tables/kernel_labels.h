#pragma once

#include "core/model/kernel_table.h"

#include <string_view>

namespace npulens {

/// Brings the labels of a kernel into one form, whichever file it came from. One thread at a time.
class KernelLabels {
public:
    explicit KernelLabels(StringPool& strings);

    /// Takes the raw spellings in `kernel`: drops "N/A" and the quotes around shapes, and sets the core and the role.
    void normalise(Kernel& kernel);
    StringId core(StringId spelling);

private:
    StringId cleaned(StringId raw);

    StringPool& m_strings;
    StringId m_communication;
    QHash<StringId, StringId> m_cleaned;
    QHash<StringId, StringId> m_cores;
};

ShapeState shapeStateOf(std::string_view text);
/// Task lists also hold copies, waits and the pieces of communication operators.
bool isKernelTask(std::string_view name, std::string_view taskType);

/// "aiv_vec" for the counter "aiv_vec_ratio"; empty for a counter that is no ratio.
QString pipeOfCounter(const QString& counter);

} // namespace npulens
