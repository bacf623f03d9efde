#pragma once

#include "core/base/text.h"

#include <QStringList>

namespace npulens {

/// Returns "Did you mean ...?" if one of `names` is close to `typed`. Up to half of the letters may differ, and at most
/// `mostEdits`.
Text suggestion(const QString& typed, const QStringList& names, qsizetype mostEdits = 100);

} // namespace npulens
