#include "core/analysis/filter.h"

#include "core/text/format.h"

#include <algorithm>

namespace npulens {
namespace {

/// Tests each distinct string and stack once, however many kernels have it.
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
        auto& known = m_stacks[static_cast<std::size_t>(stack)];
        if (!known)
            known = std::ranges::any_of(m_data.profile().stacks->frames(stack),
                                        [this](StringId frame) { return finds(frame, true); });
        return *known;
    }

private:
    /// What is shown counts as well as what is stored: "main.py:354", and demangled names.
    bool finds(StringId id, bool isFrame) {
        auto& known = m_strings[static_cast<std::size_t>(id)];
        if (!known) {
            const QString text = m_data.text(id);
            known = text.contains(m_word, Qt::CaseInsensitive) ||
                    (isFrame ? Frame::parse(text).brief() : demangled(text)).contains(m_word, Qt::CaseInsensitive);
        }
        return *known;
    }

    const Dataset& m_data;
    QString m_word;
    std::vector<std::optional<bool>> m_strings;
    std::vector<std::optional<bool>> m_stacks;
};

} // namespace

bool Filter::hasCall(const Profile& profile, const Rank& rank, const Call& call) const {
    if (!rank.range)
        return profile.hasMarkerSteps || hasStep(call.key.step);
    const double start = call.start * 1e3;
    return start < static_cast<double>(rank.range->end) &&
           start + call.times[Call::Elapsed] * 1e6 > static_cast<double>(rank.range->start);
}

Filter Filter::narrowed(GroupKey key, KernelRef example) const {
    Filter result = *this;
    std::erase_if(result.constraints, [key](const Constraint& constraint) { return constraint.key == key; });
    result.constraints.push_back({key, example});
    return result;
}

std::vector<KernelRef> selectKernels(const Dataset& data, const Filter& filter) {
    const Profile& profile = data.profile();
    std::vector<StringId> cores;
    for (const std::string& core : filter.cores)
        if (const StringId id = profile.strings->find(core); id != StringId::None || core.empty())
            cores.push_back(id);

    std::vector<KernelRef> selected;
    for (std::uint32_t rank = 0; rank < profile.ranks.size(); ++rank) {
        const KernelTable& kernels = profile.ranks[rank].kernels;
        if (!filter.hasRank(profile.ranks[rank].id))
            continue;
        for (std::uint32_t row = 0; row < kernels.size(); ++row)
            if (filter.hasStep(kernels.step[row]) &&
                (filter.cores.empty() || std::ranges::find(cores, kernels.core[row]) != cores.end()))
                selected.push_back({rank, row});
    }
    for (const Constraint& constraint : filter.constraints) {
        const KeyValue wanted = keyValue(data, constraint.key, constraint.example);
        std::erase_if(selected, [&](KernelRef ref) { return keyValue(data, constraint.key, ref) != wanted; });
    }
    for (const QString& word : filter.text.simplified().split(' ', Qt::SkipEmptyParts)) {
        WordSearch search(data, word);
        std::erase_if(selected, [&search](KernelRef ref) { return !search.finds(ref); });
    }
    return selected;
}

} // namespace npulens
