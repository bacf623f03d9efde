#include "core/render/event_looks.h"

#include "core/model/core_kind.h"
#include "core/model/work_colours.h"

namespace npulens {

EventLook lookOfEvent(const Profile& job, std::uint32_t rank, const ReportTimeline::Event& event) {
    using Kind = ReportTimeline::Kind;
    const auto ofCore = [](CoreKind core) { return EventLook{coreKindName(core), coreKindColour(core)}; };
    switch (event.kind) {
    case Kind::Kernel:
        return ofCore(coreKindOf(job.strings->view(job.ranks[rank].kernels.core[event.source])));
    case Kind::Copy:
        return {Text::tr("Copies"), copyWorkColour};
    case Kind::Operator:
        return {Text::tr("Host work"), hostWorkColour};
    case Kind::Runtime:
        return {Text::literal(job.isGpu() ? "CUDA" : "CANN"), runtimeWorkColour};
    case Kind::Collection:
        return {Text::literal("GC"), 0xA6473C};
    case Kind::Range:
        return {Text::tr("Ranges"), 0x8FB39B};
    case Kind::Exchange:
    case Kind::Path:
        break;
    }
    return ofCore(CoreKind::Communication);
}

} // namespace npulens
