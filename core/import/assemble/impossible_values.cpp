#include "core/import/assemble/impossible_values.h"

#include "core/base/format.h"

#include <algorithm>
#include <array>
#include <map>

namespace npulens {
namespace {

/// A kernel may overlap the next, which is launched early, but a stream never runs so many at once.
constexpr std::size_t fewestOutlasted = 3;

using StreamKey = std::pair<std::int32_t, std::int32_t>;
/// The calls of one kernel, with one shape, on one stream.
using CallsKey = std::tuple<StringId, StringId, std::int32_t, std::int32_t>;

CallsKey callsKeyOf(const KernelTable& kernels, qsizetype row) {
    return {kernels.name[row], kernels.inputShapes[row], kernels.device[row], kernels.stream[row]};
}

struct StreamTail {
    std::array<qsizetype, fewestOutlasted> rows{};
    std::size_t count = 0;
};

class OverrunSearch {
public:
    OverrunSearch(const KernelTable& kernels, bool streamsAreLogical)
        : m_kernels(kernels), m_streamsAreLogical(streamsAreLogical) {}

    std::vector<qsizetype> find() {
        std::vector<qsizetype> suspects = outlasting();
        for (const qsizetype row : suspects)
            m_calls[callsKeyOf(m_kernels, row)];
        for (qsizetype row = 0; !suspects.empty() && row < m_kernels.size(); ++row)
            if (const auto calls = m_calls.find(callsKeyOf(m_kernels, row)); calls != m_calls.end())
                calls->second.rows.push_back(row);
        for (auto& [key, calls] : m_calls) {
            std::vector<qsizetype> rows = calls.rows;
            const auto middle = rows.begin() + (std::ssize(rows) - 1) / 2;
            std::ranges::nth_element(rows, middle, {}, [this](qsizetype row) { return m_kernels.duration[row]; });
            calls.usual = m_kernels.duration[*middle];
        }
        std::erase_if(suspects, [this](qsizetype row) { return !isImpossible(row); });
        std::ranges::sort(suspects);
        return suspects;
    }

private:
    struct Calls {
        std::vector<qsizetype> rows;
        Ns usual = 0;
    };

    std::vector<qsizetype> outlasting() {
        std::vector<qsizetype> rows;
        for (qsizetype row = 0; row < m_kernels.size(); ++row) {
            if (!isCounted(m_kernels.role[row]) ||
                (m_kernels.role[row] == KernelRole::Communication && m_kernels.stream[row] == noId))
                continue;
            StreamTail& tail = m_streams[{m_kernels.device[row], m_kernels.stream[row]}];
            qsizetype& earlier = tail.rows[tail.count % fewestOutlasted];
            if (tail.count++ >= fewestOutlasted && m_kernels.end(earlier) > m_kernels.start[row])
                rows.push_back(earlier);
            earlier = row;
        }
        return rows;
    }

    bool isImpossible(qsizetype row) const {
        const Calls& calls = m_calls.at(callsKeyOf(m_kernels, row));
        const Ns duration = m_kernels.duration[row];
        // The branches of a graph run side by side too. There, only a kernel that outlasts its own next call is wrong.
        if (m_streamsAreLogical || m_kernels.stream[row] == noId || m_kernels.graph[row] != noId) {
            const auto next = std::ranges::upper_bound(calls.rows, row);
            return duration / 100 > calls.usual && next != calls.rows.end() &&
                   m_kernels.end(*next) < m_kernels.end(row);
        }
        if (calls.rows.size() > 1)
            return duration / 10 > calls.usual;
        // With no other call to compare, it must last far beyond the end of its stream.
        const StreamTail& tail = m_streams.at({m_kernels.device[row], m_kernels.stream[row]});
        const qsizetype last = tail.rows[(tail.count - 1) % fewestOutlasted];
        return duration / 2 > m_kernels.end(last) - m_kernels.start[row];
    }

    const KernelTable& m_kernels;
    bool m_streamsAreLogical;
    std::map<StreamKey, StreamTail> m_streams;
    std::map<CallsKey, Calls> m_calls;
};

} // namespace

bool discardOverruns(KernelTable& kernels, bool streamsAreLogical, const QString& file, ReadContext context) {
    const std::vector<qsizetype> rows = OverrunSearch(kernels, streamsAreLogical).find();
    if (rows.empty())
        return false;
    context.diagnostics.push_back({"impossible-durations", Diagnostic::Level::Loss, file,
                                   Text::tr("Kernels left out because their duration runs past later kernels on the "
                                            "same stream: %1. The first is \"%2\", with %3.")
                                       .arg(std::ssize(rows))
                                       .arg(elided(context.strings.text(kernels.name.at(rows.front())), 200))
                                       .arg(formatDuration(kernels.duration.at(rows.front()))),
                                   Text::tr("Capture again for complete totals."), 0, -1, std::ssize(rows)});
    for (const qsizetype row : rows) {
        kernels.role[row] = kernels.recordedRole[row] = KernelRole::Mistimed;
        kernels.duration[row] = 0;
    }
    return true;
}

void flagImpossibleCounters(KernelTable& kernels, const QString& file, ReadContext context) {
    // The counters and the clock are not read at the same moment, so a busy pipe may show a little over 1.
    constexpr float highestRatio = 1.1F;
    for (const QList<float>& ratios : std::as_const(kernels.pipeRatios))
        for (qsizetype row = 0; row < kernels.size(); ++row)
            if (ratios[row] < 0 || ratios[row] > highestRatio)
                kernels.hasSoundCounters[row] = false;
    if (const qsizetype count = kernels.hasSoundCounters.count(false); count > 0)
        context.diagnostics.push_back(
            {"impossible-counters",
             Diagnostic::Level::Warning,
             file,
             Text::tr("Kernels with impossible counters, such as a core time far above the duration: %1. The first is "
                      "\"%2\". Their durations count, but their counters are left out of means and advice.")
                 .arg(count)
                 .arg(elided(context.strings.text(kernels.name.at(kernels.hasSoundCounters.indexOf(false))), 200)),
             {},
             0,
             -1,
             count});
}

} // namespace npulens
