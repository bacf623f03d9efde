#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/structure/structure.h"
#include "core/derive/work/work.h"
#include "core/derive/work/work_notices.h"
#include "core/query/counter.h"
#include "core/result/column_meaning.h"
#include "core/result/operator_tables.h"
#include "core/result/path_lead.h"
#include "core/sql/kernel_ids.h"
#include "core/sql/model_tables.h"

#include <QLocale>

namespace npulens {
namespace {

using KernelRows = TableOf<KernelRef>;

/// With the value that `ops` gives it, and for tensors the one that a condition has.
void addKeyColumn(KernelRows& table, TableInputs& in, GroupKey key) {
    const Dataset& data = in.data();
    const std::vector<Column> parts = columnsOf({key});
    const Text meaning = columnMeaning(parts.back());
    const auto half = [&in, key](KernelRef ref, int shift) {
        return in.text(static_cast<StringId>((keyValue(in.data(), key, ref) >> shift) & 0xFFFF'FFFF));
    };
    if (isNumberKey(key)) {
        table.add(keyName(key), SqlType::Integer, meaning, [&data, key](KernelRef ref) {
            return unlessNegative(static_cast<std::int64_t>(keyValue(data, key, ref)));
        });
    } else if (key == GroupKey::Dtype || key == GroupKey::Shape || key == GroupKey::Format) {
        table.add(keyName(key), SqlType::Text, Text::tr("The inputs, then ->, then the outputs."),
                  [&in, key, known = std::make_shared<QHash<KeyValue, std::string_view>>()](KernelRef ref) {
                      std::string_view& text = (*known)[keyValue(in.data(), key, ref)];
                      if (text.empty() && keyValue(in.data(), key, ref) != 0)
                          text = in.keep(Condition::like(in.data(), key, ref).value);
                      return text;
                  });
        for (const int side : {0, 1})
            table.add(parts[side].key, SqlType::Text, meaning,
                      [half, side](KernelRef ref) { return half(ref, side == 0 ? 32 : 0); });
    } else {
        table.add(keyName(key), SqlType::Text, meaning, [half](KernelRef ref) { return half(ref, 0); });
    }
}

void addLaunchColumns(KernelRows& table, const Dataset& data) {
    const auto add = [&](const char* name, const Text& meaning, auto column) {
        table.add(name, SqlType::Integer, meaning,
                  [&data, column](KernelRef ref) { return unlessNegative(data.at(column, ref)); });
    };
    add("device", Text::tr("The device that ran the kernel."), &KernelTable::device);
    add("call_ns", Text::tr("When the framework dispatched it, on the rank's own clock."), &KernelTable::callTime);
    add("launch_ns", Text::tr("When the runtime launched it, on the rank's own clock."), &KernelTable::launchTime);
    add("blocks", Text::tr("The number of blocks that the kernel was launched with."), &KernelTable::blocks);
    add("mix_blocks", Text::tr("The number of blocks on the second kind of core."), &KernelTable::mixBlocks);
    table.add("op_state", SqlType::Text, Text::tr("Whether the kernel was compiled for static or dynamic shapes."),
              [&data](KernelRef ref) {
                  constexpr std::array<std::string_view, 3> names{"", "dynamic", "static"};
                  return names[static_cast<std::size_t>(data.at(&KernelTable::shapeState, ref))];
              });
    table.add("microbatch", SqlType::Integer, Text::tr("The micro-batch, from 0 in each step."),
              [&data](KernelRef ref) {
                  const RankStructure& structure = structureOf(data.profile(), ref.rank);
                  const std::int32_t pass = structure.places[data.rank(ref).wholeRow(ref.row)].pass;
                  return unlessNegative(pass != noId ? structure.passes[pass].microbatch : noId);
              });
}

void addWorkColumns(KernelRows& table, TableInputs& in) {
    // A sum passes over the kernels without a figure, so a query that reads one is told which those are.
    const auto workOfRow = [&in, kernels = table.items(), isTold = std::make_shared<bool>()](KernelRef ref) {
        if (!std::exchange(*isTold, true)) {
            append(in.notes(), faultsInWork(in.data(), *kernels));
            append(in.notes(), gapsInWork(in.data(), *kernels));
        }
        return workWithin(in.data(), ref);
    };
    table.add("flops", SqlType::Real, workColumns()[0].meaning,
              [workOfRow](KernelRef ref) { return unlessNan(workOfRow(ref).flops); });
    table.add("bytes", SqlType::Real, workColumns()[1].meaning,
              [workOfRow](KernelRef ref) { return unlessNan(workOfRow(ref).bytes); });
    table.add("at_peak_ns", SqlType::Real, Text::tr("The time that its FLOPs would take at the chip's peak."),
              [workOfRow](KernelRef ref) { return unlessNan(workOfRow(ref).timeAtPeak); });
    table.add("path_ns", SqlType::Integer, pathColumn().meaning, [&in](KernelRef ref) {
        return optionalValue(timeOnPath(in.data(), {&ref, 1}));
    });
}

SqlValue valueOfRecorded(TableInputs& in, const RecordedValue& value, SqlType type) {
    if (const auto* text = std::get_if<StringId>(&value))
        return in.counters().strings->view(*text);
    if (const auto* real = std::get_if<double>(&value))
        return type == SqlType::Text ? SqlValue(in.keep(QString::number(*real, 'g', QLocale::FloatingPointShortest)))
                                     : unlessNan(*real);
    const auto* whole = std::get_if<std::int64_t>(&value);
    if (whole == nullptr)
        return {};
    if (type == SqlType::Text)
        return in.keep(QString::number(*whole));
    return type == SqlType::Real ? SqlValue(static_cast<double>(*whole)) : SqlValue(*whole);
}

void addCounterColumns(KernelRows& table, TableInputs& in) {
    const auto& ofRank = in.counters().ofRank;
    QMap<QString, RecordedColumn::Kind> kinds;
    for (const auto& recorded : ofRank)
        for (auto column = recorded.cbegin(); column != recorded.cend(); ++column)
            kinds[column.key()] = std::max(kinds.value(column.key()), column->kind());
    for (auto kind = kinds.cbegin(); kind != kinds.cend(); ++kind) {
        std::vector<const RecordedColumn*> columns(ofRank.size());
        std::ranges::transform(ofRank, columns.begin(), [&kind](const QMap<QString, RecordedColumn>& recorded) {
            const auto own = recorded.constFind(kind.key());
            return own != recorded.cend() ? &*own : nullptr;
        });
        const SqlType type = *kind == RecordedColumn::Kind::Text                                    ? SqlType::Text
                             : *kind == RecordedColumn::Kind::Real || kind.key().endsWith("_ratio") ? SqlType::Real
                                                                                                    : SqlType::Integer;
        QString name = kind.key();
        while (table.has(name))
            name.prepend("recorded_");
        table.add(name, type, Text::tr("The capture's column of the same name."),
                  [&in, columns, type, isCounter = isCountedByCores(kind.key())](KernelRef ref) {
                      const Rank& rank = in.data().rank(ref);
                      if (columns[ref.rank] == nullptr || (isCounter && !rank.kernels.hasSoundCounters[ref.row]))
                          return SqlValue();
                      return valueOfRecorded(in, columns[ref.rank]->at(rank.wholeRow(ref.row)), type);
                  });
    }
}

/// mte2_ratio and its kin, as conditions have them. Other short names, such as time_ns, would hide a query's aliases.
void addRatiosOfEitherCore(std::vector<SqlColumn>& table) {
    QMap<QString, std::vector<std::function<SqlValue(std::size_t)>>> sources;
    for (const SqlColumn& column : table)
        if (column.type == SqlType::Real && column.name.endsWith("_ratio") &&
            (column.name.startsWith("aic_") || column.name.startsWith("aiv_")))
            sources[column.name.mid(4)].push_back(column.at);
    for (auto ratio = sources.cbegin(); ratio != sources.cend(); ++ratio) {
        auto own = std::ranges::find(table, ratio.key(), &SqlColumn::name);
        auto columns = *ratio;
        // An older capture among the ranks records it under the short name.
        if (own != table.end())
            columns.push_back(own->at);
        else
            own = table.insert(own, SqlColumn{ratio.key(), SqlType::Real});
        own->meaning = Text::tr("The larger of the cube cores' and the vector cores' ratio.");
        own->at = [columns](std::size_t row) {
            SqlValue largest;
            for (const auto& at : columns)
                largest = std::max(largest, at(row));
            return largest;
        };
    }
}

} // namespace

SqlTable openKernelRows(TableInputs& in) {
    const Dataset& data = in.data();
    const auto hasKernels = [&in](std::uint32_t rank) {
        return in.profile().wholeJob().ranks[rank].kernels.size() > 0;
    };
    std::set<std::int64_t> withTotals;
    for (const std::uint32_t rank : in.ranksWith("kernels", hasKernels, whatToCapture(Need::Kernels)))
        if (in.profile().ranks[rank].hasOnlyTotals)
            withTotals.insert(in.profile().ranks[rank].id);
    if (!withTotals.empty())
        in.note(Text::tr("These ranks record only totals by type, so counts and sums are valid, but single durations, "
                         "medians and percentiles are not: %1.")
                    .arg(formatRangesBriefly(withTotals)),
                Diagnostic::Level::Warning);

    KernelRows table = in.tableOf(selectKernels(data, in.context().filter));
    table.add("kernel_id", SqlType::Integer,
              Text::tr("The kernel's number in the whole job. A row with this column links to the timeline."),
              [&data, ids = KernelIds(in.profile())](KernelRef ref) {
                  return ids.of(ref.rank, data.rank(ref).wholeRow(ref.row));
              });
    for (const GroupKey key : {GroupKey::Rank, GroupKey::Step, GroupKey::Name, GroupKey::Type, GroupKey::Core})
        addKeyColumn(table, in, key);
    addTimeColumns(table, [&data](KernelRef ref) {
        const Rank& rank = data.rank(ref);
        const Ns start = rank.startTimesUsable ? rank.kernels.start[ref.row] : -1;
        return TimeRange{start, start + rank.kernels.duration[ref.row]};
    });
    table.add("start_offset_ns", SqlType::Integer, columnMeaning({"start_offset_ns"}),
              [offset = CounterReader(in.profile(), "start_offset_ns")](KernelRef ref) {
                  const RecordedValue value = offset.at(ref);
                  const auto* whole = std::get_if<std::int64_t>(&value);
                  return whole != nullptr ? SqlValue(*whole) : SqlValue();
              });
    addStackColumns(table, in, [&data](KernelRef ref) { return data.at(&KernelTable::stack, ref); });
    for (const GroupKey key : allGroupKeys)
        if (!table.has(keyName(key)))
            addKeyColumn(table, in, key);
    addLaunchColumns(table, data);
    addWorkColumns(table, in);
    addCounterColumns(table, in);
    SqlTable rows = table.finish();
    addRatiosOfEitherCore(rows.columns);
    return rows;
}

} // namespace npulens
