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

/// The class of each kernel of a rank, indexed by its row in the whole profile. `rank` is an index into Profile::ranks.
const std::vector<KernelClass>& classesOf(const Profile& profile, std::uint32_t rank);

} // namespace npulens
