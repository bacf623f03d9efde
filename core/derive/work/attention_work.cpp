#include "core/derive/work/attention_work.h"

#include <algorithm>
#include <cmath>

namespace npulens {
namespace {

enum class Mask : std::uint8_t { None, Causal, Either };

struct AttentionCall {
    const Tensor& query;
    const Tensor& key;
    const Tensor& value;
    bool isBackward = false;
    Mask mask = Mask::None;
    double ropeElements = 0; ///< The part of the queries that MLA passes apart.
};

/// A causal mask is aligned at the lower right.
double visiblePairs(double queries, double keys, bool isCausal) {
    const double square = std::min(queries, keys);
    return isCausal ? square * keys - square * square / 2 : queries * keys;
}

/// Over all heads and batches, for each pair of a query and a key along an axis of that many queries.
double flopsPerPair(const AttentionCall& call, double queries, bool isBackward) {
    const double scores = (call.query.elements() + call.ropeElements) / queries;
    // MLA's keys and values are one tensor.
    const double values =
        call.query.elements() / queries * (call.value.rank() > 0 ? call.value.elements() / call.key.elements() : 1);
    return 2 * (isBackward ? 3 * scores + 2 * values : scores + values);
}

/// `sequences` above 1 share the tokens in some unknown way, and equal lengths make the least work.
ShapeWork attentionOver(const AttentionCall& call, double queries, double keys, double sequences = 1) {
    if (call.query.elements() == 0 || call.key.elements() == 0)
        return {.flops = 0};
    const double perPair = flopsPerPair(call, queries, call.isBackward);
    if (!std::isfinite(perPair * keys))
        return ShapeWork::misfit();
    const double least =
        sequences * visiblePairs(queries / sequences, keys / sequences, call.mask != Mask::None) * perPair;
    return {.flops = least,
            .mostFlops = visiblePairs(queries, keys, call.mask == Mask::Causal) * perPair,
            .modelShare = call.isBackward ? 2 * flopsPerPair(call, queries, false) / perPair : 1,
            .isRange = sequences > 1 || call.mask == Mask::Either,
            .isEitherMask = sequences <= 1 && call.mask == Mask::Either,
            .maySkipWork = true};
}

/// Absent inputs may be dropped, so those after the query, key and value are known by their looks.
template <typename Test>
const Tensor* findAfterValue(const Tensors& inputs, const Test& test) {
    const auto found = std::find_if(inputs.all.begin() + std::min(3, inputs.size()), inputs.all.end(), test);
    return found != inputs.all.end() ? &*found : nullptr;
}

/// A mask of 2048 by 2048 stands for a causal one of any length. One of the scores' own size may hold anything.
Mask maskAmong(const Tensors& inputs, double queries, double keys) {
    constexpr double compressedSide = 2048;
    const Tensor* mask = findAfterValue(inputs, [](const Tensor& tensor) {
        return tensor.rank() >= 2 && (tensor.dtype == "BOOL" || tensor.dtype == "UINT8" || tensor.dtype == "INT8");
    });
    if (mask == nullptr || queries == 1)
        return Mask::None;
    const bool isCompressed = (*mask)[-1] == compressedSide && (*mask)[-2] == compressedSide &&
                              (queries != compressedSide || keys != compressedSide);
    return isCompressed ? Mask::Causal : Mask::Either;
}

/// 0 if the kernel was given no lengths.
double sequenceCountAmong(const Tensors& inputs) {
    const Tensor* lengths =
        findAfterValue(inputs, [](const Tensor& tensor) { return tensor.rank() == 1 && tensor.dtype == "INT64"; });
    return lengths != nullptr ? lengths->elements() : 0;
}

/// Whether three axes are tokens, heads and one head's width, rather than ending in the width of all heads.
bool looksPacked(const Tensor& query, double sequences) {
    constexpr double widestHead = 576;
    return query.rank() == 3 && sequences > 0 && query[2] <= widestHead;
}

/// The sequence is one of two neighbouring axes, and the batch or the heads are the other. The softmax statistics tell
/// which. Without them it is the one along which the keys are longer.
int sequenceAxis(const AttentionCall& call, const Tensor* statistics) {
    const int first = call.query.rank() == 4 ? 1 : 0;
    if (statistics != nullptr && call.query[first] != call.query[first + 1])
        return call.query[first] == (*statistics)[2] ? first : first + 1;
    if (first == 0 && (call.query[0] == call.key[0]) != (call.query[1] == call.key[1]))
        return call.query[0] == call.key[0] ? 1 : 0;
    return call.key[first] > call.key[first + 1] ? first : first + 1;
}

bool hasAttentionRanks(const AttentionCall& call) {
    return (call.query.rank() == 3 || call.query.rank() == 4) && call.key.rank() == call.query.rank();
}

/// With a cache of blocks, the table of blocks bounds the context and nothing tells it.
ShapeWork pagedAttentionWork(const AttentionCall& call, const Tensor& blocks) {
    // A pool is blocks by tokens by the rest, or has its heads before the tokens.
    const double blockSize = call.key.rank() == 3 ? call.key[1] : std::max(call.key[1], call.key[2]);
    return {.mostFlops = flopsPerPair(call, 1, false) * blocks[-1] * blockSize, .isRange = true};
}

} // namespace

ShapeWork trainingAttentionWork(const Operands& operands, bool isBackward) {
    AttentionCall call{operands.in[0], operands.in[1], operands.in[2], isBackward};
    if (!hasAttentionRanks(call))
        return ShapeWork::misfit();
    const auto areStatistics = [](const Tensor& tensor) {
        return tensor.rank() >= 3 && tensor[-1] == 8 && tensor.dtype == "FLOAT";
    };
    const Tensor* statistics = isBackward                       ? findAfterValue(operands.in, areStatistics)
                               : areStatistics(operands.out[0]) ? &operands.out[0]
                                                                : nullptr;
    const double sequences = sequenceCountAmong(operands.in);
    const bool isPacked = statistics != nullptr ? statistics->rank() == 3 : looksPacked(call.query, sequences);
    const int axis = isPacked ? 0 : sequenceAxis(call, statistics);
    call.mask = maskAmong(operands.in, call.query[axis], call.key[axis]);
    ShapeWork work = attentionOver(call, call.query[axis], call.key[axis], isPacked ? std::max(1.0, sequences) : 1);
    if (isPacked && sequences == 0 && work.fits)
        work = {.mostFlops = work.mostFlops, .modelShare = work.modelShare, .isRange = true};
    work.bytes = operands.in.bytes() + operands.out.bytes();
    return work;
}

ShapeWork inferenceAttentionWork(const WorkFormula& formula, const Operands& operands) {
    AttentionCall call{operands.in[0], operands.in[1], operands.in[2]};
    if (const Tensor& rope = operands.in[formula.places.value("query_rope", -1)]; rope.rank() >= 3)
        call.ropeElements = rope.elements();
    if (const Tensor* blocks = findAfterValue(
            operands.in, [](const Tensor& tensor) { return tensor.rank() == 2 && tensor.dtype == "INT32"; }))
        return pagedAttentionWork(call, *blocks);
    // These kernels take lists of keys and more layouts than can be told apart.
    if (!hasAttentionRanks(call))
        return {.isRange = true};
    const double sequences = sequenceCountAmong(operands.in);
    const bool isPacked = looksPacked(call.query, sequences);
    const int axis = isPacked ? 0 : sequenceAxis(call, nullptr);
    call.mask = maskAmong(operands.in, call.query[axis], call.key[axis]);
    ShapeWork work = attentionOver(call, call.query[axis], call.key[axis], isPacked ? sequences : 1);
    // Lengths beside a fixed layout mean that its tensors are filled only in part.
    if (!isPacked && sequences > 0)
        return {.mostFlops = work.mostFlops, .isRange = true};
    work.bytes = operands.in.bytes() + operands.out.bytes();
    return work;
}

ShapeWork operatorAttentionWork(const WorkFormula& formula, const Operands& operands, bool isBackward) {
    const int first = isBackward ? 1 : 0;
    const QString causal = operands.arguments.value(formula.places.value("causal", -1));
    const AttentionCall call{operands.in[first], operands.in[first + 1], operands.in[first + 2], isBackward,
                             causal.isEmpty()                     ? Mask::Either
                             : causal == "False" || causal == "0" ? Mask::None
                                                                  : Mask::Causal};
    const Tensor& ends = operands.in[formula.places.value("lengths", -1)];
    const double sequences = ends.rank() == 1 ? std::max(1.0, ends[0] - 1) : 1;
    const int axis = call.query.rank() == 3 ? 0 : formula.places.value("sequence_axis", 1);
    if (formula.places.contains("blocks")) {
        // The queries see each other, and an unknown number of cached tokens besides.
        ShapeWork work = attentionOver(call, call.query[axis], call.query[axis], sequences);
        return {.flops = work.flops, .fits = work.fits, .isRange = true};
    }
    if (!hasAttentionRanks(call))
        return ShapeWork::misfit();
    ShapeWork work = attentionOver(call, call.query[axis], call.key[axis], sequences);
    const double once = 2 * call.query.bytes() + call.key.bytes() + call.value.bytes();
    work.bytes = isBackward ? 2 * once : once;
    return work;
}

} // namespace npulens
