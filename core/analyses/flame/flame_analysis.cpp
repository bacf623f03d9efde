#include "core/analyses/flame/flame_analysis.h"

#include "core/analyses/flame/flame.h"
#include "core/base/format.h"
#include "core/result/flame_layout.h"

#include <algorithm>

namespace npulens {
namespace {

Parameter flameSourceParameter() {
    return {"by", Parameter::Kind::Choice, Text::tr("Device time by stack, module or another key, or host time"),
            flameSourceNames};
}

Flame hostFlameOf(const Context& context, const FlameOptions& options) {
    const Profile& profile = context.profile();
    std::set<std::int64_t> ranks = profile.rankIds();
    std::erase_if(ranks, [&context](std::int64_t rank) { return !context.filter.hasRank(rank); });
    if (ranks.size() != 1)
        throw UsageError("wrong-usage", profile.path,
                         Text::tr("Host time is shown for one rank. Choose it with --rank."),
                         Text::tr("The ranks are: %1.").arg(formatRanges(ranks)));
    const Rank& rank = *profile.findRank(*ranks.begin());
    const auto events = context.events(&rank - profile.ranks.data());
    if (events->problem)
        throw Error(*events->problem);
    return hostFlame(*context.data, rank, *events, context.filter, options);
}

/// A row for each path that has time of its own.
Table flamePathTable(const Dataset& data, const std::shared_ptr<const Flame>& flame) {
    std::vector<std::uint32_t> nodes;
    for (std::uint32_t node = 1; node < flame->nodes.size(); ++node)
        if (flame->selfOf(node) > 0)
            nodes.push_back(node);
    std::ranges::stable_sort(nodes, std::greater(), [&flame](std::uint32_t node) { return flame->selfOf(node); });
    return {flameTitle(flame->options),
            {{"self_ns", Text::tr("Time"), Column::Kind::Duration, Column::Audience::All,
              Text::tr("The time that it took.")},
             {"share", Text::tr("Share"), Column::Kind::Share},
             {"path", Text::tr("Stack"), Column::Kind::Text, Column::Audience::All,
              Text::tr("The frames, from the root of the flame graph.")}},
            {nodes.size(), [&data, flame, nodes](std::size_t index) {
                 std::vector<Text> labels;
                 for (std::uint32_t node = nodes[index]; node != 0; node = flame->nodes[node].parent)
                     labels.insert(labels.begin(), flameLabel(data, *flame, node));
                 const Ns own = flame->selfOf(nodes[index]);
                 return Row{own, shareOf(own, flame->total()), Text::joined(labels, {" › ", " › "})};
             }}};
}

Result runFlame(const Context& context) {
    const Dataset& data = *context.data;
    const FlameOptions options{static_cast<FlameSource>(context.arguments.choice(flameSourceParameter())),
                               context.arguments.flag("bottom-up"), !context.arguments.flag("all-frames")};
    const std::vector<KernelRef> kernels = selectKernels(data, context.filter);
    const bool hasStacks =
        std::ranges::any_of(kernels, [&](KernelRef ref) { return data.at(&KernelTable::stack, ref) != StackId::None; });
    // The operators' sheets and tables say the same.
    if (context.purpose == Purpose::Workbook || (context.purpose == Purpose::Report && !hasStacks))
        return {};
    const auto flame = std::make_shared<const Flame>(
        options.source == FlameSource::Host ? hostFlameOf(context, options) : deviceFlame(data, kernels, options));
    Section section{Text::tr("Flame"), {flame}};
    if (context.purpose == Purpose::Alone)
        section.blocks.emplace_back(Listing{"stacks", flamePathTable(data, flame)});
    return {.sections = {std::move(section)}};
}

} // namespace

Analysis flameAnalysis() {
    return {.id = "flame",
            .title = Text::tr("Flame"),
            .help = Text::tr("Write folded stacks, or a flame graph with -o FILE.svg"),
            .scope = Analysis::Scope::Kernels,
            .parameters = {flameSourceParameter(),
                           {"bottom-up", Parameter::Kind::Flag, Text::tr("Begin with the innermost frames")},
                           {"all-frames", Parameter::Kind::Flag, Text::tr("Do not fold library frames")}},
            .examples = {"./profile -o flame.svg", "./profile --by host --rank 0"},
            .run = runFlame,
            .drawsFlame = true};
}

} // namespace npulens
