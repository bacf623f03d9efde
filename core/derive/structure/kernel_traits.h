#pragma once

#include "core/derive/kernel_classes.h"

namespace npulens {

/// What the name of a kernel tells of its place in a model, as bits.
using Traits = std::uint32_t;

namespace trait {
inline constexpr Traits matrix = 1U << 0; ///< A matmul or a convolution.
inline constexpr Traits batched = 1U << 1;
inline constexpr Traits attention = 1U << 2; ///< Linear attention and state-space scans too.
inline constexpr Traits softmax = 1U << 3;
inline constexpr Traits norm = 1U << 4;
inline constexpr Traits activation = 1U << 5;
inline constexpr Traits add = 1U << 6;
inline constexpr Traits cast = 1U << 7;
inline constexpr Traits lookup = 1U << 8; ///< As in an embedding.
inline constexpr Traits loss = 1U << 9;
inline constexpr Traits lossArithmetic = 1U << 10; ///< What an unfused loss does, and its gradient does not.
inline constexpr Traits fill = 1U << 11;
inline constexpr Traits experts = 1U << 12;
inline constexpr Traits pooling = 1U << 13;
inline constexpr Traits forward = 1U << 14;
inline constexpr Traits backward = 1U << 15;
inline constexpr Traits optimizer = 1U << 16;
inline constexpr Traits overParameters = 1U << 17; ///< Usual in an update, but no proof of one.
inline constexpr Traits wholePass = 1U << 18;      ///< A coarse capture has one kernel for a pass.
inline constexpr Traits send = 1U << 19;
inline constexpr Traits allToAll = 1U << 20;
inline constexpr Traits reduceScatter = 1U << 21;
inline constexpr Traits power = 1U << 22;
inline constexpr Traits inverseRoot = 1U << 23;
inline constexpr Traits sampling = 1U << 24; ///< It picks a token.
} // namespace trait

/// By a kernel's type, or by its name where it has no type.
Traits traitsOfName(const QString& name, KernelClass kind);

} // namespace npulens
