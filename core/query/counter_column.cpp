#include "core/query/counter_column.h"

#include <QRegularExpression>

namespace npulens {

CounterColumn CounterColumn::usual(const QString& counter) {
    static const QRegularExpression amount("_(ns|cycles|fops|kb|mb|hit|miss_allocate)$|^count$");
    static const QRegularExpression rate("_(ratio|rate|percent|gb_s|bw)$");
    const QString name = fullCounterName(counter);
    return {name, name.startsWith("start_") ? Aggregate::Min
                  : name.contains(amount)   ? Aggregate::Sum
                  : name.contains(rate)     ? Aggregate::Weighted
                                            : Aggregate::Mean};
}

std::vector<CounterColumn> CounterColumn::parse(const QStringList& texts) {
    static const QRegularExpression form(R"(^(\w+)(?::(\w+))?$)", QRegularExpression::UseUnicodePropertiesOption);
    std::vector<CounterColumn> columns;
    for (const QString& text : texts.isEmpty() ? texts : texts.join(',').split(',')) {
        const auto match = form.match(text.trimmed().toLower());
        const QString how = match.captured(2);
        if (!match.hasMatch() || (!how.isEmpty() && !aggregateNames.contains(how)))
            rejectValue("--counter", text,
                        Text::tr("a counter's name, optionally followed by a colon and one of %1")
                            .arg(aggregateNames.join(", ")));
        CounterColumn column = usual(match.captured(1));
        if (!how.isEmpty())
            column.aggregate = static_cast<Aggregate>(aggregateNames.indexOf(how));
        if (std::ranges::count(columns, column) == 0)
            columns.push_back(column);
    }
    return columns;
}

QString CounterColumn::text() const {
    return counter + ':' + aggregateNames[static_cast<int>(aggregate)];
}

Text aggregateTitle(CounterColumn::Aggregate aggregate) {
    static const std::array<Text, 5> titles{Text::tr("Sum"), Text::tr("Duration-weighted mean"), Text::tr("Mean"),
                                            Text::tr("Min"), Text::tr("Max")};
    return titles[static_cast<std::size_t>(aggregate)];
}

std::optional<double> aggregated(const Dataset& data, const CounterReader& counter, CounterColumn::Aggregate aggregate,
                                 KernelRefs kernels) {
    using enum CounterColumn::Aggregate;
    double result = 0;
    double weights = 0;
    for (const KernelRef ref : kernels) {
        const std::optional<double> value = numberIn(counter.at(ref));
        if (!value)
            continue;
        const double weight = aggregate == Weighted ? static_cast<double>(data.at(&KernelTable::duration, ref)) : 1;
        if (aggregate != Min && aggregate != Max)
            result += *value * weight;
        else if (weights == 0 || (*value < result) == (aggregate == Min))
            result = *value;
        weights += weight;
    }
    if (weights == 0)
        return std::nullopt;
    return aggregate == Weighted || aggregate == Mean ? result / weights : result;
}

} // namespace npulens
