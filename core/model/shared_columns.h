#pragma once

#include "core/base/equal_values.h"
#include "core/model/profile.h"

namespace npulens {

/// Lets ranks use the same memory for columns that are equal, such as the types and shapes of data-parallel replicas.
/// A rank that later changes a column gets a copy of its own. Thread-safe.
class SharedColumns {
public:
    void share(KernelTable& kernels);
    /// Every rank lists the members of its groups, and one group holds all ranks.
    void share(ParallelLayout& layout);

private:
    template <typename T>
    void shareColumn(QList<T>& column);
    void shareIfBlank(QList<CubeCounters>& counters);

    template <typename... T>
    using ListsOf = std::tuple<EqualValues<QList<T>>...>;
    ListsOf<std::int32_t, std::int64_t, StringId, StackId, KernelRole, ShapeState, Phase, bool, OperatorCall,
            CubeCounters>
        m_lists;
};

} // namespace npulens
