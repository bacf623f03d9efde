#include "core/analyses/serving/pass_tables.h"

#include "core/derive/work/work.h"
#include "core/query/grouping.h"

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

Cell figureOrNone(std::optional<double> value, double unit = 1) {
    return value ? Cell(*value / unit) : Cell();
}

Cell wholeOrNone(std::optional<double> value) {
    return value ? Cell(std::int64_t{std::llround(*value)}) : Cell();
}

std::vector<Column> passPhaseColumns() {
    return {{"phase", Text::tr("Phase"), Kind::Text, Audience::Programs,
             Text::tr("The part of the training step, or the kind of serving pass.")},
            {"phase_label", Text::tr("Phase"), Kind::Text, Audience::Readers}};
}

Row passPhaseCells(Phase phase) {
    const std::optional<QString> key = servingPhaseKey(phase);
    return {key ? Cell(*key) : Cell(), servingPhaseTitle(phase)};
}

template <typename Item>
std::vector<Item> oneAfterOther(std::initializer_list<std::vector<Item>> parts) {
    std::vector<Item> all;
    for (const std::vector<Item>& part : parts)
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

Column passDeviceColumn() {
    return {"device_ns", Text::tr("Device time"), Kind::Duration, Audience::All,
            Text::tr("The time in which a pass's kernels run, including communication and sampling.")};
}

Column idleBeforeColumn(const QString& key) {
    return {key, Text::tr("Idle before"), Kind::Duration, Audience::All,
            Text::tr("Idle time from the previous pass's last layer to this pass's first.")};
}

Column idleWithinColumn(const QString& key) {
    return {key, Text::tr("Idle within"), Kind::Duration, Audience::All,
            Text::tr("Idle time from a pass's first layer to its last.")};
}

std::vector<Column> passFigureColumns() {
    const Text time = Text::tr("A pass's time is its device time plus the idle time within it. For decode, the idle "
                               "time before it counts too.");
    return {{"passes", Text::tr("Passes"), Kind::Count, Audience::All, Text::tr("The number of complete passes.")},
            {"tokens", Text::tr("Tokens"), Kind::Count, Audience::All, Text::tr("The mean number of tokens per pass.")},
            {"median_ns", Text::tr("Median"), Kind::Duration, Audience::All, time},
            {"p99_ns", Text::literal("p99"), Kind::Duration, Audience::All, time},
            {"mean_ns", Text::tr("Mean"), Kind::Duration, Audience::All, time},
            passDeviceColumn(),
            {"tokens_per_s", Text::tr("Tokens per second"), Kind::Count, Audience::All,
             Text::tr("The tokens of these passes divided by their time, on one rank.")}};
}

Row passFigureCells(const ChosenPasses& passes) {
    const PassFigures figures = figuresOfPasses(passes);
    return {std::int64_t{std::ssize(passes)},
            wholeOrNone(figures.meanTokens),
            figures.median,
            figures.p99,
            figures.mean,
            figures.meanDevice,
            wholeOrNone(figures.tokensPerSecond)};
}

Row passRow(const Profile& profile, ChosenPass pass) {
    const Rank& rank = profile.wholeJob().ranks[pass.rank];
    const bool hasMode = pass->mode != PassMode::Unknown;
    return oneAfterOther<Cell>(
        {{rank.id, std::int64_t{pass.number} + 1},
         passPhaseCells(pass->batch.phase),
         {optionalCell(pass->batch.tokens), optionalCell(pass->batch.requests), pass->device,
          optionalCell(pass->idleBefore), pass->idleInside, pass->hasWholeTime() ? Cell(pass->time()) : Cell(),
          hasMode ? Cell(passModeKey(pass->mode)) : Cell(), hasMode ? Cell(passModeTitle(pass->mode)) : Cell(),
          pass->layers > 0 ? Cell(std::int64_t{pass->layers}) : Cell(), pass->span.start - rank.kernels.start.front(),
          idCell(pass->step), QString(pass->isMarked ? "range" : "kernels"), QString(pass->isCut ? "true" : "false")}});
}

} // namespace

