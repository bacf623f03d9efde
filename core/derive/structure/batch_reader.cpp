#include "core/derive/structure/batch_reader.h"

#include "core/derive/structure/structure.h"
#include "core/derive/work/tensors.h"

#include <numeric>

namespace npulens {
namespace {

/// Speculation checks a few tokens of each request in one pass.
constexpr std::int64_t mostTokensOfDecodingRequest = 8;

struct PassSizes {
    std::optional<std::int64_t> tokens;
    std::optional<std::int64_t> sequences; ///< The rows of attention's block table.
    std::optional<std::int64_t> logits;    ///< The rows of the head: one for each token that is sampled or checked.
    bool isPadded = false;                 ///< The tokens may have been rounded up to the size of a graph.
};

Phase phaseOfSizes(const PassSizes& sizes) {
    if (!sizes.tokens || (!sizes.sequences && !sizes.logits))
        return Phase::Unknown;
    const std::int64_t tokens = *sizes.tokens;
    const std::int64_t requests = sizes.sequences.value_or(sizes.logits.value_or(0));
    if (tokens > requests * mostTokensOfDecodingRequest)
        return Phase::Prefill;
    // A pipeline's earlier stages have no head. One short prompt must not pass for speculation there.
    const std::int64_t answered = sizes.logits                             ? std::max(*sizes.logits, requests)
                                  : requests > 1 && tokens % requests == 0 ? tokens
                                                                           : requests;
    return tokens <= answered || (sizes.isPadded && tokens < 2 * answered) ? Phase::Decode : Phase::Prefill;
}

bool isPlainProduct(const LineKernel& kernel) {
    return kernel.has(trait::matrix) && !kernel.has(trait::batched | trait::experts);
}

} // namespace

BatchReader::NameSigns BatchReader::signsOf(StringId name) {
    if (const auto known = m_signs.constFind(name); known != m_signs.cend())
        return *known;
    const QString text = m_strings.text(name).toLower().remove('_');
    const auto has = [&text](std::initializer_list<const char*> words) {
        return std::ranges::any_of(words, [&text](const char* word) { return text.contains(QLatin1String(word)); });
    };
    return *m_signs.insert(
        name, {has({"kvcache", "andcache", "ropecache", "scatterpa", "pagedatt", "pagedkv", "increflashatt",
                    "unifiedattention", "mlapreprocess", "mlaprolog", "mladecode", "setkvbuffer"}),
               has({"prefill", "promptflashatt", "unpadflashatt"}),
               has({"decode", "increflashatt", "pagedatt", "fwdkernelstage", "groupedkernelstage"})});
}

BatchReader::NameSigns BatchReader::signsBetween(LineIndex begin, LineIndex end) {
    NameSigns all;
    for (LineIndex index = begin; index < end; ++index) {
        const NameSigns own = signsOf(m_line[index].type);
        const bool attends = m_line[index].has(trait::attention);
        all = {all.usesCache || own.usesCache, all.prefills || (attends && own.prefills),
               all.decodes || (attends && own.decodes && !own.prefills)};
    }
    return all;
}

/// Empty if it is absent, or cannot be a tensor's.
BatchReader::Shape BatchReader::inputOf(LineIndex index, qsizetype slot) const {
    const QString text = m_strings.text(m_line.table.inputShapes[m_line[index].row]).section(';', slot, slot);
    const std::optional<Tensors> tensors = Tensors::parse(text, {}, {});
    Shape shape;
    if (tensors && (*tensors)[0].elements() > 0)
        std::ranges::transform((*tensors)[0].dimensions, std::back_inserter(shape),
                               [](double size) { return static_cast<std::int64_t>(size); });
    return shape;
}

std::optional<std::int64_t> BatchReader::rowsOfProduct(LineIndex index) const {
    const std::uint32_t row = m_line[index].row;
    // Blocks of FRACTAL_NZ round the rows up to 16.
    if (m_strings.text(m_line.table.inputFormats[row]).section(';', 0, 0).contains("NZ"))
        return std::nullopt;
    Shape left = inputOf(index, 0);
    // aten::addmm lists its bias first.
    if (left.size() == 1)
        left = inputOf(index, 1);
    if (left.size() < 2)
        return std::nullopt;
    return std::accumulate(left.begin(), left.end() - 1, std::int64_t{1}, std::multiplies());
}

std::optional<std::int64_t> BatchReader::rowsOfBlockTable(LineIndex attention) const {
    const QString dtypes = m_strings.text(m_line.table.inputDtypes[m_line[attention].row]);
    for (int slot = 3; slot <= dtypes.count(';'); ++slot)
        if (dtypeAt(dtypes, slot) == "INT32")
            if (const Shape shape = inputOf(attention, slot); shape.size() == 2)
                return shape[0];
    return std::nullopt;
}

std::optional<Batch> BatchReader::of(const LinePass& pass, const LayerSpans& spans) {
    const bool hasLayers = pass.firstSpan < pass.endSpan;
    const LineIndex begin = hasLayers ? spans[pass.firstSpan].begin : pass.begin;
    const LineIndex end = hasLayers ? spans[pass.endSpan - 1].end : pass.end;
    const auto isReplayed = [this](LineIndex index) { return m_line.table.graph[m_line[index].row] != noId; };
    const LineIndex attention = m_line.first(begin, end, trait::attention);
    PassSizes sizes{.sequences = attention < end ? rowsOfBlockTable(attention) : std::nullopt};
    const NameSigns signs = signsBetween(begin, end);
    const bool isMarked = m_line.any(pass.begin, pass.end, [](const LineKernel& kernel) {
        return isServingPhase(kernel.told) && kernel.has(trait::matrix | trait::attention);
    });
    // Sparse attention in training has a table of blocks too.
    const bool keepsCache = signs.usesCache || (sizes.sequences && !m_trains);
    if (!isMarked && (attention == end || !keepsCache))
        return std::nullopt;

    if (const LineIndex product = m_line.first(begin, end, isPlainProduct); product < end) {
        sizes.tokens = rowsOfProduct(product);
        sizes.isPadded = isReplayed(product);
    }
    if (const LineIndex head = m_line.last(end, pass.end, isPlainProduct); head < pass.end)
        sizes.logits = rowsOfProduct(head);
    // Attention between the pieces of a graph gets the tokens without their padding.
    if (const Shape query = attention < end && !isReplayed(attention) ? inputOf(attention, 0) : Shape();
        query.size() == 3 && sizes.tokens && query[0] <= *sizes.tokens && 2 * query[0] > *sizes.tokens) {
        sizes.tokens = query[0];
        sizes.isPadded = false;
    }

    Batch batch{phaseOfSizes(sizes), sizes.tokens, sizes.sequences ? sizes.sequences : sizes.logits};
    // Engines keep whole graphs for decoding, since attention's work varies too much in any other pass.
    if (batch.phase == Phase::Unknown && attention < end && isReplayed(attention))
        batch.phase = Phase::Decode;
    if (batch.phase != Phase::Decode && signs.prefills && signs.decodes)
        batch.phase = Phase::Mixed;
    if (batch.phase == Phase::Unknown && signs.prefills != signs.decodes)
        batch.phase = signs.prefills ? Phase::Prefill : Phase::Decode;
    if (batch.phase == Phase::Decode && sizes.logits) {
        // The head runs outside the graph, and so without its padding.
        batch.tokens = std::min(*sizes.logits, sizes.tokens.value_or(*sizes.logits));
        batch.requests = std::min(*sizes.logits, batch.requests.value_or(*sizes.logits));
    }
    return batch;
}

} // namespace npulens
