#include "core/model/core_kind.h"

#include "core/model/string_pool.h"

#include <array>
#include <map>

namespace npulens {

std::string canonicalCore(std::string_view spelling) {
    static const std::map<std::string, std::string_view> aliases{
        {"N/A", ""},
        {"UNKNOWN", ""},
        {"INVALID", ""},
        {"HCCL", cores::communication},
        {"AICPU", cores::aiCpu},
        {"KERNEL_AICPU", cores::aiCpu},
        {"KERNEL_AICORE", cores::cube},
        {"KERNEL_AIVEC", cores::vector},
        {"KERNEL_MIX_AIC", "MIX_AIC"},
        {"KERNEL_MIX_AIV", "MIX_AIV"},
    };
    std::string name = bytesOf(spelling).toByteArray().trimmed().toUpper().replace(' ', '_').toStdString();
    const auto alias = aliases.find(name);
    return alias == aliases.end() ? name : std::string(alias->second);
}

CoreKind coreKindOf(std::string_view canonicalName) {
    if (canonicalName.empty())
        return CoreKind::Unknown;
    if (canonicalName == cores::aiCpu)
        return CoreKind::AiCpu;
    if (canonicalName == cores::cube)
        return CoreKind::Cube;
    if (canonicalName == cores::vector)
        return CoreKind::Vector;
    if (canonicalName == cores::cubeOrVector)
        return CoreKind::CubeOrVector;
    if (canonicalName == cores::gpu)
        return CoreKind::Gpu;
    if (canonicalName == cores::communication)
        return CoreKind::Communication;
    return canonicalName.starts_with("MIX_") ? CoreKind::Mixed : CoreKind::Other;
}

Text coreKindName(CoreKind kind) {
    static const std::array<Text, coreKindCount> names{
        Text::tr("AI CPU"),        Text::tr("AI Core (Cube)"), Text::tr("Vector core"),
        Text::tr("Mixed cores"),   Text::tr("Cube or Vector"), Text::literal("GPU"),
        Text::tr("Communication"), Text::tr("Other core"),     Text::tr("Core not recorded")};
    return names[static_cast<std::size_t>(kind)];
}

std::uint32_t coreKindColour(CoreKind kind) {
    // Okabe and Ito's palette, which stays distinct for colour-blind readers, and greys.
    constexpr std::array<std::uint32_t, coreKindCount> colours{0xD55E00, 0x0072B2, 0x56B4E9, 0x009E73, 0x3A8FC8,
                                                               0x0072B2, 0xCC79A7, 0x7A838C, 0xB4BBC2};
    return colours[static_cast<std::size_t>(kind)];
}

std::uint32_t lightened(std::uint32_t colour) {
    std::uint32_t light = 0;
    for (const int shift : {0, 8, 16})
        light |= (((colour >> shift & 0xFF) * 3 + 0xFF * 2) / 5) << shift;
    return light;
}

} // namespace npulens
