#pragma once

#include "core/derive/work/shape_work.h"

// The work of attention, whose layout, mask and lengths a profile does not record.
namespace npulens {

ShapeWork trainingAttentionWork(const Operands& operands, bool isBackward);
ShapeWork inferenceAttentionWork(const WorkFormula& formula, const Operands& operands);
/// From the inputs and arguments of a host operator.
ShapeWork operatorAttentionWork(const WorkFormula& formula, const Operands& operands, bool isBackward);

} // namespace npulens
