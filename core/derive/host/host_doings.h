#pragma once

#include "core/derive/host/idle_reason.h"
#include "core/model/profile.h"

#include <span>

namespace npulens {

/// A stretch of idle time with one reason.
struct IdlePiece {
    TimeRange time;
    IdleReason reason;
    StringId name = StringId::None; ///< Of the call, operator or copy behind it.
    StackId stack = StackId::None;
};

/// Stretches in time order and without overlap.
using IdlePieces = std::vector<IdlePiece>;

/// Calls `covered(piece)` for the parts of `range` that the layer covers, and `bare(range)` for the rest, in order.
template <typename Covered, typename Bare>
void splitByLayer(std::span<const IdlePiece> layer, TimeRange range, const Covered& covered, const Bare& bare) {
    if (range.length() <= 0)
        return;
    for (auto next = std::ranges::upper_bound(layer, range.start, {}, [](const IdlePiece& p) { return p.time.end; });
         next != layer.end() && next->time.start < range.end; ++next) {
        IdlePiece part = *next;
        part.time = {std::max(part.time.start, range.start), std::min(part.time.end, range.end)};
        if (part.time.start > range.start)
            bare(TimeRange{range.start, part.time.start});
        covered(part);
        range.start = part.time.end;
    }
    if (range.length() > 0)
        bare(range);
}

/// Pieces come in start order. Where two overlap, the time stays with the one that began first.
void extendLayer(IdlePieces& layer, IdlePiece piece);

/// What each thread of a rank's host was doing, as layers in which to look up a gap.
class HostDoings {
public:
    struct Thread {
        IdlePieces tasks;     ///< Loading data and compiling graphs, with all that they call.
        IdlePieces calls;     ///< Runtime calls that compile, allocate or synchronise.
        IdlePieces operators; ///< The innermost, but never one within an aten:: operator.
    };

    HostDoings(const Activity& activity, const StringPool& strings);

    /// A collection holds the interpreter's lock, and so stops every thread.
    const IdlePieces& collections() const { return m_collections; }
    /// Empty for noThread.
    const Thread& thread(ThreadNumber number) const { return m_threads[indexOf(number)]; }

private:
    std::size_t indexOf(ThreadNumber number) const { return std::min<std::size_t>(number, m_threads.size() - 1); }
    void addOperators(const std::vector<HostEvent>& operators, const StringPool& strings);
    void addCalls(const Activity& activity, const StringPool& strings);

    IdlePieces m_collections;
    std::vector<Thread> m_threads;
};

} // namespace npulens
