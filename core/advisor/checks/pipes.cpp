#include "core/advisor/checks/rank_view.h"

#include "core/base/format.h"
#include "core/query/kernel_details.h"

#include <numeric>

namespace npulens {
namespace {

using Shape = std::vector<std::int64_t>;
/// Counters, each with the ratio from which it is a bound.
using PipeLimits = std::vector<std::pair<QString, double>>;

std::vector<Shape> shapesOf(const QString& text) {
    std::vector<Shape> shapes;
    for (const QString& tensor : text.split(';')) {
        Shape& shape = shapes.emplace_back();
        for (const QString& size : tensor.split(',', Qt::SkipEmptyParts))
            shape.push_back(std::clamp<std::int64_t>(size.toLongLong(), 0, std::numeric_limits<std::int32_t>::max()));
    }
    return shapes;
}

double elementsOf(const Shape& shape) {
    return shape.empty() ? 0 : std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies<double>());
}

/// "aic_mac" and, on chips with one kind of core, "mac" are both the mac pipe.
QString pipeOf(const QString& counter) {
    return counter.startsWith("aic_") || counter.startsWith("aiv_") ? counter.mid(4) : counter;
}

bool hasPipes(const RankView& rank) {
    return !rank.compute.empty() && std::ranges::any_of(rank.kernels.pipeRatios.keys(), [](const QString& counter) {
        return pipeOf(counter) == "mte2";
    });
}

/// Kernels of one type and shape.
class Shaped {
public:
    Shaped(const RankView& rank, const Group& group)
        : m_rank(rank), m_row(group.first().row), m_ratios(pipeRatios(rank.data, group.kernels)) {}

    double ratio(const QString& counter) const {
        const auto found = std::ranges::find_if(
            m_ratios, [&](const PipeRatio& each) { return each.pipe == counter || each.pipe == pipeOf(counter); });
        // Ratios are stored as floats, in which 0.95 is a little less.
        return found == m_ratios.end() ? 0 : std::round(found->mean * 1e6) / 1e6;
    }
    QString text(QList<StringId> KernelTable::*column) const {
        return m_rank.data.text((m_rank.kernels.*column)[m_row]);
    }

    /// The busiest pipe that reaches its limit. If none does, any other pipe that is full. Else empty.
    Text bound(const PipeLimits& limits) const {
        PipeLimits full = limits;
        std::erase_if(full, [this](const auto& each) { return ratio(each.first) < each.second; });
        if (full.empty()) {
            const Limits others(m_rank.settings.rules, "operator-no-bound");
            for (const PipeRatio& each : m_ratios)
                if (others.list("pipes").contains(pipeOf(each.pipe)) && ratio(each.pipe) > others["bound_share"] &&
                    std::ranges::none_of(limits, [&](const auto& limit) {
                        return limit.first == each.pipe || pipeOf(limit.first) == each.pipe;
                    }))
                    full.emplace_back(each.pipe, 0);
        }
        return full.empty() ? Text() : describe("pipes.bound", std::ranges::max(full, {}, [this](const auto& each) {
                                                                   return ratio(each.first);
                                                               }).first);
    }

    /// Without a bound, the pipe that is nearest to its limit.
    Text boundOrHeadroom(const PipeLimits& limits) const {
        if (Text text = bound(limits); !text.isEmpty())
            return text;
        return describe("pipes.headroom", std::ranges::min(limits, {}, [this](const auto& each) {
                                              return each.second - ratio(each.first);
                                          }).first);
    }

