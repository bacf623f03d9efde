#pragma once

#include "core/render/path_mask.h"

class QWidget;

namespace npulens {

/// A widget through which the user has named files or folders.
class UsesPaths {
public:
    virtual ~UsesPaths() = default;
    virtual QStringList usedPaths() const = 0;
    /// What was read by those paths.
    virtual QStringList readFiles() const { return {}; }
};

/// Those of the whole window around `widget`. No export replaces them.
QStringList pathsInUse(const QWidget& widget);
/// For what that window exports, as the user's setting has it.
PathMask exportMask(const QWidget& widget);

} // namespace npulens
