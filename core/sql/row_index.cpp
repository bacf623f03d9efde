#include "core/sql/row_index.h"

#include <QHash>

#include <algorithm>
#include <bit>
#include <numeric>

namespace npulens {
namespace {

template <typename Number>
int compareNumbers(Number one, Number other) {
    return one < other ? -1 : one > other ? 1 : 0;
}

/// A double cannot hold a time since 1970 in nanoseconds, so the whole number is not converted.
int compareWholeWithReal(std::int64_t whole, double real) {
    if (std::abs(real) >= 0x1p63)
        return real > 0 ? -1 : real == -0x1p63 && whole == INT64_MIN ? 0 : 1;
    const auto truncated = static_cast<std::int64_t>(real);
    return whole != truncated ? compareNumbers(whole, truncated) : compareNumbers(std::trunc(real), real);
}

/// Equal only for equal values. Texts go by their address, which for interned ones spares hashing a long name.
std::pair<quint64, quint64> identityOf(const SqlValue& value) {
    if (const auto* text = std::get_if<std::string_view>(&value))
        return {reinterpret_cast<quintptr>(text->data()), text->size() + value.index()};
    const auto* whole = std::get_if<std::int64_t>(&value);
    const auto* real = std::get_if<double>(&value);
    return {whole != nullptr  ? static_cast<quint64>(*whole)
            : real != nullptr ? std::bit_cast<quint64>(*real)
                              : 0,
            value.index()};
}

} // namespace

int compareSqlValues(const SqlValue& one, const SqlValue& other) {
    if (const auto* whole = std::get_if<std::int64_t>(&one)) {
        if (const auto* otherWhole = std::get_if<std::int64_t>(&other))
            return compareNumbers(*whole, *otherWhole);
        if (const auto* otherReal = std::get_if<double>(&other))
            return compareWholeWithReal(*whole, *otherReal);
    } else if (const auto* real = std::get_if<double>(&one)) {
        if (const auto* otherReal = std::get_if<double>(&other))
            return compareNumbers(*real, *otherReal);
        if (const auto* otherWhole = std::get_if<std::int64_t>(&other))
            return -compareWholeWithReal(*otherWhole, *real);
    } else if (const auto* text = std::get_if<std::string_view>(&one)) {
        if (const auto* otherText = std::get_if<std::string_view>(&other))
            return text->compare(*otherText);
    }
    return compareNumbers(one.index(), other.index());
}

RowIndex::RowIndex(const SqlTable& table, Shape shape, const Progress& progress)
    : m_table(table), m_shape(std::move(shape)), m_rows(table.rows) {
    std::iota(m_rows.begin(), m_rows.end(), 0);
    std::vector<Key> keys(m_shape.equal.size());
    std::ranges::transform(m_shape.equal, keys.begin(), [](int column) { return Key{column}; });
    keys.insert(keys.end(), m_shape.order.begin(), m_shape.order.end());
    // Kernels come by rank and start, which is what a join on time asks for.
    if (!isInOrder(keys))
        for (auto key = keys.rbegin(); key != keys.rend(); ++key)
            sortBy(*key, progress);
    if (m_shape.reach >= 0)
        findFurthest();
}

bool RowIndex::isInOrder(const std::vector<Key>& keys) const {
    return std::ranges::is_sorted(m_rows, [&](std::uint32_t one, std::uint32_t other) {
        for (const Key key : keys)
            if (const int order = compareSqlValues(at(one, key.column), at(other, key.column)); order != 0)
                return (order > 0) == key.isDescending;
        return false;
    });
}

/// Most columns have few values, so only those are compared, and the rows are then counted into place.
void RowIndex::sortBy(Key key, const Progress& progress) {
    QHash<std::pair<quint64, quint64>, std::uint32_t> numberPlusOne;
    std::vector<std::pair<SqlValue, std::uint32_t>> distinct;
    std::vector<std::uint32_t> numberOfRow(m_rows.size());
    for (std::uint32_t row = 0; row < m_rows.size(); ++row) {
        progress.throwIfCancelled();
        const SqlValue value = at(row, key.column);
        std::uint32_t& known = numberPlusOne[identityOf(value)];
        if (known == 0) {
            distinct.emplace_back(value, static_cast<std::uint32_t>(distinct.size()));
            known = static_cast<std::uint32_t>(distinct.size());
        }
        numberOfRow[row] = known - 1;
    }
    std::stable_sort(distinct.begin(), distinct.end(), [key](const auto& one, const auto& other) {
        const int order = compareSqlValues(one.first, other.first);
        return key.isDescending ? order > 0 : order < 0;
    });
    std::vector<std::uint32_t> placeOfNumber(distinct.size());
    for (std::uint32_t index = 0, place = 0; index < distinct.size(); ++index) {
        if (index > 0 && compareSqlValues(distinct[index - 1].first, distinct[index].first) != 0)
            ++place;
        placeOfNumber[distinct[index].second] = place;
    }
    std::vector<std::uint32_t> next(distinct.size() + 1);
    for (const std::uint32_t number : numberOfRow)
        ++next[placeOfNumber[number] + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<std::uint32_t> sorted(m_rows.size());
    for (const std::uint32_t row : m_rows)
        sorted[next[placeOfNumber[numberOfRow[row]]]++] = row;
    m_rows = std::move(sorted);
}

void RowIndex::findFurthest() {
    m_furthest = m_rows;
    for (std::size_t index = 1; index < m_rows.size(); ++index) {
        const auto compare = [this, row = m_rows[index], earlier = m_furthest[index - 1]](int column) {
            return compareSqlValues(at(earlier, column), at(row, column));
        };
        if (compare(m_shape.reach) > 0 && std::ranges::none_of(m_shape.equal, compare))
            m_furthest[index] = m_furthest[index - 1];
    }
}

std::span<const std::uint32_t> RowIndex::find(const Search& search) const {
    std::size_t first = 0;
    std::size_t end = m_rows.size();
    const auto firstPast = [&](const std::vector<std::uint32_t>& rows, int column, const SqlValue& bound,
                               bool passesEqual) {
        const auto* found = std::partition_point(rows.data() + first, rows.data() + end, [&](std::uint32_t row) {
            return compareSqlValues(at(row, column), bound) < (passesEqual ? 1 : 0);
        });
        return static_cast<std::size_t>(found - rows.data());
    };
    for (std::size_t index = 0; index < search.equal.size(); ++index) {
        first = firstPast(m_rows, m_shape.equal[index], search.equal[index], false);
        end = firstPast(m_rows, m_shape.equal[index], search.equal[index], true);
    }
    if (search.least)
        first = firstPast(m_rows, m_shape.order.front().column, *search.least, false);
    if (search.most)
        end = firstPast(m_rows, m_shape.order.front().column, *search.most, true);
    if (search.leastReach)
        first = firstPast(m_furthest, m_shape.reach, *search.leastReach, false);
    return std::span(m_rows).subspan(first, end - first);
}

} // namespace npulens
