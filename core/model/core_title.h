#pragma once

#include "core/base/text.h"

#include <string_view>

namespace npulens {

/// What readers call the core of that canonical name, such as "Vector core". An unfamiliar name stays as it is.
Text coreTitle(std::string_view canonicalName);
/// Whether `word` is a whole word of that title, in either language and any letter case.
bool coreTitleHas(std::string_view canonicalName, const QString& word);

} // namespace npulens
