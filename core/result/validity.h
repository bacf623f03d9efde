#pragma once

#include "core/base/text.h"

namespace npulens {

/// For which framework and versions a remedy holds. An empty member sets no bound.
struct Validity {
    QString framework; ///< torch_npu, PyTorch on any device, MindSpore, or CANN for any framework on Ascend.
    QString from;
    QString to; ///< The newest version that was checked. Newer ones get the remedy too.
    QString cannFrom;

    bool operator==(const Validity&) const = default;
};

/// Empty if the remedy's author did not say.
Text describeValidity(const std::optional<Validity>& validity);

} // namespace npulens
