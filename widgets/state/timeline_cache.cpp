#include "widgets/state/timeline_cache.h"

#include "core/import/assemble/timeline_loader.h"

namespace npulens {
namespace {

constexpr std::size_t budget = 256 << 20;

/// Null if it was cancelled.
TimelineCache::Timeline read(const Profile& profile, std::uint32_t rank, Progress& progress) {
    try {
        progress.throwIfCancelled();
        return std::make_shared<const RankTimeline>(loadTimeline(profile, profile.ranks[rank], progress));
    } catch (const Cancelled&) {
        return nullptr;
    } catch (const std::exception& error) {
        RankTimeline failed{.problem =
                                Diagnostic{.file = profile.ranks[rank].folder, .cause = unexpectedFailure(error)}};
        failed.kernels.resize(profile.ranks[rank].kernels.size());
        return std::make_shared<const RankTimeline>(std::move(failed));
    }
}

} // namespace

TimelineCache::~TimelineCache() {
    m_progress->cancel();
    m_pool.waitForDone();
}

void TimelineCache::setProfile(const ProfilePtr& profile) {
    if (profile == m_profile)
        return;
    m_profile = profile && profile->complete ? profile : nullptr;
    std::exchange(m_progress, std::make_shared<Progress>())->cancel();
    m_pending.clear();
    m_kept.clear();
    m_alive.clear();
}

TimelineCache::Timeline TimelineCache::find(std::uint32_t rank) {
    if (Timeline known = m_alive[rank].lock()) {
        keep(rank, known);
        return known;
    }
    if (m_profile && m_pending.insert(rank).second)
        m_pool.start([this, rank, profile = m_profile, progress = m_progress] {
            QMetaObject::invokeMethod(this, [this, rank, progress, timeline = read(*profile, rank, *progress)] {
                if (progress != m_progress)
                    return;
                m_pending.erase(rank);
                keep(rank, timeline);
                Q_EMIT loaded();
            });
        });
    return nullptr;
}

TimelineCache::Timeline TimelineCache::require(std::uint32_t rank) {
    Timeline timeline = m_alive[rank].lock();
    if (!timeline)
        timeline = read(*m_profile, rank, *m_progress);
    keep(rank, timeline);
    return timeline;
}

void TimelineCache::keep(std::uint32_t rank, const Timeline& timeline) {
    m_alive[rank] = timeline;
    m_kept.remove_if([rank](const auto& entry) { return entry.first == rank; });
    m_kept.emplace_front(rank, timeline);
    std::size_t bytes = 0;
    m_kept.remove_if(
        [&](const auto& entry) { return (bytes += entry.second->bytes()) > budget && entry.first != rank; });
}

} // namespace npulens