std::vector<ChosenPasses> passesByRank(const ChosenPasses& passes) {
    std::vector<ChosenPasses> ranks;
    for (const ChosenPass pass : passes)
        (ranks.empty() || ranks.back().front().rank != pass.rank ? ranks.emplace_back() : ranks.back()).push_back(pass);
    return ranks;
}

std::vector<GapSum> sumPassGaps(const Profile& profile, const ChosenPasses& passes) {
    std::vector<GapSum> sums;
    for (const Phase phase : servingPhases) {
        ChosenPasses chosen = passesOfPhase(passes, phase);
        const bool showsBefore =
            std::ranges::any_of(chosen, [](ChosenPass pass) { return pass->idleBefore.has_value(); });
        if (showsBefore)
            std::erase_if(chosen, [](ChosenPass pass) { return !pass->idleBefore; });
        std::array<GapSum, gapReasonCount> ofReasons{};
        Ns all = 0;
        for (const ChosenPass pass : chosen) {
            const PassGaps& gaps = passGapsOf(profile, pass.rank)[pass.number];
            all += pass->ownTime() + pass->idleBefore.value_or(0);
            for (std::size_t reason = 0; reason < gapReasonCount; ++reason) {
                ofReasons[reason].before += gaps.before[reason];
                ofReasons[reason].inside += gaps.inside[reason];
                ofReasons[reason].passes += gaps.before[reason] + gaps.inside[reason] > 0 ? 1 : 0;
            }
        }
        const std::ptrdiff_t first = std::ssize(sums);
        const std::int64_t count = std::ssize(chosen);
        for (std::size_t reason = 0; reason < gapReasonCount; ++reason)
            if (const GapSum& sum = ofReasons[reason]; sum.passes > 0)
                sums.push_back({phase, static_cast<GapReason>(reason), (sum.before + count / 2) / count,
                                (sum.inside + count / 2) / count, sum.passes, shareOf(sum.before + sum.inside, all),
                                showsBefore});
        std::ranges::stable_sort(sums.begin() + first, sums.end(), std::greater(), &GapSum::share);
    }
    return sums;
}

std::vector<DecodeTraffic> decodeTrafficOf(const Profile& profile, const ChosenPasses& passes) {
    std::vector<DecodeTraffic> all;
    for (const ChosenPasses& ofRank : passesByRank(passesOfPhase(passes, Phase::Decode))) {
        const std::uint32_t rank = ofRank.front().rank;
        const KernelTable& kernels = profile.wholeJob().ranks[rank].kernels;
        const RankWork& work = workOf(profile, rank);
        double bytes = 0;
        Ns known = 0;
        Ns time = 0;
        for (const ChosenPass pass : ofRank) {
            for (std::uint32_t row = pass->firstRow; row < pass->endRow; ++row) {
                if (kernels.role[row] != KernelRole::Compute || !runsBeside(kernels, row, *pass.pass))
                    continue;
                time += kernels.duration[row];
                if (!std::isnan(work.kernels[row].bytes)) {
                    bytes += work.kernels[row].bytes;
                    known += kernels.duration[row];
                }
            }
        }
        all.push_back({rank, known > 0 ? std::optional(bytes / static_cast<double>(ofRank.size())) : std::nullopt,
                       shareOf(known, time),
                       known > 0 ? std::optional(bytes / static_cast<double>(known) * 1e9) : std::nullopt,
                       work.peak.bytesPerSecond});
    }
    return all;
}

