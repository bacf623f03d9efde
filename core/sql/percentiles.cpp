#include "core/sql/percentiles.h"

#include <algorithm>
#include <cmath>
#include <sqlite3.h>

namespace npulens {
namespace {

struct PercentileSetup {
    SqlConnection& connection;
    Diagnostics& notes;
    bool hasWarned = false;
};

/// The values of one group or window.
class PercentileValues {
public:
    PercentileValues(MemoryBudget& budget, double percent) : m_budget(budget), m_percent(percent) {}
    ~PercentileValues() { m_budget.giveBack(static_cast<std::int64_t>(m_values.capacity() * sizeof(double))); }
    Q_DISABLE_COPY_MOVE(PercentileValues)

    double percent() const { return m_percent; }

    void add(double value) {
        if (m_values.size() == m_values.capacity()) {
            const std::size_t more = m_values.size() + 16;
            m_budget.require(more * sizeof(double));
            m_values.reserve(m_values.size() + more);
        }
        m_values.insert(m_isSorted ? std::ranges::upper_bound(m_values, value) : m_values.end(), value);
    }

    void remove(double value) {
        keepSorted();
        if (const auto found = std::ranges::lower_bound(m_values, value); found != m_values.end())
            m_values.erase(found);
    }

    /// A window asks for its answer after every row.
    void keepSorted() {
        if (!std::exchange(m_isSorted, true))
            std::ranges::sort(m_values);
    }

    void answer(sqlite3_context* context) {
        if (m_values.empty())
            return;
        const double place = static_cast<double>(m_values.size() - 1) * m_percent / 100;
        const auto lower = m_values.begin() + static_cast<std::ptrdiff_t>(place);
        if (!m_isSorted)
            std::ranges::nth_element(m_values, lower);
        const double fraction = place - std::floor(place);
        const double upper = fraction == 0 ? *lower
                             : m_isSorted  ? lower[1]
                                           : *std::min_element(lower + 1, m_values.end());
        sqlite3_result_double(context, std::lerp(*lower, upper, fraction));
    }

private:
    MemoryBudget& m_budget;
    double m_percent;
    std::vector<double> m_values;
    bool m_isSorted = false;
};

/// SQLite gives each group this, zeroed.
struct PercentileSlot {
    PercentileValues* values;
};

PercentileValues* valuesOfGroup(sqlite3_context* context) {
    const auto* slot = static_cast<const PercentileSlot*>(sqlite3_aggregate_context(context, 0));
    return slot != nullptr ? slot->values : nullptr;
}

bool isSqlNumber(sqlite3_value* value) {
    const int type = sqlite3_value_numeric_type(value);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

void addToPercentile(sqlite3_context* context, int count, sqlite3_value** arguments) {
    auto& setup = *static_cast<PercentileSetup*>(sqlite3_user_data(context));
    const auto refuse = [](const Text& cause) { throw UsageError("wrong-query", {}, cause, {}); };
    const bool isAdded = setup.connection.attempt([&] {
        const double percent = count == 1 ? 50 : isSqlNumber(arguments[1]) ? sqlite3_value_double(arguments[1]) : -1;
        auto* slot = static_cast<PercentileSlot*>(sqlite3_aggregate_context(context, sizeof(PercentileSlot)));
        if (slot == nullptr)
            throw setup.connection.budget().exhaustion();
        if (percent < 0 || percent > 100 || (slot->values != nullptr && slot->values->percent() != percent))
            refuse(Text::tr("The second argument of percentile must be one number from 0 to 100, such as 99."));
        if (percent > 0 && percent < 1 && !std::exchange(setup.hasWarned, true))
            setup.notes.push_back({"query-note", Diagnostic::Level::Warning, QString(),
                                   Text::tr("percentile counts from 0 to 100, so %1 is near the smallest value.")
                                       .arg(QString::number(percent)),
                                   Text()});
        if (slot->values == nullptr)
            slot->values = new PercentileValues(setup.connection.budget(), percent);
        if (isSqlNumber(arguments[0]))
            slot->values->add(sqlite3_value_double(arguments[0]));
        else if (sqlite3_value_type(arguments[0]) != SQLITE_NULL)
            refuse(Text::tr("median and percentile take numbers, but were given text."));
    });
    if (!isAdded)
        sqlite3_result_error_code(context, SQLITE_ERROR);
}

void removeFromPercentile(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
    if (PercentileValues* values = valuesOfGroup(context); values != nullptr && isSqlNumber(arguments[0]))
        values->remove(sqlite3_value_double(arguments[0]));
}

void answerPercentile(sqlite3_context* context) {
    if (PercentileValues* values = valuesOfGroup(context)) {
        values->keepSorted();
        values->answer(context);
    }
}

void finishPercentile(sqlite3_context* context) {
    if (const std::unique_ptr<PercentileValues> values{valuesOfGroup(context)})
        values->answer(context);
}

} // namespace

void addPercentiles(SqlConnection& connection, Diagnostics& notes) {
    for (const auto& [name, arguments] : {std::pair("median", 1), std::pair("percentile", 2)})
        if (sqlite3_create_window_function(
                connection.handle(), name, arguments, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                new PercentileSetup{connection, notes}, addToPercentile, finishPercentile, answerPercentile,
                removeFromPercentile, [](void* setup) { delete static_cast<PercentileSetup*>(setup); }) != SQLITE_OK)
            throw connection.budget().exhaustion();
}

} // namespace npulens
