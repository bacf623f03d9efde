#pragma once

#include "core/model/stack_tree.h"

#include <QRegularExpression>
#include <QSet>

#include <vector>

namespace npulens {

/// Which frames are not the user's code. rules/libraries.yaml fills it.
struct LibraryList {
    QSet<QString> packages;
    /// For function events, whose paths are relative and so do not show where a module is installed.
    QSet<QString> standardModules;
    std::vector<QRegularExpression> libraryPaths;
    std::vector<QRegularExpression> ownPaths; ///< A path that matches these is the user's own code.

    bool contains(const Frame& frame) const;

    /// `*` stands for any text, slashes included.
    static QRegularExpression pathPattern(const QString& wildcard);
};

} // namespace npulens