Text howToShapeGraphs(const Profile& profile, std::uint32_t index) {
    const Rank& rank = profile.ranks[index];
    const bool lacksGraphShapes =
        rank.info.isGpu &&
        std::ranges::none_of(profile.diagnostics,
                             [](const Diagnostic& each) { return each.code == "graph-capture"; }) &&
        rank.kernels.graph.count(noId) < rank.kernels.size();
    return lacksGraphShapes ? Text::tr("To get the shapes of replayed kernels, profile the graph capture and give it "
                                       "with --graph-capture or File > Graph capture.")
                            : Text();
}

Lead leadToPass(const Profile& profile, ChosenPass pass, const Filter& scope) {
    Lead lead{
        Lead::Place::Timeline, scope,
        Text::list({Text::tr("Pass %1").arg(std::int64_t{pass.number} + 1), servingPhaseTitle(pass->batch.phase)})};
    lead.where[profile.ranks[pass.rank].id].stretches = {pass->span};
    return lead;
}

Table servingPassTable(const std::shared_ptr<const Dataset>& data, const ChosenPasses& passes, const Filter& scope) {
    const auto shared = std::make_shared<const ChosenPasses>(passes);
    const Text mode = Text::tr("Whether its layers ran as a full graph, as piecewise graphs, or in eager mode.");
    const bool hasCuts = std::ranges::any_of(passes, [](ChosenPass pass) { return pass->isCut; });
    return {
        Text::tr("Passes"),
        oneAfterOther<Column>(
            {{{"rank", Text::tr("Rank"), Kind::Id},
              {"pass", Text::tr("Pass"), Kind::Id, Audience::All, Text::tr("Its number on that rank, from 1.")}},
             passPhaseColumns(),
             {{"tokens", Text::tr("Tokens"), Kind::Count, Audience::All,
               Text::tr("The tokens that go through the model in this pass.")},
              {"requests", Text::tr("Requests"), Kind::Count, Audience::All,
               Text::tr("The requests that this pass works on.")},
              passDeviceColumn(),
              idleBeforeColumn("idle_ns"),
              idleWithinColumn("inside_idle_ns"),
              {"time_ns", Text::tr("Time"), Kind::Duration, Audience::All, passFigureColumns()[2].meaning},
              {"mode", Text::tr("Launched as"), Kind::Text, Audience::Programs, mode},
              {"mode_label", Text::tr("Launched as"), Kind::Text, Audience::Readers, mode},
              {"layers", Text::tr("Layers"), Kind::Count, Audience::All, Text::tr("The layers that it runs through.")},
              {"start_offset_ns", Text::tr("Start"), Kind::Duration, Audience::Programs},
              {"step", Text::tr("Step"), Kind::Id, Audience::Programs},
              {"source", Text::tr("Derived from"), Kind::Text, Audience::Programs,
               Text::tr("Whether its phase and tokens come from the engine's range or from the kernels.")},
              {"cut", Text::tr("Truncated"), Kind::Flag, hasCuts ? Audience::All : Audience::Programs,
               Text::tr("Only part of the pass was captured, so the other figures leave it out.")}}}),
        {passes.size(), [data, shared](std::size_t row) { return passRow(data->profile(), (*shared)[row]); }},
        [data, shared, scope](std::size_t row) {
            return std::make_shared<const Lead>(leadToPass(data->profile(), (*shared)[row], scope));
        }};
}

Table servingPhaseTable(const ChosenPasses& passes, const Filter& scope) {
    Table table{Text::tr("Passes by phase"), oneAfterOther<Column>({passPhaseColumns(), passFigureColumns()})};
    std::vector<Phase> phases;
    for (const Phase phase : servingPhases) {
        if (const ChosenPasses chosen = passesOfPhase(passes, phase); !chosen.empty()) {
            table.rows.push_back(oneAfterOther<Cell>({passPhaseCells(phase), passFigureCells(chosen)}));
            phases.push_back(phase);
        }
    }
    table.leadOf = [phases, scope](std::size_t row) {
        Lead lead{Lead::Place::Kernels, scope, servingPhaseTitle(phases[row])};
        lead.filter.conditions.push_back(
            {GroupKey::Phase, Condition::Operator::Equal, servingPhaseKey(phases[row]).value_or("forward")});
        return std::make_shared<const Lead>(std::move(lead));
    };
    return table;
}

