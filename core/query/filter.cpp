#include "core/query/filter.h"

#include "core/base/decimal.h"
#include "core/base/format.h"
#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>

namespace npulens {
namespace {

/// Tests each distinct string and stack once, however many kernels have it. Thread-safe.
class WordSearch {
public:
    WordSearch(const Dataset& data, QString word)
        : m_data(data), m_word(std::move(word)), m_strings(data.profile().strings->size()),
          m_stacks(data.profile().stacks->size()) {}

    bool finds(KernelRef ref) {
        for (const auto column : {&KernelTable::name, &KernelTable::type, &KernelTable::core,
                                  &KernelTable::hostOperator, &KernelTable::inputDtypes, &KernelTable::outputDtypes,
                                  &KernelTable::inputShapes, &KernelTable::outputShapes})
            if (finds(m_data.at(column, ref), false))
                return true;
        const StackId stack = m_data.at(&KernelTable::stack, ref);
        return remembered(m_stacks[static_cast<std::size_t>(stack)], [&] {
            return std::ranges::any_of(m_data.profile().stacks->frames(stack),
                                       [this](StringId frame) { return finds(frame, true); });
        });
    }

private:
    enum class Answer : std::uint8_t { Unknown, No, Yes };

    template <typename Test>
    static bool remembered(std::atomic<Answer>& known, const Test& test) {
        if (known.load(std::memory_order_relaxed) == Answer::Unknown)
            known.store(test() ? Answer::Yes : Answer::No, std::memory_order_relaxed);
        return known.load(std::memory_order_relaxed) == Answer::Yes;
    }

    /// What is shown counts as well as what is stored: "main.py:354", and demangled names.
    bool finds(StringId id, bool isFrame) {
        return remembered(m_strings[static_cast<std::size_t>(id)], [&] {
            const std::string_view stored = m_data.profile().strings->view(id);
            // Nearly all text is ASCII and shown as it is, and converting it would take most of the time.
            if (!isFrame && !stored.starts_with("_Z") &&
                std::ranges::none_of(stored, [](unsigned char c) { return c > 127; }))
                return std::search(stored.begin(), stored.end(), m_folded.begin(), m_folded.end(),
                                   [](char own, char wanted) { return lowered(own) == wanted; }) != stored.end();
            const QString text = m_data.text(id);
            return text.contains(m_word, Qt::CaseInsensitive) ||
                   (isFrame ? Frame::parse(text).brief() : demangled(text)).contains(m_word, Qt::CaseInsensitive);
        });
    }

    const Dataset& m_data;
    QString m_word;
    std::string m_folded = m_word.toCaseFolded().toStdString();
    std::vector<std::atomic<Answer>> m_strings;
    std::vector<std::atomic<Answer>> m_stacks;
};

} // namespace

bool Filter::hasCall(const Profile& profile, const Rank& rank, const Call& call) const {
    if (!rank.range)
        return hasStep(call.key.step) && (call.key.step != noId || !profile.hasMarkerSteps);
    const double start = call.start * 1e3;
    return start < static_cast<double>(rank.range->end) &&
           start + call.times[Call::Elapsed] * 1e6 > static_cast<double>(rank.range->start);
}

Filter Filter::narrowed(const Dataset& data, GroupKey key, KernelRef example) const {
    Filter result = *this;
    std::erase_if(result.conditions, [key](const Condition& condition) { return condition.key == key; });
    result.conditions.push_back(Condition::like(data, key, example));
    return result;
}

std::vector<KernelRef> selectKernels(const Dataset& data, const Filter& filter) {
    const Profile& profile = data.profile();
    std::vector<StringId> cores;
    for (const std::string& core : filter.cores)
        if (const StringId id = profile.strings->find(core); id != StringId::None || core.empty())
            cores.push_back(id);

    // What serves other kernels from the AI CPU repeats nothing in a list of that core alone.
    const bool isOfAiCpu = filter.cores.size() == 1 && *filter.cores.begin() == npulens::cores::aiCpu;
    const auto isListed = [isOfAiCpu](KernelRole role) {
        return isCounted(role) || (isOfAiCpu && role != KernelRole::Mistimed);
    };

    std::vector<KernelRef> selected;
    for (std::uint32_t rank = 0; rank < profile.ranks.size(); ++rank) {
        const KernelTable& kernels = profile.ranks[rank].kernels;
        if (!filter.hasRank(profile.ranks[rank].id))
            continue;
        if (selected.empty() && filter.steps.empty() && filter.cores.empty())
            selected.reserve(kernels.size());
        for (std::uint32_t row = 0; row < kernels.size(); ++row)
            if (isListed(kernels.role[row]) && filter.hasStep(kernels.step[row]) &&
                (filter.cores.empty() || std::ranges::find(cores, kernels.core[row]) != cores.end()))
                selected.push_back({rank, row});
    }
    for (const Condition& condition : filter.conditions)
        keepMatching(data, condition, selected);
    for (const QString& word : filter.text.simplified().split(' ', Qt::SkipEmptyParts)) {
        WordSearch search(data, word);

        constexpr std::size_t rowsAtOnce = 1 << 15;
        std::vector<char> isFound(selected.size());
        parallelFor(selected.size() / rowsAtOnce + 1, [&](std::size_t batch, std::size_t) {
            for (std::size_t index = batch * rowsAtOnce; index < std::min(selected.size(), (batch + 1) * rowsAtOnce);
                 ++index)
                isFound[index] = static_cast<char>(search.finds(selected[index]));
        });
        std::erase_if(selected, [&](const KernelRef& ref) { return isFound[&ref - selected.data()] == 0; });
    }
    return selected;
}

} // namespace npulens
