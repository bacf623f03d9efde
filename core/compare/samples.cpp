#include "core/compare/samples.h"

#include <cmath>

namespace npulens {

Samples Samples::ofSteps(const std::map<std::int64_t, std::int64_t>& ranksOfStep) {
    Samples samples;
    samples.all.reserve(ranksOfStep.size());
    double divisor = 0;
    for (const auto& [step, ranks] : ranksOfStep) {
        samples.all.push_back({0, ranks, step});
        divisor += static_cast<double>(ranks);
    }
    const std::int64_t size = std::ssize(ranksOfStep);
    samples.strata = {{size, divisor, Phase::Unknown, size, std::max<std::int64_t>(0, size - 1)}};
    return samples;
}

std::optional<std::size_t> Samples::ofStep(std::int64_t step) const {
    if (all.size() == 1 && all.front().id == noId)
        return 0;
    const auto found = std::ranges::lower_bound(all, step, {}, &Sample::id);
    return found != all.end() && found->id == step ? std::optional(static_cast<std::size_t>(found - all.begin()))
                                                   : std::nullopt;
}

void AmountSum::add(std::size_t sample, Ns time, std::int64_t calls) {
    Sum& sum = m_sums[sample];
    if (!std::exchange(sum.isUsed, true))
        m_used.push_back(sample);
    sum.time += time;
    sum.calls += calls;
}

Amount AmountSum::take() {
    std::ranges::sort(m_used);
    Amount amount;
    double squares = 0;
    for (auto next = m_used.begin(); next != m_used.end();) {
        const Samples::Stratum& stratum = m_samples.stratumOf(*next);
        Sum total;
        double sumOfMeans = 0;
        for (; next != m_used.end() && &m_samples.stratumOf(*next) == &stratum; ++next) {
            const Sum sum = std::exchange(m_sums[*next], {});
            const double ofRank = static_cast<double>(sum.time) / static_cast<double>(m_samples.all[*next].ranks);
            total = {total.time + sum.time, total.calls + sum.calls};
            sumOfMeans += ofRank;
            squares += ofRank * ofRank;
        }
        // The samples without a call count as zeros.
        squares -= sumOfMeans * sumOfMeans / static_cast<double>(stratum.size);
        amount.count += total.calls;
        amount.calls += static_cast<double>(total.calls) / stratum.divisor;
        amount.time.mean += static_cast<double>(total.time) / stratum.divisor;
        amount.time.count = stratum.countInMean;
        amount.time.freedom = stratum.freedomInMean;
    }
    if (amount.time.freedom > 0)
        amount.time.deviation = std::sqrt(std::max(0.0, squares) / static_cast<double>(amount.time.freedom));
    m_used.clear();
    return amount;
}

} // namespace npulens
