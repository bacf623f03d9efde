#include "core/import/trace/trace_chunks.h"

#include "core/base/decimal.h"
#include "core/base/parallel.h"
#include "core/import/trace/gpu_trace.h"
#include "core/import/trace/slice_edges.h"
#include "core/io/files.h"
#include "core/io/json_scanner.h"
#include "core/io/slices.h"

#include <QFileInfo>

#include <map>

namespace npulens {
namespace {

/// A guess at the gap between two events: "}", a comma and "{". It may as well lie in a string or a nested list.
struct Cut {
    std::size_t comma;
    std::size_t nextEvent;
};

std::optional<Cut> findCut(std::string_view text, std::size_t from) {
    const auto skipSpace = [text](std::size_t at) {
        while (at < text.size() && isSpace(text[at]))
            ++at;
        return at;
    };
    for (std::size_t at = text.find('}', from); at != std::string_view::npos; at = text.find('}', at + 1)) {
        const std::size_t comma = skipSpace(at + 1);
        if (comma < text.size() && text[comma] == ',')
            if (const std::size_t next = skipSpace(comma + 1); next < text.size() && text[next] == '{')
                return Cut{comma, next};
    }
    return std::nullopt;
}

/// The events between two guessed cuts. They count only if the text before parses to exactly `start`.
struct Chunk {
    qint64 start = -1;
    qint64 next = -1;
    TracePart part;
};

struct Worker {
    Worker(const QString& path, const TraceOptions& options, TraceAuthor author, ReadContext context)
        : file(path), parser(context.strings, context.stacks, options, author) {
        openForReading(file);
    }

    QFile file;
    TraceEventParser parser;
    std::string buffer;
};

class TraceFile {
public:
    TraceFile(const QString& path, const TraceOptions& options, TraceAuthor author, ReadContext context)
        : m_path(path), m_options(options), m_author(author), m_context(context), m_scanner(path),
          m_worker(path, options, author, context) {}

    std::vector<TracePart> read() {
        const qint64 firstEvent = findFirstEvent();
        const qint64 size = std::max(m_worker.file.size(), firstEvent);
        std::vector<Chunk> chunks((size - firstEvent) / m_options.chunkBytes + 1);
        std::vector<std::unique_ptr<Worker>> workers(workerCount());
        parallelFor(chunks.size(), [&](std::size_t index, std::size_t worker) {
            if (!workers[worker])
                workers[worker] = std::make_unique<Worker>(m_path, m_options, m_author, m_context);
            const qint64 offset = firstEvent + static_cast<qint64>(index) * m_options.chunkBytes;
            chunks[index] = readChunk(*workers[worker], offset, index == 0);
            m_context.progress.advance(std::min(m_options.chunkBytes, size - offset));
        });
        std::vector<TracePart> parts = chain(firstEvent, chunks);
        parts.push_back(pairSliceEdges(parts, m_worker.parser, m_context.progress));
        report(parts);
        return parts;
    }

private:
    [[noreturn]] void refuse(const Text& cause) const {
        throw Error("unreadable-file", m_path, cause,
                    Text::tr("Copy it from the server again, or export the capture again."));
    }

    qint64 findFirstEvent() {
        if (m_worker.file.peek(3) == "\xEF\xBB\xBF")
            m_scanner.seek(3);
        if (!m_scanner.peekToken())
            refuse(Text::tr("The file is empty."));
        m_wrapped = m_scanner.peekToken() == '{';
        if (m_wrapped) {
            m_scanner.skipByte();
            std::string value;
            for (auto c = m_scanner.peekToken(); c && (*c != '[' || value != R"("traceEvents")");
                 c = m_scanner.peekToken()) {
                m_context.progress.throwIfCancelled();
                if (*c == '"' || *c == '{' || *c == '[')
                    m_scanner.readValue(value);
                else
                    m_scanner.skipByte();
            }
        }
        if (m_scanner.peekToken() != '[')
            refuse(Text::tr("The file is not a list of trace events."));
        m_scanner.skipByte();
        m_scanner.peekToken();
        return m_scanner.position();
    }

