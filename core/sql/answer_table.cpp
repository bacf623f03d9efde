#include "core/sql/answer_table.h"

#include "core/result/lead.h"
#include "core/sql/kernel_ids.h"

#include <QRegularExpression>

namespace npulens {
namespace {

struct AnswerNumbers {
    bool hasAny = false;
    bool hasReal = false;
    bool hasNegative = false;
    double largest = 0;                                   ///< In magnitude, like the next.
    double smallest = std::numeric_limits<double>::max(); ///< Without 0.

    void add(const RecordedValue& value) {
        const auto* whole = std::get_if<std::int64_t>(&value);
        const auto* real = std::get_if<double>(&value);
        if (whole == nullptr && real == nullptr)
            return;
        const double number = whole != nullptr ? static_cast<double>(*whole) : *real;
        hasAny = true;
        hasReal = hasReal || real != nullptr;
        hasNegative = hasNegative || number < 0;
        largest = std::max(largest, std::abs(number));
        smallest = number != 0 ? std::min(smallest, std::abs(number)) : smallest;
    }
};

Column::Kind kindOfAnswer(const QString& name, const AnswerNumbers& numbers) {
    using Kind = Column::Kind;
    static const QRegularExpression identifies("^(rank|step|layer|stage|stream|device|graph|thread|depth|microbatch|"
                                               "pass|(start|end|call|launch)_ns|\\w+_(id|rank))(_\\d+)?$");
    static const QRegularExpression unit("^(?:\\w*_)?(ns|bytes|share|flops)(_\\d+)?$");
    constexpr double longestDuration = 1e17;
    const QString ending = unit.match(name).captured(1);
    if (!numbers.hasAny)
        return Kind::Text;
    if (numbers.largest >= longestDuration)
        return ending == "flops" ? Kind::Flops : numbers.hasReal ? Kind::Number : Kind::Id;
    if (!numbers.hasReal && name.contains(identifies))
        return Kind::Id;
    // These kinds show a real number rounded, which would make 0 of a small one.
    const bool survivesRounding = !numbers.hasReal || numbers.smallest >= 1;
    if (ending == "ns" && survivesRounding)
        return numbers.hasNegative ? Kind::Change : Kind::Duration;
    if (ending == "bytes" && survivesRounding && !numbers.hasNegative)
        return name == "bytes" ? Kind::Bytes : Kind::Memory;
    if (ending == "flops" && !numbers.hasNegative && numbers.smallest >= 1e6)
        return Kind::Flops;
    if (ending == "share" && numbers.hasReal && !numbers.hasNegative && numbers.largest <= 1)
        return Kind::Share;
    return !numbers.hasReal || numbers.smallest >= 1000 ? Kind::Count : Kind::Number;
}

Text meaningOfAnswer(const QString& name, const std::map<QString, SqlTable>& read) {
    if (read.size() == 1)
        for (const SqlColumn& column : read.begin()->second.columns)
            if (column.name == name)
                return Text::tr("%1: %2").arg(read.begin()->first + '.' + name).arg(column.meaning);
    return Text::tr("A column of the query's result.");
}

/// Finds on the timeline what a row of a result stands for.
class AnswerLeads {
public:
    AnswerLeads(std::shared_ptr<const AnswerCells> cells, std::shared_ptr<const Dataset> data)
        : m_cells(std::move(cells)), m_data(std::move(data)), m_ids(m_data->profile()) {
        for (qsizetype column = m_cells->names.size(); column-- > 0;)
            m_columns[m_cells->names[column].toLower()] = column;
    }

    bool leadAnywhere() const {
        return columnOf("kernel_id") >= 0 || columnOf("start_ns") >= 0 || !m_cells->kernelIds.empty();
    }

    std::shared_ptr<const Lead> operator()(std::size_t row) const {
        const Profile& job = m_data->profile().wholeJob();
        Lead lead{.place = Lead::Place::Timeline, .title = Text::tr("A row of the query")};
        if (const std::optional<KernelRef> kernel = kernelOf(row)) {
            const Rank& rank = job.ranks[kernel->rank];
            lead.title = Text::literal(m_data->text(rank.kernels.name[kernel->row]));
            lead.where[rank.id].kernels.push_back(kernel->row);
            return std::make_shared<const Lead>(std::move(lead));
        }
        const std::int64_t rank =
            at<std::int64_t>(row, "rank").value_or(job.ranks.size() == 1 ? job.ranks[0].id : noId);
        const Ns start = at<std::int64_t>(row, "start_ns").value_or(-1);
        const Ns end = at<std::int64_t>(row, "end_ns").value_or(-1);
        const Ns length = start >= 0 && end >= start ? end - start : at<std::int64_t>(row, "duration_ns").value_or(-1);
        if (job.findRank(rank) == nullptr || !isPlausibleInterval(start, length) ||
            !isInCapture(*job.findRank(rank), start))
            return nullptr;
        lead.where[rank].stretches.push_back({start, start + length});
        return std::make_shared<const Lead>(std::move(lead));
    }

private:
    /// Some analyses count their start_ns from the capture's start, and those are no times of the timeline.
    static bool isInCapture(const Rank& rank, Ns time) {
        return rank.kernels.size() > 0 ? time >= rank.kernels.start.front() / 2 : rank.info.isForeignTrace;
    }

