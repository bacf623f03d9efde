#include "core/result/stage_tables.h"

#include "core/derive/pipeline/stage_loads.h"

namespace npulens {

Table stageWorkTable(const StageLoads& loads) {
    const auto all = Column::Audience::All;
    Table table{
        Text::tr("The work of each stage, on its median rank"),
        {{"stage", Text::tr("Stage"), Column::Kind::Id},
         {"layers", Text::tr("Layers"), Column::Kind::Count, all, Text::tr("How many layers the stage holds.")}}};
    const auto add = [&](const char* key, const Text& title, const Text& meaning) {
        table.columns.push_back({key, title, Column::Kind::Duration, all, meaning});
    };
    const Text part = Text::tr("That part of the work.");
    add("work_ns", Text::tr("Work"),
        Text::tr("The kernels of its passes and the exposed transfers between them, per step, without waiting."));
    add("forward_ns", Text::tr("Forward"), part);
    add("backward_ns", Text::tr("Backward"), part);
    add("in_layers_ns", Text::tr("In the layers"), part);
    add("head_ns", Text::tr("Head and loss"), part);
    add("embedding_ns", Text::tr("Embedding"), part);
    add("other_ns", Text::tr("Other"), part);

    for (const StageLoad& stage : loads.hasPasses ? std::span(loads.stages) : std::span<const StageLoad>()) {
        const bool hasParts = stage.work.other < stage.work.total();
        Row row{stage.stage, stage.layers > 0 ? Cell(stage.layers) : Cell(), stage.work.total(),
                stage.work.total() - stage.backward, stage.backward};
        for (const auto each : passWorkParts)
            row.push_back(hasParts ? Cell(stage.work.*each) : Cell());
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace npulens
