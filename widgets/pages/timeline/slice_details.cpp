#include "widgets/pages/timeline/slice_details.h"

#include "core/analyses/timeline/host_activity.h"
#include "core/base/format.h"
#include "core/result/late_rank.h"

namespace npulens {
namespace {

using Writer = DocumentView::Writer;

Html fact(Writer& out, const Text& name, const Text& value) {
    return Html::element("div",
                         Html::element("span", "muted", out.words(name) + Html::markup(" &nbsp;")) + out.words(value));
}

Html usage(Writer& out) {
    Html html = Html::element(
        "h5",
        out.words(Text::tr("Select a kernel to see what launched it, or idle time to see what the host was doing.")));
    for (const Text& line :
         {Text::tr("Wheel, W and S zoom. A, D and the right button pan."), Text::tr("Drag to measure a range."),
          Text::tr("F fits the selection, and Home all. Arrow keys move the selection."),
          Text::tr("Shift and the wheel scroll the lanes.")})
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
        html += Html::element("h5", out.words(Text::tr("Launched through")));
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
                          ? Text::tr("Nothing that was recorded: no operator, function or CANN call fills much of it.")
                          : Text::tr("The host was not recorded. Capture with ProfilerActivity.CPU, and copy "
                                     "trace_view.json or the profiler database."));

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
        html += Html::element(
            "p", out.words(launch > gap.start
                               ? Text::tr("It was launched %1 into the gap, so the device waited for the host.")
                                     .arg(formatDuration(launch - gap.start))
                               : Text::tr("It was launched before the gap, so it waited on the device.")));
    return html + out.stack(next, statisticsOf(data, {&next, 1}));
}

} // namespace

Html sliceDetails(Writer& out, TimelineView& view, const Filter& filter, const std::function<void(KernelRef)>& align) {
    if (!view.selection())
        return usage(out);
    const Pick pick = *view.selection();
    const ShownRank& rank = view.ranks()[pick.shown];
    const Lane& lane = rank.timeline->lanes[pick.place.lane];
    const Slice& slice = rank.timeline->at(pick.place);
    const Profile& profile = out.data().profile();
    Html html =
        Html::element("p", Html::element("b", out.words(sliceLabel(out.data(), lane, slice)))) +
        fact(out, Text::tr("Lane"),
             Text::list({Text::tr("Rank %1").arg(profile.ranks[rank.index].id), laneTitle(profile, lane.key)})) +
        fact(out, Text::tr("Start"), Text::literal(formatExactly(view.spanOf(pick).start - view.origin()))) +
        fact(out, Text::tr("Duration"), Text::literal(formatExactly(slice.duration())));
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
