#pragma once

#include "core/model/profile.h"

namespace npulens {

/// What a kernel does, in terms that hold for NPUs and GPUs alike.
enum class KernelClass : std::uint8_t { Matmul, Attention, Convolution, Vector, AiCpu, Communication, Other };

/// As on the command line, in the order of KernelClass.
inline const QStringList kernelClassNames{"matmul", "attention",     "convolution", "vector",
                                          "aicpu",  "communication", "other"};
Text kernelClassTitle(KernelClass kind);

/// Whether it is work for the cube or tensor cores.
inline bool isMatrixWork(KernelClass kind) {
    return kind <= KernelClass::Convolution;
}

/// Of the rank with that index, by row of the whole profile.
const std::vector<KernelClass>& classesOf(const Profile& profile, std::uint32_t rank);

} // namespace npulens
