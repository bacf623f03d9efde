#pragma once

#include "core/derive/cluster/rank_times.h"

namespace npulens {

/// What the capture offers for comparing one device's speed with that of others.
enum class PaceBasis : std::uint8_t {
    Totals,   ///< Compute time alone, within its stage. More work and a slower device look alike.
    Names,    ///< Kernels of the same name, within its stage. Larger shapes still look like a slower device.
    Shapes,   ///< Kernels of the same shapes, anywhere in the job.
    Unshared, ///< No comparison is possible: hardly any of its kernels run on another rank.
};

/// The time per step of the kernels of one type that could be compared.
struct TypeExcess {
    StringId type = StringId::None;
    Ns time = 0;
    Ns extra = 0;
};

/// A device's time for the kernels that other devices run too, as a multiple of what an ordinary device takes.
struct Pace {
    PaceBasis basis = PaceBasis::Totals;
    bool standsApart = false; ///< Clearly slower than the ordinary ones, even if those are few.
    double mean = 1;
    std::map<std::int64_t, double> ofStep;
    std::vector<TypeExcess> types; ///< The kernel types that take longer, by falling excess.

    double in(std::int64_t step) const {
        const auto found = ofStep.find(step);
        return found != ofStep.end() ? found->second : mean;
    }
};

/// Returns a pace for each rank, in the order of Profile::ranks.
std::vector<Pace> measurePaces(const Profile& profile, const Steps& steps, double noiseFactor);

} // namespace npulens
