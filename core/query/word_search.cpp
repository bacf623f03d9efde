#include "core/query/word_search.h"

#include "core/base/format.h"
#include "core/model/core_title.h"
#include "core/model/dtype_names.h"

namespace npulens {

WordSearch::WordSearch(const Dataset& data, const QString& word)
    : m_data(data), m_typed(word), m_word(word),
      m_dtype(knownDtypeNames.contains(canonicalDtype(word)) ? canonicalDtype(word) : QString()),
      m_strings(data.profile().strings->size()), m_cores(data.profile().strings->size()),
      m_dtypes(m_dtype.isEmpty() ? 0 : data.profile().strings->size()), m_stacks(data.profile().stacks->size()) {}

bool WordSearch::finds(KernelRef ref) {
    return finds(m_data.rank(ref).kernels, ref.row);
}

bool WordSearch::findsAnywhere() {
    constexpr qsizetype rowsAtOnce = 1 << 15;
    std::vector<std::pair<const KernelTable*, qsizetype>> batches;
    for (const Rank& rank : m_data.profile().wholeJob().ranks)
        for (qsizetype row = 0; row < rank.kernels.size(); row += rowsAtOnce)
            batches.emplace_back(&rank.kernels, row);
    std::atomic<bool> isFound = false;
    parallelFor(batches.size(), [&](std::size_t batch, std::size_t) {
        const auto [kernels, first] = batches[batch];
        const qsizetype end = std::min(kernels->size(), first + rowsAtOnce);
        for (qsizetype row = first; row < end && !isFound.load(std::memory_order_relaxed); ++row)
            if (finds(*kernels, row))
                isFound = true;
    });
    return isFound;
}

bool WordSearch::finds(const KernelTable& kernels, qsizetype row) {
    const auto hasThatDtype = [this](StringId cell) { return hasDtype(m_data.text(cell), m_dtype); };
    if (!m_dtype.isEmpty() &&
        (m_dtypes.of(kernels.inputDtypes[row], hasThatDtype) || m_dtypes.of(kernels.outputDtypes[row], hasThatDtype)))
        return true;
    for (const auto column :
         {&KernelTable::name, &KernelTable::type, &KernelTable::core, &KernelTable::hostOperator,
          &KernelTable::inputDtypes, &KernelTable::outputDtypes, &KernelTable::inputShapes, &KernelTable::outputShapes})
        if (finds((kernels.*column)[row], false))
            return true;
    if (m_cores.of(kernels.core[row],
                   [this](StringId core) { return coreTitleHas(m_data.profile().strings->view(core), m_typed); }))
        return true;
    return m_stacks.of(kernels.stack[row], [this](StackId stack) {
        return std::ranges::any_of(m_data.profile().stacks->frames(stack),
                                   [this](StringId frame) { return finds(frame, true); });
    });
}

/// What is shown counts as well as what is stored: "main.py:354", and demangled names.
bool WordSearch::finds(StringId text, bool isFrame) {
    return m_strings.of(text, [this, isFrame](StringId id) {
        const std::string_view stored = m_data.profile().strings->view(id);
        return m_word.isIn(stored) || (isFrame ? m_word.isIn(m_data.frame(id).brief())
                                               : stored.starts_with("_Z") && m_word.isIn(demangled(m_data.text(id))));
    });
}

} // namespace npulens
