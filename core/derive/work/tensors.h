#pragma once

#include "core/model/work_rules.h"

#include <limits>
#include <string_view>

namespace npulens {

/// A figure of work that is not known. It spreads through arithmetic.
inline constexpr double unknownWork = std::numeric_limits<double>::quiet_NaN();

struct Tensor {
    /// Empty for a scalar or an absent input. Those of FRACTAL_NZ are the padded matrix's.
    std::vector<double> dimensions;
    QString dtype; ///< Without "DT_".
    QString format;

    int rank() const { return static_cast<int>(dimensions.size()); }
    /// From the end if negative. Unknown if there is no such axis.
    double operator[](int axis) const;
    /// Unknown without dimensions.
    double elements() const;
    /// For an activation, the number of elements in one channel.
    double positions() const;
    double width() const;
    /// 0 without dimensions.
    double bytes() const { return dimensions.empty() ? 0 : elements() * width(); }
    bool isPadded() const { return format.startsWith("FRACTAL_NZ"); }
};

/// The inputs or the outputs of a kernel.
struct Tensors {
    std::vector<Tensor> all;

    /// From the texts of a kernel table. Empty if the shapes are malformed.
    static std::optional<Tensors> parse(const QString& shapes, const QString& dtypes, const QString& formats);
    /// An absent one has no dimensions.
    const Tensor& operator[](int slot) const;
    int size() const { return static_cast<int>(all.size()); }
    double bytes() const;
};

struct Operands {
    Tensors in;
    Tensors out;
    QStringList arguments; ///< By input: the values of a host operator's scalars and lists.
};

/// The dtype in that slot of a kernel table's text.
QString dtypeAt(const QString& dtypes, int slot);
Precision precisionOf(const QString& dtype);
/// Unknown if the formula asks for a tensor or an axis that is not there.
double evaluate(const ShapeFormula& formula, const Operands& operands);

} // namespace npulens
