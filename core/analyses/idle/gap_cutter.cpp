#include "core/analyses/idle/gap_cutter.h"

#include "core/derive/structure/structure.h"

namespace npulens {
namespace {

constexpr Ns longestTaskSwitch = 10'000;
/// A device that has been idle was measured to need up to 110 us.
constexpr Ns longestStartUp = 200'000;
/// A kernel that was launched this long before the device was free shows that the host is ahead again.
constexpr Ns refilledLead = 100'000;

/// The way of one kernel to its device. A time that was not recorded is negative.
struct Handover {
    Ns called = -1;
    Ns dequeued = -1;
    Ns launched = -1;
    LaunchRoute route;
};

/// The synchronisation that emptied the device's queue. Without it the host would have been ahead by as long as it
/// waited there, so it answers for no more idle time than that.
class SyncBlame {
public:
    SyncBlame(const Activity& activity, const Coverage& busy) : m_busy(busy) {
        std::set<ThreadNumber> launching;
        for (const LaunchRoute& route : activity.routes)
            launching.insert({route.callThread, route.launchThread});
        for (const Synchronisation& sync : activity.synchronisations)
            if (launching.contains(sync.thread))
                m_syncs.push_back(&sync);
        std::ranges::stable_sort(m_syncs, {}, &Synchronisation::end);
    }

    /// The start of `range`, as far as a synchronisation answers for it.
    std::optional<IdlePiece> take(TimeRange range) {
        advanceTo(range.start);
        const Ns taken = std::min(m_lostLead, range.length());
        if (taken <= 0)
            return std::nullopt;
        m_lostLead -= taken;
        return IdlePiece{{range.start, range.start + taken},
                         {IdleCause::Host, IdleDetail::Synchronisation},
                         m_blamed->name,
                         m_blamed->stack};
    }

    /// A kernel that was called at that time had to wait for the device.
    void noteRefill(Ns called) {
        advanceTo(called);
        if (m_next > 0 && m_syncs[m_next - 1]->end <= called)
            m_lostLead = 0;
    }

private:
    void advanceTo(Ns time) {
        for (; m_next < m_syncs.size() && m_syncs[m_next]->end <= time; ++m_next) {
            const Ns waited = m_busy.within(m_syncs[m_next]->start, m_syncs[m_next]->end);
            if (waited >= m_lostLead)
                m_blamed = m_syncs[m_next];
            m_lostLead += waited;
        }
    }

    const Coverage& m_busy;
    std::vector<const Synchronisation*> m_syncs;
    std::size_t m_next = 0;
    const Synchronisation* m_blamed = nullptr;
    Ns m_lostLead = 0;
};

const Activity& activityOrNone(const Rank& rank) {
    static const Activity none;
    return rank.activity ? *rank.activity : none;
}

class GapCutter {
public:
    GapCutter(const Profile& profile, std::uint32_t rank, std::int64_t device, const Coverage& busy)
        : m_profile(profile), m_rank(rank), m_device(device), m_kernels(profile.ranks[rank].kernels),
          m_activity(activityOrNone(profile.ranks[rank])), m_host(m_activity, *profile.strings),
          m_blame(m_activity, busy) {
        for (const StreamTask& task : m_activity.streamTasks) {
            const TimeRange time{task.start, task.end};
            if (device != noId && task.device != device)
                continue;
            if (task.kind == StreamTaskKind::Copy)
                extendLayer(m_copies,
                            {time, {IdleCause::Copy, IdleDetail::Copy, task.copy.direction}, task.name, task.stack});
            else if (task.kind == StreamTaskKind::EventWait)
                extendLayer(m_eventWaits[task.stream], {time, {IdleCause::Device, IdleDetail::EventWait}});
        }
    }

