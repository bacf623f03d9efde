#include "core/analyses/path/path_parts.h"

#include "core/base/format.h"
#include "core/derive/host/host_stalls.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/replay.h"
#include "core/derive/structure/structure.h"
#include "core/model/operator_names.h"
#include "core/model/work_colours.h"

namespace npulens {
namespace {

/// What is on the path and is no kernel and no transfer.
enum class PathWord : std::uint8_t {
    None,
    Unrecorded,
    Copy,
    Absent,
    Framework,
    Queue,
    SyncReturn,
    Launch,
    Switch,
    Idle,
    LateStart,
    Earlier
};

std::pair<const char*, Text> spell(PathWord word) {
    static const std::array<std::pair<const char*, Text>, 12> words{{
        {"", {}},
        {"unrecorded", Text::tr("Between the calls of a rank without kernels")},
        {"copy", Text::tr("Copies")},
        {"absent-rank", Text::tr("Waiting for ranks that were not captured")},
        {"framework", Text::tr("Python and the framework")},
        {"task-queue", Text::tr("The task queue's thread")},
        {"synchronisation", Text::tr("Return from a synchronisation")},
        {"launch", Text::tr("From a launch to its task")},
        {"task-switch", Text::tr("Between tasks")},
        {"idle", Text::tr("Idle for no recorded reason")},
        {"late-start", Text::tr("Before the rank's first task")},
        {"earlier-work", Text::tr("Work that was launched before the capture")},
    }};
    return words[static_cast<std::size_t>(word)];
}

PathWord wordOfPiece(const Node& node, const PathPiece& piece) {
    if (piece.what != PathPiece::What::Node)
        return piece.what == PathPiece::What::LateStart ? PathWord::LateStart
               : piece.edge == Edge::Kind::Launch       ? PathWord::Launch
                                                        : PathWord::Switch;
    switch (node.kind) {
    case NodeKind::Kernel:
    case NodeKind::Transfer:
    case NodeKind::Unsplit:
        return PathWord::None;
    case NodeKind::Unrecorded:
        return PathWord::Unrecorded;
    case NodeKind::Copy:
        return PathWord::Copy;
    case NodeKind::AbsentWait:
        return PathWord::Absent;
    case NodeKind::HostWork:
    case NodeKind::StepEnd:
        return PathWord::Framework;
    case NodeKind::QueueWork:
        return PathWord::Queue;
    case NodeKind::SyncReturn:
        return PathWord::SyncReturn;
    case NodeKind::Earlier:
        return PathWord::Earlier;
    case NodeKind::Startup:
        return PathWord::Launch;
    case NodeKind::Event:
    case NodeKind::Arrival:
        return PathWord::Switch;
    case NodeKind::Unexplained:
    case NodeKind::Gap:
    case NodeKind::InferredHost:
        break;
    }
    return PathWord::Idle;
}

struct PieceKey {
    PathKind kind = PathKind::Other;
    std::uint32_t rank = 0;
    PathWord word = PathWord::None;
    std::string_view type;
    std::int64_t layer = noId;
    StringId line = StringId::None;
    bool isKernel = false;
    std::optional<IdleDetail> stall; ///< What the host did, if not its usual work.

