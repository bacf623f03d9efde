#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace npulens {

/// The names of cores that analyses rely on. A profile may also hold other names.
namespace cores {
inline constexpr std::string_view aiCpu = "AI_CPU";
inline constexpr std::string_view cube = "AI_CORE";
inline constexpr std::string_view vector = "AI_VECTOR_CORE";
/// From a trace that writes AI_CORE for both kinds.
inline constexpr std::string_view cubeOrVector = "AI_CORE_OR_VECTOR";
inline constexpr std::string_view gpu = "GPU";
inline constexpr std::string_view communication = "COMMUNICATION";
} // namespace cores

/// Cores as charts show them, each with one colour everywhere.
enum class CoreKind : std::uint8_t { AiCpu, Cube, Vector, Mixed, CubeOrVector, Gpu, Communication, Other, Unknown };
inline constexpr std::size_t coreKindCount = 9;

/// Kernel tables, task lists and CANN versions spell a core differently. This returns one name for all those spellings,
/// or an empty string if no core is given.
std::string canonicalCore(std::string_view spelling);
CoreKind coreKindOf(std::string_view canonicalName);
Text coreKindName(CoreKind kind);
/// 0xRRGGBB
std::uint32_t coreKindColour(CoreKind kind);
/// The same hue, light enough to be the background of dark text.
std::uint32_t lightened(std::uint32_t colour);

} // namespace npulens
