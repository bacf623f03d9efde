#pragma once

#include "core/advisor/checks/rank_view.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/structure/structure.h"

#include <QSet>

namespace npulens {

/// The size of the largest input of a kernel.
struct TensorSize {
    double elements = 0; ///< 0 if the capture does not show it.
    double width = 0;    ///< Of one element, in bytes.
};

/// The kernels that carry a rank's model, each named by what it does, in words that hold for NPUs and GPUs alike.
class Operations {
public:
    /// By the check's table `operations`. Matmuls and convolutions are "Product", and any other kernel keeps its type.
    Operations(const RankView& rank, const Limits& limits);

    const RankStructure& structure;
    Rows rows;
    std::vector<StringId> names; ///< Like `rows`.

    StringId named(const QString& name) const;
    QSet<StringId> named(const QStringList& list) const;
    const KernelPlace& placeOf(std::uint32_t row) const { return structure.places[m_rank.rank.wholeRow(row)]; }
    KernelClass classOf(std::uint32_t row) const { return m_classes[m_rank.rank.wholeRow(row)]; }
    TensorSize sizeOf(std::uint32_t row);
    /// The usual memory rate of these kernels, in bytes per nanosecond. 0 if no kernel's bytes are known.
    double streamingRate(const Rows& kernels) const;

private:
    const RankView& m_rank;
    const std::vector<KernelClass>& m_classes;
    QHash<quint64, TensorSize> m_sizes;
};

/// Kernels that fewer, fused kernels could replace.
struct Fusion {
    Rows rows;
    Rows unlaunched; ///< The kernels whose launches the fusion saves.
    Ns time = 0;
    Ns fusedTime = 0;

    /// Records that `count` fused kernels, which take `needed` nanoseconds together, would replace `kernels`.
    void add(const RankView& rank, const Rows& kernels, std::size_t count, double needed);
    void add(const Fusion& other);
    Ns saving() const { return time - fusedTime; }
    /// The saving, plus the idle time before the kernels that would no longer be launched.
    Ns savingWithLaunches(const RankView& rank) const;
    Edit edit(const RankView& rank) const;
};

} // namespace npulens
