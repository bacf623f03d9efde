#pragma once

#include "core/derive/replay/prediction.h"

namespace npulens {

/// Like predict(), for the fixes of findings, which several pages and several parts of a report ask about. The profile
/// keeps the latest few predictions, so that each is replayed once.
std::optional<Prediction> rememberedPrediction(const Profile& profile, const Edit& edit, const Steps& steps);

} // namespace npulens
