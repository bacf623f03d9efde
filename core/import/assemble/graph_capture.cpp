#include "core/import/assemble/graph_capture.h"

#include "core/import/assemble/graph_recordings.h"
#include "core/import/assemble/loader.h"
#include "core/model/pass_marks.h"

namespace npulens {
namespace {

using ReplayRows = std::span<const qsizetype>;
using GraphNodes = std::vector<GraphNode>;

/// For each kernel, the next node of its name. Empty unless the graph has just these kernels.
GraphNodes nodesByName(const std::vector<StringId>& names, const GraphRecording& graph) {
    std::map<StringId, std::vector<const GraphNode*>> waiting;
    for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend(); ++node)
        waiting[node->kernel].push_back(&*node);
    GraphNodes nodes;
    nodes.reserve(names.size());
    for (const StringId name : names) {
        std::vector<const GraphNode*>& alike = waiting[name];
        if (alike.empty())
            return {};
        nodes.push_back(*alike.back());
        alike.pop_back();
    }
    return nodes;
}

/// Without names, order is all there is. It is right if the layers' calls of an operator keep meeting the same kernel.
/// A few may not, as where every other layer attends to a window.
GraphNodes nodesByOrder(const std::vector<StringId>& names, const GraphRecording& graph) {
    std::map<std::tuple<StringId, StringId, int>, StringId> kernelOfCall;
    std::size_t repeats = 0;
    std::size_t misfits = 0;
    int place = 0;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const GraphNode& node = graph.nodes[index];
        if (node.kernel != StringId::None && node.kernel != names[index])
            return {};
        place = index > 0 && node.call == graph.nodes[index - 1].call ? place + 1 : 0;
        const auto [known, isNew] =
            kernelOfCall.try_emplace({node.hostOperator, node.inputs.shapes, place}, names[index]);
        repeats += isNew ? 0 : 1;
        misfits += known->second != names[index] ? 1 : 0;
    }
    return misfits * 10 <= repeats ? graph.nodes : GraphNodes();
}

StackId sharedInnerFrames(StackId one, StackId other, StackTree& stacks) {
    if (one == other)
        return one;
    std::vector<StringId> frames = stacks.frames(one);
    frames.erase(std::ranges::mismatch(frames, stacks.frames(other)).in1, frames.end());
    return stacks.intern(frames);
}

void keepWhatAgrees(GraphNode& node, const GraphNode& other, StackTree& stacks) {
    const auto keep = [](auto& own, const auto& theirs) {
        if (own != theirs)
            own = {};
    };
    keep(node.hostOperator, other.hostOperator);
    keep(node.frameworkOperator, other.frameworkOperator);
    keep(node.modules, other.modules);
    keep(node.inputs.shapes, other.inputs.shapes);
    keep(node.inputs.dtypes, other.inputs.dtypes);
    keep(node.inputs.arguments, other.inputs.arguments);
    node.stack = sharedInnerFrames(node.stack, other.stack, stacks);
}

struct ReplayCounts {
    std::int64_t replayed = 0;
    std::int64_t joined = 0;
    std::int64_t ambiguous = 0; ///< Joined, but without the shapes, in which the graphs that fit differ.
};

class ReplayJoiner {
public:
    ReplayJoiner(Rank& rank, const std::vector<GraphRecording>& graphs, const Profile& profile, ReplayCounts& counts)
        : m_rank(rank), m_kernels(rank.kernels), m_graphs(graphs), m_stacks(*profile.stacks),
          m_marks(rank.activity.get(), *profile.strings), m_counts(counts) {
        for (const OperatorCall& call : std::as_const(m_kernels.operatorCall))
            m_lastCall = std::max(m_lastCall, call.number);
        for (const GraphRecording& graph : graphs)
            m_sizes.insert(graph.nodes.size());
    }