    void run(TimeRange extent, const std::function<void(const IdleGap&)>& visit) {
        Ns freeFrom = extent.start;
        for (std::uint32_t row = 0; row < m_kernels.size() && freeFrom < extent.end; ++row) {
            if (!keepsBusy(m_kernels, row, m_device))
                continue;
            m_next = handoverOf(row);
            if (m_kernels.start[row] > freeFrom)
                visit(cut({freeFrom, m_kernels.start[row]}, row));
            if (m_next.called >= 0 && freeFrom - std::max(m_next.called, m_next.launched) >= refilledLead)
                m_blame.noteRefill(m_next.called);
            freeFrom = std::max(freeFrom, m_kernels.end(row));
            if (m_next.route.callThread != noThread)
                m_lastThread = m_next.route.callThread;
        }
        m_next = {.called = m_lastThread != noThread ? extent.end : -1};
        if (freeFrom < extent.end)
            visit(cut({freeFrom, extent.end}, std::nullopt));
    }

private:
    Handover handoverOf(std::uint32_t row) const {
        if (row >= m_activity.routes.size())
            return {};
        Handover way{
            .called = m_kernels.callTime[row], .launched = m_kernels.launchTime[row], .route = m_activity.routes[row]};
        if (way.route.queueItem != notQueued) {
            const QueueItem& item = m_activity.queue[way.route.queueItem];
            way.called = item.enqueueStart >= 0 ? item.enqueueStart : std::min(way.called, item.dequeueStart);
            way.dequeued = item.dequeueStart;
            // Level0 records no launch, which lies within the Dequeue.
            way.launched = way.launched >= 0 ? way.launched : item.dequeueEnd;
            way.route.launchThread = item.consumer;
        }
        return way;
    }

    const IdleGap& cut(TimeRange time, std::optional<std::uint32_t> next) {
        m_gap.time = time;
        m_gap.next = next;
        m_gap.pieces.clear();
        splitByLayer(
            m_copies, time, [this](const IdlePiece& copy) { m_gap.pieces.push_back(copy); },
            [this](TimeRange rest) { cutAtHandover(rest); });
        return m_gap;
    }

    /// Removes the part of `range` before `time`, and returns it.
    static TimeRange takeUntil(TimeRange& range, Ns time) {
        const Ns cut = std::clamp(time, range.start, range.end);
        return {std::exchange(range.start, cut), cut};
    }

    void cutAtHandover(TimeRange range) {
        if (m_next.called < 0)
            return addUnlinked(range);
        addHost(takeUntil(range, m_next.launched >= 0 ? std::min(m_next.called, m_next.launched) : m_next.called));
        if (m_next.launched < 0)
            return add(range, {IdleCause::Unknown, isTaskSwitch() ? IdleDetail::TaskSwitch : IdleDetail::NoLaunch});
        addQueue(takeUntil(range, m_next.launched));
        addDevice(range);
    }

    bool isTaskSwitch() const {
        return m_gap.time.length() < longestTaskSwitch && std::max(m_next.called, m_next.launched) < m_gap.time.start;
    }

    void addUnlinked(TimeRange range) {
        IdleReason reason{IdleCause::Unknown, isTaskSwitch() ? IdleDetail::TaskSwitch : IdleDetail::Unlinked};
        if (m_gap.next && reason.detail == IdleDetail::Unlinked) {
            const KernelPlace& place = structureOf(m_profile, m_rank).places[*m_gap.next];
            reason.phase = place.phase;
            reason.layer = place.layer;
        }
        add(range, reason);
    }

    /// While the thread that launches next does nothing, the one that launched last may be what it waits for.
    void addHost(TimeRange range) {
        const HostDoings::Thread& own = m_host.thread(m_next.route.callThread);
        const HostDoings::Thread& last = m_host.thread(m_lastThread);
        const auto addWork = [&](TimeRange rest) {
            if (const std::optional<IdlePiece> blamed = m_blame.take(rest)) {
                m_gap.pieces.push_back(*blamed);
                rest.start = blamed->time.end;
            }
            lookUp(std::array{&own.operators, &last.operators}, rest, IdleCause::Host, [this](TimeRange bare) {
                addForKernel(bare, {IdleCause::Host, IdleDetail::Python});
            });
        };
        lookUp(std::array{&m_host.collections(), &own.tasks, &last.tasks, &own.calls, &last.calls}, range,
               IdleCause::Host, addWork);
    }

    void addQueue(TimeRange range) {
        const auto addRest = [this](TimeRange rest) {
            addForKernel(takeUntil(rest, m_next.dequeued), {IdleCause::Queue, IdleDetail::Backlog});
            addForKernel(rest, {IdleCause::Queue, IdleDetail::Dequeue});
        };
        lookUp(std::array{&m_host.thread(m_next.route.launchThread).calls}, range, IdleCause::Queue, addRest);
    }

