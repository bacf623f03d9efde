#include "core/derive/replay/remembered_prediction.h"

#include "core/derive/derived.h"

#include <deque>
#include <mutex>

namespace npulens {
namespace {

struct KnownPrediction {
    Edit edit;
    Steps steps;
    std::optional<Prediction> prediction;
};

struct KnownPredictions {
    std::mutex mutex;
    std::deque<KnownPrediction> latest;
};

std::unique_ptr<KnownPredictions> noKnownPredictions(const Profile& /*profile*/) {
    return std::make_unique<KnownPredictions>();
}

/// Occurrences are immutable and a known edit keeps its own alive, so their address identifies them.
bool isSameChange(const Change& one, const Change& other) {
    return std::tie(one.target, one.factor, one.rank, one.where, one.steps) ==
           std::tie(other.target, other.factor, other.rank, other.where, other.steps);
}

} // namespace

std::optional<Prediction> rememberedPrediction(const Profile& profile, const Edit& edit, const Steps& steps) {
    constexpr std::size_t mostKnown = 8;
    KnownPredictions& known = *derived<noKnownPredictions>(profile);
    {
        const std::scoped_lock lock(known.mutex);
        for (const KnownPrediction& each : known.latest)
            if (each.steps == steps && std::ranges::equal(each.edit, edit, isSameChange))
                return each.prediction;
    }
    std::optional<Prediction> prediction = predict(profile, edit, steps);
    const std::scoped_lock lock(known.mutex);
    known.latest.push_front({edit, steps, prediction});
    known.latest.resize(std::min(known.latest.size(), mostKnown));
    return prediction;
}

} // namespace npulens
