#include "core/import/tables/kernel_labels.h"

#include "core/base/decimal.h"
#include "core/model/core_kind.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace npulens {

KernelLabels::KernelLabels(StringPool& strings)
    : m_strings(strings), m_communication(strings.intern(cores::communication)) {}

StringId KernelLabels::cleaned(StringId raw) {
    const std::string_view text = m_strings.view(raw);
    if (text == "N/A")
        return StringId::None;
    if (!text.starts_with('"'))
        return raw;
    auto known = m_cleaned.find(raw);
    if (known == m_cleaned.end())
        known = m_cleaned.insert(raw, m_strings.intern(unquoted(text)));
    return *known;
}

StringId KernelLabels::core(StringId spelling) {
    auto known = m_cores.find(spelling);
    if (known == m_cores.end())
        known = m_cores.insert(spelling, m_strings.intern(canonicalCore(m_strings.view(spelling))));
    return *known;
}

void KernelLabels::normalise(Kernel& kernel) {
    for (StringId* label : {&kernel.type, &kernel.inputDtypes, &kernel.outputDtypes, &kernel.inputShapes,
                            &kernel.outputShapes, &kernel.inputFormats, &kernel.outputFormats})
        *label = cleaned(*label);
    kernel.core = core(kernel.core);

    const std::string_view name = m_strings.view(kernel.name);
    const bool namedAsCommunication = name.starts_with("hcom_");
    if (kernel.core == StringId::None && namedAsCommunication)
        kernel.core = m_communication;
    if (name.ends_with("AivKernel") || name.ends_with("AicpuKernel") || m_strings.view(kernel.core) == "HCCL_AI_CPU")
        kernel.role = KernelRole::CommunicationHelper;
    else if (kernel.core == m_communication)
        kernel.role = KernelRole::Communication;

    // Each call has its own name, "hcom_allReduce__868_0_1", which begins with the type that Level0 leaves out.
    if (const std::size_t end = name.find("__");
        kernel.type == StringId::None && namedAsCommunication && end != std::string_view::npos)
        kernel.type = m_strings.intern(name.substr(0, end + 1));
}

ShapeState shapeStateOf(std::string_view text) {
    const auto is = [text](std::string_view word) { return std::ranges::equal(text, word, {}, lowered); };
    return is("static") ? ShapeState::Static : is("dynamic") ? ShapeState::Dynamic : ShapeState::Unknown;
}

bool isKernelTask(std::string_view name, std::string_view taskType) {
    static constexpr std::array<std::string_view, 7> kernelTypes{"AI_",  "MIX_",  "KERNEL_", "DSA",
                                                                 "DVPP", "Other", "AICPU"};
    // Old traces give every task the type "Other", so only the name tells a copy from a kernel.
    static constexpr std::array<std::string_view, 9> controlNames{
        "MEMCPY", "EVENT_", "NOTIFY_", "PROFIL", "MODEL_", "STREAM_", "PLACE_HOLDER", "LABEL_", "Notify"};
    return std::ranges::any_of(kernelTypes, [&](std::string_view type) { return taskType.starts_with(type); }) &&
           std::ranges::none_of(controlNames, [&](std::string_view control) { return name.starts_with(control); });
}

QString pipeOfCounter(const QString& counter) {
    static const QRegularExpression separator(R"([\s_-]+)");
    const QString name = counter.toLower().replace(separator, "_");
    return name.endsWith("_ratio") ? name.chopped(6) : QString();
}

} // namespace npulens
