#pragma once

#include "core/derive/work/tensors.h"

namespace npulens {

/// What shapes alone tell of a kernel's work.
struct ShapeWork {
    double flops = unknownWork; ///< The lower end, if the shapes leave a range.
    double mostFlops = unknownWork;
    double bytes = unknownWork;
    double modelShare = 1; ///< The part of the FLOPs that the model needs. Attention's backward repeats the rest.
    Precision precision = Precision::Unknown;
    bool fits = true;     ///< False if the shapes cannot be those of such a kernel.
    bool isRange = false; ///< Lengths or a mask decide, which shapes do not show.
    /// The FLOPs are those of either a causal or a dense mask, and no value between them is possible.
    bool isEitherMask = false;
    /// It may skip work that its shapes list, such as padding or all outside a window.
    bool maySkipWork = false;

    static ShapeWork misfit() { return {.fits = false}; }
};

/// `formula` is null for a kernel that has none, which reads its inputs and writes its outputs.
ShapeWork workOfShapes(const WorkFormula* formula, const Operands& operands);

} // namespace npulens