    void join() {
        // On a GPU, the launch tells one replay from the next.
        std::map<std::pair<std::int64_t, Ns>, std::vector<qsizetype>> replays;
        for (qsizetype row = 0; row < m_kernels.size(); ++row)
            if (m_kernels.graph.at(row) != noId && (m_rank.info.isGpu || m_kernels.role.at(row) == KernelRole::Compute))
                replays[{m_kernels.graph.at(row), m_rank.info.isGpu ? m_kernels.launchTime.at(row) : 0}].push_back(row);
        for (const auto& [key, rows] : replays) {
            m_counts.replayed += std::ssize(rows);
            if (m_rank.info.isGpu)
                joinReplay(rows);
            else
                joinRowOfReplays(rows);
        }
        if (m_kernels.stack.count(StackId::None) < m_kernels.size())
            m_rank.launchData = LaunchData::WithStacks;
        else if (m_kernels.hostOperator.count(StringId::None) < m_kernels.size())
            m_rank.launchData = LaunchData::WithoutStacks;
    }

private:
    struct Fit {
        GraphNodes nodes;
        bool lostShapes = false;
    };

    /// The capture may begin and end within a replay.
    void joinRowOfReplays(ReplayRows rows) {
        for (auto size = m_sizes.rbegin(); size != m_sizes.rend(); ++size) {
            for (const std::size_t first : {std::size_t{0}, rows.size() % *size}) {
                if (*size > rows.size() || !repeatsEvery(rows, *size) || !joinReplay(rows.subspan(first, *size)))
                    continue;
                for (std::size_t next = first + *size; next + *size <= rows.size(); next += *size)
                    joinReplay(rows.subspan(next, *size));
                return;
            }
        }
    }

    /// Side branches may trade places, so most kernels are enough.
    bool repeatsEvery(ReplayRows rows, std::size_t size) const {
        std::size_t same = 0;
        for (std::size_t index = size; index < rows.size(); ++index)
            same += m_kernels.name.at(rows[index]) == m_kernels.name.at(rows[index - size]) ? 1 : 0;
        return 2 * same >= rows.size() - size;
    }

    bool joinReplay(ReplayRows rows) {
        std::vector<StringId> names(rows.size());
        std::ranges::transform(rows, names.begin(), [this](qsizetype row) { return m_kernels.name.at(row); });
        const PassMark* mark = m_marks.at(m_kernels.callTime.at(rows.front()));
        const std::optional<std::int64_t> tokens = mark != nullptr ? mark->batch.tokens : std::nullopt;
        const auto [known, isNew] = m_fits.try_emplace({names, tokens});
        if (isNew)
            known->second = fitOf(names, tokens);
        const Fit& fit = known->second;
        for (std::size_t index = 0; index < fit.nodes.size(); ++index)
            describe(rows[index], fit.nodes[index]);
        m_lastCall += static_cast<std::uint32_t>(fit.nodes.size());
        m_counts.joined += std::ssize(fit.nodes);
        m_counts.ambiguous += fit.lostShapes ? std::ssize(fit.nodes) : 0;
        return !fit.nodes.empty();
    }

    /// An engine builds a graph for each of many sizes, often of the same kernels, and replays the least that suffices.
    Fit fitOf(const std::vector<StringId>& names, std::optional<std::int64_t> tokens) {
        std::optional<std::int64_t> size;
        for (const GraphRecording& graph : m_graphs)
            if (tokens && graph.tokens >= tokens && (!size || graph.tokens < size))
                size = graph.tokens;
        Fit fit;
        for (const GraphRecording& graph : m_graphs) {
            if (graph.nodes.size() != names.size() || (tokens && graph.tokens && graph.tokens != size))
                continue;
            const bool isNamed = std::ranges::count(graph.nodes, StringId::None, &GraphNode::kernel) == 0;
            GraphNodes nodes = isNamed ? nodesByName(names, graph) : nodesByOrder(names, graph);
            if (fit.nodes.empty()) {
                fit.nodes = std::move(nodes);
                continue;
            }
            for (std::size_t index = 0; index < nodes.size(); ++index) {
                fit.lostShapes = fit.lostShapes || fit.nodes[index].inputs.shapes != nodes[index].inputs.shapes;
                keepWhatAgrees(fit.nodes[index], nodes[index], m_stacks);
            }
        }
        return fit;
    }

