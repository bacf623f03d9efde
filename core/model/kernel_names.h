#pragma once

#include <QStringList>

namespace npulens {

/// Patterns from the rule files, which classify the kernels that their core alone does not.
struct KernelNames {
    QStringList communication;
    QStringList schedulers;
    QStringList compute; ///< Wins over the other two.
    /// The name of a KernelClass, and its kernels. The first list that fits counts.
    QList<std::pair<QString, QStringList>> classes;

    bool operator==(const KernelNames&) const = default;
};

} // namespace npulens
