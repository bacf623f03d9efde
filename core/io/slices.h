#pragma once

#include "core/base/diagnostic.h"

#include <QStringList>

namespace npulens {

/// Reads each part of an export. A part that fails becomes a diagnostic; if all fail, the last Error is thrown.
template <typename Read>
void readSlices(const QStringList& paths, Diagnostics& diagnostics, const Read& read) {
    qsizetype failures = 0;
    for (const QString& path : paths) {
        try {
            read(path);
        } catch (const Error& error) {
            if (++failures == paths.size())
                throw;
            diagnostics.push_back(error.diagnostic());
        }
    }
}

} // namespace npulens
