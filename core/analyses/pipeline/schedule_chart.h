#pragma once

#include "core/derive/pipeline/stage_loads.h"
#include "core/result/picture.h"
#include "core/result/table.h"

namespace npulens {

/// One of the job's pipelines in one step, or in the range that the profile was cut to.
class ScheduleView {
public:
    /// It takes the pipeline of the first chosen rank, or else that of the heaviest stage's typical one. The profile
    /// must outlive this.
    ScheduleView(const Profile& profile, const StageLoads& loads, Filter scope);

    /// Null if none of its ranks has a pass, a send or a receive there.
    std::shared_ptr<const Picture> picture() const;
    Table passTable() const;

private:
    bool shows(std::uint32_t rank, std::int32_t step, TimeRange time) const;
    std::optional<std::int32_t> medianStep() const;
    Ns onChart(std::uint32_t rank, Ns time) const;
    void addPasses(LaneChart& chart, std::int64_t stage) const;
    void addWaits(LaneChart& chart, std::int64_t stage) const;
    std::size_t laneOf(std::int64_t stage) const;

    const Profile& m_profile;
    const Pipeline& m_pipeline;
    const Meetings& m_meetings;
    Filter m_scope;
    std::int64_t m_chunks;
    std::map<std::int64_t, std::uint32_t> m_ranks; ///< By stage.
    std::optional<std::int32_t> m_step;
    Ns m_origin = std::numeric_limits<Ns>::max(); ///< On the aligned clock.
};

} // namespace npulens
