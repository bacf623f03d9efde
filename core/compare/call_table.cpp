#include "core/compare/call_table.h"

#include "core/base/append.h"
#include "core/result/operator_tables.h"

#include <cmath>

namespace npulens {
namespace {

/// Without steps, the change is what the candidate's calls take more than they would have in the baseline.
TimeChange timeChangeOfCall(const CallChange& change, MeanOf unit, std::optional<double> scale) {
    const auto& [before, after] = change.sides;
    const auto timeOf = [](const Amount& amount) {
        return amount.count > 0 ? std::optional(amount.time) : std::nullopt;
    };
    TimeChange time = TimeChange::of(timeOf(before), timeOf(after), scale);
    if (unit == MeanOf::Call && change.isOnBoth()) {
        time.change = std::llround((after.meanOfCall() - before.meanOfCall()) * after.calls);
        // Calls of one kind differ in their shapes, so their spread is no measure of noise.
        time.judged = differenceOf(Spread{before.meanOfCall(), 0, 1}, Spread{after.meanOfCall(), 0, 1});
    }
    return time;
}

std::vector<Column> callColumns(MeanOf unit, bool isScaled, bool hasNoise) {
    using Audience = Column::Audience;
    using Kind = Column::Kind;
    const Audience perCall = unit == MeanOf::Call ? Audience::All : Audience::Programs;
    std::vector<Column> columns{{"item", Text::tr("Item")},
                                {"status", Text::tr("Status"), Kind::Text, Audience::Programs}};
    append(columns, timeChangeColumns({isScaled, true, hasNoise, unit != MeanOf::Call}));
    columns.insert(columns.end(), {{"baseline_mean_ns", Text::tr("Baseline mean"), Kind::Duration, perCall},
                                   {"candidate_mean_ns", Text::tr("Candidate mean"), Kind::Duration, perCall},
                                   {"ratio", Text::tr("Candidate / baseline"), Kind::Number,
                                    isScaled ? Audience::Programs : Audience::All},
                                   remarkColumn(),
                                   {"baseline_calls", Text::tr("Baseline calls"), Kind::Number},
                                   {"candidate_calls", Text::tr("Candidate calls"), Kind::Number},
                                   {"baseline_share", Text::tr("Baseline share"), Kind::Share, perCall},
                                   {"candidate_share", Text::tr("Candidate share"), Kind::Share, perCall}});
    return columns;
}

/// All that a lazy row needs.
struct SortedCalls {
    CallTableMaker maker;
    std::vector<CallChange> changes;
    std::vector<std::uint32_t> order;
    std::map<Phase, std::array<double, 2>> totals;

    const CallChange& at(std::size_t row) const { return changes[order[row]]; }
    TimeChange timeAt(std::size_t row) const { return timeChangeOfCall(at(row), maker.unit, maker.scale); }

    Row rowAt(std::size_t index) const {
        static const std::array<std::pair<QString, Text>, 2> alone{
            {{"removed", Text::tr("removed")}, {"added", Text::tr("added")}}};
        const CallChange& change = at(index);
        const auto& [before, after] = change.sides;
        const TimeChange time = timeAt(index);
        const auto& [status, note] = alone[before.count == 0 ? 1 : 0];
        const auto figure = [this](const Amount& amount) {
            return maker.unit == MeanOf::Call ? amount.meanOfCall() : amount.time.mean;
        };
        Row row;
        row.reserve(20 + maker.moreColumns.size());
        row.emplace_back(change.label);
        row.emplace_back(change.isOnBoth() ? QStringLiteral("both") : status);
        append(row, time.cells(maker.scale.has_value()));
        for (const Amount& amount : change.sides)
            row.push_back(wholeCell(amount.count > 0 ? std::optional(amount.meanOfCall()) : std::nullopt));
        row.push_back(realCell(change.isOnBoth() && figure(before) > 0 ? std::optional(figure(after) / figure(before))
                                                                       : std::nullopt));
        row.emplace_back(change.isOnBoth() ? time.remark() : note);
        row.emplace_back(before.calls);
        row.emplace_back(after.calls);
        for (std::size_t side = 0; side < 2; ++side) {
            const double all = totals.at(change.phase)[side];
            row.emplace_back(all > 0 ? change.sides[side].time.mean / all : 0.0);
        }
        if (maker.moreCells)
            append(row, maker.moreCells(change));
        return row;
    }

    RowSubject subjectAt(const std::array<Side, 2>& sides, std::size_t row) const {
        const CallChange& change = at(row);
        RowSubject subject{.title = change.label,
                           .phase = change.phase,
                           .unit = maker.unit == MeanOf::Call   ? Text::tr("per call")
                                   : maker.unit == MeanOf::Step ? Text::tr("per rank and step")
                                                                : Text::tr("per pass")};
        for (std::size_t side = 0; side < 2; ++side) {
            const Amount& amount = change.sides[side];
            subject.sides[side].mean =
                std::llround(maker.unit == MeanOf::Call ? amount.meanOfCall() : amount.time.mean);
        }
        maker.locate(sides, change, subject);
        return subject;
    }
};

} // namespace

ChangeList CallTableMaker::make(std::vector<CallChange> changes) const {
    SortedCalls made{*this, std::move(changes)};
    std::vector<std::pair<Ns, std::uint32_t>> sizes;
    sizes.reserve(made.changes.size());
    bool hasNoise = false;
    for (const CallChange& change : made.changes) {
        const TimeChange time = timeChangeOfCall(change, unit, scale);
        sizes.emplace_back(-std::abs(time.size()), static_cast<std::uint32_t>(sizes.size()));
        hasNoise = hasNoise || time.hasNoise();
        for (std::size_t side = 0; side < 2; ++side)
            made.totals[change.phase][side] += change.sides[side].time.mean;
    }
    std::ranges::sort(sizes);
    made.order.reserve(sizes.size());
    for (const auto& [size, index] : sizes)
        made.order.push_back(index);

    const auto sorted = std::make_shared<const SortedCalls>(std::move(made));
    ChangeList list{
        {title,
         callColumns(unit, scale.has_value(), hasNoise),
         {sizes.size(), [sorted](std::size_t row) { return sorted->rowAt(row); }}},
        [sorted](const std::array<Side, 2>& sides, std::size_t row) { return sorted->subjectAt(sides, row); }};
    append(list.table.columns, moreColumns);
    for (std::size_t row = 0; row < std::min(sizes.size(), mostLargestChanges); ++row)
        list.largest.push_back({row, sorted->at(row).label, sorted->timeAt(row)});
    return list;
}

} // namespace npulens
