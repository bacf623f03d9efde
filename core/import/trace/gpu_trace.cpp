#include "core/import/trace/gpu_trace.h"

#include "core/import/discover/unpack.h"

#include <QRegularExpression>

namespace npulens {
namespace {

constexpr qint64 edgeBytes = 256 << 10;

std::optional<std::int64_t> numberAfter(const QString& text, const char* pattern) {
    const auto match = QRegularExpression(pattern + QString(R"("\s*:\s*"?(\d{1,19}))")).match(text);
    bool valid = false;
    const qint64 number = match.captured(1).toLongLong(&valid);
    return valid ? std::optional<std::int64_t>(number) : std::nullopt;
}

/// The start of the file, up to its events.
QString headerOf(const QString& path) {
    const std::optional<qint64> size = traceHeaderSize(path);
    return size ? QString::fromUtf8(readHead(path, *size)) : QString();
}

QString tailOf(const QString& path) {
    QFile file(path);
    return !isCompressedFile(path) && file.open(QIODevice::ReadOnly) &&
                   file.seek(std::max<qint64>(0, file.size() - edgeBytes))
               ? QString::fromUtf8(file.readAll())
               : QString();
}

} // namespace

std::optional<qint64> traceHeaderSize(const QString& path) {
    constexpr qint64 longestHeader = 64 << 20;
    std::optional<qint64> size;
    scanFile(path, [&size](const QByteArray& block, qint64 offset) {
        if (offset == 0 && !block.left(64).replace("\xEF\xBB\xBF", "").trimmed().startsWith('{'))
            return false;
        if (const qsizetype at = block.indexOf("\"traceEvents\""); at >= 0)
            size = offset + at;
        return !size && offset < longestHeader;
    });
    return size;
}

void readGpuTraceInfo(const QString& path, CaptureInfo& info) {
    const QString header = headerOf(path);
    if (header.isEmpty())
        return;
    const QString text = header.contains("\"distributedInfo\"") ? header : header + tailOf(path);
    if (!info.rank)
        info.rank = numberAfter(text, R"("distributedInfo"\s*:\s*\{[^{}]*"rank)");
    if (!info.worldSize)
        info.worldSize = numberAfter(text, R"("distributedInfo"\s*:\s*\{[^{}]*"world_size)");
    static const QRegularExpression name(R"re("deviceProperties"\s*:\s*\[\s*\{[^{}]*"name"\s*:\s*"([^"]*)")re");
    if (info.chip.isEmpty())
        info.chip = name.match(text).captured(1);
    for (const char* option : {"record_shapes", "with_stack", "with_modules", "with_flops", "profile_memory"})
        info.profilerOptions.insert(option, numberAfter(text, option) == 1 ? "true" : "false");
}

Ns baseTimeOf(const QString& path) {
    const QString header = headerOf(path);
    const Ns base = header.isEmpty() ? 0 : numberAfter(header + tailOf(path), R"("baseTimeNanoseconds)").value_or(0);
    return isPlausibleInterval(base, 0) ? base : 0;
}

MemoryUse memoryOfGpuEvents(std::vector<AllocatorEvent> events, const LaunchJoin& join) {
    std::ranges::stable_sort(events, {}, [](const AllocatorEvent& event) { return event.at.time; });
    MemoryUse memory;
    std::map<std::int64_t, std::array<std::vector<Levels::Sample>, 2>> levels;
    QHash<qint64, std::size_t> open;
    for (const AllocatorEvent& event : events) {
        if (event.allocated >= 0)
            levels[event.device][0].push_back({event.at.time, event.allocated});
        if (event.reserved >= 0)
            levels[event.device][1].push_back({event.at.time, event.reserved});
        const auto device = static_cast<std::int32_t>(event.device);
        if (event.bytes > 0) {
            const HostOperator* op = join.operators().innermost(event.at);
            open.insert(event.address, memory.blocks.size());
            memory.blocks.push_back(
                {event.at.time, MemoryBlock::never, event.bytes, op != nullptr ? op->name : StringId::None, device});
        } else if (open.contains(event.address)) {
            memory.blocks[open.take(event.address)].released = event.at.time;
        } else {
            memory.blocks.push_back({MemoryBlock::before, event.at.time, -event.bytes, StringId::None, device});
        }
    }
    for (auto& [device, samples] : levels)
        memory.components.push_back({"PTA", device, Levels(std::move(samples[0])), Levels(std::move(samples[1]))});
    return memory;
}

} // namespace npulens
