#pragma once

#include "core/model/stable_list.h"

#include <QHash>
#include <QString>

#include <array>
#include <memory_resource>
#include <mutex>
#include <string_view>

namespace npulens {

/// Ids depend on the order in which threads meet the strings, so no result may be ordered by them.
enum class StringId : std::uint32_t { None = 0 };

/// A hash key for text that lives elsewhere.
inline QByteArrayView bytesOf(std::string_view text) {
    return {text.data(), std::ssize(text)};
}

/// Each text of a profile, once. It only grows, so the snapshots of all loading stages share one. Thread-safe.
class StringPool {
public:
    StringPool();

    /// The empty text is None.
    StringId intern(std::string_view text);
    /// None if the profile has no such text.
    StringId find(std::string_view text) const;
    std::string_view view(StringId id) const { return m_texts[static_cast<std::uint32_t>(id)]; }
    QString text(StringId id) const { return QString::fromUtf8(bytesOf(view(id))); }
    std::uint32_t size() const { return m_texts.size(); }

private:
    /// Texts are spread over these by their hash, so that threads seldom wait for each other.
    struct alignas(64) Shard {
        std::mutex mutex;
        std::pmr::monotonic_buffer_resource bytes;
        QHash<QByteArrayView, StringId> ids;
    };
    Shard& shardOf(std::string_view text) const { return m_shards[qHash(bytesOf(text)) % m_shards.size()]; }

    mutable std::array<Shard, 64> m_shards;
    std::mutex m_appending;
    StableList<std::string_view> m_texts;
};

/// One thread's cache in front of a pool. Interning a text that this thread has seen before takes no lock.
class StringInterner {
public:
    explicit StringInterner(StringPool& pool) : m_pool(pool) {}

    StringId operator()(std::string_view text);

private:
    StringPool& m_pool;
    QHash<QByteArrayView, StringId> m_known;
};

} // namespace npulens
