#pragma once

#include "widgets/common/snapshot.h"
#include "widgets/common/time_canvas.h"

namespace npulens {

/// One component's allocated, reserved and active memory over time, with its peak and the steps.
class MemoryChart : public TimeCanvas, public Restorable {
    Q_OBJECT

public:
    explicit MemoryChart(Session& session);

    /// The two belong to the session's whole profile, and may be null.
    void setMemory(const Rank* rank, const ComponentMemory* component);
    /// On the rank's clock. It is the peak until the user clicks.
    Ns moment() const;
    /// Within the filter's steps or range, if it has any.
    std::optional<Levels::Sample> peak() const { return m_peak; }
    /// What the filter chooses, or all time; on the rank's clock.
    TimeRange scope() const { return m_scope; }
    Text describe(Ns time) const;
    std::vector<std::pair<Text, std::uint32_t>> legend() const;
    Restore snapshot() override;

Q_SIGNALS:
    void momentChanged();

protected:
    void paintContent(QPainter& painter) override;
    void paintOverview(QPainter& painter, const TimeScale& scale, const QRect& area) override;
    void click(QPoint point) override;
    Text tooltipAt(QPoint point) const override;
    std::optional<TimeRange> selectedSpan() const override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Allocated memory or, where only that is known, reserved.
    const Levels& mainLevels() const {
        return m_component->allocated.isEmpty() ? m_component->reserved : m_component->allocated;
    }
    void paintAxis(QPainter& painter, const QRect& plot);
    void paintMarks(QPainter& painter, const QRect& plot);
    void setMoment(Ns time);

    std::shared_ptr<const Dataset> m_data; ///< Keeps the next two alive.
    const Rank* m_rank = nullptr;
    const ComponentMemory* m_component = nullptr;
    std::vector<StepWindow> m_steps;
    Ns m_shift = 0;
    TimeRange m_scope;
    std::int64_t m_top = 1;
    std::int64_t m_gridStep = 1;
    std::optional<Levels::Sample> m_peak;
    std::optional<Ns> m_moment;
};

} // namespace npulens
