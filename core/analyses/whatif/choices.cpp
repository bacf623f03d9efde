#include "core/analyses/whatif/choices.h"

#include "core/analyses/whatif/scaling.h"
#include "core/base/append.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/replay/critical_path.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/prediction.h"

namespace npulens {
namespace {

/// Ends each row with the step after its edit.
Table withPredictions(const Context& context, const Steps& steps, Table table, const std::vector<Edit>& edits) {
    const Ns replayed = checkReplay(context.profile(), steps).replayed;
    table.choiceColumns = table.columns.size();
    append(table.columns, {predictedColumn(), gainColumn()});
    std::vector<Row>& rows = table.rows.stored();
    parallelFor(edits.size(), [&](std::size_t index, std::size_t) {
        context.progress.throwIfCancelled();
        const Ns gain = edits[index].empty() ? 0 : gainOf(context.profile(), edits[index], steps);
        append(rows[index], {replayed - gain, gain});
    });
    return table;
}

} // namespace

Column predictedColumn() {
    return {"predicted_ns", Text::tr("Predicted"), Column::Kind::Duration, Column::Audience::All,
            Text::tr("The replayed step time after the changes.")};
}

Column gainColumn() {
    return {"gain_ns", Text::tr("Gain"), Column::Kind::Duration, Column::Audience::All,
            Text::tr("How much shorter the step gets. Gains cannot be added up.")};
}

Table fixChoices(const Context& context, const Steps& steps, std::span<const Finding* const> findings) {
    Table table{Text::tr("Combine fixes")};
    for (const Finding* finding : findings)
        table.columns.push_back({finding->id, finding->title, Column::Kind::Flag, Column::Audience::All,
                                 Text::tr("Apply the fix of this finding")});
    // The first row, which the page starts with, has them all.
    std::vector<Edit> edits(std::size_t{1} << findings.size());
    for (std::size_t leftOut = 0; leftOut < edits.size(); ++leftOut) {
        Row row;
        for (std::size_t index = 0; index < findings.size(); ++index) {
            const bool isFixed = (leftOut >> index & 1) == 0;
            row.emplace_back(QString(isFixed ? "true" : "false"));
            if (isFixed)
                append(edits[leftOut], findings[index]->edit);
        }
        table.rows.push_back(std::move(row));
    }
    return withPredictions(context, steps, std::move(table), edits);
}

Table factorChoices(const Context& context, const Steps& steps) {
    constexpr std::size_t mostTypes = 3;
    const Profile& profile = context.profile();
    std::vector<std::pair<Text, Scaling>> subjects;
    for (const QString& type : typesOnPath(profile, mostTypes))
        subjects.emplace_back(Text::literal(demangled(type)),
                              Scaling{.conditions = {{GroupKey::Type, Condition::Operator::Equal, type}}});
    if (!meetingsOf(profile).all.empty())
        subjects.emplace_back(Text::tr("Transfers"), Scaling{Scaling::What::Transfers});
    subjects.emplace_back(Text::tr("Host work"), Scaling{Scaling::What::Host});

    Table table{Text::tr("Speed up or slow down one part"),
                {{"part", Text::tr("Part"), Column::Kind::Text, Column::Audience::All,
                  Text::tr("The change that is replayed.")},
                 {"factor", Text::tr("Time factor"), Column::Kind::Factor, Column::Audience::All,
                  Text::tr("The factor by which its durations are multiplied.")}}};
    std::vector<Edit> edits;
    for (const auto& [title, scaling] : subjects) {
        Edit edit = scaling.editOf(*context.data);
        for (const double factor : {0.5, 0.0, 0.25, 0.75, 1.0, 1.5, 2.0}) {
            for (Change& change : edit)
                change.factor = factor;
            table.rows.push_back({title, factor});
            edits.push_back(factor == 1 ? Edit() : edit);
        }
    }
    return withPredictions(context, steps, std::move(table), edits);
}

bool hasTimeForChoices(const Profile& profile) {
    constexpr std::size_t mostNodes = 250'000;
    return graphOf(profile).nodeCount() <= mostNodes;
}

} // namespace npulens