    Text describe(const char* key, const QString& counter) const {
        return m_rank.settings.rules.text(key).with("pipe", pipeOf(counter)).with("share", formatShare(ratio(counter)));
    }

private:
    const RankView& m_rank;
    std::uint32_t m_row;
    std::vector<PipeRatio> m_ratios;
};

/// A group that `classify` says nothing about is left out.
RankOutcome classified(const RankView& rank, Rows rows,
                       const std::function<Text(const Shaped&, const Group&)>& classify) {
    std::erase_if(rows, [&rank](std::uint32_t row) { return !rank.kernels.hasSoundCounters[row]; });
    std::vector<Clue> clues = rank.clues(rows, {GroupKey::Type, GroupKey::Shape},
                                         [&](const Group& group) { return classify(Shaped(rank, group), group); });
    std::erase_if(clues, [](const Clue& clue) { return clue.detail.isEmpty(); });
    return {clues};
}

RankOutcome noBound(const RankView& rank, const Limits& limits) {
    if (!hasPipes(rank))
        return lacking("pipes");
    std::vector<const QList<float>*> counters;
    for (auto counter = rank.kernels.pipeRatios.cbegin(); counter != rank.kernels.pipeRatios.cend(); ++counter)
        if (limits.list("pipes").contains(pipeOf(counter.key())))
            counters.push_back(&counter.value());
    const auto bound = static_cast<float>(limits["bound_share"]);
    const Ns longEnough = limits.time("threshold_us");
    Rows unbound;
    bool fires = false;
    for (const std::uint32_t row : rank.compute) {
        float busiest = 0;
        for (const QList<float>* counter : counters)
            busiest = std::fmax(busiest, (*counter)[row]);
        if (busiest > 0 && busiest <= bound && rank.kernels.hasSoundCounters[row]) {
            unbound.push_back(row);
            fires = fires || rank.kernels.duration[row] > longEnough;
        }
    }
    return fires ? RankOutcome{rank.clues(unbound, {GroupKey::Type})} : RankOutcome();
}

double megabytesOf(const Shaped& kernels, const QMap<QString, QString>& widths) {
    double bytes = 0;
    for (const auto& [shapes, dtypes] : {std::pair(&KernelTable::inputShapes, &KernelTable::inputDtypes),
                                         {&KernelTable::outputShapes, &KernelTable::outputDtypes}}) {
        qsizetype tensor = 0;
        for (const Shape& shape : shapesOf(kernels.text(shapes)))
            bytes += elementsOf(shape) *
                     widths.value(canonicalDtype(kernels.text(dtypes).split(';').value(tensor++)), "2").toDouble();
    }
    return bytes / 1e6;
}

RankOutcome cube(const RankView& rank, const Limits& limits) {
    if (!hasPipes(rank))
        return lacking("pipes");
    const auto alignment = std::max<std::int64_t>(1, std::llround(limits["alignment"]));
    const auto widths = limits.table("dtype_bytes");
    bool isAligned = true;
    RankOutcome outcome = classified(
        rank, rank.ofTypes([](const QString& type) { return type.contains("matmul", Qt::CaseInsensitive); }),
        [&](const Shaped& kernels, const Group& group) {
            if (megabytesOf(kernels, widths) * static_cast<double>(group.statistics.count) < limits["least_mb"])
                return Text();
            const std::vector<Shape> inputs = shapesOf(kernels.text(&KernelTable::inputShapes));
            const QStringList formats = kernels.text(&KernelTable::inputFormats).split(';');
            for (qsizetype input = 0; input < std::min<qsizetype>(2, std::ssize(inputs)); ++input) {
                const Shape& shape = inputs[input];
                const bool isFractal = shape.size() >= 4 && formats.value(input).contains("NZ");
                const std::int64_t inner = shape.empty() ? 0
                                           : isFractal   ? shape[shape.size() - 3] * shape[shape.size() - 2]
                                                         : shape.back();
                if (inner % alignment != 0) {
                    isAligned = false;
                    return limits.text("misaligned")
                        .with("size", QString::number(inner))
                        .with("alignment", QString::number(alignment));
                }
            }
            return kernels.boundOrHeadroom({{"aic_mac", limits["mac_share"]}, {"aic_mte2", limits["mte2_share"]}});
        });
    if (!isAligned)
        outcome.hints.traits << "misaligned";
    outcome.remedy = isAligned ? "aligned" : nullptr;
    return outcome;
}

/// Head size and, unless lengths vary, sequence length. The softmax statistics show them in any layout: their shape
/// is batch, heads, sequence, 8, or tokens, heads, 8.
std::vector<std::int64_t> attentionSizes(const Shaped& kernels) {
    const std::vector<Shape> tensors =
        shapesOf(kernels.text(&KernelTable::inputShapes) + ';' + kernels.text(&KernelTable::outputShapes));
    for (const Shape& shape : std::span(tensors).subspan(1)) {
        if ((shape.size() == 3 || shape.size() == 4) && shape.back() == 8 && elementsOf(shape) > 0) {
            const std::int64_t head = std::llround(elementsOf(tensors.front()) * 8 / elementsOf(shape));
            return shape.size() == 4 ? std::vector{head, shape[2]} : std::vector{head};
        }
    }
    return {};
}

RankOutcome attention(const RankView& rank, const Limits& limits) {
    if (!hasPipes(rank))
        return lacking("pipes");
    const auto alignment = std::max<std::int64_t>(1, std::llround(limits["alignment"]));
    bool isAligned = true;
    bool hasOddLength = false;
    RankOutcome outcome =
        classified(rank, rank.ofTypes([](const QString& type) { return type.startsWith("FlashAttentionScore"); }),
                   [&](const Shaped& kernels, const Group&) {
                       const std::vector<std::int64_t> sizes = attentionSizes(kernels);
                       for (std::size_t index = 0; index < sizes.size(); ++index)
                           if (sizes[index] % alignment != 0) {
                               isAligned = false;
                               hasOddLength = hasOddLength || index > 0;
                               return limits.text(index == 0 ? "head" : "sequence")
                                   .with("size", QString::number(sizes[index]))
                                   .with("alignment", QString::number(alignment));
                           }
                       const bool isBackward = kernels.text(&KernelTable::type).endsWith("Grad");
                       return kernels.boundOrHeadroom({{"aic_mte2", limits["mte2_share"]},
                                                       {isBackward ? "aic_fixpipe" : "aiv_vec",
                                                        limits[isBackward ? "fixpipe_share" : "vec_share"]}});
                   });
    if (hasOddLength)
        outcome.hints.traits << "misaligned";
    outcome.remedy = isAligned ? "aligned" : nullptr;
    return outcome;
}

RankOutcome vectorKernels(const RankView& rank, const Limits& limits) {
    if (!hasPipes(rank))
        return lacking("pipes");
    Rows rows;
    QHash<StringId, Ns> timeOfType;
    for (const std::uint32_t row : rank.compute) {
        if (const std::string_view core = rank.view(rank.kernels.core[row]);
            core == cores::vector || core == "MIX_AIV") {
            rows.push_back(row);
            timeOfType[rank.typeOf(row)] += rank.kernels.duration[row];
        }
    }
    const Ns least = std::min<Ns>(limits.time("least_ms"),
                                  std::llround(limits["compute_share"] * static_cast<double>(rank.computeTime)));
    std::erase_if(rows, [&](std::uint32_t row) { return timeOfType.value(rank.typeOf(row)) < least; });
    return classified(rank, rows, [&](const Shaped& kernels, const Group&) {
        const double single = limits["pipe_share"];
        const PipeLimits pipes{{"aiv_mte2", single}, {"aiv_mte3", single}, {"aiv_vec", single}};
        // Pipes bind together where they take turns: none is full, but between them they fill the time.
        double together = 0;
        std::vector<Text> members;
        for (const auto& [pipe, limit] : pipes) {
            together += kernels.ratio(pipe);
            if (kernels.ratio(pipe) >= limits["member_share"])
                members.push_back(kernels.describe("pipes.share", pipe));
        }
        return together >= limits["together_share"] && members.size() > 1 && kernels.bound(pipes).isEmpty()
                   ? limits.text("together").with("pipes", Text::list(members))
                   : kernels.boundOrHeadroom(pipes);
    });
}

} // namespace

RankChecks pipeChecks() {
    return {{"operator-no-bound", noBound},
            {"cube-performance", cube},
            {"attention-performance", attention},
            {"vector-performance", vectorKernels}};
}

} // namespace npulens
