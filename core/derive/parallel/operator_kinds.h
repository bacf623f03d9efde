#pragma once

#include <QString>

#include <cstdint>

// What the type of a kernel, or its name where it has none, says of its part in a parallel job.
namespace npulens {

enum class OperatorKind : std::uint8_t {
    AllReduce,
    ReduceScatter,
    AllGather,
    AllToAll,
    Broadcast,
    SendReceive,
    Dispatch, ///< A fused kernel that takes tokens to their experts.
    Combine,  ///< A fused kernel that brings the tokens back.
    WithMatmul,
    Other,
};

/// `type` must be that of a kernel or call that communicates.
OperatorKind operatorKindOf(const QString& type);
QString operatorKindName(OperatorKind kind);

inline bool isReduction(OperatorKind kind) {
    return kind == OperatorKind::AllReduce || kind == OperatorKind::ReduceScatter;
}
inline bool isExpertKernel(OperatorKind kind) {
    return kind == OperatorKind::Dispatch || kind == OperatorKind::Combine;
}
inline bool movesTokens(OperatorKind kind) {
    return kind == OperatorKind::AllToAll || isExpertKernel(kind);
}

/// Whether a compute kernel of this type multiplies tokens by the weights of their experts.
bool isExpertMatmul(const QString& type);

} // namespace npulens
