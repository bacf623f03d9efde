#pragma once

#include "core/import/assemble/launch_join.h"
#include "core/import/assemble/task_match.h"

namespace npulens {

struct OperatorInputs {
    StringId shapes = StringId::None;
    StringId dtypes = StringId::None;
    StringId arguments = StringId::None;
};

/// From the text of HostOperator::inputs.
OperatorInputs readOperatorInputs(std::string_view json, StringPool& strings);

/// A GPU's kernels have no shapes of their own. This gives each kernel the input shapes of its operator, spelled as in
/// an NPU's kernel table, and notes which kernels belong to the same call.
void takeOperatorShapes(KernelTable& kernels, const TaskMatch& match, const LaunchJoin& launches, StringPool& strings);

} // namespace npulens
