#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

namespace npulens {

/// Where a snapshot keeps what is worked out from it; see core/derive/derived.h. Thread-safe. A copy starts empty,
/// since a profile is copied in order to be changed.
class DerivedData {
public:
    DerivedData() = default;
    DerivedData(const DerivedData&) {}
    DerivedData& operator=(const DerivedData&) = delete;

    /// Null until the value has been made. Takes no lock.
    const void* find(const void* key) const;
    /// One caller makes the value while the others wait. If `make` throws, the next caller tries again.
    const void* findOrMake(const void* key, const std::function<std::shared_ptr<const void>()>& make) const;

private:
    struct Entry {
        const void* key = nullptr;
        std::unique_ptr<Entry> earlier;
        std::mutex making;
        std::shared_ptr<const void> value;
        std::atomic<const void*> ready = nullptr;
    };

    Entry* entryOf(const void* key) const;

    mutable std::mutex m_adding;
    mutable std::unique_ptr<Entry> m_entries;
    mutable std::atomic<Entry*> m_newest = nullptr;
};

} // namespace npulens
