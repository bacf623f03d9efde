#include "widgets/pages/timeline/slice_details.h"

#include "core/analyses/timeline/host_activity.h"
#include "core/base/format.h"
#include "core/result/late_rank.h"

#include "core/analyses/needs.h"
#include <QJsonDocument>
#include <QJsonObject>

namespace npulens {
namespace {

using Writer = DocumentView::Writer;

Html fact(Writer& out, const Text& name, const Text& value) {
    return Html::element("div",
                         Html::element("span", "muted", out.words(name) + Html::markup(" &nbsp;")) + out.words(value));
}

Html usage(Writer& out, bool hasKernels) {
    Html html = Html::element(
        "h5",
        out.words(
            hasKernels
                ? Text::tr("Select a kernel to see what launched it, or idle time to see what the host was doing.")
                : Text::tr("Select an event to see its arguments and flows.")));
    for (const Text& line :
         {Text::tr("The wheel, W and S zoom. A, D and right-drag pan."),
          Text::tr("Drag over a range for its statistics."),
          Text::tr("F fits the selection, and Home fits all. Arrow keys move the selection."),
          Text::tr("Shift+wheel scrolls the lanes."), Text::tr("Right-click a lane's title to hide, pin or move it."),
          Text::tr("Press B or double-click the ruler to set a flag.")})
        html += Html::element("p", "muted", out.words(line));
    return html;
}

Html kernelDetails(Writer& out, TimelineView& view, std::size_t shown, KernelRef ref, const Filter& filter) {
    const Dataset& data = out.data();
    Html html;
    for (const GroupKey key : {GroupKey::Type, GroupKey::Core, GroupKey::Step, GroupKey::Dtype, GroupKey::Shape})
        html += fact(out, keyTitle(key), keyLabel(data, key, ref));
    for (const GroupKey key : {GroupKey::Phase, GroupKey::Layer, GroupKey::Module, GroupKey::Range})
        if (!Condition::like(data, key, ref).value.isEmpty())
            html += fact(out, keyTitle(key), keyLabel(data, key, ref));
    html += Html::element("p", out.link(out.words(Text::tr("Show in Operators")),
                                        Filter{filter.ranks}.narrowed(data, GroupKey::Type, ref)));

    const RankTimeline& timeline = *view.ranks()[shown].timeline;
    std::vector<SlicePlace> chain = launchChain(timeline, ref.row);
    chain.pop_back();
    if (!chain.empty())
        html += Html::element("h5", out.words(Text::tr("Launch path")));
    for (const SlicePlace place : chain) {
        const Slice& slice = timeline.at(place);
        const Text before = Text::tr("%1 before").arg(formatDuration(data.at(&KernelTable::start, ref) - slice.start));
        html += Html::element("div", out.action(out.words(sliceLabel(data, timeline.lanes[place.lane], slice)),
                                                [&view, shown, place] {
                                                    view.goTo({shown, place});
                                                }) +
                                         Html::markup(" ") + Html::element("span", "muted", out.words(before)));
    }
    return html + Html::element("h5", out.words(keyTitle(GroupKey::Stack))) +
           out.stack(ref, statisticsOf(data, {&ref, 1}));
}

Html idleDetails(Writer& out, TimelineView& view, std::size_t shown, const Slice& gap) {
    const Dataset& data = out.data();
    const ShownRank& rank = view.ranks()[shown];
    const Table activity = hostActivityTable(data, *rank.timeline, {gap.start, gap.end});
    Html html = Html::element("h5", out.words(activity.title));
    for (const std::vector<Cell>& row : activity.rows)
        html += Html::element("div", Html::element("b", out.words(formatShare(std::get<double>(row[1])))) +
                                         out.words(' ' + std::get<QString>(row[0]) + ' ') +
                                         Html::element("span", "muted", out.words(std::get<Text>(row[2]))));
    if (activity.rows.empty())
        html +=
            out.words(rank.timeline->has(LaneKind::Operators) || rank.timeline->has(LaneKind::Cann)
                          ? Text::tr("Nothing recorded: no operator, function or CANN call covers much of this time.")
                          : whatToCapture(Need::HostEvents));

    const KernelTable& kernels = data.profile().ranks[rank.index].kernels;
    const auto row =
        static_cast<std::uint32_t>(std::ranges::lower_bound(kernels.start, gap.end) - kernels.start.begin());
    const KernelRef next{rank.index, row};
    html += Html::element("h5", out.words(Text::tr("The kernel that ends it"))) +
            out.action(out.words(keyLabel(data, GroupKey::Type, next)),
                       [&view, shown, place = *rank.timeline->kernels[row]] {
                           view.goTo({shown, place});
                       });
    if (const Ns launch = kernels.launchTime[row]; launch >= 0)
        html += Html::element("p",
                              out.words(launch > gap.start
                                            ? Text::tr("It was launched %1 into the gap, so the gap is host-bound.")
                                                  .arg(formatDuration(launch - gap.start))
                                            : Text::tr("It was launched before the gap, so it waited on the device.")));
    return html + out.stack(next, statisticsOf(data, {&next, 1}));
}

Html trackDetails(Writer& out, TimelineView& view, Pick pick) {
    constexpr qsizetype longestValue = 500;
    const RankTimeline& timeline = *view.ranks()[pick.shown].timeline;
    Html html;
    if (const std::uint32_t link = timeline.at(pick.place).link; link != noLink) {
        html += Html::element("h5", out.words(Text::tr("Arguments")));
        const QJsonObject arguments =
            QJsonDocument::fromJson(out.data().text(static_cast<StringId>(link)).toUtf8()).object();
        for (auto each = arguments.constBegin(); each != arguments.constEnd(); ++each) {
            const QJsonValue value = each.value();
            const QString text =
                value.isArray() || value.isObject()
                    ? QString::fromUtf8(QJsonDocument::fromVariant(value.toVariant()).toJson(QJsonDocument::Compact))
                    : value.toVariant().toString();
            html += fact(out, Text::literal(each.key()), Text::literal(elided(text, longestValue)));
        }
    }
    if (!view.flows().empty())
        html += Html::element("h5", out.words(Text::tr("Flows")));
    for (const auto& [from, to] : view.flows()) {
        const Pick other{pick.shown, from == pick.place ? to : from};
        const Text name = sliceLabel(out.data(), timeline.lanes[other.place.lane], timeline.at(other.place));
        html += Html::element(
            "div", out.action(out.words((from == pick.place ? Text::tr("To %1") : Text::tr("From %1")).arg(name)),
                              [&view, other] { view.goTo(other); }));
    }
    return html;
}

Html copyDetails(Writer& out, const Slice& slice, const CopyFacts& copy) {
    Html html = fact(out, Text::tr("Name"), Text::literal(out.data().text(slice.name)));
    if (copy.bytes > 0)
        html += fact(out, Text::tr("Bytes"), Text::literal(formatCount(copy.bytes)));
    if (copy.bytes > 0 && slice.duration() > 0)
        html += fact(out, Text::tr("Bandwidth"), Text::literal(formatBandwidth(shareOf(copy.bytes, slice.duration()))));
    return html;
}

} // namespace

Html rangeDetails(Writer& out, const RangeTables& tables, const TimelineView& view,
                  const std::function<void()>& exportRange) {
    Html html =
        Html::element(
            "p", Html::element(
                     "b", out.words(Text::tr("A range of %1").arg(formatWithNanoseconds(tables.range.length()))))) +
        fact(out, Text::tr("Start"), Text::literal(formatWithNanoseconds(tables.range.start - view.origin()))) +
        Html::element("p", out.action(out.words(Text::tr("Export as a trace")), exportRange));
    for (const Table* table : {&tables.devices, &tables.kernels, &tables.communication, &tables.copies, &tables.events})
        if (!table->rows.empty())
            html += out.smallTable(*table);
    const Text notes = Text::sentences(
        {Text::tr("Events that cross an edge count only with the part inside."),
         tables.devices.rows.empty() ? Text() : Text::tr("Exposed is the communication that no compute overlaps."),
         view.ranks().size() > 1 ? Text::tr("Totals are sums over the ranks shown.") : Text(),
         tables.exceedsKernels
             ? Text::tr("Time before a device's first kernel or after its last is neither busy nor idle.")
             : Text()});
    return html + Html::element("p", "muted", out.words(notes));
}

Html sliceDetails(Writer& out, TimelineView& view, const Filter& filter, const std::function<void(KernelRef)>& align) {
    if (!view.selection())
        return usage(out, std::ranges::any_of(out.data().profile().ranks,
                                              [](const Rank& rank) { return rank.kernels.size() > 0; }));
    const Pick pick = *view.selection();
    const ShownRank& rank = view.ranks()[pick.shown];
    const Lane& lane = rank.timeline->lanes[pick.place.lane];
    const Slice& slice = rank.timeline->at(pick.place);
    const Profile& profile = out.data().profile();
    Html html =
        Html::element("p", Html::element("b", out.words(sliceLabel(out.data(), lane, slice)))) +
        fact(out, Text::tr("Lane"),
             Text::list({Text::tr("Rank %1").arg(profile.ranks[rank.index].id), laneTitle(profile, lane),
                         lane.role.isEmpty() || lane.key.id == noId
                             ? Text()
                             : Text::literal("ID " + QString::number(lane.key.id))})) +
        fact(out, Text::tr("Start"), Text::literal(formatWithNanoseconds(view.spanOf(pick).start - view.origin()))) +
        fact(out, Text::tr("Duration"), Text::literal(formatWithNanoseconds(slice.duration())));
    if (isTrack(lane.key.kind))
        return html + trackDetails(out, view, pick);
    if (const CopyFacts* copy = lane.copyOf(slice))
        return html + copyDetails(out, slice, *copy);
    if (lane.key.kind == LaneKind::Idle)
        return html + idleDetails(out, view, pick.shown, slice);
    if (lane.key.kind == LaneKind::Python)
        return html + Html::element("p", "muted", out.words(out.data().text(slice.name)));
    if (lane.key.kind == LaneKind::Operators)
        if (const StackId stack = rank.timeline->operators[slice.link].stack; stack != StackId::None)
            return html + Html::element("h5", out.words(keyTitle(GroupKey::Stack))) + out.place(stack);
    if (!lane.holdsKernels() || slice.link == noLink)
        return html;
    const KernelRef ref{rank.index, slice.link};
    if (lane.key.kind == LaneKind::Group && view.ranks().size() > 1)
        html += Html::element(
            "p", out.action(out.words(Text::tr("Align the ranks on this collective")), [align, ref] { align(ref); }));
    return html + out.lateRank(lateRankOf(out.data(), KernelRefs(&ref, 1))) +
           kernelDetails(out, view, pick.shown, ref, filter);
}

} // namespace npulens
