#include "core/derive/host/host_doings.h"

#include "core/import/assemble/event_words.h"

#include <QHash>

namespace npulens {
namespace {

IdlePiece hostPieceOf(const HostEvent& event, IdleDetail detail) {
    return {{event.start, event.end}, {IdleCause::Host, detail}, event.name, event.stack};
}

/// What is left are ranges, such as Optimizer.step or the user's own, in which Python runs.
IdleDetail detailOfOperator(const QString& name) {
    if (name.contains("dataloader", Qt::CaseInsensitive))
        return IdleDetail::DataLoader;
    if (name.contains("dynamo_timed"))
        return IdleDetail::Compilation;
    return name.contains("::") || name.contains("Backward") || name.startsWith("acl") || name.startsWith("Hccl") ||
                   name.startsWith("nccl:") || name.startsWith("npu_") || name == "empty_tensor" ||
                   name == "record_param_comms"
               ? IdleDetail::Operator
               : IdleDetail::Python;
}

std::optional<IdleDetail> detailOfCall(const QString& name) {
    if (syncKindOf(name.toStdString()))
        return IdleDetail::SyncCall;
    if (name.contains("Compile") || name.contains("ModuleLoad"))
        return IdleDetail::Compilation;
    return name.contains("Malloc") || name.contains("Free") || name.contains("HostAlloc")
               ? std::optional(IdleDetail::Allocation)
               : std::nullopt;
}

/// Asks once for each name.
template <typename Ask>
auto onceByName(const StringPool& strings, Ask ask) {
    return [&strings, ask, known = QHash<StringId, std::invoke_result_t<Ask, QString>>()](StringId name) mutable {
        const auto found = known.constFind(name);
        return found != known.cend() ? *found : *known.insert(name, ask(strings.text(name)));
    };
}

} // namespace

void extendLayer(IdlePieces& layer, IdlePiece piece) {
    if (!layer.empty())
        piece.time.start = std::max(piece.time.start, layer.back().time.end);
    if (piece.time.length() > 0)
        layer.push_back(piece);
}

HostDoings::HostDoings(const Activity& activity, const StringPool& strings) : m_threads(activity.threads.size() + 1) {
    for (const HostEvent& event : activity.collections)
        extendLayer(m_collections, hostPieceOf(event, IdleDetail::Collection));
    addOperators(activity.operators, strings);
    addCalls(activity, strings);
    m_threads.back() = {};
}

void HostDoings::addOperators(const std::vector<HostEvent>& operators, const StringPool& strings) {
    auto detailOf = onceByName(strings, detailOfOperator);
    IdlePieces open;
    Thread* thread = nullptr;
    const auto advanceTo = [&](Ns time) {
        for (; !open.empty(); open.pop_back()) {
            IdlePiece piece = open.back();
            piece.time.end = std::min(piece.time.end, time);
            extendLayer(thread->operators, piece);
            if (open.back().time.end > time)
                break;
        }
    };
    for (const HostEvent& event : operators) {
        if (event.isInsideAten)
            continue;
        Thread* own = &m_threads[indexOf(event.thread)];
        advanceTo(own == thread ? event.start : std::numeric_limits<Ns>::max());
        thread = own;
        const IdlePiece piece = hostPieceOf(event, detailOf(event.name));
        if (piece.reason.detail == IdleDetail::DataLoader || piece.reason.detail == IdleDetail::Compilation)
            extendLayer(thread->tasks, piece);
        else
            open.push_back(piece);
    }
    advanceTo(std::numeric_limits<Ns>::max());
}

void HostDoings::addCalls(const Activity& activity, const StringPool& strings) {
    auto detailOf = onceByName(strings, detailOfCall);
    for (const HostEvent& call : activity.runtimeCalls)
        if (const std::optional<IdleDetail> detail = detailOf(call.name))
            extendLayer(m_threads[indexOf(call.thread)].calls, hostPieceOf(call, *detail));
}

} // namespace npulens
