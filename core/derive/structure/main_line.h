#pragma once

#include "core/derive/structure/kernel_traits.h"

namespace npulens {

/// A kernel of the main line, with what happened since the one before it.
struct LineKernel {
    std::uint32_t row = 0;
    Traits traits = 0;
    StringId type = StringId::None; ///< Its name where it has no type.
    Phase told = Phase::Unknown;    ///< The phase that the host's events give.
    /// It fills a single element, as the kernel that seeds the gradient of the loss does.
    bool isSeed : 1 = false;
    /// The host's events show the backward pass and include this launch, so the kernel's name is not needed.
    bool isOverseen : 1 = false;
    bool followsSend : 1 = false; ///< Or a receive.
    bool followsCollective : 1 = false;
    bool followsReduceScatter : 1 = false;
    bool opensStep : 1 = false; ///< It is the first kernel of one of the profiler's steps.

    bool has(Traits any) const { return (traits & any) != 0; }
};

/// A place in a MainLine.
using LineIndex = std::ptrdiff_t;

/// The kernels that carry the model, in start order: those of the busiest stream, and of streams that take turns with
/// it, as the pieces of a graph do. Side streams would fall differently into every layer.
struct MainLine {
    const KernelTable& table;
    std::vector<LineKernel> kernels;

    LineIndex size() const { return std::ssize(kernels); }
    const LineKernel& operator[](LineIndex index) const { return kernels[static_cast<std::size_t>(index)]; }

    /// The first place from `begin` and before `end` whose kernel passes the test; else `end`.
    template <typename Test>
    LineIndex first(LineIndex begin, LineIndex end, const Test& test) const {
        for (; begin < end; ++begin)
            if (passes((*this)[begin], test))
                return begin;
        return end;
    }
    /// The last such place; else `end`.
    template <typename Test>
    LineIndex last(LineIndex begin, LineIndex end, const Test& test) const {
        for (LineIndex index = end - 1; index >= begin; --index)
            if (passes((*this)[index], test))
                return index;
        return end;
    }
    template <typename Test>
    bool any(LineIndex begin, LineIndex end, const Test& test) const {
        return first(begin, end, test) < end;
    }
    LineIndex count(LineIndex begin, LineIndex end, Traits traits) const;

private:
    template <typename Test>
    static bool passes(const LineKernel& kernel, const Test& test) {
        if constexpr (std::is_same_v<Test, Traits>)
            return kernel.has(test);
        else
            return test(kernel);
    }
};

inline bool followsSend(const LineKernel& kernel) {
    return kernel.followsSend;
}

/// Whether a send, a receive or the start of a step comes just before this kernel. Between layers, that means that a
/// new pass begins here.
inline bool followsBreak(const LineKernel& kernel) {
    return kernel.followsSend || kernel.opensStep;
}

/// Makes main lines, and looks at each name once. For one thread.
class MainLineMaker {
public:
    explicit MainLineMaker(const Profile& profile) : m_profile(profile) {}

    MainLine lineOf(std::uint32_t rank);
    /// The row must be that of a communication operator.
    bool isSend(const KernelTable& table, qsizetype row);

private:
    Traits traitsOf(StringId name, KernelClass kind, bool holdsType);
    Traits traitsOfRow(const KernelTable& table, qsizetype row, KernelClass kind);
    void findSoftmaxAttention(MainLine& line) const;

    const Profile& m_profile;
    QHash<quint64, Traits> m_known;
};

} // namespace npulens
