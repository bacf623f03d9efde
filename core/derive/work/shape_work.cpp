#include "core/derive/work/shape_work.h"

#include "core/derive/work/attention_work.h"

#include <QRegularExpression>

#include <cmath>

namespace npulens {
namespace {

/// Eight INT4 values come packed in an INT32, along the last axis.
Tensor unpackedInt4(Tensor tensor) {
    if (tensor.dtype == "INT32" && tensor.rank() >= 2) {
        tensor.dimensions.back() *= 8;
        tensor.dtype = "INT4";
    }
    return tensor;
}

/// The axis of `factor` that a product sums over, given the length of the one that it keeps. Transposes are not
/// recorded, so either of the last two may be the kept one.
double summedLength(const Tensor& factor, double kept, bool isPadded) {
    for (const double block : {1, 16, 32, 64}) {
        for (const int axis : {-2, -1})
            if (std::ceil(factor[axis] / block) == std::ceil(kept / block))
                return factor[-3 - axis];
        if (!isPadded)
            break;
    }
    return unknownWork;
}

double productFlops(const Tensor& left, const Tensor& right, const Tensor& result) {
    const bool isPadded = left.isPadded() || right.isPadded() || result.isPadded();
    double inner = summedLength(left, result[-2], isPadded);
    // The batches of the left factor may have become rows of the result.
    if (std::isnan(inner) && left.elements() / left[-1] == result.elements() / result[-1])
        inner = left[-1];
    // Narrow weights are packed in several ways, so only a plain pair must agree.
    const bool disagrees =
        !isPadded && left.dtype == right.dtype && left.width() >= 1 && summedLength(right, result[-1], false) != inner;
    return disagrees ? unknownWork : 2 * result.elements() * inner;
}

ShapeWork matmulWork(const Operands& operands) {
    const Tensor left = unpackedInt4(operands.in[0]);
    return {.flops = productFlops(left, operands.in[1], operands.out[0]),
            .bytes = operands.in.bytes() + operands.out.bytes(),
            .precision = precisionOf(left.dtype)};
}

ShapeWork groupedMatmulWork(const Operands& operands) {
    const Tensor tokens = unpackedInt4(operands.in[0]);
    const Tensor weights = unpackedInt4(operands.in[1]);
    const Tensor& result = operands.out[0];
    ShapeWork work{.flops = 0,
                   .bytes = operands.in.bytes() + operands.out.bytes(),
                   .precision = precisionOf(tokens.dtype),
                   .maySkipWork = true};
    if (tokens.elements() == 0)
        return work;
    if (weights.rank() == 3) {
        // Each token meets one expert, and an expert without tokens is not read.
        const double rows = tokens.elements() / tokens[-1];
        work.flops = 2 * rows * weights[1] * weights[2];
        work.bytes -= weights.bytes() * std::max(0.0, weights[0] - rows) / std::max(1.0, weights[0]);
        if (!weights.isPadded() && weights.dtype == tokens.dtype && weights[1] != tokens[-1] &&
            weights[2] != tokens[-1])
            work.flops = unknownWork;
    } else if (result.rank() == 3) {
        // The gradient of the weights sums over the tokens.
        work.flops = 2 * summedLength(tokens, result[1], result.isPadded()) * result[1] * result[2];
        if (std::isnan(work.flops))
            work.flops = 2 * summedLength(tokens, result[2], result.isPadded()) * result[1] * result[2];
    } else {
        // In lists of tensors, each result has its own tokens, or all share the first.
        for (int slot = 0; slot < operands.out.size(); ++slot) {
            const Tensor& part = operands.out[slot];
            const double inner = summedLength(unpackedInt4(operands.in[slot]), part[-2], part.isPadded());
            if (slot == 0 || part.rank() == 2)
                work.flops += 2 * part.elements() * (std::isnan(inner) ? tokens[-1] : inner);
        }
    }
    return work;
}

/// The numbers of an argument such as "[2, 2]" or "[True, False]".
std::vector<double> numbersOfArgument(const Operands& operands, const WorkFormula& formula, const char* name) {
    static const QRegularExpression item(R"(-?\d+|True|False)");
    std::vector<double> numbers;
    for (auto matches = item.globalMatch(operands.arguments.value(formula.places.value(name, -1)));
         matches.hasNext();) {
        const QString text = matches.next().captured();
        numbers.push_back(text == "True" ? 1 : text.toDouble());
    }
    return numbers;
}

/// The operator lists no output, whose size follows from its arguments.
ShapeWork operatorConvolutionWork(const WorkFormula& formula, const Operands& operands) {
    const Tensor& image = operands.in[0];
    const Tensor& filter = operands.in[1];
    if (image.rank() < 3 || image.rank() != filter.rank())
        return ShapeWork::misfit();
    const auto along = [&](const char* name, int axis) {
        const std::vector<double> numbers = numbersOfArgument(operands, formula, name);
        return numbers.empty() ? unknownWork : numbers[std::min<std::size_t>(axis - 2, numbers.size() - 1)];
    };
    double positions = image[0];
    for (int axis = 2; axis < image.rank(); ++axis) {
        const double reach = along("dilation", axis) * (filter[axis] - 1) + 1;
        positions *= std::floor((image[axis] + 2 * along("padding", axis) - reach) / along("stride", axis)) + 1;
    }
    if (std::isinf(positions) || positions < 0)
        return ShapeWork::misfit();
    // Old traces have no arguments.
    return {.flops = 2 * positions * filter.elements(),
            .bytes = operands.in.bytes() + positions * filter[0] * image.width(),
            .isRange = std::isnan(positions)};
}

ShapeWork operatorConvolutionBackwardWork(const WorkFormula& formula, const Operands& operands) {
    const std::vector<double> wanted = numbersOfArgument(operands, formula, "gradients");
    if (wanted.size() < 2)
        return {.isRange = true};
    const bool isTransposed = numbersOfArgument(operands, formula, "transposed") == std::vector{1.0};
    const double once = 2 * operands.in[isTransposed ? 1 : 0].positions() * operands.in[2].elements();
    return {.flops = once * (wanted[0] + wanted[1]), .bytes = operands.in.bytes() * (wanted[0] + wanted[1])};
}

ShapeWork workOfFamily(const WorkFormula& formula, WorkFamily family, const Operands& operands) {
    switch (family) {
    case WorkFamily::Matmul:
        return matmulWork(operands);
    case WorkFamily::GroupedMatmul:
        return groupedMatmulWork(operands);
    case WorkFamily::Attention:
    case WorkFamily::AttentionBackward:
        return trainingAttentionWork(operands, family == WorkFamily::AttentionBackward);
    case WorkFamily::InferenceAttention:
        return inferenceAttentionWork(formula, operands);
    case WorkFamily::OperatorAttention:
    case WorkFamily::OperatorAttentionBackward:
        return operatorAttentionWork(formula, operands, family == WorkFamily::OperatorAttentionBackward);
    case WorkFamily::OperatorConvolution:
        return operatorConvolutionWork(formula, operands);
    case WorkFamily::OperatorConvolutionBackward:
        return operatorConvolutionBackwardWork(formula, operands);
    }
    return {};
}

} // namespace

ShapeWork workOfShapes(const WorkFormula* formula, const Operands& operands) {
    ShapeWork work{.bytes = operands.in.bytes() + operands.out.bytes()};
    if (formula == nullptr)
        return work;
    if (!formula->flops.terms.empty())
        work.flops = evaluate(formula->flops, operands);
    else if (formula->family)
        work = workOfFamily(*formula, *formula->family, operands);
    const bool owesFlops = (formula->family || !formula->flops.terms.empty()) && !work.isRange;
    if (!work.fits || (owesFlops && !std::isfinite(work.flops)))
        return ShapeWork::misfit();
    if (!work.isRange)
        work.mostFlops = work.flops;
    if (formula->hasUnknownBytes || !formula->bytes.terms.empty())
        work.bytes = evaluate(formula->bytes, operands);
    work.flops = std::round(work.flops);
    work.bytes = std::round(work.bytes);
    return work;
}

} // namespace npulens