    void addDevice(TimeRange range) {
        if (range.length() <= 0)
            return;
        addForKernel(takeUntil(range, endOfLaunchCall()), {IdleCause::Device, IdleDetail::LaunchCall});
        const auto addRest = [this](TimeRange rest) {
            if (isTaskSwitch())
                add(rest, {IdleCause::Device, IdleDetail::TaskSwitch});
            else if (m_gap.time.end - std::max(m_next.launched, endOfLaunchCall()) <= longestStartUp)
                addForKernel(rest, {IdleCause::Device, IdleDetail::StartUp});
            else
                addForKernel(rest, {IdleCause::Device, IdleDetail::Held});
        };
        lookUp(std::array<const IdlePieces*, 1>{&m_eventWaits[m_kernels.stream[*m_gap.next]]}, range, IdleCause::Device,
               addRest);
    }

    Ns endOfLaunchCall() const {
        const std::vector<HostEvent>& calls = m_activity.runtimeCalls;
        for (auto call = std::ranges::lower_bound(calls, m_next.launched, {}, &HostEvent::start);
             call != calls.end() && call->start == m_next.launched; ++call)
            if (call->thread == m_next.route.launchThread)
                return call->end;
        return -1;
    }

    /// Whether a copy starts at `time`, within one of the calls that began before.
    bool isBeforeAwaitedCopy(const IdlePieces& calls, Ns time) const {
        const auto startOf = [](const IdlePiece& piece) { return piece.time.start; };
        const auto after = std::ranges::lower_bound(calls, time, {}, startOf);
        return after != calls.begin() && after[-1].time.end > time &&
               std::ranges::binary_search(m_copies, time, {}, startOf);
    }

    /// Each moment goes to the first of the layers that covers it.
    template <typename Bare>
    void lookUp(std::span<const IdlePieces* const> layers, TimeRange range, IdleCause cause, const Bare& bare) {
        if (layers.empty())
            return bare(range);
        const auto addFound = [&](IdlePiece piece) {
            piece.reason.cause = cause;
            // The host is not returning from this call: it waits for a copy that the device has yet to start.
            if (piece.reason.detail == IdleDetail::SyncCall && isBeforeAwaitedCopy(*layers.front(), piece.time.end))
                piece.reason = {IdleCause::Device, IdleDetail::Held};
            // A range has the stack of where it was opened, and a backward operator that of loss.backward().
            const bool isWork =
                piece.reason.detail == IdleDetail::Operator || piece.reason.detail == IdleDetail::Python;
            if (m_gap.next && (cause != IdleCause::Host || isWork) &&
                (piece.stack == StackId::None || piece.reason.detail == IdleDetail::Python ||
                 m_kernels.stackOrigin[*m_gap.next].backward))
                piece.stack = m_kernels.stack[*m_gap.next];
            m_gap.pieces.push_back(piece);
        };
        splitByLayer(*layers.front(), range, addFound,
                     [&](TimeRange rest) { lookUp(layers.subspan(1), rest, cause, bare); });
    }

    void add(TimeRange range, IdleReason reason) {
        if (range.length() > 0)
            m_gap.pieces.push_back({range, reason});
    }

    /// At the line and the operator of the kernel that ends the gap.
    void addForKernel(TimeRange range, IdleReason reason) {
        if (range.length() > 0 && m_gap.next)
            m_gap.pieces.push_back(
                {range, reason, m_kernels.frameworkOperator[*m_gap.next], m_kernels.stack[*m_gap.next]});
        else
            add(range, reason);
    }

    const Profile& m_profile;
    std::uint32_t m_rank;
    std::int64_t m_device;
    const KernelTable& m_kernels;
    const Activity& m_activity;
    HostDoings m_host;
    SyncBlame m_blame;
    IdlePieces m_copies;
    std::map<std::int32_t, IdlePieces> m_eventWaits; ///< By stream.
    ThreadNumber m_lastThread = noThread;
    Handover m_next;
    IdleGap m_gap;
};

} // namespace

void cutIdleGaps(const Profile& profile, std::uint32_t rank, std::int64_t device, const Coverage& busy,
                 TimeRange extent, const std::function<void(const IdleGap&)>& visit) {
    GapCutter(profile, rank, device, busy).run(extent, visit);
}

} // namespace npulens
