#pragma once

#include "core/model/core_kind.h"

#include <array>

namespace npulens {

/// What the time of a step goes to. Each kind has the same name and colour in every chart of a step.
enum class TimeKind : std::uint8_t { AtPeak, Matrix, OtherKernels, AiCpu, Communication, PipelineWait, Copies, Idle };
inline constexpr std::size_t timeKindCount = static_cast<std::size_t>(TimeKind::Idle) + 1;

inline Text timeKindTitle(TimeKind kind) {
    static const std::array<Text, timeKindCount> titles{Text::tr("Matrix kernels at peak"), Text::tr("Matrix kernels"),
                                                        Text::tr("Other kernels"),          Text::tr("AI CPU kernels"),
                                                        Text::tr("Communication"),          Text::tr("Pipeline bubble"),
                                                        Text::tr("Waiting for copies"),     Text::tr("Idle")};
    return titles[static_cast<std::size_t>(kind)];
}

/// 0xRRGGBB. Work that belongs to one kind of core has the colour of that core.
inline std::uint32_t timeKindColour(TimeKind kind) {
    constexpr std::uint32_t khaki = 0xB8A04A;
    static const std::array<std::uint32_t, timeKindCount> colours{coreKindColour(CoreKind::Mixed),
                                                                  coreKindColour(CoreKind::Cube),
                                                                  coreKindColour(CoreKind::Vector),
                                                                  coreKindColour(CoreKind::AiCpu),
                                                                  coreKindColour(CoreKind::Communication),
                                                                  lightened(coreKindColour(CoreKind::Communication)),
                                                                  khaki,
                                                                  coreKindColour(CoreKind::Unknown)};
    return colours[static_cast<std::size_t>(kind)];
}

} // namespace npulens
