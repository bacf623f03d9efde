#pragma once

#include <QStringList>

namespace npulens {

/// Wildcards for the kernels that are not what their core suggests, from the rules.
struct KernelNames {
    QStringList communication;
    QStringList schedulers;
    QStringList compute; ///< Wins over the other two.

    bool operator==(const KernelNames&) const = default;
};

} // namespace npulens