    void describe(qsizetype row, const GraphNode& node) {
        m_kernels.hostOperator[row] = node.hostOperator;
        m_kernels.frameworkOperator[row] = node.frameworkOperator;
        m_kernels.stack[row] = node.stack;
        m_kernels.stackOrigin[row] = node.origin;
        m_kernels.modules[row] = node.modules;
        // An NPU's kernels have shapes of their own.
        if (!m_rank.info.isGpu || m_kernels.role.at(row) != KernelRole::Compute || node.call == 0)
            return;
        m_kernels.inputShapes[row] = node.inputs.shapes;
        m_kernels.inputDtypes[row] = node.inputs.dtypes;
        m_kernels.operatorCall[row] = {m_lastCall + node.call, node.inputs.arguments};
    }

    Rank& m_rank;
    KernelTable& m_kernels;
    const std::vector<GraphRecording>& m_graphs;
    StackTree& m_stacks;
    const PassMarks m_marks;
    ReplayCounts& m_counts;
    std::set<std::size_t> m_sizes;
    std::map<std::pair<std::vector<StringId>, std::optional<std::int64_t>>, Fit> m_fits;
    std::uint32_t m_lastCall = 0;
};

void reportGraphJoin(const ReplayCounts& counts, const QString& path, Diagnostics& diagnostics) {
    const bool isWhole = counts.joined == counts.replayed && counts.replayed > 0;
    diagnostics.push_back(
        {isWhole ? "graph-capture" : "unmatched-graphs", isWhole ? Diagnostic::Level::Note : Diagnostic::Level::Warning,
         path,
         Text::tr("Replayed kernels that take their operators and stacks from this capture: %1 of %2.")
             .arg(counts.joined)
             .arg(counts.replayed),
         isWhole ? Text()
                 : Text::tr("Profile the capture of the same graphs: the same model, settings and batch sizes.")});
    if (counts.ambiguous > 0)
        diagnostics.push_back(
            {"ambiguous-graphs", Diagnostic::Level::Warning, path,
             Text::tr("Kernels that match graphs of several sizes, and get only the shapes that those share: %1.")
                 .arg(counts.ambiguous),
             Text::tr("Profile the graph capture for one size, or keep the engine's ranges in both profiles.")});
}

} // namespace

void takeFromGraphCapture(Profile& profile, const LoadOptions& options, Progress& progress,
                          const StepPlacer& placeInSteps) {
    const LoadOptions plain{.withAllColumns = false, .kernelNames = options.kernelNames};
    const ProfilePtr capture = readProfile(options.graphCapture, plain, progress, placeInSteps, {});
    // Its first reading has met them, and its lost kernels are of no account here.
    Diagnostics known;
    std::map<const Rank*, std::vector<GraphRecording>> graphs;
    ReplayCounts counts;
    bool recordsGraphs = false;
    for (Rank& rank : profile.ranks) {
        const Rank* own = capture->findRank(rank.id);
        const Rank& source = own != nullptr ? *own : capture->ranks.front();
        // One rank's graphs may serve all, and a rank's own serve no other.
        if (graphs.size() > 1)
            std::erase_if(graphs, [&](const auto& each) { return each.first != &capture->ranks.front(); });
        const auto [found, isNew] = graphs.try_emplace(&source);
        if (isNew)
            found->second = readGraphRecordings(source, {*profile.strings, *profile.stacks, progress, known});
        recordsGraphs = recordsGraphs || !found->second.empty();
        ReplayJoiner(rank, found->second, profile, counts).join();
        rank.files += capture->unpacked ? QStringList{capture->path} : source.eventFiles;
    }
    if (!recordsGraphs)
        throw Error("no-graphs", capture->path, Text::tr("This profile does not contain a graph capture."),
                    Text::tr("Profile the host during the whole graph capture."));
    reportGraphJoin(counts, capture->path, profile.diagnostics);
}

} // namespace npulens