    /// Gives up, leaving the stretch to the scanner, at the end of the file and where no cut is near.
    Chunk readChunk(Worker& worker, qint64 offset, bool startsAtEvent) const {
        constexpr qint64 lookAhead = 32 << 10;
        const qint64 wanted = m_options.chunkBytes + lookAhead;
        worker.buffer.resize(1 + wanted + TraceEventParser::padding);
        char* data = worker.buffer.data() + 1;
        const qint64 size = worker.file.seek(offset) ? worker.file.read(data, wanted) : 0;
        const std::string_view text(data, std::max<qint64>(size, 0));
        const auto first = startsAtEvent ? std::optional(Cut{0, 0}) : findCut(text, 0);
        const auto last = findCut(text, m_options.chunkBytes);
        if (!first || !last || first->nextEvent >= last->comma)
            return {};

        char* begin = data + first->nextEvent - 1;
        char* end = data + last->comma;
        *begin = '[';
        *end = ']';
        Chunk chunk{offset + static_cast<qint64>(first->nextEvent), offset + static_cast<qint64>(last->nextEvent)};
        return worker.parser.parse({begin, end + 1}, chunk.part) ? std::move(chunk) : Chunk();
    }

    std::vector<TracePart> chain(qint64 position, std::vector<Chunk>& chunks) {
        std::map<qint64, Chunk*> byStart;
        for (Chunk& chunk : chunks)
            byStart.emplace(chunk.start, &chunk);
        std::vector<TracePart> parts;
        while (true) {
            for (auto found = byStart.find(position); found != byStart.end(); found = byStart.find(position)) {
                parts.push_back(std::move(found->second->part));
                position = found->second->next;
            }
            m_scanner.seek(position);
            TracePart& part = parts.emplace_back();
            do {
                m_context.progress.throwIfCancelled();
                if (!scanEvent(part))
                    return parts;
                position = m_scanner.position();
            } while (!byStart.contains(position));
        }
    }

    /// Reads one event and moves to the next. False at the end of the list.
    bool scanEvent(TracePart& part) {
        const auto first = m_scanner.peekToken();
        const qint64 start = m_scanner.position();
        m_lacksBracket = !first && !m_wrapped;
        if ((first == ']' && closesList()) || m_lacksBracket)
            return false;
        // Each broken event is scanned as far as it might reach. A budget keeps thousands of them from taking hours.
        const qint64 budget = 4 * qint64{JsonScanner::longestValue} + 4 * start - m_scannedInVain;
        if (first == '{' && m_scanner.readValue(m_event, std::clamp<qint64>(budget, 1, JsonScanner::longestValue)) &&
            parseEvent(part, start)) {
            if (m_scanner.peekToken() == ',')
                m_scanner.skipByte();
            m_scanner.peekToken();
            return true;
        }
        // A broken quote or bracket may have swallowed the events behind it, so look again from this one's start.
        m_scannedInVain += m_scanner.position() - start;
        m_scanner.seek(start);
        const bool resumed = m_scanner.skipToNextObject();
        if (first == '{' && m_event.size() == JsonScanner::longestValue &&
            m_scanner.position() - start > qint64{JsonScanner::longestValue} && (resumed || endsWithBracket()))
            throw Error(
                Diagnostic{"limit-exceeded", Diagnostic::Level::Loss, m_path,
                           Text::tr("An event is larger than %1 MB.").arg(qint64{JsonScanner::longestValue >> 20}),
                           Text::tr("Check that this is the file you meant."), 0, start});
        if (resumed && costsOnlyFrames(start)) {
            ++m_repaired;
            m_firstRepaired = m_firstRepaired.value_or(start);
        } else if (resumed || (first && endsWithBracket())) {
            ++part.badEvents;
            m_firstDamage = m_firstDamage.value_or(start);
        } else {
            m_cutAt = start;
        }
        return resumed;
    }

    /// Whether the damage from `start` to here is one event of Python's, whose frame names profilers do not escape.
    bool costsOnlyFrames(qint64 start) {
        constexpr qint64 longestStack = 1 << 20;
        const qint64 size = m_scanner.position() - start;
        const QByteArray text =
            size < longestStack && m_worker.file.seek(start) ? m_worker.file.read(size) : QByteArray();
        return text.count("\"ph\"") == 1 && text.count("\"ts\"") == 1 && !text.contains('\0') &&
               !text.contains("ProfilerStep") &&
               (text.contains("\"python_function\"") || text.contains("\"Call stack\""));
    }

