#pragma once

#include "core/derive/dataset.h"

#include <mutex>
#include <typeindex>

namespace npulens {

/// What checks make of their rule tables, with what those have learnt about the profile's names. A worker keeps it from
/// one rank to the next, since compiling takes longer than checking a small rank. Checks may run side by side.
class CompiledTables {
public:
    using Table = QMap<QString, QString>;

    explicit CompiledTables(const Dataset& data) : m_data(data) {}

    /// Made as `Compiled(data, table)` the first time. It belongs to that check alone.
    template <typename Compiled>
    Compiled& of(const QString& check, const Table& table) {
        const std::scoped_lock lock(m_mutex);
        std::vector<Entry>& entries = m_entries[{check, typeid(Compiled)}];
        auto known = std::ranges::find(entries, table, &Entry::table);
        if (known == entries.end())
            known = entries.insert(known, {table, std::make_shared<Compiled>(m_data, table)});
        return *static_cast<Compiled*>(known->compiled.get());
    }

private:
    struct Entry {
        Table table;
        std::shared_ptr<void> compiled;
    };

    const Dataset& m_data;
    std::mutex m_mutex;
    std::map<std::pair<QString, std::type_index>, std::vector<Entry>> m_entries;
};

} // namespace npulens
