#include "core/model/derived_data.h"

namespace npulens {

DerivedData::Entry* DerivedData::entryOf(const void* key) const {
    Entry* entry = m_newest;
    while (entry != nullptr && entry->key != key)
        entry = entry->earlier.get();
    return entry;
}

const void* DerivedData::find(const void* key) const {
    const Entry* entry = entryOf(key);
    return entry != nullptr ? entry->ready.load() : nullptr;
}

const void* DerivedData::findOrMake(const void* key, const std::function<std::shared_ptr<const void>()>& make) const {
    std::unique_lock adding(m_adding);
    Entry* entry = entryOf(key);
    if (entry == nullptr) {
        auto added = std::make_unique<Entry>();
        added->key = key;
        added->earlier = std::move(m_entries);
        m_entries = std::move(added);
        m_newest = entry = m_entries.get();
    }
    // Each value has a lock of its own, so that making one may ask for another.
    adding.unlock();
    const std::scoped_lock making(entry->making);
    if (!entry->value) {
        entry->value = make();
        entry->ready = entry->value.get();
    }
    return entry->ready;
}

} // namespace npulens
