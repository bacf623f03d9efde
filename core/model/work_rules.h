#pragma once

#include "core/model/shape_formula.h"

#include <QMap>
#include <QStringList>

#include <array>
#include <optional>

namespace npulens {

/// The kinds of number that matrix units multiply at different rates. HF32 is TF32 on a GPU.
enum class Precision : std::uint8_t { Half, Float, Hf32, Double, Int8, Float8, Int4, Float4, Unknown };
/// As in rule files, in the order of Precision.
inline const QStringList precisionNames{"fp16", "fp32", "hf32", "fp64", "int8", "fp8", "int4", "fp4"};

/// A figure for each Precision; 0 where there is none.
struct ByPrecision {
    std::array<double, static_cast<std::size_t>(Precision::Unknown) + 1> values{};

    bool operator==(const ByPrecision&) const = default;
    double operator[](Precision precision) const { return values[static_cast<std::size_t>(precision)]; }
    ByPrecision times(double factor) const {
        ByPrecision result = *this;
        for (double& value : result.values)
            value *= factor;
        return result;
    }
};

/// An NPU's peak follows from its cores and its clock. Any other chip states its peaks directly.
struct Chip {
    QString id;
    QStringList names; ///< Wildcards for the device's name in a capture, and for --chip.
    std::optional<std::int64_t> cores;
    std::optional<double> megahertz;
    std::optional<ByPrecision> flopsPerCycle; ///< Set only if it differs from WorkRules::flopsPerCycle.
    std::optional<ByPrecision> flopsPerSecond;
    std::optional<double> bytesPerSecond;

    bool operator==(const Chip&) const = default;
};

/// Calculations that take more than arithmetic, such as finding a layout or a mask.
enum class WorkFamily : std::uint8_t {
    Matmul,
    GroupedMatmul,
    Attention,
    AttentionBackward,
    InferenceAttention,
    OperatorAttention,
    OperatorAttentionBackward,
    OperatorConvolution,
    OperatorConvolutionBackward,
};
/// As in rule files, in the order of WorkFamily.
inline const QStringList workFamilyNames{"matmul",
                                         "grouped-matmul",
                                         "attention",
                                         "attention-backward",
                                         "inference-attention",
                                         "operator-attention",
                                         "operator-attention-backward",
                                         "operator-convolution",
                                         "operator-convolution-backward"};

/// How to get the work of some kernels from their shapes.
struct WorkFormula {
    QString id;
    QStringList types;     ///< Wildcards for NPU kernels.
    QStringList operators; ///< Wildcards for the host operators of GPU kernels.
    std::optional<WorkFamily> family;
    ShapeFormula flops; ///< If set, `flops` and `bytes` replace the family's calculation.
    ShapeFormula bytes;
    bool hasUnknownBytes = false;
    QMap<QString, int> places; ///< Which input holds what.

    bool operator==(const WorkFormula&) const = default;
};

struct WorkRules {
    ByPrecision flopsPerCycle; ///< Of one cube core.
    QStringList tf32Kernels;   ///< Wildcards for the GPU kernels that multiply FLOAT as TF32.
    /// Among the chips and among the formulas, the first match counts. Entries of a later rule file come first.
    std::vector<Chip> chips;
    std::vector<WorkFormula> formulas;
    QMap<QString, double> linkRates; ///< GB/s one way, by the transport's name in lower case.

    bool operator==(const WorkRules&) const = default;
};

} // namespace npulens
