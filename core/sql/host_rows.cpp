#include "core/sql/model_tables.h"

namespace npulens {
namespace {

/// Empty for a lane that holds no host events.
std::string_view hostEventKind(LaneKind kind) {
    switch (kind) {
    case LaneKind::Track:
        return "other";
    case LaneKind::Operators:
        return "operator";
    case LaneKind::Cann:
        return "runtime";
    case LaneKind::Python:
        return "python";
    case LaneKind::Queue:
        return "queue";
    case LaneKind::Markers:
        return "range";
    case LaneKind::Collections:
        return "gc";
    default:
        return {};
    }
}

/// The raw events of the chosen ranks, which a query holds until it ends.
class HostEventSource {
public:
    struct Ref {
        std::uint32_t rank = 0;
        SlicePlace place;
    };

    explicit HostEventSource(std::size_t ranks) : m_timelines(ranks), m_steps(ranks) {}

    void read(TableInputs& in, std::uint32_t rank, std::vector<Ref>& chosen) {
        const RankTimeline& timeline = *(m_timelines[rank] = in.context().events(rank));
        in.budget().require(timeline.bytes());
        if (timeline.problem && timeline.problem->code == "raw-files-absent")
            m_absences.push_back(*timeline.problem);
        if (timeline.problem) {
            // For the timeline that is a gap in a view, but here sums would be too low.
            in.notes().push_back(*timeline.problem);
            in.notes().back().level = Diagnostic::Level::Loss;
        }
        const StepsOfMoments& steps = m_steps[rank] = StepsOfMoments(in.profile().ranks[rank], in.context().filter);
        std::int64_t leftOut = 0;
        for (std::uint32_t lane = 0; lane < timeline.lanes.size(); ++lane) {
            // In a profiler's trace, a track that we do not know may be the device's.
            const LaneKind kind = timeline.lanes[lane].key.kind;
            if (hostEventKind(kind).empty() ||
                (kind == LaneKind::Track && !in.profile().ranks[rank].info.isForeignTrace))
                continue;
            leftOut += timeline.lanes[lane].leftOut;
            const std::vector<SliceRow>& rows = timeline.lanes[lane].rows;
            for (std::uint32_t row = 0; row < rows.size(); ++row)
                for (std::uint32_t index = 0; index < rows[row].size(); ++index)
                    if (steps.isChosen(rows[row][index].start))
                        chosen.push_back({rank, {lane, row, index}});
        }
        if (leftOut > 0)
            in.note(Text::tr("Host events of rank %1 that are nested too deeply to be listed: %2.")
                        .arg(in.profile().ranks[rank].id)
                        .arg(leftOut),
                    Diagnostic::Level::Loss);
    }

    /// One for each rank that is a digest without its raw files.
    const Diagnostics& absences() const { return m_absences; }
    const Lane& laneOf(const Ref& ref) const { return m_timelines[ref.rank]->lanes[ref.place.lane]; }
    const Slice& at(const Ref& ref) const { return m_timelines[ref.rank]->at(ref.place); }
    std::int32_t stepOf(const Ref& ref) const { return m_steps[ref.rank].at(at(ref).start); }

    /// Null for an event that is no operator.
    const OperatorFacts* factsOf(const Ref& ref) const {
        return laneOf(ref).key.kind == LaneKind::Operators && at(ref).link != noLink
                   ? &m_timelines[ref.rank]->operators[at(ref).link]
                   : nullptr;
    }

