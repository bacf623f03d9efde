#pragma once

#include "core/compare/row_subject.h"

namespace npulens {

struct Picture;

/// A usual step or pass of the baseline above one of the candidate, on one time axis, with the subject marked. They are
/// of the rank on which the subject changed most.
std::shared_ptr<const Picture> bothTimelines(const std::array<Side, 2>& sides, const RowSubject& subject);

} // namespace npulens