    qsizetype columnOf(const char* name) const { return m_columns.value(name, -1); }

    template <typename T>
    std::optional<T> at(std::size_t row, const char* name) const {
        const qsizetype column = columnOf(name);
        const T* value = column >= 0 ? std::get_if<T>(&m_cells->values[row * m_cells->names.size() + column]) : nullptr;
        return value != nullptr ? std::optional(*value) : std::nullopt;
    }

    /// By its number, or else the only one that fits the row's start and, where it has them, its rank, name and length.
    std::optional<KernelRef> kernelOf(std::size_t row) const {
        if (!m_cells->kernelIds.empty())
            return m_ids.find(m_cells->kernelIds[row]);
        if (const auto id = at<std::int64_t>(row, "kernel_id"))
            return m_ids.find(*id);
        const Ns start = at<std::int64_t>(row, "start_ns").value_or(-1);
        const auto wantedRank = at<std::int64_t>(row, "rank");
        std::vector<KernelRef> fitting;
        for (std::uint32_t index = 0; index < m_data->profile().ranks.size(); ++index) {
            const Rank& rank = m_data->profile().ranks[index];
            const KernelTable& kernels = rank.kernels;
            if (wantedRank.value_or(rank.id) != rank.id)
                continue;
            for (auto own =
                     static_cast<std::uint32_t>(std::ranges::lower_bound(kernels.start, start) - kernels.start.begin());
                 own < kernels.size() && kernels.start[own] == start; ++own) {
                const auto name = at<StringId>(row, "name");
                if (isCounted(kernels.role[own]) &&
                    (!name || m_cells->texts->view(*name) == m_data->profile().strings->view(kernels.name[own])) &&
                    at<std::int64_t>(row, "end_ns").value_or(kernels.end(own)) == kernels.end(own) &&
                    at<std::int64_t>(row, "duration_ns").value_or(kernels.duration[own]) == kernels.duration[own])
                    fitting.push_back({index, rank.wholeRow(own)});
            }
        }
        return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
    }

    std::shared_ptr<const AnswerCells> m_cells;
    std::shared_ptr<const Dataset> m_data;
    KernelIds m_ids;
    QHash<QString, qsizetype> m_columns; ///< The first of each name.
};

Row rowOfAnswer(const AnswerCells& cells, const std::vector<AnswerNumbers>& numbers, std::size_t index) {
    Row row(cells.names.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
        const RecordedValue& value = cells.values[index * row.size() + column];
        const auto* whole = std::get_if<std::int64_t>(&value);
        // A view would sort a column's whole numbers apart from its real ones.
        if (whole != nullptr && numbers[column].hasReal && numbers[column].largest < 0x1p53)
            row[column] = static_cast<double>(*whole);
        else if (whole != nullptr)
            row[column] = *whole;
        else if (const auto* real = std::get_if<double>(&value))
            row[column] = *real;
        else if (const auto* text = std::get_if<StringId>(&value))
            row[column] = cells.texts->text(*text);
    }
    return row;
}

} // namespace

Table answerTable(AnswerCells cells, const std::shared_ptr<const Dataset>& data,
                  const std::map<QString, SqlTable>& read) {
    const auto shared = std::make_shared<const AnswerCells>(std::move(cells));
    const std::size_t width = shared->names.size();
    std::vector<AnswerNumbers> numbers(width);
    for (std::size_t index = 0; index < shared->values.size(); ++index)
        numbers[index % width].add(shared->values[index]);

    Table table{Text::tr("Result")};
    // JSON would keep only one of two columns with the same name.
    QStringList taken;
    for (const QString& name : shared->names) {
        QString key = name;
        for (int number = 2; taken.contains(key) || (key != name && shared->names.contains(key)); ++number)
            key = name + '_' + QString::number(number);
        table.columns.push_back({key, Text::literal(key), kindOfAnswer(key.toLower(), numbers[taken.size()]),
                                 Column::Audience::All, meaningOfAnswer(name, read)});
        taken << key;
    }
    table.rows = {shared->values.size() / width,
                  [shared, numbers](std::size_t index) { return rowOfAnswer(*shared, numbers, index); }};
    if (AnswerLeads leads(shared, data); leads.leadAnywhere())
        table.leadOf = std::move(leads);
    return table;
}

} // namespace npulens
