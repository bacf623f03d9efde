#pragma once

#include "core/derive/replay/graph_writer.h"
#include "core/derive/replay/tasks.h"

namespace npulens {

/// The host's part of a rank's graph. The framework's threads take turns, as Python's do, and so form one chain. The
/// thread of the task queue forms a second.
class HostChain {
public:
    /// What the device had done when a wait of the host returned.
    struct DeviceState {
        Moment lastEnded;
        bool isIdle = false;
    };

    HostChain(const Activity& activity, const std::vector<DeviceWork>& work, GraphWriter& writer);

    /// Empty once all events are in the graph.
    std::optional<Ns> nextTime() const;
    bool nextEndsWait() const { return m_events[m_next].kind == Event::WaitEnd; }
    void addNext(const DeviceState& device);
    /// The launch of the device work with that index. Empty if it is not known.
    Moment launchOf(std::size_t work) const { return m_launches[work]; }
    Moment last() const { return m_framework; }
    Ns begin() const { return m_begin; }

private:
    struct Event {
        /// In the order in which they count at one moment.
        enum Kind : std::uint8_t { WaitEnd, Call, Launch, WaitStart };

        Ns time = 0;
        Kind kind = Call;
        std::uint32_t index = 0; ///< Of the work or the wait.
    };
    struct Wait {
        TimeRange time;
        SyncKind kind = SyncKind::Stream;
        bool isInQueue = false;
    };

    Ns findBegin() const;
    void findSynchronisations();
    void findBlockedLaunches();
    void addWait(const Event& event, const DeviceState& device);
    Moment addQueueWork(Moment handedOver, Ns from, Ns until, std::int32_t row, std::int32_t step);

    const Activity& m_activity;
    const std::vector<DeviceWork>& m_work;
    GraphWriter& m_writer;
    std::vector<Wait> m_waits;
    std::vector<Event> m_events;
    std::size_t m_next = 0;
    Coverage m_dequeuing;
    std::vector<Moment> m_launches;
    Ns m_begin = 0;
    Moment m_framework;
    Moment m_queue;
};

} // namespace npulens
