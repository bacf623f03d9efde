#include "core/result/stage_tables.h"

#include "core/derive/pipeline/stage_loads.h"

namespace npulens {

Table stageWorkTable(const StageLoads& loads) {
    const auto all = Column::Audience::All;
    Table table{
        Text::tr("Work by stage, on its median rank"),
        {{"stage", Text::tr("Stage"), Column::Kind::Id},
         {"layers", Text::tr("Layers"), Column::Kind::Count, all, Text::tr("How many layers the stage holds.")}}};
    const auto add = [&](const char* key, const Text& title, const Text& meaning) {
        table.columns.push_back({key, title, Column::Kind::Duration, all, meaning});
    };
    const Text part = Text::tr("This part of the stage's work.");
    add("work_ns", Text::tr("Work"),
        Text::tr("The time per step of its kernels in forward and backward passes and of the exposed transfers between "
                 "them, without waiting."));
    add("forward_ns", Text::tr("Forward"), part);
    add("backward_ns", Text::tr("Backward"), part);
    add("in_layers_ns", Text::tr("In the layers"), part);
    add("head_ns", Text::tr("Head and loss"), part);
    add("embedding_ns", Text::tr("Embedding"), part);
    add("other_ns", Text::tr("Other"), part);

    for (const StageLoad& stage : loads.hasPasses ? std::span(loads.stages) : std::span<const StageLoad>()) {
        const bool hasParts = stage.work.other < stage.work.total();
        Row& row = table.rows.stored().emplace_back(table.columns.size());
        row[0] = stage.stage;
        if (stage.layers > 0)
            row[1] = stage.layers;
        row[2] = stage.work.total();
        row[3] = stage.work.total() - stage.backward;
        row[4] = stage.backward;
        for (std::size_t part = 0; hasParts && part < passWorkParts.size(); ++part)
            row[5 + part] = stage.work.*passWorkParts[part];
    }
    return table;
}

} // namespace npulens
