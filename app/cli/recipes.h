#pragma once

#include "core/base/diagnostic.h"

namespace npulens {

/// What `cluster -m` accepts: the three modes, then the names of msprof-analyze's recipes.
QStringList clusterModeNames();
/// Whether `cluster -o` with that path means a folder.
bool namesFolder(const QString& path);

/// A command line with one of msprof-analyze's recipes, in our own words.
struct OwnCommandLine {
    QStringList arguments;
    Diagnostics notes;
    QString folder; ///< It must exist before the command writes.
};

/// Any other command line stays as it is. Throws UsageError.
OwnCommandLine resolveRecipe(const QStringList& arguments);

} // namespace npulens
