#pragma once

#include "core/analyses/analysis.h"
#include "core/sql/memory_budget.h"
#include "core/sql/sql_table.h"

namespace npulens {

/// KernelTable::recorded of every rank. The window opens a profile without it, and reads it apart.
struct CaptureCounters {
    std::shared_ptr<const StringPool> strings;
    std::vector<QMap<QString, RecordedColumn>> ofRank; ///< By rows of the whole profile.

    /// It shares the profile's columns.
    static CaptureCounters of(const Profile& profile);
};

/// What the tables of one query are made from. It outlives them.
class TableInputs {
public:
    /// The context's filter has only ranks, steps and time.
    TableInputs(const Context& context, const CaptureCounters& counters, Language language, MemoryBudget& budget)
        : m_context(context), m_counters(counters), m_language(language), m_budget(budget) {}
    Q_DISABLE_COPY_MOVE(TableInputs)

    const Context& context() const { return m_context; }
    const Dataset& data() const { return *m_context.data; }
    const Profile& profile() const { return m_context.profile(); }
    const CaptureCounters& counters() const { return m_counters; }
    MemoryBudget& budget() const { return m_budget; }
    /// For the result, after the profile's own.
    Diagnostics& notes() { return m_notes; }
    void note(const Text& cause, Diagnostic::Level level = Diagnostic::Level::Note);

    std::string_view text(StringId id) const { return profile().strings->view(id); }
    /// A text that the profile does not hold, kept once and within the budget.
    StringId intern(std::string_view text);
    std::string_view keep(const QString& text) { return m_texts->view(intern(text.toStdString())); }
    std::string_view keep(const Text& text) { return keep(text.in(m_language)); }
    /// Innermost first, as a condition spells it.
    std::string_view stackText(StackId stack);
    std::shared_ptr<const StringPool> keptTexts() const { return m_texts; }

    template <typename Item>
    TableOf<Item> tableOf(std::vector<Item> items) {
        m_budget.require(items.capacity() * sizeof(Item));
        return TableOf<Item>(std::move(items));
    }

    /// The indices of the chosen ranks that have what `table` needs. The others get a warning. Throws Error with
    /// `remedy` if none has it.
    std::vector<std::uint32_t> ranksWith(const QString& table, const std::function<bool(std::uint32_t rank)>& has,
                                         const Text& remedy);

private:
    const Context& m_context;
    const CaptureCounters& m_counters;
    Language m_language;
    MemoryBudget& m_budget;
    Diagnostics m_notes;
    std::shared_ptr<StringPool> m_texts = std::make_shared<StringPool>();
    QHash<StackId, std::string_view> m_stacks;
};

/// For a table that the capture cannot fill. An empty one would pass for an answer.
Error absentTable(const QString& table, const Text& remedy);

/// The steps of one rank, for what has a time and no step of its own. They are the host's, else the device's.
class StepsOfMoments {
public:
    StepsOfMoments() = default;
    StepsOfMoments(const Rank& rank, const Filter& filter);

    /// noId outside the steps.
    std::int32_t at(Ns time) const;
    /// Whether the chosen steps or time range hold it.
    bool isChosen(Ns time) const;

private:
    std::vector<StepWindow> m_windows;
    std::set<std::int64_t> m_chosen;
    std::optional<TimeRange> m_range;
};

/// Adds `rank` to a table whose items have the index of one.
template <typename Item>
void addRankColumn(TableOf<Item>& table, const Profile& profile) {
    table.add("rank", SqlType::Integer, Text::tr("The process's number in the whole job."),
              [&profile](const Item& item) { return profile.ranks[item.rank].id; });
}

/// Adds `start_ns`, `end_ns` and `duration_ns`.
template <typename Item, typename TimeOf>
void addTimeColumns(TableOf<Item>& table, TimeOf timeOf) {
    table.add("start_ns", SqlType::Integer, Text::tr("The start, in nanoseconds on the rank's own clock."),
              [timeOf](const Item& item) { return unlessNegative(timeOf(item).start); });
    table.add("end_ns", SqlType::Integer, Text::tr("The end, in nanoseconds on the rank's own clock."),
              [timeOf](const Item& item) {
                  const TimeRange time = timeOf(item);
                  return valueIf(time.start >= 0, time.end);
              });
    table.add("duration_ns", SqlType::Integer, Text::tr("The time that it took."),
              [timeOf](const Item& item) { return timeOf(item).length(); });
}

/// Adds `line` and `stack`.
template <typename Item, typename StackOf>
void addStackColumns(TableOf<Item>& table, TableInputs& in, StackOf stackOf) {
    table.add("line", SqlType::Text, Text::tr("The innermost frame of your Python code at the launch."),
              [&in, stackOf](const Item& item) { return in.text(in.data().ownFrame(stackOf(item))); });
    table.add("stack", SqlType::Text, Text::tr("The Python frames, innermost first, with < between them."),
              [&in, stackOf](const Item& item) { return in.stackText(stackOf(item)); });
}

} // namespace npulens
