#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace npulens {

/// The names that analyses rely on. A profile may hold any other.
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

/// One name for the spellings of kernel tables, task lists and versions. Empty if the core is not given.
std::string canonicalCore(std::string_view spelling);
CoreKind coreKindOf(std::string_view canonicalName);
Text coreKindName(CoreKind kind);
/// 0xRRGGBB
std::uint32_t coreKindColour(CoreKind kind);
/// The same hue, as a ground for dark text.
std::uint32_t lightened(std::uint32_t colour);

} // namespace npulens
