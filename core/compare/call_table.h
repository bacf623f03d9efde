#pragma once

#include "core/compare/basis.h"

namespace npulens {

/// What the times of a table are means of.
enum class MeanOf : std::uint8_t { Call, Step, Pass };

/// Something that was called on either side.
struct CallChange {
    Text label;
    std::array<Amount, 2> sides;
    std::size_t source = 0; ///< The caller's own index, which survives the sorting of the rows.
    Phase phase = Phase::Unknown;

    bool isOnBoth() const { return sides[0].count > 0 && sides[1].count > 0; }
};

/// Makes a table of CallChanges. Its rows are lazy, since there may be one for each kernel's name.
struct CallTableMaker {
    Text title;
    MeanOf unit = MeanOf::Call;
    std::optional<double> scale; ///< That of TokenBasis.
    std::vector<Column> moreColumns;
    std::function<Row(const CallChange&)> moreCells;
    /// Fills in the kernels or the stretches of a row.
    std::function<void(const std::array<Side, 2>&, const CallChange&, RowSubject&)> locate;

    ChangeList make(std::vector<CallChange> changes) const;
};

} // namespace npulens
