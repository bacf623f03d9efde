#pragma once

#include "core/model/string_pool.h"

#include <span>
#include <vector>

namespace npulens {

enum class StackId : std::uint32_t { None = 0 };

/// Call stacks as a tree from the outermost frame, so that stacks share their common callers. A caller's id is always
/// less than its callee's. The tree only grows. Thread-safe.
class StackTree {
public:
    StackTree();

    StackId push(StackId caller, StringId frame);
    StackId intern(std::span<const StringId> innermostFirst);

    StringId frame(StackId stack) const { return m_nodes[static_cast<std::uint32_t>(stack)].frame; }
    StackId caller(StackId stack) const { return m_nodes[static_cast<std::uint32_t>(stack)].caller; }
    /// Innermost first.
    std::vector<StringId> frames(StackId stack) const;
    std::uint32_t size() const { return m_nodes.size(); }

private:
    struct Node {
        StackId caller = StackId::None;
        StringId frame = StringId::None;
    };

    StackId pushLocked(StackId caller, StringId frame);

    std::mutex m_mutex;
    QHash<quint64, StackId> m_ids;
    StableList<Node> m_nodes;
};

/// A frame taken apart. Frames such as "<built-in function linear>" have only a function.
struct Frame {
    QString file;
    int line = 0;
    QString function;

    /// From "file(line): function".
    static Frame parse(const QString& text);
    /// "main.py:354 train"
    QString brief() const;
};

/// Throws Error, without a file, for a stack far deeper than Python allows by default.
void requireStackDepth(std::size_t frames);

} // namespace npulens
