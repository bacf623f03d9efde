#include "core/derive/work/tensors.h"

#include <QHash>

#include <cmath>
#include <numeric>

namespace npulens {
namespace {

QString plainDtype(const QString& spelling) {
    const QString name = spelling.trimmed().toUpper();
    return name.startsWith("DT_") ? name.sliced(3) : name;
}

double valueOfTerm(const ShapeFormula::Term& term, const Operands& operands) {
    using Operation = ShapeFormula::Operation;
    const Tensors& side = term.isOfOutput ? operands.out : operands.in;
    switch (term.operation) {
    case Operation::Elements:
        return side[term.slot].elements();
    case Operation::Dimension:
        return side[term.slot][term.axis];
    case Operation::Bytes:
        return side[term.slot].bytes();
    case Operation::Width:
        return side[term.slot].width();
    case Operation::Positions:
        return side[term.slot].positions();
    case Operation::AllBytes:
        return side.bytes();
    default:
        return term.number;
    }
}

double combineTerms(ShapeFormula::Operation operation, double left, double right) {
    using Operation = ShapeFormula::Operation;
    if (std::isnan(left) || std::isnan(right))
        return unknownWork;
    switch (operation) {
    case Operation::Add:
        return left + right;
    case Operation::Subtract:
        return left - right;
    case Operation::Multiply:
        return left * right;
    case Operation::Divide:
        return left == 0 ? 0 : left / right;
    case Operation::Least:
        return std::min(left, right);
    default:
        return std::max(left, right);
    }
}

} // namespace

double Tensor::operator[](int axis) const {
    const int index = axis < 0 ? axis + rank() : axis;
    return index >= 0 && index < rank() ? dimensions[index] : unknownWork;
}

double Tensor::elements() const {
    return dimensions.empty() ? unknownWork
                              : std::accumulate(dimensions.begin(), dimensions.end(), 1.0, std::multiplies());
}

double Tensor::positions() const {
    const Tensor& self = *this;
    const double channels = format == "NC1HWC0"     ? self[1] * self[-1]
                            : format == "NDC1HWC0"  ? self[2] * self[-1]
                            : format.endsWith("WC") ? self[-1]
                                                    : self[1];
    return channels == 0 ? 0 : elements() / channels;
}

double Tensor::width() const {
    static const QHash<QString, double> widths{
        {"BOOL", 1},      {"INT8", 1},        {"UINT8", 1},   {"HIFLOAT8", 1}, {"INT16", 2},    {"UINT16", 2},
        {"BF16", 2},      {"FLOAT16", 2},     {"FLOAT", 4},   {"FLOAT32", 4},  {"BFLOAT16", 2}, {"INT32", 4},
        {"UINT32", 4},    {"DOUBLE", 8},      {"FLOAT64", 8}, {"INT64", 8},    {"UINT64", 8},   {"COMPLEX32", 4},
        {"COMPLEX64", 8}, {"COMPLEX128", 16}, {"INT4", 0.5},  {"UINT1", 0.125}};
    return dtype.startsWith("FLOAT8") ? 1 : dtype.startsWith("FLOAT4") ? 0.5 : widths.value(dtype, unknownWork);
}

std::optional<Tensors> Tensors::parse(const QString& shapes, const QString& dtypes, const QString& formats) {
    // No device holds such a tensor, and below it products of dimensions are exact.
    constexpr double mostElements = 0x1p44;
    const QStringList dtypeList = dtypes.split(';');
    const QStringList formatList = formats.split(';');
    Tensors tensors;
    for (const QString& shape : shapes.split(';')) {
        Tensor tensor{{},
                      plainDtype(dtypeList.value(tensors.size())),
                      formatList.value(tensors.size()).trimmed().toUpper().remove("FORMAT_")};
        if (!shape.trimmed().isEmpty())
            for (const QStringView dimension : QStringView(shape).split(',')) {
                bool isWhole = false;
                const qint64 size = dimension.toLongLong(&isWhole);
                if (!isWhole || size < 0)
                    return std::nullopt;
                tensor.dimensions.push_back(static_cast<double>(size));
            }
        if (tensor.elements() > mostElements)
            return std::nullopt;
        if (tensor.isPadded() && tensor.rank() >= 4) {
            const std::array matrix{tensor[-3] * tensor[-2], tensor[-4] * tensor[-1]};
            tensor.dimensions.resize(tensor.dimensions.size() - 4);
            tensor.dimensions.insert(tensor.dimensions.end(), matrix.begin(), matrix.end());
        }
        tensors.all.push_back(std::move(tensor));
    }
    return tensors;
}

const Tensor& Tensors::operator[](int slot) const {
    static const Tensor absent;
    return slot >= 0 && slot < size() ? all[slot] : absent;
}

double Tensors::bytes() const {
    return std::accumulate(all.begin(), all.end(), 0.0,
                           [](double sum, const Tensor& tensor) { return sum + tensor.bytes(); });
}

QString dtypeAt(const QString& dtypes, int slot) {
    return plainDtype(dtypes.section(';', slot, slot));
}

Precision precisionOf(const QString& dtype) {
    static const QHash<QString, Precision> precisions{
        {"FLOAT16", Precision::Half}, {"BF16", Precision::Half},       {"BFLOAT16", Precision::Half},
        {"FLOAT", Precision::Float},  {"FLOAT32", Precision::Float},   {"DOUBLE", Precision::Double},
        {"INT8", Precision::Int8},    {"HIFLOAT8", Precision::Float8}, {"INT4", Precision::Int4}};
    return dtype.startsWith("FLOAT8")   ? Precision::Float8
           : dtype.startsWith("FLOAT4") ? Precision::Float4
                                        : precisions.value(dtype, Precision::Unknown);
}

double evaluate(const ShapeFormula& formula, const Operands& operands) {
    using Operation = ShapeFormula::Operation;
    std::vector<double> stack;
    for (const ShapeFormula::Term& term : formula.terms) {
        if (term.operation < Operation::Add) {
            stack.push_back(valueOfTerm(term, operands));
        } else if (term.operation == Operation::Root) {
            stack.back() = std::sqrt(stack.back());
        } else {
            const double right = stack.back();
            stack.pop_back();
            stack.back() = combineTerms(term.operation, stack.back(), right);
        }
    }
    return !stack.empty() && std::isfinite(stack.back()) && stack.back() >= 0 ? std::round(stack.back()) : unknownWork;
}

} // namespace npulens
