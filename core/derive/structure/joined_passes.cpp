#include "core/derive/structure/joined_passes.h"

#include <span>

namespace npulens {
namespace {

/// `round` holds the layers from one update of the parameters to the next.
void partPassesOfRound(const MainLine& line, std::span<LayerSpan> round) {
    const auto runFrom = [&round](std::ptrdiff_t first) {
        std::ptrdiff_t end = first + 1;
        while (end < std::ssize(round) && !round[end].opensPass && round[end].phase == round[first].phase)
            ++end;
        return end - first;
    };
    const std::ptrdiff_t chunk = runFrom(0);
    const std::ptrdiff_t lacking = std::ranges::count(round, Phase::Backward, &LayerSpan::phase) -
                                   std::ranges::count(round, Phase::Forward, &LayerSpan::phase);
    if (round.front().phase != Phase::Forward || lacking <= 0 || lacking % chunk != 0)
        return;

    std::vector<std::ptrdiff_t> joined;
    bool hasGoneBack = false;
    for (std::ptrdiff_t index = 1; index < std::ssize(round); ++index) {
        const LayerSpan& before = round[index - 1];
        const LayerSpan& span = round[index];
        hasGoneBack = hasGoneBack || goesBack(before.phase);
        if (!span.opensPass || !line.any(before.end, span.begin + 1, followsSend))
            continue;
        // This schedule sends after each forward pass, so the capture has only missed the first ones.
        if (hasGoneBack && before.phase == Phase::Forward)
            return;
        // The backward passes that drain the pipeline come last, and have no forward pass before them.
        if (span.phase == Phase::Recompute && std::ssize(joined) * chunk < lacking && runFrom(index) >= chunk &&
            index + chunk < std::ssize(round) &&
            !line.any(span.begin, span.end, [](const LineKernel& kernel) { return goesBack(kernel.told); }))
            joined.push_back(index);
    }
    if (std::ssize(joined) * chunk != lacking)
        return;
    for (const std::ptrdiff_t first : joined) {
        for (LayerSpan& span : round.subspan(first, chunk))
            span.phase = Phase::Forward;
        round[first + chunk].opensPass = true;
    }
}

} // namespace

void partJoinedPasses(const MainLine& line, LayerSpans& spans) {
    const auto opensRound = [&](std::size_t index) {
        return line.any(spans[index - 1].end, spans[index].begin + 1,
                        [](const LineKernel& kernel) { return kernel.opensStep || kernel.has(trait::optimizer); });
    };
    for (std::size_t first = 0, end = 0; first < spans.size(); first = end) {
        for (end = first + 1; end < spans.size() && !opensRound(end);)
            ++end;
        partPassesOfRound(line, std::span(spans).subspan(first, end - first));
    }
}

} // namespace npulens
