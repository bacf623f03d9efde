#include "core/base/suggestion.h"

#include "core/base/edit_distance.h"

#include <algorithm>

namespace npulens {

Text suggestion(const QString& typed, const QStringList& names, qsizetype mostEdits) {
    constexpr qsizetype longestTypo = 200;
    if (typed.size() > longestTypo)
        return {};
    const auto distance = [&typed](const QString& name) { return editDistance(typed, name); };
    const auto nearest = std::ranges::min_element(names, {}, distance);
    return nearest != names.end() && distance(*nearest) <= std::min(nearest->size() / 2, mostEdits)
               ? Text::tr("Did you mean %1?").arg(*nearest)
               : Text();
}

} // namespace npulens