    auto operator<=>(const PieceKey&) const = default;
};

PieceKey keyOfPiece(const Dataset& data, const PathPiece& piece) {
    const Profile& profile = data.profile().wholeJob();
    const JobGraph& graph = graphOf(profile);
    const Node& node = graph.at(piece.node);
    PieceKey key{kindOfPiece(graph, piece), piece.node.rank, wordOfPiece(node, piece)};
    const std::uint32_t lender = graph.ranks[key.rank].lender;
    const KernelTable& kernels = profile.ranks[lender].kernels;
    const std::int32_t row = rowOfNode(profile, piece.node);
    if (row != noId) {
        key.layer = structureOf(profile, lender).places[row].layer;
        key.line = data.ownFrame(kernels.stack[row]);
    }
    if (key.word == PathWord::None) {
        key.isKernel = row != noId && lender == key.rank;
        key.type = row == noId
                       ? typeOfOperator(profile.strings->view(meetingsOf(profile).ofRank[key.rank][node.source].name))
                       : profile.strings->view(kernels.typeOrName(row));
    }
    return key;
}

std::pair<QString, Text> typeOfPart(const PieceKey& key) {
    if (const IdleReason reason{IdleCause::Host, key.stall.value_or(IdleDetail::Python)}; key.stall)
        return {idleDetailKey(reason), idleDetailTitle(reason)};
    if (key.word != PathWord::None)
        return spell(key.word);
    const QString type = QString::fromUtf8(bytesOf(key.type));
    return {type, Text::literal(demangled(type))};
}

void addPiece(const Dataset& data, const PathPiece& piece, std::map<PieceKey, Ns>& totals) {
    const PieceKey key = keyOfPiece(data, piece);
    if (key.word != PathWord::Framework && key.word != PathWord::Queue) {
        totals[key] += piece.time.length();
        return;
    }
    const HostStalls& stalls = hostStallsOf(data.profile(), key.rank);
    splitByLayer(
        key.word == PathWord::Queue ? stalls.ofQueue : stalls.ofFramework,
        piece.time.shifted(-graphOf(data.profile()).ranks[key.rank].shift),
        [&](const IdlePiece& stall) {
            PieceKey named = key;
            named.stall = stall.reason.detail;
            // A collection belongs to no line, and the data loader to its own.
            if (stall.stack != StackId::None || stall.reason.detail <= IdleDetail::DataLoader)
                named.line = data.ownFrame(stall.stack);
            totals[named] += stall.time.length();
        },
        [&](TimeRange rest) { totals[key] += rest.length(); });
}

} // namespace

Text pathKindTitle(PathKind kind) {
    static const std::array<Text, 4> titles{Text::tr("Compute"), Text::tr("Communication"), Text::tr("Host work"),
                                            Text::tr("Other")};
    return titles[static_cast<std::size_t>(kind)];
}

std::uint32_t pathKindColour(PathKind kind) {
    return kind == PathKind::Host ? hostWorkColour
                                  : coreKindColour(kind == PathKind::Compute         ? CoreKind::Cube
                                                   : kind == PathKind::Communication ? CoreKind::Communication
                                                                                     : CoreKind::Unknown);
}

PathKind kindOfPiece(const JobGraph& graph, const PathPiece& piece) {
    const Node& node = graph.at(piece.node);
    const PathWord word = wordOfPiece(node, piece);
    if (word == PathWord::None || word == PathWord::Absent)
        return node.kind == NodeKind::Kernel ? PathKind::Compute : PathKind::Communication;
    return word >= PathWord::Framework && word <= PathWord::SyncReturn ? PathKind::Host : PathKind::Other;
}

Text titleOfPiece(const JobGraph& graph, const PathPiece& piece) {
    const PathWord word = wordOfPiece(graph.at(piece.node), piece);
    return word == PathWord::None ? pathKindTitle(kindOfPiece(graph, piece)) : spell(word).second;
}

int otherWorkKey(const JobGraph& graph, const PathPiece& piece) {
    return static_cast<int>(wordOfPiece(graph.at(piece.node), piece));
}

std::vector<PathPart> pathParts(const Dataset& data, const Steps& steps) {
    const JobGraph& graph = graphOf(data.profile());
    const CriticalPath& path = criticalPathOf(data.profile());
    std::map<PieceKey, Ns> totals;
    Ns count = 0;
    for (std::size_t step = 0; step < graph.steps.size(); ++step) {
        if (!includes(steps, graph.steps[step]))
            continue;
        ++count;
        for (const PathPiece& piece : path.pieces[step])
            addPiece(data, piece, totals);
    }
    // String ids must not decide which part a rounded nanosecond goes to.
    std::vector<std::pair<PieceKey, Ns>> ordered(totals.begin(), totals.end());
    std::ranges::sort(ordered, {}, [&data](const auto& entry) {
        const PieceKey& key = entry.first;
        return std::tuple(key.kind, key.rank, key.word, key.stall, key.type, key.layer,
                          data.profile().strings->view(key.line));
    });
    std::vector<PathPart> parts;
    parts.reserve(ordered.size());
    Ns sum = 0;
    for (const auto& [key, total] : ordered) {
        const auto [type, title] = typeOfPart(key);
        const Ns before = (sum + count / 2) / count;
        sum += total;
        parts.push_back(
            {key.kind, key.rank, type, title, key.layer, key.line, key.isKernel, (sum + count / 2) / count - before});
    }
    return parts;
}

} // namespace npulens
