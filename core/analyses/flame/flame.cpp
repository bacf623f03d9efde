#include "core/analyses/flame/flame.h"

#include "core/base/append.h"
#include "core/derive/structure/structure.h"
#include "core/query/grouping.h"
#include "core/query/rank_scope.h"

#include <algorithm>

namespace npulens {
namespace {

using Kind = FlameFrame::Kind;
using Path = std::vector<FlameFrame>;

quint64 keyOf(FlameFrame frame) {
    return static_cast<quint64>(frame.text) << 16 | static_cast<quint64>(frame.kind) << 8 |
           static_cast<quint64>(frame.core);
}

FlameFrame pythonFrame(const Dataset& data, StringId text) {
    const bool isModule = data.profile().strings->view(text).starts_with("nn.Module:");
    return {.kind = isModule ? Kind::Module : data.isLibrary(text) ? Kind::Library : Kind::Own, .text = text};
}

/// From outermost first to as the flame shows it.
Path arranged(const Path& path, const FlameOptions& options) {
    Path shown;
    for (const FlameFrame frame : path) {
        if (options.foldsLibraries && frame.kind == Kind::Library && !shown.empty() &&
            shown.back().kind == Kind::Library)
            shown.pop_back();
        shown.push_back(frame);
    }
    if (options.bottomUp)
        std::ranges::reverse(shown);
    return shown;
}

class FlameBuilder {
public:
    explicit FlameBuilder(const FlameOptions& options) : m_flame{options} {}

    std::uint32_t child(std::uint32_t parent, FlameFrame frame) {
        std::uint32_t& number = m_numbers[{parent, keyOf(frame)}];
        if (number == 0) {
            number = m_flame.nodes.size();
            m_flame.nodes.push_back({frame, parent, m_flame.nodes[parent].depth + 1});
        }
        return number;
    }

    FlameNode& operator[](std::uint32_t node) { return m_flame.nodes[node]; }

    FlameNode& leafOf(const Path& path) {
        std::uint32_t node = 0;
        for (const FlameFrame frame : arranged(path, m_flame.options))
            node = child(node, frame);
        return m_flame.nodes[node];
    }

    /// Until now, each node holds only its own time.
    Flame finish(const Dataset& data) {
        std::vector<FlameNode>& nodes = m_flame.nodes;
        for (std::uint32_t number = nodes.size(); number-- > 1;) {
            FlameNode& parent = nodes[nodes[number].parent];
            parent.total += nodes[number].total;
            parent.aiCpu += nodes[number].aiCpu;
            parent.count += nodes[number].count;
            parent.children.push_back(number);
        }
        for (FlameNode& node : nodes) {
            std::ranges::sort(node.children, {}, [&](std::uint32_t child) {
                const FlameFrame& frame = nodes[child].frame;
                return std::tuple(-nodes[child].total, frame.kind, frame.core,
                                  data.profile().strings->view(frame.text));
            });
            Ns offset = node.offset;
            for (const std::uint32_t child : node.children)
                nodes[child].offset = std::exchange(offset, offset + nodes[child].total);
        }
        return std::move(m_flame);
    }

