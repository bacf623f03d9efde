#pragma once

#include <string_view>

namespace npulens {

inline constexpr std::string_view profilerStepPrefix = "ProfilerStep#";

/// The name that the user's code gave a range. MindSpore writes a module and a kind of event before it.
inline std::string_view ownNameOfRange(std::string_view name) {
    constexpr std::string_view scope = "Python::";
    const std::size_t end = name.starts_with(scope) ? name.find("::", scope.size()) : std::string_view::npos;
    return end != std::string_view::npos ? name.substr(end + 2) : name;
}

inline bool isProfilerStep(std::string_view name) {
    return ownNameOfRange(name).starts_with(profilerStepPrefix);
}

/// Whether an event is called `marker` or `marker#<n>`, or is the Python function of that name.
bool isExactStepMarker(std::string_view name, std::string_view marker);

/// Like isExactStepMarker(), but also true if the name begins with `marker`, or matches it as a pattern with `*` and
/// `?`.
bool matchesStepMarker(std::string_view name, std::string_view marker);

} // namespace npulens
