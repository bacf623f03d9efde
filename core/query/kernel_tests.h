#pragma once

#include "core/base/decimal.h"
#include "core/base/parallel.h"
#include "core/derive/dataset.h"

#include <algorithm>
#include <atomic>

// What conditions and searches share, to get through a million kernels in a few milliseconds.
namespace npulens {

/// Tests each distinct string or stack once, however many kernels have it. Thread-safe.
class KnownAnswers {
public:
    /// Ids from `count` on are tested each time.
    explicit KnownAnswers(std::size_t count) : m_known(count) {}

    template <typename Id, typename Test>
    bool of(Id id, const Test& test) {
        const auto index = static_cast<std::size_t>(id);
        if (index >= m_known.size())
            return test(id);
        if (m_known[index].load(std::memory_order_relaxed) == Answer::Unknown)
            m_known[index].store(test(id) ? Answer::Yes : Answer::No, std::memory_order_relaxed);
        return m_known[index].load(std::memory_order_relaxed) == Answer::Yes;
    }

private:
    enum class Answer : std::uint8_t { Unknown, No, Yes };

    std::vector<std::atomic<Answer>> m_known;
};

/// Looks for a part of a text, in any letter case.
class TextPart {
public:
    explicit TextPart(const QString& part) : m_part(part), m_folded(part.toCaseFolded().toStdString()) {}

    bool isIn(const QString& text) const { return text.contains(m_part, Qt::CaseInsensitive); }
    bool isIn(std::string_view text) const {
        // Nearly all text is ASCII, and converting it would take most of the time.
        if (std::ranges::any_of(text, [](unsigned char c) { return c > 127; }))
            return isIn(QString::fromUtf8(bytesOf(text)));
        return m_folded.empty() ||
               std::search(text.begin(), text.end(), m_folded.begin(), m_folded.end(),
                           [](char own, char wanted) { return lowered(own) == wanted; }) != text.end();
    }

private:
    QString m_part;
    std::string m_folded;
};

/// Keeps the kernels that pass, in their order. It runs on all cores, each with its own copy of the test.
template <typename Test>
void keepWhere(std::vector<KernelRef>& kernels, const Test& passes) {
    constexpr std::ptrdiff_t rowsAtOnce = 1 << 15;
    const auto startOf = [&kernels](std::size_t batch) {
        return kernels.begin() + std::min(std::ssize(kernels), static_cast<std::ptrdiff_t>(batch) * rowsAtOnce);
    };
    std::vector<std::vector<KernelRef>::iterator> ends(kernels.size() / rowsAtOnce + 1);
    parallelFor(ends.size(), [&](std::size_t batch, std::size_t) {
        Test own = passes;
        ends[batch] = std::remove_if(startOf(batch), startOf(batch + 1), [&own](KernelRef ref) { return !own(ref); });
    });
    auto end = ends.front();
    for (std::size_t batch = 1; batch < ends.size(); ++batch)
        end = end == startOf(batch) ? ends[batch] : std::copy(startOf(batch), ends[batch], end);
    kernels.erase(end, kernels.end());
}

} // namespace npulens
