#include "core/render/html_timeline.h"

#include "core/base/format.h"
#include "core/model/core_kind.h"
#include "core/render/event_looks.h"
#include "core/render/svg_picture.h"
#include "core/result/picture.h"

#include <algorithm>

namespace npulens {
namespace {

/// The critical path and the top row of each lane of the device, for the first ranks.
ReportTimeline::Scene outlineOfScene(const ReportTimeline::Scene& scene) {
    constexpr std::size_t mostRanks = 8;
    constexpr std::size_t mostBoxes = 2500;
    ReportTimeline outline{.scenes = {{.shown = scene.step, .path = scene.path}}};
    for (const ReportTimeline::RankTracks& rank :
         std::span(scene.ranks).first(std::min(scene.ranks.size(), mostRanks))) {
        ReportTimeline::RankTracks kept{.index = rank.index};
        for (const ReportTimeline::Track& track : rank.tracks)
            if (!track.isOnHost && !track.rows.empty())
                kept.tracks.push_back({.rows = {track.rows.front()}});
        outline.scenes.front().ranks.push_back(std::move(kept));
    }
    outline.coarsen(mostBoxes);
    return std::move(outline.scenes.front());
}

Picture pictureOfScene(const Profile& job, const ReportTimeline::Scene& scene) {
    Picture picture{.title = scene.title};
    LaneChart chart;
    const auto add = [&](std::size_t lane, const ReportTimeline::Event& event, const EventLook& look) {
        if (!scene.step.overlaps(event.start, event.end))
            return;
        const auto known = std::ranges::find(picture.series, look.colour, &PictureSeries::colour);
        const auto series = static_cast<std::size_t>(known - picture.series.begin());
        if (known == picture.series.end())
            picture.series.push_back({look.kind, look.colour});
        const TimeRange time{std::max(event.start, scene.step.start), std::min(event.end, scene.step.end)};
        chart.boxes.push_back({.lane = lane, .time = time.shifted(-scene.step.start), .series = series});
    };
    const ReportTimeline::Scene outline = outlineOfScene(scene);
    chart.lanes.push_back(Text::tr("Critical path"));
    for (const ReportTimeline::Event& event : outline.path)
        add(0, event, {scene.pathParts[event.source].kind, scene.pathParts[event.source].colour});
    for (const ReportTimeline::RankTracks& rank : outline.ranks) {
        // Two lanes a rank leave room to name them all.
        const std::size_t first = chart.lanes.size();
        for (const Text& kind : {Text::tr("Compute"), Text::tr("Communication")})
            chart.lanes.push_back(Text::list({Text::tr("Rank %1").arg(job.ranks[rank.index].id), kind}));
        for (const ReportTimeline::Track& track : rank.tracks) {
            for (const ReportTimeline::Event& event : track.rows.front()) {
                // Joined events are drawn as long as they were busy, so that their gaps do not look like work.
                ReportTimeline::Event busy = event;
                busy.end = event.start + event.busy;
                const EventLook look = lookOfEvent(job, rank.index, event);
                add(look.colour == coreKindColour(CoreKind::Communication) ? first + 1 : first, busy, look);
            }
        }
    }
    picture.chart = std::move(chart);
    return picture;
}

} // namespace

Html timelineSection(const Profile& profile, const ReportTimeline& timeline, const RenderOptions& options) {
    const ReportTimeline::Scene& scene = timeline.scenes.front();
    const auto paragraph = [&options](const Text& text, const char* cssClass) {
        return text.isEmpty() ? Html() : Html::element("p", cssClass, Html::text(text.in(options.language)));
    };
    Html remarks;
    for (const ReportTimeline::RankTracks& rank : scene.ranks)
        if (!rank.remark.isEmpty())
            remarks += paragraph(Text::tr("%1: %2").arg(rank.title).arg(rank.remark), "muted");
    const Html still =
        svgPicture(pictureOfScene(profile.wholeJob(), scene), options.language, options.mask, 0) +
        paragraph(scene.choice, "muted") + remarks +
        paragraph(Text::tr("If the page may run scripts, this timeline can zoom, search and show event names."),
                  "muted");
    return Html::element("div", "timeline", {}) + Html::element("div", "still", still) +
           paragraph(Text::sentences({timeline.clocks, describeJoining(timeline)}), "muted");
}

Text describeJoining(const ReportTimeline& timeline) {
    if (timeline.deviceGrain == 0 && timeline.hostGrain == 0)
        return {};
    return Text::sentences(
        {timeline.deviceGrain > 0 ? Text::tr("The timeline merges device events that lie within %1.")
                                        .arg(formatDuration(timeline.deviceGrain))
                                  : Text(),
         timeline.hostGrain > 0
             ? Text::tr("The timeline merges host events that lie within %1.").arg(formatDuration(timeline.hostGrain))
             : Text(),
         Text::tr("To merge fewer, choose fewer ranks or allow a larger file with --max-mb.")});
}

} // namespace npulens
