#pragma once

#include "core/base/text.h"

#include <QStringList>

namespace npulens {

/// "Did you mean ...?", if one of `names` is near `typed`: half of its letters, and at most `mostEdits`, may differ.
Text suggestion(const QString& typed, const QStringList& names, qsizetype mostEdits = 100);

} // namespace npulens