    const Flame& unfinished() const { return m_flame; }

private:
    Flame m_flame;
    QHash<std::pair<std::uint32_t, quint64>, std::uint32_t> m_numbers;
};

/// Kernels that have one path.
struct Bundle {
    Path path;
    std::vector<KernelRef> kernels;
};

FlameFrame kernelFrame(const Dataset& data, KernelRef ref) {
    return {Kind::Kernel, data.coreKind(ref), static_cast<StringId>(keyValue(data, GroupKey::Type, ref))};
}

/// By the key, if there is one, and the path of modules that the model's structure gives.
std::vector<Bundle> bundlesByPlace(const Dataset& data, KernelRefs kernels, std::optional<GroupKey> key) {
    const auto intern = [&data](const QString& text) { return data.profile().strings->intern(text.toStdString()); };
    const Partition parts(data, kernels,
                          {key.value_or(GroupKey::Module), GroupKey::Module, GroupKey::Type, GroupKey::Core});
    std::vector<Bundle> bundles(parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const KernelRef ref = parts.kernels(part).front();
        Path& path = bundles[part].path;
        if (key)
            path.push_back({.kind = Kind::Group, .text = intern(Condition::like(data, *key, ref).value)});
        for (const QString& name : Condition::like(data, GroupKey::Module, ref).value.split('/', Qt::SkipEmptyParts))
            path.push_back({.kind = Kind::Module, .text = intern(name)});
        if (path.empty())
            path.push_back({Kind::Unknown});
        path.push_back(kernelFrame(data, ref));
        bundles[part].kernels.assign(parts.kernels(part).begin(), parts.kernels(part).end());
    }
    return bundles;
}

std::vector<Bundle> bundlesByStack(const Dataset& data, KernelRefs kernels, FlameSource source) {
    const auto column = source == FlameSource::Module ? &KernelTable::modules : &KernelTable::stack;
    std::vector<bool> hasBackward(data.profile().stacks->size());
    std::vector<Bundle> bundles;
    QHash<std::pair<quint64, quint64>, std::size_t> numbers;
    for (const KernelRef ref : kernels) {
        const auto stack = static_cast<quint64>(data.at(column, ref));
        const bool isBackward = data.at(&KernelTable::stackOrigin, ref).backward;
        hasBackward[stack] = hasBackward[stack] || isBackward;
        const quint64 place = stack != 0 ? stack << 2 | (isBackward ? 2 : 0)
                                         : static_cast<quint64>(data.at(&KernelTable::hostOperator, ref)) << 2 | 1;
        std::size_t& numberPlusOne =
            numbers[{place, keyValue(data, GroupKey::Type, ref) << 32 | keyValue(data, GroupKey::Core, ref)}];
        if (numberPlusOne == 0) {
            bundles.emplace_back();
            numberPlusOne = bundles.size();
        }
        bundles[numberPlusOne - 1].kernels.push_back(ref);
    }
    for (Bundle& bundle : bundles) {
        const KernelRef ref = bundle.kernels.front();
        const StackId stack = data.at(column, ref);
        for (const StringId frame : data.profile().stacks->frames(stack))
            bundle.path.push_back(pythonFrame(data, frame));
        std::ranges::reverse(bundle.path);
        if (stack == StackId::None) {
            bundle.path.push_back({Kind::Unknown});
            if (const StringId op = data.at(&KernelTable::hostOperator, ref); op != StringId::None)
                bundle.path.push_back({.kind = Kind::Operator, .text = op});
        } else if (hasBackward[static_cast<std::size_t>(stack)]) {
            bundle.path.push_back({data.at(&KernelTable::stackOrigin, ref).backward ? Kind::Backward : Kind::Forward});
        }
        bundle.path.push_back(kernelFrame(data, ref));
    }
    return bundles;
}

std::vector<Bundle> bundlesOf(const Dataset& data, KernelRefs kernels, FlameSource source) {
    if (source == FlameSource::Stack)
        return bundlesByStack(data, kernels, source);
    if (source != FlameSource::Module)
        return bundlesByPlace(data, kernels, keyOfFlame(source));
    std::vector<KernelRef> recorded;
    std::vector<KernelRef> inferred;
    for (const KernelRef ref : kernels)
        (structureOf(data.profile(), ref.rank).modulesFrom == StructureSource::Kernels ? inferred : recorded)
            .push_back(ref);
    std::vector<Bundle> bundles = bundlesByStack(data, recorded, source);
    append(bundles, bundlesByPlace(data, inferred, std::nullopt));
    return bundles;
}

struct HostCall {
    Ns start = 0;
    Ns end = 0;
    FlameFrame frame;
};

std::map<std::int64_t, std::vector<HostCall>> callsByThread(const Dataset& data, const RankTimeline& timeline) {
    std::map<std::int64_t, std::vector<HostCall>> threads;
    QHash<StringId, FlameFrame> frames;
    for (const Lane& lane : timeline.lanes) {
        if (lane.key.kind != LaneKind::Python && lane.key.kind != LaneKind::Operators)
            continue;
        std::vector<HostCall>& calls = threads[lane.key.id];
        for (const SliceRow& row : lane.rows) {
            for (const Slice& slice : row) {
                if (lane.key.kind == LaneKind::Python && !frames.contains(slice.name))
                    frames.insert(slice.name, pythonFrame(data, slice.name));
                calls.push_back({slice.start, slice.end,
                                 lane.key.kind == LaneKind::Python
                                     ? frames.value(slice.name)
                                     : FlameFrame{.kind = Kind::Operator, .text = slice.name}});
            }
        }
    }
    for (auto& [thread, calls] : threads)
        std::ranges::stable_sort(calls, {}, [](const HostCall& call) { return std::pair(call.start, -call.end); });
    return threads;
}

} // namespace

Flame deviceFlame(const Dataset& data, KernelRefs kernels, const FlameOptions& options) {
    FlameBuilder builder(options);
    for (const Bundle& bundle : bundlesOf(data, kernels, options.source)) {
        const Ns time = totalDuration(data, bundle.kernels);
        FlameNode& leaf = builder.leafOf(bundle.path);
        leaf.total += time;
        leaf.aiCpu += bundle.path.back().core == CoreKind::AiCpu ? time : 0;
        leaf.count += std::ssize(bundle.kernels);
    }
    return builder.finish(data);
}

std::vector<KernelRef> kernelsOfNode(const Dataset& data, KernelRefs kernels, const Flame& flame, std::uint32_t node) {
    const Path wanted = flame.pathOf(node);
    std::vector<KernelRef> found;
    for (const Bundle& bundle : bundlesOf(data, kernels, flame.options.source))
        if (const Path path = arranged(bundle.path, flame.options);
            path.size() >= wanted.size() && std::equal(wanted.begin(), wanted.end(), path.begin()))
            found.insert(found.end(), bundle.kernels.begin(), bundle.kernels.end());
    std::ranges::sort(found);
    return found;
}

Flame hostFlame(const Dataset& data, const Rank& rank, const RankTimeline& timeline, const Filter& filter,
                const FlameOptions& options) {
    const std::optional<Coverage> scope = hostScope(rank, filter);
    FlameBuilder calls({});
    for (const auto& [thread, ofThread] : callsByThread(data, timeline)) {
        const std::uint32_t root =
            calls.child(0, {.kind = Kind::Thread, .text = data.profile().strings->intern(std::to_string(thread))});
        std::vector<std::pair<Ns, std::uint32_t>> open;
        for (HostCall call : ofThread) {
            while (!open.empty() && open.back().first <= call.start)
                open.pop_back();
            // A record_function() range opens in one function and closes in another, so it is no frame of either.
            if (!open.empty() && call.end > open.back().first && call.frame.kind == Kind::Operator)
                continue;
            call.end = open.empty() ? call.end : std::min(call.end, open.back().first);
            const Ns time = scope ? scope->within(call.start, call.end) : call.end - call.start;
            const std::uint32_t node = calls.child(open.empty() ? root : open.back().second, call.frame);
            calls[node].total += time;
            if (!open.empty())
                calls[open.back().second].total -= time;
            open.emplace_back(call.end, node);
        }
    }
    FlameBuilder builder(options);
    for (std::uint32_t node = 1; node < calls.unfinished().nodes.size(); ++node)
        if (calls[node].total > 0)
            builder.leafOf(calls.unfinished().pathOf(node)).total += calls[node].total;
    return builder.finish(data);
}

} // namespace npulens
