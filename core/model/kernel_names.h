#pragma once

#include <QMap>
#include <QStringList>

namespace npulens {

/// Wildcards from the rules, for what a kernel's core does not tell.
struct KernelNames {
    QStringList communication;
    QStringList schedulers;
    QStringList compute;                ///< Wins over the other two.
    QMap<QString, QStringList> classes; ///< By the name of a KernelClass.

    bool operator==(const KernelNames&) const = default;
};

} // namespace npulens
