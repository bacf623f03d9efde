#include "core/import/assemble/event_words.h"

#include <algorithm>

namespace npulens {
namespace {

/// The meaning of the first word that the text holds.
template <typename Meaning>
std::optional<Meaning> meaningIn(std::string_view text,
                                 std::initializer_list<std::pair<std::string_view, Meaning>> words) {
    for (const auto& [word, meaning] : words)
        if (text.find(word) != std::string_view::npos)
            return meaning;
    return std::nullopt;
}

} // namespace

std::optional<StreamTaskKind> streamTaskKindOf(std::string_view name) {
    using enum StreamTaskKind;
    // A task whose host side was not recorded is named after its kind of queue entry.
    static constexpr std::array<std::pair<std::string_view, StreamTaskKind>, 9> prefixes{
        {{"MEMCPY", Copy},
         {"PCIE_DMA_SQE", Copy},
         {"SDMA_SQE", Copy},
         {"MEMSET", Fill},
         {"EVENT_RECORD", EventRecord},
         {"CAPTURE_RECORD", EventRecord},
         {"EVENT_WAIT", EventWait},
         {"CAPTURE_WAIT", EventWait},
         {"STREAM_WAIT_EVENT", EventWait}}};
    for (const auto& [prefix, kind] : prefixes)
        if (name.starts_with(prefix))
            return kind;
    return std::nullopt;
}

CopyFacts copyFactsOf(std::string_view description, std::int64_t bytes) {
    using enum CopyDirection;
    const auto direction = meaningIn<CopyDirection>(description, {{"HtoD", HostToDevice},
                                                                  {"DtoH", DeviceToHost},
                                                                  {"DtoD", WithinDevice},
                                                                  {"PtoP", BetweenDevices},
                                                                  {"HtoH", WithinHost},
                                                                  {"host to device", HostToDevice},
                                                                  {"device to host", DeviceToHost},
                                                                  {"device to device", WithinDevice},
                                                                  {"host to host", WithinHost}});
    const auto memory =
        meaningIn<HostMemory>(description, {{"Pageable", HostMemory::Pageable}, {"Pinned", HostMemory::Pinned}});
    constexpr std::int64_t largestCopy = std::int64_t{1} << 40;
    return {bytes > 0 && bytes < largestCopy ? bytes : -1, direction.value_or(Unknown),
            memory.value_or(HostMemory::Unknown)};
}

std::optional<SyncKind> syncKindOf(std::string_view call) {
    const auto has = [call](std::string_view word) { return call.find(word) != std::string_view::npos; };
    if (has("Synchronize"))
        return has("Stream") ? SyncKind::Stream : has("Event") ? SyncKind::Event : SyncKind::Device;
    return has("Memcpy") && !has("Async") && !has("Graph") && !has("Desc") ? std::optional(SyncKind::Copy)
                                                                           : std::nullopt;
}

std::vector<FrequencySample> slowestOfDies(std::vector<DieFrequency> samples) {
    // Further dies hold no AI Cores.
    std::erase_if(samples, [](const DieFrequency& sample) { return sample.die > 1; });
    std::ranges::stable_sort(samples, {}, &DieFrequency::time);
    std::array<double, 2> ofDie{};
    std::vector<FrequencySample> slowest;
    for (const DieFrequency& sample : samples) {
        if (sample.die < 0)
            ofDie = {};
        else
            ofDie[static_cast<std::size_t>(sample.die)] = sample.megahertz;
        const double other = ofDie[sample.die == 0 ? 1 : 0];
        if (sample.die >= 0 && !slowest.empty() && slowest.back().time == sample.time)
            slowest.pop_back();
        slowest.push_back({sample.time, other > 0 ? std::min(other, sample.megahertz) : sample.megahertz});
    }
    return slowest;
}

void reportUnreadData(const UnreadData& unread, const QString& file, Diagnostics& diagnostics) {
    constexpr std::size_t mostNamed = 5;
    std::vector<std::pair<std::string, std::int64_t>> kinds(unread.begin(), unread.end());
    std::ranges::stable_sort(kinds, std::greater(), [](const auto& kind) { return kind.second; });
    std::vector<Text> names;
    std::int64_t total = 0;
    for (const auto& [kind, count] : kinds) {
        total += count;
        if (names.size() < mostNamed)
            names.push_back(Text::literal(QString::fromStdString(kind).left(60) + " × " + QString::number(count)));
    }
    if (kinds.size() > mostNamed)
        names.push_back(Text::literal("…"));
    if (total > 0)
        diagnostics.push_back(
            {"unread-data", Diagnostic::Level::Note, file,
             Text::tr("The file holds kinds of data that no total includes: %1.").arg(Text::list(names)),
             Text::tr("If that is device work, its time counts as idle here."), 0, -1, total});
}

} // namespace npulens
