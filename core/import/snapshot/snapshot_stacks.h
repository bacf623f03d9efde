#pragma once

#include "core/io/pickle.h"
#include "core/io/read_context.h"

namespace npulens {

/// Turns a snapshot's lists of frames into stacks, each once.
class SnapshotStacks {
public:
    explicit SnapshotStacks(ReadContext context) : m_context(context) {}

    /// Throws Error past a limit.
    StackId of(PickleValue frames);
    bool mentionTorchNpu() const { return m_mentionTorchNpu; }

private:
    StringId textOf(PickleValue frame);

    ReadContext m_context;
    PickleFields<3> m_fields{{"filename", "line", "name"}};
    std::unordered_map<std::uint64_t, StackId> m_stacks;
    std::unordered_map<std::uint64_t, StringId> m_frames;
    std::size_t m_textBytes = 0;
    bool m_mentionTorchNpu = false;
};

} // namespace npulens
