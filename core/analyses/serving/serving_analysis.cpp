#include "core/analyses/serving/serving_analysis.h"

#include "core/analyses/serving/pass_tables.h"
#include "core/base/format.h"
#include "core/result/picture.h"

namespace npulens {
namespace {

Text describeThroughput(const PassFigures& figures) {
    return figures.tokensPerSecond
               ? Text::tr("That is %1 tokens per second.").arg(formatCount(std::llround(*figures.tokensPerSecond)))
               : Text::tr("Neither ranges nor shapes give the number of tokens.");
}

Text describeDecode(const ChosenPasses& decodes) {
    const PassFigures figures = figuresOfPasses(decodes);
    return Text::sentences(
        {figures.times.size() == 1 ? Text::tr("A decode pass takes %1.").arg(formatDuration(figures.median))
                                   : Text::tr("A decode pass takes %1 at the median, and %2 at p99.")
                                         .arg(formatDuration(figures.median))
                                         .arg(formatDuration(figures.p99)),
         describeThroughput(figures),
         figures.isWholeTime ? Text() : Text::tr("The capture does not show the idle time before it.")});
}

Text describeOtherPhase(const ChosenPasses& passes) {
    const PassFigures figures = figuresOfPasses(passes);
    const Phase phase = passes.front()->batch.phase;
    return Text::sentences(
        {(phase == Phase::Prefill ? Text::tr("A prefill pass takes %1 at the median.")
          : phase == Phase::Mixed ? Text::tr("A mixed prefill and decode pass takes %1 at the median.")
                                  : Text::tr("A pass of unknown phase takes %1 at the median."))
             .arg(formatDuration(figures.median)),
         describeThroughput(figures)});
}

/// The median of all passes hides a replica that is slow, and their p99 passes it off as a rare pass.
Text describeSlowestServer(const Profile& profile, const ChosenPasses& decodes) {
    constexpr double notable = 1.1;
    std::vector<std::pair<Ns, std::int64_t>> medians;
    for (const ChosenPasses& ofRank : passesByRank(decodes))
        medians.emplace_back(figuresOfPasses(ofRank).median, profile.ranks[ofRank.front().rank].id);
    if (medians.empty())
        return {};
    std::ranges::sort(medians);
    const Ns usual = medians[(medians.size() - 1) / 2].first;
    return shareOf(medians.back().first, usual) > notable
               ? Text::tr("Rank %1 decodes slowest: its median is %2, against %3 on the median rank.")
                     .arg(medians.back().second)
                     .arg(formatDuration(medians.back().first))
                     .arg(formatDuration(usual))
               : Text();
}

Text describePhases(const Profile& profile, const ChosenPasses& whole, std::int64_t cut) {
    std::vector<Text> sentences;
    for (const Phase phase : servingPhases)
        if (const ChosenPasses passes = passesOfPhase(whole, phase); !passes.empty())
            sentences.push_back(phase == Phase::Decode ? describeDecode(passes) : describeOtherPhase(passes));
    if (const std::int64_t ranks = std::ssize(passesByRank(whole)); ranks > 1)
        sentences.push_back(Text::sentences({Text::tr("The passes of %1 ranks are counted together. Tokens per second "
                                                      "is the mean per rank, since ranks may work on the same tokens.")
                                                 .arg(ranks),
                                             describeSlowestServer(profile, passesOfPhase(whole, Phase::Decode))}));
    if (cut > 0)
        sentences.push_back(Text::tr("Passes that were only partly captured, and are left out: %1.").arg(cut));
    return Text::sentences(sentences);
}

Text describeDecodeGaps(const std::vector<GapSum>& gaps) {
    double share = 0;
    for (const GapSum& gap : gaps)
        share += gap.phase == Phase::Decode ? gap.share : 0;
    const auto largest = std::ranges::find(gaps, Phase::Decode, &GapSum::phase);
    if (largest == gaps.end() || !largest->showsBefore)
        return {};
    return Text::tr("The device idles for %1 of decode time. The largest cause, at %2 per pass: %3.")
        .arg(formatShare(share))
        .arg(formatDuration(largest->before + largest->inside))
        .arg(gapReasonTitle(largest->reason));
}

Text describeFallbacks(const ChosenPasses& decodes) {
    std::array<ChosenPasses, 2> byMode;
    std::optional<std::int64_t> mostReplayed;
    for (const ChosenPass pass : decodes) {
        if (pass->mode != PassMode::Unknown)
            byMode[pass->mode == PassMode::Eager ? 0 : 1].push_back(pass);
        if (pass->mode == PassMode::Graph || pass->mode == PassMode::Pieces)
            mostReplayed = std::max(mostReplayed, pass->batch.tokens);
    }
    const auto& [eager, replayed] = byMode;
    if (eager.empty())
        return {};
    if (replayed.empty())
        return Text::tr("No decode pass is replayed from a graph.");
    const bool areLarger = mostReplayed && std::ranges::all_of(eager, [&mostReplayed](ChosenPass pass) {
                               return pass->batch.tokens > mostReplayed;
                           });
    return Text::sentences(
        {Text::tr("Decode passes that fell back to eager mode: %1 of %2. They take %3 at the median, and the "
                  "replayed ones %4.")
             .arg(std::ssize(eager))
             .arg(std::ssize(decodes))
             .arg(formatDuration(figuresOfPasses(eager).median))
             .arg(formatDuration(figuresOfPasses(replayed).median)),
         areLarger
             ? Text::tr(
                   "Each has more tokens than the largest replayed pass (%1), so capture graphs for larger batches.")
                   .arg(*mostReplayed)
             : Text()});
}

Text describeTraffic(const Profile& profile, const DecodeTraffic& traffic) {
    const Rank& rank = profile.ranks[traffic.rank];
    const Text forGraphs = howToShapeGraphs(profile, traffic.rank);
    if (!traffic.bytes || !traffic.bytesPerSecond)
        return Text::sentences(
            {Text::tr("No kernel of a decode pass has shapes, so its bytes are unknown."), forGraphs});
    const std::optional<double> share = traffic.roofShare();
    return Text::sentences(
        {Text::tr(
             "On rank %1, kernels with known bytes take %2 of decode's compute time. They move %3 per pass, at %4.")
             .arg(rank.id)
             .arg(formatShare(traffic.knownShare))
             .arg(formatBytes(std::llround(*traffic.bytes)))
             .arg(formatBandwidth(*traffic.bytesPerSecond / 1e9)),
         share ? Text::tr("That is %1 of peak memory bandwidth.").arg(formatShare(*share))
               : Text::tr("This chip's memory bandwidth is unknown; give --chip."),
         forGraphs});
}

BarChart decodePassChart(const ChosenPasses& decodes, const std::vector<GapSum>& gaps) {
    BarChart chart{.title = Text::tr("Mean decode pass"),
                   .bars = {{servingPhaseTitle(Phase::Decode)}},
                   .series = {{Text::tr("Device time"), 0x59A14F, {figuresOfPasses(decodes).meanDevice}}}};
    for (const GapSum& gap : gaps)
        if (gap.phase == Phase::Decode)
            chart.series.push_back(
                {gapReasonTitle(gap.reason), gapReasonColour(gap.reason), {gap.before + gap.inside}});
    return chart;
}

/// Of the rank whose passes take longest.
std::shared_ptr<const Picture> passTimePicture(const Profile& profile, const ChosenPasses& all, const Filter& scope) {
    const std::vector<ChosenPasses> ranks = passesByRank(all);
    const ChosenPasses& passes =
        *std::ranges::max_element(ranks, {}, [](const ChosenPasses& each) { return figuresOfPasses(each).mean; });
    const std::array<PictureSeries, 5> kinds{{{servingPhaseTitle(Phase::Decode), 0x59A14F},
                                              {servingPhaseTitle(Phase::Mixed), 0x8A6BBE},
                                              {servingPhaseTitle(Phase::Prefill), 0x4E79A7},
                                              {servingPhaseTitle(Phase::Forward), 0x7F8C8D},
                                              {Text::tr("Decode in eager mode"), gapReasonColour(GapReason::Eager)}}};
    Picture picture{Text::tr("Time of each pass on rank %1").arg(profile.ranks[passes.front().rank].id)};
    PointChart chart{{Text::tr("Pass"), Column::Kind::Count}, {Text::tr("Time"), Column::Kind::Duration, true}};
    std::map<std::size_t, std::size_t> series;
    for (const ChosenPass pass : passes) {
        if (!pass->hasWholeTime())
            continue;
        const auto kind =
            pass->batch.phase == Phase::Decode && pass->mode == PassMode::Eager
                ? kinds.size() - 1
                : static_cast<std::size_t>(std::ranges::find(servingPhases, pass->batch.phase) - servingPhases.begin());
        if (series.try_emplace(kind, series.size()).second)
            picture.series.push_back(kinds[kind]);
        const Lead lead = leadToPass(profile, pass, scope);
        chart.points.push_back(
            {pass.number + 1.0, static_cast<double>(pass->time()), 1, series[kind],
             Text::lines({lead.title, Text::literal(formatDuration(pass->time())),
                          pass->batch.tokens ? Text::tr("Tokens: %1").arg(*pass->batch.tokens) : Text(),
                          passModeTitle(pass->mode)}),
             lead});
    }
    if (chart.points.size() < 2)
        return nullptr;
    picture.chart = std::move(chart);
    return std::make_shared<const Picture>(std::move(picture));
}

Result runServing(const Context& context) {
    const Profile& profile = context.profile();
    const Filter scope = context.filter.scope();
    const ChosenPasses passes = choosePasses(profile, scope);
    const ChosenPasses whole = wholePasses(passes);
    const ChosenPasses decodes = passesOfPhase(whole, Phase::Decode);
    const std::vector<GapSum> gaps = sumPassGaps(profile, whole);
    const std::vector<DecodeTraffic> traffic = decodeTrafficOf(profile, whole);
    const bool isReport = context.purpose == Purpose::Report;

    Section section{Text::tr("Serving")};
    const auto say = [&section](const Text& text) {
        if (!text.isEmpty())
            section.blocks.emplace_back(text);
    };
    say(!passes.empty() ? describePhases(profile, whole, std::ssize(passes) - std::ssize(whole))
        : choosePasses(profile.wholeJob(), {}).empty()
            ? Text::tr("The capture shows no serving: no pass has a vLLM or SGLang range, or uses a KV cache.")
            : Text::tr("The chosen ranks, steps and time range hold no serving pass."));
    if (!decodes.empty()) {
        say(Text::sentences({describeDecodeGaps(gaps), describeFallbacks(decodes)}));
        say(describeTraffic(profile, traffic.front()));
        section.blocks.emplace_back(decodePassChart(decodes, gaps));
    }
    if (const auto picture = whole.empty() ? nullptr : passTimePicture(profile, whole, scope))
        section.blocks.emplace_back(picture);
    section.blocks.emplace_back(Listing{"phases", servingPhaseTable(whole, scope)});
    section.blocks.emplace_back(Listing{"gaps", passGapTable(gaps)});
    if (isReport)
        return {.sections = {std::move(section)}};
    Table each = servingPassTable(context.data, passes, scope);
    section.blocks.emplace_back(Listing{"memory", decodeTrafficTable(profile, traffic)});
    section.blocks.emplace_back(Listing{"ranks", servingRankTable(profile, whole)});
    section.blocks.emplace_back(Listing{"passes", each});
    return {.sections = {std::move(section)}, .csv = [each] { return each; }};
}

} // namespace

Analysis servingAnalysis() {
    return {.id = "serving",
            .title = Text::tr("Serving"),
            .help =
                Text::tr("Time the prefill and decode passes of a serving engine, and explain the gaps between them"),
            .needs = {Need::Kernels},
            .scope = Analysis::Scope::Ranks,
            .examples = {"./profile --table gaps", "./profile -o passes.csv"},
            .run = runServing};
}

} // namespace npulens
