#pragma once

#include "core/base/text.h"

#include <variant>
#include <vector>

namespace npulens {

/// Arithmetic on the shapes of a kernel's tensors, as rule files write it: "2 * out0 * in0[-1]".
struct ShapeFormula {
    enum class Operation : std::uint8_t {
        Number,
        Elements,
        Dimension,
        Bytes,
        Width,
        Positions,
        AllBytes,
        Add,
        Subtract,
        Multiply,
        Divide,
        Least,
        Greatest,
        Root
    };
    struct Term {
        Operation operation = Operation::Number;
        double number = 0;
        bool isOfOutput = false;
        int slot = 0;
        int axis = 0; ///< From the end if negative.

        bool operator==(const Term&) const = default;
    };

    std::vector<Term> terms; ///< In postfix order. Empty if there is no formula.

    bool operator==(const ShapeFormula&) const = default;
    /// The formula, or what is wrong with the text.
    static std::variant<ShapeFormula, Text> parse(const QString& text);
};

} // namespace npulens
