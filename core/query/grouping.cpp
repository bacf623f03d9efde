#include "core/query/grouping.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace npulens {
namespace {

void prefetchMemory([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

/// Numbers pairs from 0 as they first appear. QHash spends a third of a regrouping on its hash and its two-level table.
class Numbering {
public:
    std::uint32_t numberOf(std::uint32_t group, KeyValue value) {
        if (m_count * 2 >= m_slots.size())
            grow();
        Slot& slot = slotOf(group, value);
        if (slot.numberPlusOne == 0)
            slot = {value, group, ++m_count};
        return slot.numberPlusOne - 1;
    }

    void prefetch(std::uint32_t group, KeyValue value) const { prefetchMemory(&m_slots[placeOf(group, value)]); }
    std::uint32_t count() const { return m_count; }

private:
    struct Slot {
        KeyValue value = 0;
        std::uint32_t group = 0;
        std::uint32_t numberPlusOne = 0;
    };

    std::size_t placeOf(std::uint32_t group, KeyValue value) const {
        constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
        return ((value ^ value >> 29) + group * golden) * golden >> (64 - std::countr_zero(m_slots.size()));
    }

    Slot& slotOf(std::uint32_t group, KeyValue value) {
        std::size_t place = placeOf(group, value);
        while (m_slots[place].numberPlusOne != 0 && (m_slots[place].value != value || m_slots[place].group != group))
            place = (place + 1) & (m_slots.size() - 1);
        return m_slots[place];
    }

    void grow() {
        for (const Slot& slot : std::exchange(m_slots, std::vector<Slot>(m_slots.size() * 4)))
            if (slot.numberPlusOne != 0)
                slotOf(slot.group, slot.value) = slot;
    }

    std::vector<Slot> m_slots = std::vector<Slot>(16);
    std::uint32_t m_count = 0;
};

Statistics statisticsOf(const Dataset& data, KernelRefs kernels, std::vector<Ns>& durations) {
    Statistics result{std::ssize(kernels)};
    if (kernels.empty())
        return result;
    durations.clear();
    durations.reserve(kernels.size());
    for (const KernelRef ref : kernels) {
        result.total += durations.emplace_back(data.at(&KernelTable::duration, ref));
        const StackOrigin origin = data.at(&KernelTable::stackOrigin, ref);
        result.backward += static_cast<int>(origin.backward);
        result.functionLevel += static_cast<int>(origin.functionLevel);
        result.hasPercentiles = result.hasPercentiles && !data.rank(ref).hasOnlyTotals;
        result.replayed += static_cast<int>(data.at(&KernelTable::graph, ref) != noId);
    }
    result.mean = (result.total + result.count / 2) / result.count;
    const auto extremes = std::ranges::minmax(durations);
    result.min = extremes.min;
    result.max = extremes.max;
    result.median = interpolatedPercentile(durations, 50);
    result.p99 = interpolatedPercentile(durations, 99);
    return result;
}

} // namespace

Ns totalDuration(const Dataset& data, KernelRefs kernels) {
    Ns total = 0;
    for (const KernelRef ref : kernels)
        total += data.at(&KernelTable::duration, ref);
    return total;
}

Statistics statisticsOf(const Dataset& data, KernelRefs kernels) {
    std::vector<Ns> durations;
    return statisticsOf(data, kernels, durations);
}

Ns durationPercentile(const Dataset& data, KernelRefs kernels, std::int64_t percent) {
    static thread_local std::vector<Ns> durations;
    durations.clear();
    for (const KernelRef ref : kernels)
        durations.push_back(data.at(&KernelTable::duration, ref));
    return interpolatedPercentile(durations, percent);
}

Partition::Partition(const Dataset& data, KernelRefs kernels, const std::vector<GroupKey>& keys) {
    // Each key splits the groups of the keys before it.
    std::vector<std::uint32_t> groupOf(kernels.size());
    std::size_t count = kernels.empty() ? 0 : 1;
    for (const GroupKey key : keys) {
        Numbering numbers;
        // Fetched a batch ahead, the slots of a large table wait for memory side by side.
        std::array<KeyValue, 64> values{};
        for (std::size_t first = 0; first < kernels.size(); first += values.size()) {
            const std::size_t size = std::min(values.size(), kernels.size() - first);
            for (std::size_t index = 0; index < size; ++index) {
                values[index] = keyValue(data, key, kernels[first + index]);
                numbers.prefetch(groupOf[first + index], values[index]);
            }
            for (std::size_t index = 0; index < size; ++index)
                groupOf[first + index] = numbers.numberOf(groupOf[first + index], values[index]);
        }
        count = numbers.count();
    }
    if (count == 1) {
        m_parts = {{totalDuration(data, kernels), 0, static_cast<std::uint32_t>(kernels.size())}};
        m_kernels.assign(kernels.begin(), kernels.end());
        return;
    }
    m_kernels.resize(kernels.size());
    m_parts.resize(count);
    for (std::size_t index = 0; index < kernels.size(); ++index) {
        Part& part = m_parts[groupOf[index]];
        ++part.count;
        part.total += data.at(&KernelTable::duration, kernels[index]);
    }
    std::uint32_t next = 0;
    for (Part& part : m_parts) {
        part.first = next;
        next += std::exchange(part.count, 0);
    }
    // In two loops, so that no store has to wait for the load that gives its address.
    for (std::uint32_t& place : groupOf) {
        Part& part = m_parts[place];
        place = part.first + part.count++;
    }
    for (std::size_t index = 0; index < kernels.size(); ++index)
        m_kernels[groupOf[index]] = kernels[index];
}

std::vector<Group> Partition::costliest(std::size_t most) const {
    std::vector<std::pair<Ns, std::uint32_t>> order;
    order.reserve(size());
    for (std::uint32_t index = 0; index < size(); ++index)
        order.emplace_back(-total(index), index);
    std::vector<Group> groups(std::min(most, size()));
    std::ranges::nth_element(order, order.begin() + std::ssize(groups));
    std::sort(order.begin(), order.begin() + std::ssize(groups));
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const KernelRefs own = kernels(order[index].second);
        groups[index] = {{own.begin(), own.end()}, {std::ssize(own), -order[index].first}};
    }
    return groups;
}

std::vector<Group> groupKernels(const Dataset& data, KernelRefs kernels, const std::vector<GroupKey>& keys) {
    std::vector<Group> groups = Partition(data, kernels, keys).costliest(kernels.size());
    // A thread is worth starting only for many kernels.
    const std::size_t batches = kernels.size() / 20'000 + 1;
    parallelFor(batches, [&](std::size_t batch, std::size_t) {
        std::vector<Ns> durations;
        for (std::size_t index = batch; index < groups.size(); index += batches)
            groups[index].statistics = statisticsOf(data, groups[index].kernels, durations);
    });
    return groups;
}

Text stackMarks(const Statistics& statistics) {
    const auto mark = [&statistics](std::int64_t marked, const Text& all, const Text& some) {
        return marked == 0 ? Text() : marked == statistics.count ? all : some;
    };
    return Text::list({mark(statistics.backward, Text::tr("backward"), Text::tr("forward and backward")),
                       mark(statistics.functionLevel, Text::tr("function-level"), Text::tr("partly function-level")),
                       mark(statistics.replayed, Text::tr("graph replay"), Text::tr("partly graph replay"))});
}

} // namespace npulens
