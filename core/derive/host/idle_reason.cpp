#include "core/derive/host/idle_reason.h"

#include "core/derive/steps/copy_waits.h"
#include "core/model/core_kind.h"
#include "core/model/work_colours.h"

namespace npulens {
namespace {

using KeyAndTitle = std::pair<QString, Text>;

const KeyAndTitle& wordsOf(IdleCause cause) {
    static const std::array<KeyAndTitle, idleCauseCount> words{{{"host", Text::tr("Host-bound")},
                                                                {"queue", Text::tr("Task queue")},
                                                                {"device", Text::tr("After the launch")},
                                                                {"copy", Text::tr("Copies")},
                                                                {"unknown", Text::tr("Not traced")}}};
    return words.at(static_cast<std::size_t>(cause));
}

const KeyAndTitle& wordsOf(IdleDetail detail) {
    static const std::vector<KeyAndTitle> words{{"gc", Text::tr("Garbage collection")},
                                                {"dataloader", Text::tr("Data loader")},
                                                {"compile", Text::tr("Compiling or looking up operators")},
                                                {"allocation", Text::tr("Allocating and freeing memory")},
                                                {"sync", Text::tr("After a synchronisation")},
                                                {"sync-call", Text::tr("Returning from a synchronisation")},
                                                {"operator", Text::tr("Dispatching operators")},
                                                {"python", Text::tr("Python between operators")},
                                                {"backlog", Text::tr("Backlog in the queue")},
                                                {"dequeue", Text::tr("Preparing the launch")},
                                                {"launch-call", Text::tr("The host's launch call")},
                                                {"event-wait", Text::tr("Waiting for an event")},
                                                {"start-up", Text::tr("Start-up after idle time")},
                                                {"held", Text::tr("Launched, but not started")},
                                                {"task-switch", Text::tr("Task switches")},
                                                {"copy", {}},
                                                {"no-launch", Text::tr("Called, with no launch recorded")},
                                                {"gap", Text::tr("Gaps in no known phase")},
                                                {"between-steps", Text::tr("Between steps")},
                                                {"edge", Text::tr("At the capture's start or end")},
                                                {"step-table", Text::tr("Known only from the step table")}};
    return words.at(static_cast<std::size_t>(detail));
}

const KeyAndTitle& wordsOf(Phase phase) {
    static const std::vector<KeyAndTitle> words{{},
                                                {"forward", Text::tr("Gaps in forward")},
                                                {"backward", Text::tr("Gaps in backward")},
                                                {"recompute", Text::tr("Gaps in recomputation")},
                                                {"optimizer", Text::tr("Gaps in the optimizer")},
                                                {"prefill", Text::tr("Gaps in prefill")},
                                                {"decode", Text::tr("Gaps in decode")},
                                                {"mixed", Text::tr("Gaps in mixed passes")}};
    return words.at(static_cast<std::size_t>(phase));
}

const KeyAndTitle& wordsOf(IdlePlace place) {
    static const std::array<KeyAndTitle, idlePlaceCount> words{{{"inside", Text::tr("Inside steps")},
                                                                {"between", Text::tr("Between steps")},
                                                                {"edge", Text::tr("At the capture's start or end")}}};
    return words.at(static_cast<std::size_t>(place));
}

} // namespace

QString idleCauseKey(IdleCause cause) {
    return wordsOf(cause).first;
}

Text idleCauseTitle(IdleCause cause) {
    return wordsOf(cause).second;
}

std::uint32_t idleCauseColour(IdleCause cause) {
    const std::array<std::uint32_t, idleCauseCount> colours{hostWorkColour, runtimeWorkColour,
                                                            coreKindColour(CoreKind::Other), copyWorkColour,
                                                            coreKindColour(CoreKind::Unknown)};
    return colours.at(static_cast<std::size_t>(cause));
}

QString idleDetailKey(const IdleReason& reason) {
    static const QStringList directions{"", "from-host", "to-host", "within-device", "between-devices", "within-host"};
    QStringList parts{wordsOf(reason.detail).first, directions.at(static_cast<qsizetype>(reason.direction)),
                      wordsOf(reason.phase).first,
                      reason.layer == noId ? "" : "layer-" + QString::number(reason.layer)};
    parts.removeAll(QString());
    return parts.join('-');
}

Text idleDetailTitle(const IdleReason& reason) {
    if (reason.detail == IdleDetail::Copy)
        return copyTitle(reason.direction);
    const Text& title = (reason.phase != Phase::Unknown ? wordsOf(reason.phase) : wordsOf(reason.detail)).second;
    return reason.layer == noId ? title : Text::tr("%1, layer %2").arg(title).arg(reason.layer);
}

QString idlePlaceKey(IdlePlace place) {
    return wordsOf(place).first;
}

Text idlePlaceTitle(IdlePlace place) {
    return wordsOf(place).second;
}

} // namespace npulens
