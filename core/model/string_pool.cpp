#include "core/model/string_pool.h"

#include <cstring>

namespace npulens {

StringPool::StringPool() {
    m_texts.append({});
}

StringId StringPool::intern(std::string_view text) {
    if (text.empty())
        return StringId::None;
    Shard& shard = shardOf(text);
    const std::scoped_lock lock(shard.mutex);
    if (const StringId known = shard.ids.value(bytesOf(text)); known != StringId::None)
        return known;
    auto* copy = static_cast<char*>(shard.bytes.allocate(text.size(), 1));
    std::memcpy(copy, text.data(), text.size());
    const std::string_view stored(copy, text.size());
    const std::scoped_lock appending(m_appending);
    const StringId id{m_texts.append(stored)};
    shard.ids.insert(bytesOf(stored), id);
    return id;
}

StringId StringPool::find(std::string_view text) const {
    Shard& shard = shardOf(text);
    const std::scoped_lock lock(shard.mutex);
    return shard.ids.value(bytesOf(text));
}

StringId StringInterner::operator()(std::string_view text) {
    if (text.empty())
        return StringId::None;
    StringId id = m_known.value(bytesOf(text));
    if (id == StringId::None) {
        id = m_pool.intern(text);
        m_known.insert(bytesOf(m_pool.view(id)), id);
    }
    return id;
}

} // namespace npulens
