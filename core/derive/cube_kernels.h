#pragma once

#include "core/model/core_kind.h"
#include "core/model/profile.h"

namespace npulens {

/// Tells which kernels of a rank multiply matrices by their core alone. That takes a chip with vector cores of its own,
/// since older ones run every kernel as AI_CORE.
class CubeKernels {
public:
    CubeKernels(const Profile& profile, const KernelTable& kernels)
        : m_cores(kernels.core), m_cube(profile.strings->intern(cores::cube)),
          m_mixed(profile.strings->intern("MIX_AIC")),
          m_hasVectorCores(m_cores.contains(profile.strings->intern(cores::vector))) {}

    bool usesCubeAlone(qsizetype row) const { return m_hasVectorCores && m_cores[row] == m_cube; }
    bool usesCube(qsizetype row) const { return usesCubeAlone(row) || m_cores[row] == m_mixed; }

private:
    const QList<StringId>& m_cores;
    StringId m_cube;
    StringId m_mixed;
    bool m_hasVectorCores;
};

} // namespace npulens