    /// Whether the bracket here ends the events, and is no stray one with events behind it.
    bool closesList() {
        m_scanner.skipByte();
        const auto next = m_scanner.peekToken();
        if (!next || !m_wrapped)
            return !next;
        if (*next != ',' && *next != '}')
            return false;
        m_scanner.skipByte();
        return m_scanner.peekToken() == (next == ',' ? std::optional('"') : std::nullopt);
    }

    bool endsWithBracket() {
        QFile& file = m_worker.file;
        return file.seek(std::max<qint64>(0, file.size() - 64)) && file.readAll().trimmed().endsWith("}]");
    }

    bool parseEvent(TracePart& part, qint64 start) {
        // An event is added only once it has parsed whole, so a failed attempt leaves nothing behind.
        const auto parse = [&](const std::string& event) {
            m_worker.buffer = '[' + event + ']' + std::string(TraceEventParser::padding, ' ');
            return m_worker.parser.parse(std::string_view(m_worker.buffer).substr(0, event.size() + 2), part);
        };
        if (parse(m_event))
            return true;
        const std::string repaired = withRepairedText(m_event);
        if (repaired == m_event || !parse(repaired))
            return false;
        ++m_repaired;
        m_firstRepaired = m_firstRepaired.value_or(start);
        return true;
    }

    void report(const std::vector<TracePart>& parts) {
        std::int64_t events = 0;
        std::int64_t bad = 0;
        for (const TracePart& part : parts) {
            events += part.eventCount;
            bad += part.badEvents;
        }
        if (events == 0)
            refuse(Text::tr("The file holds no complete trace event."));
        const auto add = [&](const char* code, const Text& cause, std::optional<qint64> offset, std::int64_t count) {
            m_context.diagnostics.push_back({code, Diagnostic::Level::Loss, m_path, cause,
                                             Text::tr("Copy it from the server again, or export the capture again."), 0,
                                             offset.value_or(-1), count});
        };
        if (m_cutAt)
            add("truncated-trace", Text::tr("The trace is truncated. Complete events that were kept: %1.").arg(events),
                m_cutAt, 1);
        if (m_lacksBracket)
            m_context.diagnostics.push_back(
                {"truncated-trace",
                 Diagnostic::Level::Note,
                 m_path,
                 Text::tr(
                     "The trace ends after a complete event, without its closing bracket. The format allows that."),
                 {}});
        if (bad > 0)
            add("bad-events", Text::tr("Events skipped because their JSON or their times are invalid: %1.").arg(bad),
                m_firstDamage, bad);
        if (m_repaired > 0)
            m_context.diagnostics.push_back(
                {"bad-event-text", Diagnostic::Level::Warning, m_path,
                 Text::tr("Events with control characters, invalid UTF-8 or stray quotes in their text: %1.")
                     .arg(m_repaired),
                 Text::tr("Some names and stacks may be changed or missing; no kernel's time is affected."), 0,
                 *m_firstRepaired, m_repaired});
    }

    QString m_path;
    const TraceOptions& m_options;
    TraceAuthor m_author;
    ReadContext m_context;
    JsonScanner m_scanner;
    Worker m_worker;
    bool m_wrapped = false; ///< The events stand under "traceEvents".
    bool m_lacksBracket = false;
    std::string m_event;
    qint64 m_scannedInVain = 0;
    std::optional<qint64> m_cutAt;
    std::optional<qint64> m_firstDamage;
    std::optional<qint64> m_firstRepaired;
    std::int64_t m_repaired = 0;
};

} // namespace

std::vector<TracePart> readTraceParts(const QStringList& paths, const TraceOptions& options, TraceAuthor author,
                                      ReadContext context) {
    std::vector<TracePart> parts;
    readSlices(paths, context.diagnostics, [&](const QString& path) {
        TraceOptions ofFile = options;
        ofFile.baseTime += baseTimeOf(path);
        std::ranges::move(TraceFile(path, ofFile, author, context).read(), std::back_inserter(parts));
    });
    return parts;
}

void expectAnotherReading(const QStringList& paths, Progress& progress) {
    for (const QString& path : paths)
        progress.expect(QFileInfo(path).size());
}

} // namespace npulens
