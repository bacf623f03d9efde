#include "core/render/timeline_facts.h"

#include "core/base/format.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/structure/structure.h"
#include "core/query/host_gap.h"
#include "core/query/kernel_details.h"
#include "core/render/event_looks.h"

namespace npulens {
namespace {

constexpr std::size_t factThreadSlot = 4;
constexpr std::size_t factNoteSlot = 5;

template <typename... Parts>
std::array<std::int64_t, 16> factKey(Parts... parts) {
    return {static_cast<std::int64_t>(parts)...};
}

Text copyWayTitle(CopyDirection direction) {
    const std::array titles{Text(),
                            Text::tr("Host to device"),
                            Text::tr("Device to host"),
                            Text::tr("Within a device"),
                            Text::tr("Between devices"),
                            Text::tr("Within the host")};
    return titles[static_cast<std::size_t>(direction)];
}

} // namespace

TimelineFacts::TimelineFacts(const Dataset& job, std::vector<Language> languages, const RenderOptions& options)
    : m_job(job), m_languages(std::move(languages)), m_options(options) {
    text({});
}

std::int64_t TimelineFacts::text(const Text& text) {
    constexpr qsizetype mostCharacters = 400;
    QStringList spellings;
    for (const Language language : m_languages)
        spellings << text.in(language);
    if (spellings.front() == spellings.back())
        spellings.resize(1);
    if (const auto found = m_textNumbers.constFind(spellings); found != m_textNumbers.cend())
        return *found;
    m_textNumbers.insert(spellings, std::ssize(m_texts));
    for (QString& spelling : spellings)
        spelling = elided(m_options.mask(spelling), mostCharacters);
    m_texts.push_back(spellings);
    return std::ssize(m_texts) - 1;
}

template <typename Describe>
std::int64_t TimelineFacts::known(const Key& key, const Describe& describe) {
    const auto [found, isNew] = m_factNumbers.try_emplace(key, std::ssize(m_facts));
    if (isNew)
        m_facts.push_back(describe());
    return found->second;
}

TimelineFacts::Numbers TimelineFacts::begin(std::uint32_t rank, const ReportTimeline::Event& event, StringId name,
                                            StackId stack) {
    const EventLook look = lookOfEvent(m_job.profile(), rank, event);
    return {text(name != StringId::None ? Text::literal(demangled(m_job.text(name))) : look.kind),
            text(look.kind),
            look.colour,
            this->stack(stack),
            noId,
            0};
}

void TimelineFacts::addDetail(Numbers& fact, const Text& label, const Text& value) {
    if (!value.isEmpty())
        fact.insert(fact.end(), {text(label), text(value)});
}

std::int64_t TimelineFacts::ofKernel(KernelRef ref, const ReportTimeline::Event& event) {
    const Rank& rank = m_job.rank(ref);
    const KernelTable& kernels = rank.kernels;
    const std::uint32_t row = ref.row;
    const KernelPlace& place = structureOf(m_job.profile(), ref.rank).places[row];
    const bool hasRoute = rank.activity && row < rank.activity->routes.size();
    const ThreadNumber thread = hasRoute ? rank.activity->routes[row].callThread : noThread;
    const StackOrigin origin = kernels.stackOrigin[row];
    const bool isReplayed = kernels.graph[row] != noId;
    // All that decides the marks of its stack, or the reason for having none.
    const int circumstances = static_cast<int>(origin.backward) + 2 * static_cast<int>(origin.functionLevel) +
                              4 * static_cast<int>(isReplayed) + 8 * static_cast<int>(hadStacksOff(rank)) +
                              16 * static_cast<int>(rank.info.profilerOptions.contains("with_stack")) +
                              32 * static_cast<int>(rank.launchData);
    const Key key = factKey(event.kind, kernels.name[row], kernels.type[row], kernels.core[row],
                            kernels.hostOperator[row], kernels.inputShapes[row], kernels.outputShapes[row],
                            kernels.inputDtypes[row], kernels.outputDtypes[row], kernels.stack[row], kernels.range[row],
                            place.phase, place.layer, place.module, thread, circumstances);
    return known(key, [&] {
        Numbers fact = begin(ref.rank, event, kernels.name[row], kernels.stack[row]);
        fact[factThreadSlot] = thread != noThread ? std::int64_t{thread} : noId;
        for (const auto& [group, isKnown] :
             {std::pair(GroupKey::Type, kernels.type[row] != StringId::None && kernels.type[row] != kernels.name[row]),
              {GroupKey::Core, kernels.core[row] != StringId::None},
              {GroupKey::Operator, kernels.hostOperator[row] != StringId::None},
              {GroupKey::Shape, kernels.inputShapes[row] != StringId::None},
              {GroupKey::Dtype, kernels.inputDtypes[row] != StringId::None},
              {GroupKey::Phase, place.phase != Phase::Unknown},
              {GroupKey::Layer, place.layer != noId},
              {GroupKey::Module, place.module != StringId::None},
              {GroupKey::Range, kernels.range[row] != StringId::None}})
            if (isKnown)
                addDetail(fact, keyTitle(group), keyLabel(m_job, group, ref));
        fact[factNoteSlot] =
            text(kernels.stack[row] == StackId::None ? whyNoStack(m_job, ref)
                                                     : explainMarks(statisticsOf(m_job, KernelRefs(&ref, 1))));
        return fact;
    });
}

std::int64_t TimelineFacts::ofCopy(std::uint32_t rank, const ReportTimeline::Event& event) {
    const StreamTask& task = m_job.profile().ranks[rank].activity->streamTasks[event.source];
    const ThreadNumber thread = task.route.callThread;
    return known(factKey(event.kind, task.name, task.stack, task.copy.bytes, task.copy.direction, thread), [&] {
        Numbers fact = begin(rank, event, task.name, task.stack);
        fact[factThreadSlot] = thread != noThread ? std::int64_t{thread} : noId;
        addDetail(fact, Text::tr("Direction"), copyWayTitle(task.copy.direction));
        addDetail(fact, Text::tr("Size"), task.copy.bytes >= 0 ? Text::literal(formatBytes(task.copy.bytes)) : Text());
        return fact;
    });
}

std::int64_t TimelineFacts::ofEvent(std::uint32_t rank, const ReportTimeline::Event& event) {
    using Kind = ReportTimeline::Kind;
    const auto named = [&](StringId name, StackId stack) {
        return known(factKey(event.kind, name, stack), [&] { return begin(rank, event, name, stack); });
    };
    if (event.kind == Kind::Kernel)
        return ofKernel({rank, event.source}, event);
    if (event.kind == Kind::Exchange)
        return named(meetingsOf(m_job.profile()).ofRank[rank][event.source].name, StackId::None);
    if (event.kind == Kind::Copy)
        return ofCopy(rank, event);
    const Activity& activity = *m_job.profile().ranks[rank].activity;
    if (event.kind == Kind::Range)
        return named(activity.ranges[event.source].name, StackId::None);
    const HostEvent& own = (event.kind == Kind::Operator  ? activity.operators
                            : event.kind == Kind::Runtime ? activity.runtimeCalls
                                                          : activity.collections)[event.source];
    return named(own.name, own.stack);
}

std::int64_t TimelineFacts::ofPath(const ReportTimeline::PathStretch& part) {
    const auto [found, isNew] = m_pathNumbers.try_emplace(&part, std::ssize(m_facts));
    if (isNew) {
        const Text rank = Text::tr("Rank %1").arg(m_job.profile().ranks[part.rank].id);
        m_facts.push_back({text(Text::list({m_job.profile().ranks.size() > 1 ? rank : Text(), part.title})),
                           text(part.kind), part.colour, 0, part.rank, 0});
    }
    return found->second;
}

std::int64_t TimelineFacts::stack(StackId id) {
    constexpr std::size_t mostFrames = 24;
    if (id == StackId::None)
        return 0;
    const auto [found, isNew] = m_stackNumbers.try_emplace(id, std::ssize(m_stacks) + 1);
    if (!isNew)
        return found->second;

    const StringId own = m_job.ownFrame(id);
    const Frame frame = m_job.frame(own != StringId::None ? own : m_job.profile().stacks->frame(id));
    const auto [code, isUnread] = m_codeNumbers.try_emplace(own, 0);
    if (isUnread && own != StringId::None && m_options.sources != nullptr)
        if (const auto excerpt = m_options.sources->excerpt(frame, 0);
            excerpt && excerpt->state != SourceExcerpt::State::Changed)
            code->second = text(Text::literal(excerpt->lines.value(frame.line - excerpt->firstLine).trimmed()));
    Numbers numbers{text(Text::literal(frame.brief())), code->second};

    // The user's own frames, where there are any.
    std::vector<StringId> frames = m_job.profile().stacks->frames(id);
    if (own != StringId::None)
        std::erase_if(frames, [this](StringId each) { return m_job.isLibrary(each); });
    for (const StringId each : std::span(frames).first(std::min(frames.size(), mostFrames))) {
        const auto [number, isUnknown] = m_frameNumbers.try_emplace(each, 0);
        if (isUnknown)
            number->second = text(Text::literal(m_job.text(each)));
        numbers.push_back(number->second);
    }
    if (frames.size() > mostFrames)
        numbers.push_back(
            text(Text::tr("Outer frames left out: %1").arg(std::ssize(frames) - std::int64_t{mostFrames})));
    m_stacks.push_back(std::move(numbers));
    return found->second;
}

} // namespace npulens
