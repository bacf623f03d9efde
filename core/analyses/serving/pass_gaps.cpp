#include "core/analyses/serving/pass_gaps.h"

#include "core/base/parallel.h"
#include "core/derive/derived.h"
#include "core/derive/kernel_classes.h"
#include "core/model/graph_calls.h"

namespace npulens {
namespace {

/// By the ranges of vLLM, which its GPU runner begins with "gpu_model_runner: ", and by those of SGLang.
std::optional<GapReason> reasonOfEngineRange(std::string_view name) {
    if (constexpr std::string_view runner = "gpu_model_runner: "; name.starts_with(runner))
        name.remove_prefix(runner.size());
    const auto isOneOf = [name](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, name) != names.end();
    };
    if (name.starts_with("schedule:") || isOneOf({"prepare input", "preprocess", "scheduler.get_next_batch_to_run"}))
        return GapReason::Scheduling;
    if (isOneOf({"sample_token", "draft_token", "post process", "sample", "draft", "postprocess", "bookkeep",
                 "scheduler.process_batch_result"}))
        return GapReason::Sampling;
    return std::nullopt;
}

Coverage coverageOfRanges(std::vector<TimeRange> ranges) {
    std::ranges::sort(ranges, {}, &TimeRange::start);
    Coverage covered;
    for (const TimeRange range : ranges)
        covered.add(range.start, range.end);
    return covered;
}

/// What a serving engine's host was at, over time.
struct EngineDoings {
    EngineDoings(const Activity* activity, const StringPool& strings) {
        if (activity == nullptr)
            return;
        std::array<std::vector<TimeRange>, 2> ranges;
        const auto consider = [&](const auto& event) {
            if (const auto reason = reasonOfEngineRange(strings.view(event.name)))
                ranges[*reason == GapReason::Sampling ? 0 : 1].push_back({event.start, event.end});
        };
        std::ranges::for_each(activity->operators, consider);
        std::ranges::for_each(activity->ranges, consider);
        sampling = coverageOfRanges(std::move(ranges[0]));
        scheduling = coverageOfRanges(std::move(ranges[1]));
        readCalls(activity->runtimeCalls, strings);
    }

    /// An engine updates one layer after the other, and the Python between those calls is part of that work.
    void readCalls(const std::vector<HostEvent>& calls, const StringPool& strings) {
        std::vector<TimeRange> updates;
        bool isUpdating = false;
        for (const HostEvent& call : calls) {
            const std::string_view name = strings.view(call.name);
            if (launchesGraph(name)) {
                replays.push_back(call.start);
                isUpdating = false;
            } else if (updatesGraph(name)) {
                if (!std::exchange(isUpdating, true))
                    updates.push_back({call.start, call.end});
                updates.back().end = std::max(updates.back().end, call.end);
            }
        }
        updating = coverageOfRanges(std::move(updates));
    }

    Coverage sampling;
    Coverage scheduling;
    Coverage updating;
    std::vector<Ns> replays; ///< When the host launched a graph.
};

class GapExplainer {
public:
    GapExplainer(const Profile& profile, std::uint32_t rank)
        : m_kernels(profile.ranks[rank].kernels), m_classes(classesOf(profile, rank)),
          m_passes(servingPassesOf(profile, rank)), m_host(profile.ranks[rank].activity.get(), *profile.strings) {}

    std::vector<PassGaps> explain() {
        std::vector<PassGaps> gaps(m_passes.size() + 1);
        for (std::size_t index = 0; index < m_passes.size(); ++index) {
            const ServingPass& pass = m_passes[index];
            Ns busyUntil = pass.idleBefore ? m_passes[index - 1].span.end : pass.span.start;
            for (std::uint32_t row = pass.firstRow; row < pass.endRow; ++row) {
                if (!runsBeside(m_kernels, row, pass))
                    continue;
                if (const TimeRange gap{busyUntil, m_kernels.start[row]}; gap.length() > 0)
                    cut(gap, row, pass,
                        row <= pass.firstLayerRow  ? gaps[index].before
                        : row <= pass.lastLayerRow ? gaps[index].inside
                                                   : gaps[index + 1].before);
                busyUntil = std::max(busyUntil, m_kernels.end(row));
                if (m_kernels.role[row] == KernelRole::Compute)
                    m_lastGraph = m_kernels.graph[row];
            }
            if (!pass.idleBefore)
                gaps[index].before = {};
        }
        gaps.pop_back();
        return gaps;
    }

private:
    static Ns& timeOf(GapTimes& times, GapReason reason) { return times[static_cast<std::size_t>(reason)]; }

    /// Negative if unknown. An NPU's trace need not tie a replayed kernel to the call that started its graph.
    Ns launchOf(std::uint32_t row) const {
        if (m_kernels.launchTime[row] >= 0 || m_kernels.graph[row] == noId)
            return m_kernels.launchTime[row];
        const auto next = std::ranges::upper_bound(m_host.replays, m_kernels.start[row]);
        return next != m_host.replays.begin() ? *std::prev(next) : -1;
    }

    /// What the host has to do before it can launch that kernel.
    GapReason reasonOfPlace(std::uint32_t row, const ServingPass& pass) const {
        if (row <= pass.firstLayerRow)
            return GapReason::Scheduling;
        if (row > pass.lastLayerRow)
            return GapReason::Sampling;
        return pass.mode == PassMode::Unknown  ? GapReason::Unknown
               : pass.mode == PassMode::Eager  ? GapReason::Eager
               : pass.mode == PassMode::Pieces ? GapReason::BetweenPieces
                                               : GapReason::Device;
    }

