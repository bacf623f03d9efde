#include "core/import/assemble/step_names.h"

#include "core/base/wildcards.h"
#include "core/model/string_pool.h"

namespace npulens {

bool isExactStepMarker(std::string_view name, std::string_view marker) {
    const auto isCalledSo = [marker](std::string_view text) {
        return text == marker || (text.starts_with(marker) && text[marker.size()] == '#');
    };
    return isCalledSo(name) || isCalledSo(ownNameOfRange(name)) ||
           (name.ends_with(marker) && name.substr(0, name.size() - marker.size()).ends_with("): "));
}

bool matchesStepMarker(std::string_view name, std::string_view marker) {
    if (marker.empty())
        return false;
    const bool isPattern = marker.find_first_of("*?") != std::string_view::npos;
    const auto fits = [&](std::string_view text) {
        return text.starts_with(marker) ||
               (isPattern && fitsWildcard(QString::fromUtf8(bytesOf(marker)), QString::fromUtf8(bytesOf(text))));
    };
    const std::string_view own = ownNameOfRange(name);
    return fits(name) || (own.size() < name.size() && fits(own)) || isExactStepMarker(name, marker);
}

} // namespace npulens
