#include "core/derive/structure/layer_spans.h"

namespace npulens {
namespace {

struct MatrixRepeat {
    std::size_t first = 0;
    std::size_t period = 0;
    std::size_t count = 0;
};

/// The stretch with the most repeats among those that hold at least half of these matrix kernels.
MatrixRepeat longestRepeat(const MainLine& line, const std::vector<LineIndex>& matrices) {
    constexpr std::size_t longestPeriod = 32;
    const auto formOf = [&](std::size_t index) {
        const LineKernel& kernel = line[matrices[index]];
        return std::pair(kernel.type, line.table.inputShapes[kernel.row]);
    };
    MatrixRepeat best;
    for (std::size_t period = 1; period <= std::min(longestPeriod, matrices.size() / 2); ++period)
        for (std::size_t first = 0, index = 0; index + period <= matrices.size(); ++index) {
            if (index + period < matrices.size() && formOf(index) == formOf(index + period))
                continue;
            const std::size_t count = (index - first) / period + 1;
            if (count > std::max<std::size_t>(1, best.count) && 2 * count * period >= matrices.size())
                best = {first, period, count};
            first = index + 1;
        }
    if (best.count == 0)
        return {};
    // Without shapes, neighbouring products look alike by chance.
    const bool hasShapes = formOf(best.first).second != StringId::None;
    const bool convinces = hasShapes ? best.count * best.period >= 4 : best.period >= 2 && best.count >= 4;
    // What repeats with an embedding, pooling or a loss is the whole model.
    const bool isWholeModel = line.any(matrices[best.first], matrices[best.first + best.period],
                                       trait::lookup | trait::pooling | trait::loss);
    // Products with nothing to bend them, as in a benchmark's loop, are no network.
    const bool isNetwork = line.any(matrices[best.first], matrices[best.first + best.period] + 1,
                                    trait::activation | trait::norm | trait::softmax);
    return convinces && isNetwork && !isWholeModel ? best : MatrixRepeat();
}

} // namespace

LayerSpans layersByRepetition(const MainLine& line, const std::vector<Phase>& phases) {
    LayerSpans spans;
    std::size_t layers = 0;
    std::vector<LineIndex> matrices;
    const auto closePass = [&] {
        const Phase phase = matrices.empty() ? Phase::Unknown : phases[matrices.front()];
        const MatrixRepeat repeat = longestRepeat(line, matrices);
        if (phase == Phase::Forward)
            layers = repeat.count;
        if (phase != Phase::Forward && (phase != Phase::Backward || repeat.count != layers))
            return;
        for (std::size_t index = 0; index < repeat.count; ++index) {
            const std::size_t first = repeat.first + index * repeat.period;
            spans.push_back({matrices[first], matrices[first + repeat.period - 1] + 1, phase, index == 0});
        }
    };
    for (LineIndex index = 0; index < line.size(); ++index) {
        if (index > 0 && (phases[index] != phases[index - 1] || line[index].followsSend ||
                          line.table.step[line[index].row] != line.table.step[line[index - 1].row])) {
            closePass();
            matrices.clear();
        }
        if (line[index].has(trait::matrix))
            matrices.push_back(index);
    }
    closePass();
    takeInSmallKernels(line, spans);
    return spans;
}

} // namespace npulens
