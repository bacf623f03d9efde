#include "core/analyses/layout/rank_metrics.h"

#include "core/derive/parallel/expert_work.h"
#include "core/derive/parallel/overlap.h"
#include "core/derive/steps/step_means.h"
#include "core/query/rank_scope.h"

namespace npulens {
namespace {

using MetricValue = std::optional<std::int64_t>;

template <typename Measure>
RankMetric metricOfRank(const QString& name, Column column, Measure measure) {
    return {name, std::move(column), [measure](const Profile& profile, const Filter& filter) {
                std::vector<MetricValue> values;
                values.reserve(profile.ranks.size());
                for (std::uint32_t rank = 0; rank < profile.ranks.size(); ++rank)
                    values.push_back(measure(profile, rank, filter));
                return values;
            }};
}

template <typename Part>
RankMetric metricOfStep(const char* name, const char* key, const Text& title, Part part) {
    return metricOfRank(name, {key, title, Column::Kind::Duration},
                        [part](const Profile& profile, std::uint32_t rank, const Filter& filter) {
                            const std::vector<StepTime> times = stepsForMeans(profile.ranks[rank], filter.steps);
                            return times.empty() ? MetricValue() : std::invoke(part, meanStepOf(times));
                        });
}

/// Summed over the roles, or of one dimension.
template <typename Part>
RankMetric metricOfOverlap(const QString& name, Column column, Part part, std::optional<Dimension> only = {}) {
    return metricOfRank(name, std::move(column), [=](const Profile& profile, std::uint32_t rank, const Filter& filter) {
        MetricValue sum;
        for (const RoleOverlap& role : overlapOf(profile, rank, filter.steps)) {
            if (only && trafficOf(profile).roles[role.role].dimension != only)
                continue;
            const MetricValue time = std::invoke(part, role);
            if (!time)
                return time;
            sum = sum.value_or(0) + *time;
        }
        return sum;
    });
}

std::vector<RankMetric> listRankMetrics() {
    using Kind = Column::Kind;
    std::vector<RankMetric> metrics{
        metricOfStep("compute", "compute_ns", Text::tr("Compute"), &StepTime::compute),
        metricOfStep("communication", "exposed_communication_ns", Text::tr("Exposed communication"),
                     &StepTime::exposedCommunication),
        metricOfStep("idle", "idle_ns", Text::tr("Idle"), &StepTime::allIdle),
        metricOfStep("step", "step_ns", Text::tr("Step time"), &StepTime::length),
        metricOfOverlap("wait", {"wait_ns", Text::tr("Exposed waiting"), Kind::Duration}, &RoleOverlap::waiting),
        metricOfOverlap("transit", {"transit_ns", Text::tr("Exposed transfer"), Kind::Duration},
                        &RoleOverlap::transit)};
    for (const Dimension dimension : allDimensions)
        metrics.push_back(metricOfOverlap(nameOf(dimension),
                                          {.key = "exposed_" + nameOf(dimension) + "_ns",
                                           .title = Text::tr("Exposed %1 communication").arg(nameOf(dimension)),
                                           .kind = Kind::Duration,
                                           .meaning = Text::tr("The part that no compute overlaps.")},
                                          &RoleOverlap::exposed, dimension));
    metrics.push_back(
        metricOfRank("experts",
                     {.key = "expert_ns",
                      .title = Text::tr("Expert time"),
                      .kind = Kind::Duration,
                      .meaning = Text::tr("The time per step of the kernels that work on routed tokens.")},
                     [](const Profile& profile, std::uint32_t rank, const Filter& filter) {
                         const Ns time = expertLoadOf(profile, rank, filter.steps).time;
                         return time > 0 ? MetricValue(time) : MetricValue();
                     }));
    metrics.push_back(metricOfRank("memory", {"peak_memory_bytes", Text::tr("Peak memory"), Kind::Memory},
                                   [](const Profile& profile, std::uint32_t rank, const Filter& filter) {
                                       return peakMemory(profile.ranks[rank], filter);
                                   }));
    return metrics;
}

} // namespace

const std::vector<RankMetric>& rankMetrics() {
    static const std::vector<RankMetric> metrics = listRankMetrics();
    return metrics;
}

} // namespace npulens