    Ns selfTimeOf(const Ref& ref) const {
        const Slice& own = at(ref);
        const std::vector<SliceRow>& rows = laneOf(ref).rows;
        Ns time = own.duration();
        if (ref.place.row + 1 < rows.size())
            for (const Slice& inner : slicesTouching(rows[ref.place.row + 1], {own.start, own.end}))
                time -= inner.start >= own.start && inner.end <= own.end ? inner.duration() : 0;
        return time;
    }

private:
    std::vector<std::shared_ptr<const RankTimeline>> m_timelines;
    std::vector<StepsOfMoments> m_steps;
    Diagnostics m_absences;
};

} // namespace

SqlTable openHostEventRows(TableInputs& in) {
    using Ref = HostEventSource::Ref;
    const Profile& profile = in.profile();
    const auto source = std::make_shared<HostEventSource>(profile.ranks.size());
    std::vector<Ref> chosen;
    const std::vector<std::uint32_t> ranks = in.ranksWith(
        "host_events", [&profile](std::uint32_t index) { return !profile.ranks[index].eventFiles.isEmpty(); },
        whatToCapture(Need::HostEvents));
    for (const std::uint32_t rank : ranks)
        source->read(in, rank, chosen);
    if (source->absences().size() == ranks.size())
        throw absentTable("host_events", source->absences().front().message());

    TableOf<Ref> table = in.tableOf(std::move(chosen));
    addRankColumn(table, profile);
    table.add("step", SqlType::Integer, Text::tr("The step in which it begins."),
              [source](const Ref& ref) { return unlessNegative(source->stepOf(ref)); });
    table.add("kind", SqlType::Text,
              Text::tr("One of %1.").arg(QString("operator, runtime, python, queue, range, gc, other")),
              [source](const Ref& ref) { return hostEventKind(source->laneOf(ref).key.kind); });
    table.add("name", SqlType::Text, Text::tr("The name that the profile or the file records."),
              [source, &in](const Ref& ref) { return in.text(source->at(ref).name); });
    table.add("thread", SqlType::Integer, Text::tr("The host thread's id."),
              [source](const Ref& ref) { return unlessNegative(source->laneOf(ref).key.id); });
    table.add("depth", SqlType::Integer,
              Text::tr("Its nesting depth among events of the same kind on its thread, from 0."),
              [](const Ref& ref) { return std::int64_t{ref.place.row}; });
    addTimeColumns(table, [source](const Ref& ref) { return TimeRange{source->at(ref).start, source->at(ref).end}; });
    table.add("self_ns", SqlType::Integer, Text::tr("Its duration, excluding nested events of the same kind."),
              [source](const Ref& ref) { return source->selfTimeOf(ref); });
    table.add("device_self_ns", SqlType::Integer,
              Text::tr("The time of the kernels and copies that it launched itself."), [source](const Ref& ref) {
                  const OperatorFacts* facts = source->factsOf(ref);
                  return unlessNegative(facts != nullptr ? facts->launched : -1);
              });
    addStackColumns(table, in, [source](const Ref& ref) {
        const OperatorFacts* facts = source->factsOf(ref);
        return facts != nullptr ? facts->stack : StackId::None;
    });
    return table.finish();
}

SqlTable openCopyRows(TableInputs& in) {
    struct Ref {
        std::uint32_t rank = 0;
        std::int32_t step = noId;
        const StreamTask* task = nullptr;
    };
    const Profile& profile = in.profile();
    std::vector<Ref> chosen;
    for (const std::uint32_t rank : in.ranksWith(
             "copies", [&profile](std::uint32_t index) { return profile.ranks[index].activity != nullptr; },
             whatToCapture(Need::HostEvents))) {
        const StepsOfMoments steps(profile.ranks[rank], in.context().filter);
        for (const StreamTask& task : profile.ranks[rank].activity->streamTasks)
            if ((task.kind == StreamTaskKind::Copy || task.kind == StreamTaskKind::Fill) && steps.isChosen(task.start))
                chosen.push_back({rank, steps.at(task.start), &task});
    }

    TableOf<Ref> table = in.tableOf(std::move(chosen));
    addRankColumn(table, profile);
    table.add("step", SqlType::Integer, Text::tr("The step in which it begins."),
              [](const Ref& ref) { return unlessNegative(ref.step); });
    table.add("kind", SqlType::Text, Text::tr("One of %1.").arg(QString("copy, fill")), [](const Ref& ref) {
        return std::string_view(ref.task->kind == StreamTaskKind::Copy ? "copy" : "fill");
    });
    table.add("name", SqlType::Text, Text::tr("The name that the profile or the file records."),
              [&in](const Ref& ref) { return in.text(ref.task->name); });
    static constexpr std::array<std::string_view, 6> directions{"", "h2d", "d2h", "d2d", "p2p", "h2h"};
    table.add("direction", SqlType::Text, Text::tr("One of %1.").arg(QString("h2d, d2h, d2d, p2p, h2h")),
              [](const Ref& ref) { return directions[static_cast<std::size_t>(ref.task->copy.direction)]; });
    table.add("bytes", SqlType::Integer, Text::tr("The amount of data."),
              [](const Ref& ref) { return unlessNegative(ref.task->copy.bytes); });
    table.add("stream", SqlType::Integer, Text::tr("The device queue. A blocking CANN copy has none."),
              [](const Ref& ref) { return unlessNegative(ref.task->stream); });
    addTimeColumns(table, [](const Ref& ref) { return TimeRange{ref.task->start, ref.task->end}; });
    addStackColumns(table, in, [](const Ref& ref) { return ref.task->stack; });
    return table.finish();
}

} // namespace npulens
