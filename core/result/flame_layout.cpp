#include "core/result/flame_layout.h"

#include "core/base/format.h"
#include "core/query/grouping.h"

namespace npulens {

using FrameKind = FlameFrame::Kind;

std::vector<FlameBox> layOutFlame(const Flame& flame, std::uint32_t focus, double width, double narrowest) {
    std::vector<FlameBox> boxes;
    for (std::uint32_t node = focus; node != 0;) {
        node = flame.nodes[node].parent;
        boxes.push_back({node, 0, width});
    }
    const FlameNode& whole = flame.nodes[focus];
    boxes.push_back({focus, 0, width});
    for (std::size_t next = boxes.size() - 1; next < boxes.size(); ++next) {
        for (const std::uint32_t child : flame.nodes[boxes[next].node].children) {
            const FlameNode& node = flame.nodes[child];
            if (shareOf(node.total, whole.total) * width < narrowest)
                break;
            boxes.push_back({child, shareOf(node.offset - whole.offset, whole.total) * width,
                             shareOf(node.total, whole.total) * width});
        }
    }
    return boxes;
}

Text flameTitle(const FlameOptions& options) {
    static const std::array titles{
        Text::tr("Device time by stack"), Text::tr("Device time by module"), Text::tr("Host time"),
        Text::tr("Device time by phase"), Text::tr("Device time by layer"),  Text::tr("Device time by range"),
        Text::tr("Device time by class"), Text::tr("Device time by stage"),  Text::tr("Device time by stream")};
    return titles[static_cast<std::size_t>(options.source)];
}

Text flameLabel(const Dataset& data, const Flame& flame, std::uint32_t node) {
    const FlameFrame frame = flame.nodes[node].frame;
    switch (frame.kind) {
    case FrameKind::Root:
        return Text::tr("All");
    case FrameKind::Own:
    case FrameKind::Library:
        return Text::literal(data.frame(frame.text).brief());
    case FrameKind::Module:
        return Text::literal(data.text(frame.text).remove("nn.Module:").trimmed());
    case FrameKind::Group:
        return placeLabel(keyOfFlame(flame.options.source).value_or(GroupKey::Range), data.text(frame.text));
    case FrameKind::Forward:
        return Text::tr("forward");
    case FrameKind::Backward:
        return Text::tr("backward");
    case FrameKind::Unknown:
        return flame.options.source == FlameSource::Module ? Text::tr("(in no module)") : Text::tr("(no stack)");
    case FrameKind::Thread:
        return Text::tr("Thread %1").arg(data.text(frame.text));
    default:
        return Text::literal(demangled(data.text(frame.text)) + (frame.core == CoreKind::AiCpu ? " (AI CPU)" : ""));
    }
}

Text flameDescription(const Dataset& data, const Flame& flame, std::uint32_t node) {
    const FlameNode& own = flame.nodes[node];
    const bool isPython = own.frame.kind == FrameKind::Own || own.frame.kind == FrameKind::Library;
    const bool ofHost = flame.options.source == FlameSource::Host;
    return Text::lines(
        {isPython ? Text::literal(data.text(own.frame.text)) : flameLabel(data, flame, node),
         Text::list({Text::literal(formatDuration(own.total)),
                     Text::literal(formatShare(shareOf(own.total, flame.total()))),
                     !ofHost                  ? kernelCount(own.count)
                     : flame.options.bottomUp ? Text()
                                              : Text::tr("self %1").arg(formatDuration(flame.selfOf(node))),
                     own.aiCpu > 0 ? Text::tr("%1 on the AI CPU").arg(formatDuration(own.aiCpu)) : Text()})});
}

std::uint32_t flameColour(FlameFrame frame) {
    switch (frame.kind) {
    case FrameKind::Own:
        return 0xF3E08A;
    case FrameKind::Module:
        return 0xBFE3D0;
    case FrameKind::Forward:
    case FrameKind::Operator:
    case FrameKind::Group:
        return 0xCFE2F3;
    case FrameKind::Backward:
        return 0xCBBDE8;
    case FrameKind::Kernel:
        return lightened(coreKindColour(frame.core));
    default:
        return 0xD5D9DD;
    }
}

std::vector<std::pair<Text, std::uint32_t>> flameLegend(const Flame& flame) {
    std::set<std::pair<FrameKind, CoreKind>> present;
    for (const FlameNode& node : flame.nodes)
        present.emplace(node.frame.kind, node.frame.core);
    const std::map<FrameKind, Text> names{{FrameKind::Own, Text::tr("Your code")},
                                          {FrameKind::Library, Text::tr("Libraries")},
                                          {FrameKind::Module, Text::tr("Modules")}};
    std::vector<std::pair<Text, std::uint32_t>> legend;
    for (const auto& [kind, core] : present)
        if (kind == FrameKind::Kernel || names.contains(kind))
            legend.emplace_back(kind == FrameKind::Kernel ? coreKindName(core) : names.at(kind),
                                flameColour({kind, core}));
    return legend;
}

Flame withoutCommunication(const Flame& flame) {
    std::vector<FlameNode> nodes = flame.nodes;
    const auto isCommunication = [](const FlameNode& node) {
        return node.frame.kind == FrameKind::Kernel && node.frame.core == CoreKind::Communication;
    };
    for (std::uint32_t node = 1; node < nodes.size(); ++node) {
        for (std::uint32_t above = node; above != 0 && isCommunication(nodes[node]);) {
            above = nodes[above].parent;
            nodes[above].total -= nodes[node].total;
            nodes[above].count -= nodes[node].count;
        }
    }
    Flame rest{flame.options, {nodes.front()}};
    for (std::uint32_t parent = 0; parent < rest.nodes.size(); ++parent) {
        std::vector<std::uint32_t> children = std::exchange(rest.nodes[parent].children, {});
        std::erase_if(children,
                      [&](std::uint32_t child) { return isCommunication(nodes[child]) || nodes[child].count == 0; });
        std::ranges::stable_sort(children, std::greater(),
                                 [&nodes](std::uint32_t child) { return nodes[child].total; });
        Ns offset = rest.nodes[parent].offset;
        for (const std::uint32_t child : children) {
            rest.nodes[parent].children.push_back(rest.nodes.size());
            FlameNode& kept = rest.nodes.emplace_back(std::move(nodes[child]));
            kept.parent = parent;
            kept.offset = std::exchange(offset, offset + kept.total);
        }
    }
    return rest;
}

FlameMatches searchFlame(const Dataset& data, const Flame& flame, const QString& words, Language language) {
    const QStringList wanted = words.simplified().split(' ', Qt::SkipEmptyParts);
    FlameMatches matches{std::vector<bool>(flame.nodes.size())};
    std::vector<bool> isCounted(flame.nodes.size());
    std::map<std::tuple<FrameKind, CoreKind, StringId>, bool> known;
    for (std::uint32_t node = 1; node < flame.nodes.size() && !wanted.isEmpty(); ++node) {
        const FlameNode& own = flame.nodes[node];
        const auto [answer, isNew] = known.try_emplace({own.frame.kind, own.frame.core, own.frame.text});
        if (isNew) {
            const QString text = flameLabel(data, flame, node).in(language) + ' ' + data.text(own.frame.text);
            answer->second = std::ranges::all_of(
                wanted, [&text](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
        }
        matches.ofNode[node] = answer->second;
        isCounted[node] = answer->second || isCounted[own.parent];
        matches.total += answer->second && !isCounted[own.parent] ? own.total : 0;
    }
    return matches;
}

} // namespace npulens
