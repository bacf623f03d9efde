#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"
#include "core/model/stack_tree.h"

#include <exception>

namespace npulens {

/// What every reader is given. `diagnostics` belongs to the calling thread.
struct ReadContext {
    StringPool& strings;
    StackTree& stacks;
    Progress& progress;
    Diagnostics& diagnostics;
};

/// Adds a diagnostic unless `count` is 0.
inline void reportBrokenLinks(std::int64_t count, const QString& file, Diagnostics& diagnostics) {
    if (count > 0)
        diagnostics.push_back(
            {"broken-links", Diagnostic::Level::Warning, file,
             Text::tr(
                 "Dangling or circular ids and flows: %1. Times are valid, but some names or stacks may be missing.")
                 .arg(count),
             Text::tr("Copy it from the server again, or export the capture again."), 0, -1, count});
}

} // namespace npulens