    void cut(TimeRange gap, std::uint32_t row, const ServingPass& pass, GapTimes& times) const {
        const bool isReplayed = m_kernels.graph[row] != noId;
        const bool continuesGraph = isReplayed && m_kernels.graph[row] == m_lastGraph && row > pass.firstLayerRow;

        const Ns launch = launchOf(row);
        const Ns launched = launch >= 0 ? std::clamp(launch, gap.start, gap.end) : continuesGraph ? gap.start : gap.end;
        const auto outsideUpdates = [&](TimeRange range, bool awaitsUpdate) {
            if (!awaitsUpdate)
                return std::vector{range};
            timeOf(times, GapReason::GraphUpdate) += m_host.updating.within(range.start, range.end);
            return m_host.updating.stretches(range, false);
        };
        if (launched > gap.start)
            for (const TimeRange part : outsideUpdates({gap.start, launched}, isReplayed))
                blameHost(part, reasonOfPlace(row, pass), times);
        const bool startsGraph = isReplayed && (!continuesGraph || launched > gap.start);
        // In a running graph, it is attention that waits for the lengths of this pass's sequences.
        const bool attends = isReplayed && m_classes[row] == KernelClass::Attention;
        if (launched < gap.end)
            for (const TimeRange part : outsideUpdates({launched, gap.end}, attends))
                timeOf(times, startsGraph ? GapReason::GraphLaunch : GapReason::Device) += part.length();
    }

    /// The host's own ranges know best where sampling ends and scheduling begins.
    void blameHost(TimeRange part, GapReason reason, GapTimes& times) const {
        const bool isSampling = reason == GapReason::Sampling;
        const Ns other = isSampling                        ? m_host.scheduling.within(part.start, part.end)
                         : reason == GapReason::Scheduling ? m_host.sampling.within(part.start, part.end)
                                                           : 0;
        timeOf(times, isSampling ? GapReason::Scheduling : GapReason::Sampling) += other;
        timeOf(times, reason) += part.length() - other;
    }

    const KernelTable& m_kernels;
    const std::vector<KernelClass>& m_classes;
    const std::vector<ServingPass>& m_passes;
    const EngineDoings m_host;
    std::int64_t m_lastGraph = noId;
};

std::vector<std::vector<PassGaps>> explainPassGaps(const Profile& profile) {
    std::vector<std::vector<PassGaps>> gaps(profile.ranks.size());
    if (gaps.empty())
        return gaps;
    // The passes are found in parallel too, which a worker should not have to wait for.
    servingPassesOf(profile, 0);
    parallelFor(gaps.size(), [&](std::size_t index, std::size_t) {
        if (const auto rank = static_cast<std::uint32_t>(index); !servingPassesOf(profile, rank).empty())
            gaps[index] = GapExplainer(profile, rank).explain();
    });
    return gaps;
}

struct GapWords {
    QString key;
    std::uint32_t colour = 0;
    Text title;
    Text remedy;
};

const GapWords& wordsOfGap(GapReason reason) {
    static const std::array<GapWords, gapReasonCount> words{
        {{"sampling", 0xE69F00, Text::tr("Sampling and output processing"),
          Text::tr("Drop penalties, log-probabilities and grammars that requests do not need.")},
         {"scheduling", 0xD55E00, Text::tr("Scheduling and input preparation"),
          Text::tr("Overlap scheduling with the device's work: --async-scheduling in vLLM, or the overlap scheduler in "
                   "SGLang.")},
         {"graph-update", 0xCC79A7, Text::tr("Updating graph parameters"),
          Text::tr("Decode is host-bound. Give the process dedicated CPU cores, or decode more requests at once.")},
         {"graph-launch", 0x8A6BBE, Text::tr("Launching a graph"), Text::tr("Replay fewer and larger graphs.")},
         {"between-pieces", 0x56B4E9, Text::tr("Between piecewise graphs"),
          Text::tr("Decode with a full graph: cudagraph_mode FULL_DECODE_ONLY in vLLM.")},
         {"eager", 0xB03A2E, Text::tr("Launching kernels in eager mode"),
          Text::tr("Turn graph mode on, and capture a graph for the largest batch.")},
         {"device", 0x7F8C8D, Text::tr("From one launched kernel to the next"), Text::tr("Fuse small kernels.")},
         {"unknown", 0xBDC3C7, Text::tr("Within the layers, cause not recorded"),
          Text::tr("Open the capture with its trace or database.")}}};
    return words[static_cast<std::size_t>(reason)];
}

} // namespace

const std::vector<PassGaps>& passGapsOf(const Profile& profile, std::uint32_t rank) {
    return derived<explainPassGaps>(profile)[rank];
}

QString gapReasonKey(GapReason reason) {
    return wordsOfGap(reason).key;
}

Text gapReasonTitle(GapReason reason) {
    return wordsOfGap(reason).title;
}

Text gapRemedy(GapReason reason) {
    return wordsOfGap(reason).remedy;
}

std::uint32_t gapReasonColour(GapReason reason) {
    return wordsOfGap(reason).colour;
}

} // namespace npulens
