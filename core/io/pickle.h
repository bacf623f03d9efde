#pragma once

#include "core/base/progress.h"

#include <QIODevice>

#include <array>
#include <bit>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>

namespace npulens {

/// A value of a Pickle in one machine word, which holds either the value or a pointer to it. An accessor for another
/// kind of value returns an empty result.
class PickleValue {
public:
    /// Tuples and sets are lists, bytes are text, and True and False are 1 and 0. Other is None, a real number, or an
    /// integer beyond 64 bits.
    enum class Kind : std::uint8_t { Missing, Integer, Text, List, Dict, Other };

    Kind kind() const {
        return tag() == Tag::Integer ? Kind::Integer
               : tag() != Tag::Node  ? Kind::Other
               : m_bits == 0         ? Kind::Missing
                                     : node()->kind;
    }
    std::optional<std::int64_t> integer() const;
    std::string_view text() const;
    std::span<const PickleValue> items() const { return kind() == Kind::List ? words() : std::span<PickleValue>(); }
    /// The keys of a dict, as a list. Dicts with the same keys usually share this list.
    PickleValue keys() const { return kind() == Kind::Dict ? words().front() : PickleValue(); }
    /// The values of a dict, in the order of its keys.
    std::span<const PickleValue> values() const {
        return kind() == Kind::Dict ? words().subspan(1) : std::span<PickleValue>();
    }
    /// Values with the same identity are equal. Equal values usually, but not always, have the same identity.
    std::uint64_t identity() const { return m_bits; }

private:
    friend class PickleParser;

    enum class Tag : std::uint8_t { Node, Integer, Other, Unfinished };
    static constexpr int tagBits = 2;

    /// The header of a value. The value's content follows it in memory.
    struct Node {
        std::uint64_t expanded; ///< How many values it would hold if shared values were written out.
        std::uint32_t bytes;
        std::uint16_t depth;
        Kind kind;
    };

    Tag tag() const { return static_cast<Tag>(m_bits & ((1 << tagBits) - 1)); }
    const Node* node() const { return std::bit_cast<const Node*>(static_cast<std::uintptr_t>(m_bits)); }
    std::span<const PickleValue> words() const {
        return {reinterpret_cast<const PickleValue*>(node() + 1), node()->bytes / sizeof(PickleValue)};
    }

    std::uint64_t m_bits = 0;
};

/// Looks up the same keys in many dicts. It searches for them only once for each distinct list of keys.
template <std::size_t count>
class PickleFields {
public:
    explicit PickleFields(std::array<std::string_view, count> names) : m_names(names) {}

    std::array<PickleValue, count> of(PickleValue dict) {
        const PickleValue keys = dict.keys();
        const auto [known, isNew] = m_places.try_emplace(keys.identity());
        std::array<std::size_t, count>& places = known->second;
        for (std::size_t key = 0; isNew && key < keys.items().size(); ++key)
            for (std::size_t name = 0; name < count; ++name)
                if (keys.items()[key].text() == m_names[name])
                    places[name] = key + 1;
        const std::span<const PickleValue> values = dict.values();
        std::array<PickleValue, count> fields;
        for (std::size_t name = 0; name < count; ++name)
            if (places[name] > 0)
                fields[name] = values[places[name] - 1];
        return fields;
    }

private:
    std::array<std::string_view, count> m_names;
    std::unordered_map<std::uint64_t, std::array<std::size_t, count>> m_places; ///< From 1.
};

/// The data of a Python pickle of protocol 2 to 5. Nothing in it is run: one that names a class or a function is
/// refused. Its values form no cycle. docs/memory.md states the limits.
class Pickle {
public:
    /// Reads `file` from its start. Throws Error, which names `path`, and Cancelled.
    Pickle(QIODevice& file, const QString& path, Progress& progress);

    static bool beginsLikeOne(QByteArrayView head) {
        return head.size() >= 2 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5;
    }

    PickleValue root() const { return m_root; }
    /// The offset in the file at which the pickle ends.
    qint64 size() const { return m_size; }

private:
    std::pmr::monotonic_buffer_resource m_memory;
    PickleValue m_root;
    qint64 m_size = 0;
};

} // namespace npulens
