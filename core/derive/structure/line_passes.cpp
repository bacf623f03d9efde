#include "core/derive/structure/line_passes.h"

namespace npulens {
namespace {

Phase directionOf(Phase phase) {
    return goesBack(phase) ? Phase::Backward : phase;
}

/// A model without layers: each stretch of one direction is a pass, and sends and steps part those that hold work.
std::vector<LinePass> passesOfPhases(const MainLine& line, const std::vector<Phase>& phases) {
    constexpr Traits work = trait::matrix | trait::attention | trait::forward | trait::backward;
    const bool trains = std::ranges::any_of(phases, goesBack);
    const auto goesOn = [&](LineIndex index) {
        const bool opensStep = line.table.step[line[index].row] != line.table.step[line[index - 1].row];
        return directionOf(phases[index]) == directionOf(phases[index - 1]) && !followsBreak(line[index]) &&
               !line[index].has(trait::wholePass) && (trains || !opensStep);
    };
    std::vector<LinePass> passes;
    for (LineIndex begin = 0, end = 0; begin < line.size(); begin = end) {
        for (end = begin + 1; end < line.size() && goesOn(end);)
            ++end;
        const Phase phase = directionOf(phases[begin]);
        if ((phase == Phase::Forward || phase == Phase::Backward) && line.any(begin, end, work))
            passes.push_back({begin, end, phase});
    }
    return passes;
}

std::vector<LinePass> passesOfSpans(const LayerSpans& spans) {
    std::vector<LinePass> passes;
    for (std::size_t index = 0; index < spans.size(); ++index) {
        if (spans[index].opensPass)
            passes.push_back({spans[index].begin, 0, directionOf(spans[index].phase), index});
        passes.back().end = spans[index].end;
        passes.back().endSpan = index + 1;
    }
    return passes;
}

std::int32_t layersOfPass(const LinePass& pass, const LayerSpans& spans) {
    return static_cast<std::int32_t>(std::count_if(
        spans.begin() + static_cast<LineIndex>(pass.firstSpan), spans.begin() + static_cast<LineIndex>(pass.endSpan),
        [&pass](const LayerSpan& span) { return span.phase == pass.phase; }));
}

/// In training, rows of layers of different lengths with no send between them are parts of one model, such as a vision
/// tower and its language model.
void joinTowers(const MainLine& line, LayerSpans& spans) {
    const std::vector<LinePass> passes = passesOfSpans(spans);
    if (std::ranges::count(passes, Phase::Backward, &LinePass::phase) == 0)
        return;
    for (std::size_t index = 1; index < passes.size(); ++index) {
        const LinePass& before = passes[index - 1];
        const LinePass& pass = passes[index];
        if (before.phase == pass.phase && layersOfPass(before, spans) != layersOfPass(pass, spans) &&
            !line.any(before.end, spans[pass.firstSpan].end, followsBreak) &&
            !line.any(before.end, pass.begin, trait::optimizer))
            spans[pass.firstSpan].opensPass = false;
    }
}

void numberLayers(const std::vector<LinePass>& passes, LayerSpans& spans) {
    std::map<std::int32_t, std::int64_t> layersInPassesOf;
    for (const LinePass& pass : passes)
        if (const std::int32_t count = layersOfPass(pass, spans); pass.phase == Phase::Forward)
            layersInPassesOf[count] += count;
    const auto usual = std::ranges::max_element(layersInPassesOf, {},
                                                [](const auto& each) { return std::pair(each.second, each.first); });
    for (const LinePass& pass : passes) {
        const std::int32_t count = layersOfPass(pass, spans);
        const std::int32_t whole = usual != layersInPassesOf.end() ? std::max(count, usual->first) : count;
        // The capture may begin within a pass. A backward pass stops early above frozen layers.
        const bool isFirst = &pass == &passes.front();
        const bool isCut = isFirst && pass.phase == Phase::Forward && layersInPassesOf[count] == count;
        std::int32_t next = pass.phase == Phase::Forward                  ? (isCut ? whole - count : 0)
                            : isFirst || layersInPassesOf.contains(count) ? count - 1
                                                                          : whole - 1;
        for (std::size_t index = pass.firstSpan; index < pass.endSpan;) {
            std::size_t end = index;
            while (end < pass.endSpan && spans[end].phase == Phase::Recompute)
                ++end;
            if (end == index)
                spans[index++].layer = pass.phase == Phase::Forward ? next++ : next--;
            for (; index < end; ++index)
                spans[index].layer = std::max(0, next - static_cast<std::int32_t>(end - 1 - index));
        }
    }
}

/// Where a pass gives way to the next of the same direction.
LineIndex cutBetween(const MainLine& line, const LinePass& before, const LinePass& after) {
    if (const LineIndex parted = line.first(before.end, after.begin + 1, followsBreak); parted <= after.begin)
        return parted;
    const LineIndex lookup = line.last(before.end, after.begin, trait::lookup);
    if (after.phase == Phase::Backward)
        return lookup < after.begin ? lookup + 1 : before.end;
    // The device waits longest for the host between the sampling of one pass and the inputs of the next.
    const LineIndex head = line.last(before.end, lookup, trait::matrix | trait::loss);
    const auto idleBefore = [&line](LineIndex index) {
        return line.table.start[line[index].row] - line.table.end(line[index - 1].row);
    };
    LineIndex cut = lookup;
    for (LineIndex index = head < lookup ? head + 1 : before.end; index < lookup; ++index)
        if (idleBefore(index) > idleBefore(cut))
            cut = index;
    return cut;
}

/// The embedding, the head and the loss belong to the pass beside them.
void takeInSurroundings(const MainLine& line, const std::vector<Phase>& phases, std::vector<LinePass>& passes) {
    LineIndex floor = 0;
    for (std::size_t index = 0; index < passes.size(); ++index) {
        LinePass& pass = passes[index];
        while (pass.begin > floor && directionOf(phases[pass.begin - 1]) == pass.phase &&
               !followsBreak(line[pass.begin]))
            --pass.begin;
        const LinePass* next = index + 1 < passes.size() ? &passes[index + 1] : nullptr;
        const LineIndex limit = next == nullptr ? line.size() : next->begin;
        LineIndex end = pass.end;
        while (end < limit && directionOf(phases[end]) == pass.phase && !line[end].opensStep)
            ++end;
        if (next != nullptr && end == limit && next->phase == pass.phase)
            end = cutBetween(line, pass, *next);
        // A send that overlaps may start before the loss is done.
        const LineIndex work = line.last(pass.end, end, trait::matrix | trait::loss | trait::backward);
        floor = pass.end = line.first(work < end ? work + 1 : pass.end, end, followsSend);
    }
}

} // namespace

std::vector<LinePass> findLinePasses(const MainLine& line, const std::vector<Phase>& phases, LayerSpans& spans) {
    if (spans.empty())
        return passesOfPhases(line, phases);
    const bool isNumbered = spans.front().layer != noId;
    if (!isNumbered)
        joinTowers(line, spans);
    std::vector<LinePass> passes = passesOfSpans(spans);
    if (!isNumbered)
        numberLayers(passes, spans);
    takeInSurroundings(line, phases, passes);
    return passes;
}

} // namespace npulens