Table servingRankTable(const Profile& profile, const ChosenPasses& passes) {
    Table table{
        Text::tr("Passes by rank"),
        oneAfterOther<Column>({{{"rank", Text::tr("Rank"), Kind::Id}}, passPhaseColumns(), passFigureColumns()})};
    for (const ChosenPasses& ofRank : passesByRank(passes))
        for (const Phase phase : servingPhases)
            if (const ChosenPasses chosen = passesOfPhase(ofRank, phase); !chosen.empty())
                table.rows.push_back(oneAfterOther<Cell>({Row{Cell(profile.ranks[ofRank.front().rank].id)},
                                                          passPhaseCells(phase), passFigureCells(chosen)}));
    return table;
}

Table passGapTable(const std::vector<GapSum>& gaps) {
    const Text reason = Text::tr("What the device was waiting for.");
    Table table{Text::tr("Mean idle time per pass"),
                oneAfterOther<Column>({passPhaseColumns(),
                                       {{"reason", Text::tr("Cause"), Kind::Text, Audience::Programs, reason},
                                        {"reason_label", Text::tr("Cause"), Kind::Text, Audience::Readers, reason},
                                        idleBeforeColumn("before_ns"),
                                        idleWithinColumn("inside_ns"),
                                        {"share", Text::tr("Share"), Kind::Share, Audience::All,
                                         Text::tr("Its share of that phase's device time plus idle time.")},
                                        {"passes", Text::tr("Passes"), Kind::Count, Audience::All,
                                         Text::tr("The number of passes with this kind of idle time.")},
                                        {"remedy", Text::tr("What to try"), Kind::Text, Audience::All,
                                         Text::tr("How to reduce this kind of idle time.")}}})};
    for (const GapSum& gap : gaps)
        table.rows.push_back(oneAfterOther<Cell>(
            {passPhaseCells(gap.phase),
             {gapReasonKey(gap.reason), gapReasonTitle(gap.reason), gap.showsBefore ? Cell(gap.before) : Cell(),
              gap.inside, gap.share, gap.passes, gapRemedy(gap.reason)}}));
    return table;
}

Table decodeTrafficTable(const Profile& profile, const std::vector<DecodeTraffic>& traffic) {
    Table table{
        Text::tr("Decode against peak memory bandwidth"),
        {{"rank", Text::tr("Rank"), Kind::Id},
         {"bytes", Text::tr("Bytes per pass"), Kind::Bytes, Audience::All,
          Text::tr("The mean bytes that a decode pass reads and writes, in the kernels whose shapes are known.")},
         {"known_share", Text::tr("Time with known bytes"), Kind::Share, Audience::All,
          Text::tr("The share of the compute time that those kernels take.")},
         {"bandwidth_gb_s", Text::tr("Bandwidth"), Kind::Bandwidth, Audience::All,
          Text::tr("Those bytes divided by the time of those kernels.")},
         {"roof_gb_s", Text::tr("Peak bandwidth"), Kind::Bandwidth, Audience::All,
          Text::tr("The chip's peak memory bandwidth.")},
         {"roof_share", Text::tr("Bandwidth utilisation"), Kind::Ratio, Audience::All,
          Text::tr("The bandwidth divided by the peak. Cache hits can push it above 100 %.")}}};
    for (const DecodeTraffic& each : traffic)
        table.rows.push_back({profile.ranks[each.rank].id, wholeOrNone(each.bytes), each.knownShare,
                              figureOrNone(each.bytesPerSecond, 1e9), figureOrNone(each.roof, 1e9),
                              figureOrNone(each.roofShare())});
    return table;
}

} // namespace npulens
