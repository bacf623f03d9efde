#include "core/import/snapshot/snapshot_stacks.h"

#include <algorithm>

namespace npulens {
namespace {

bool isCompiledSource(std::string_view file) {
    static constexpr std::array suffixes{".c", ".cc", ".cpp", ".cxx", ".cu", ".cuh", ".h", ".hpp", ".S", ".so", ".tcc"};
    return file.empty() || file == "??" || file.find(".so.") != std::string_view::npos ||
           std::ranges::any_of(suffixes, [file](const char* suffix) { return file.ends_with(suffix); });
}

} // namespace

StringId SnapshotStacks::textOf(PickleValue frame) {
    const auto [known, isNew] = m_frames.try_emplace(frame.identity());
    if (!isNew)
        return known->second;
    constexpr std::size_t longestPart = 1000;
    constexpr std::int64_t lastLine = 999'999'999;
    const auto [fileField, lineField, nameField] = m_fields.of(frame);
    const std::string_view file = fileField.text().substr(0, longestPart);
    const std::int64_t line = lineField.integer().value_or(0);
    std::string text(nameField.text().substr(0, longestPart));
    // A frame without a file is never taken for the user's own line.
    if (line > 0 && line <= lastLine && !isCompiledSource(file))
        text = std::string(file) + '(' + std::to_string(line) + "): " + text;
    m_mentionTorchNpu =
        m_mentionTorchNpu || text.find("torch_npu") != std::string::npos || text.find("c10_npu") != std::string::npos;
    if (constexpr std::int64_t mostMegabytes = 256; (m_textBytes += text.size()) > mostMegabytes << 20)
        throw Error("limit-exceeded", {},
                    Text::tr("The snapshot's frames have more than %1 MB of text.").arg(mostMegabytes),
                    Text::tr("Check that this is the file you meant."));
    return known->second = m_context.strings.intern(text);
}

StackId SnapshotStacks::of(PickleValue frames) {
    if (frames.items().empty())
        return StackId::None;
    const auto [known, isNew] = m_stacks.try_emplace(frames.identity());
    if (isNew) {
        requireStackDepth(frames.items().size());
        std::vector<StringId> texts(frames.items().size());
        std::ranges::transform(frames.items(), texts.begin(), [this](PickleValue frame) { return textOf(frame); });
        std::erase(texts, StringId::None);
        known->second = m_context.stacks.intern(texts);
    }
    return known->second;
}

} // namespace npulens
