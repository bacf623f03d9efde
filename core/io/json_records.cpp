#include "core/io/json_records.h"

#include "core/base/decimal.h"
#include "core/io/files.h"
#include "core/io/json_scanner.h"

#include <QFile>

namespace npulens {
namespace {

namespace json = simdjson::ondemand;

constexpr qint64 largestReadWhole = 8 << 20;
constexpr std::size_t deepestRecord = 4;

/// Kept by each thread, because a cluster has thousands of files and fresh memory costs as much as parsing them.
struct Buffers {
    json::parser parser;
    std::string text;
};

Buffers& threadBuffers() {
    static thread_local Buffers buffers;
    return buffers;
}

class RecordFile {
public:
    RecordFile(const QString& path, const JsonRecordReader& reader, ReadContext context)
        : m_path(path), m_reader(reader), m_context(context) {}

    void read() {
        QFile file(m_path);
        openForReading(file);
        if (file.size() <= largestReadWhole && readWhole(file)) {
            m_context.progress.advance(file.size());
            return;
        }
        m_reader.restart();
        m_records = 0;
        JsonScanner scanner(m_path);
        scanner.seek(file.seek(0) && file.peek(3) == "\xEF\xBB\xBF" ? 3 : 0);
        const bool isWhole = scanObject(scanner, 0) && !scanner.peekToken();
        report(file.size(), isWhole ? std::nullopt : std::optional(scanner.position()));
    }

private:
    /// The fast way, which gives up at the first flaw.
    bool readWhole(QFile& file) {
        std::string& text = threadBuffers().text;
        text.resize(std::max<std::size_t>(text.size(), file.size() + simdjson::SIMDJSON_PADDING));
        const qint64 size = file.read(text.data(), file.size());
        json::document document;
        json::object root;
        return size > 0 &&
               threadBuffers().parser.iterate(text.data(), size, text.size()).get(document) == simdjson::SUCCESS &&
               document.get_object().get(root) == simdjson::SUCCESS && walk(root, 0) &&
               document.current_location().error() == simdjson::OUT_OF_BOUNDS;
    }

    bool walk(json::object& object, std::size_t depth) {
        for (auto field : object) {
            if (field.unescaped_key().get(m_keys[depth]) != simdjson::SUCCESS)
                return false;
            m_recordDepth = depth == 0 ? m_reader.depthBelow(m_keys[0]) : m_recordDepth;

            json::object inner;
            if (field.value().get_object().get(inner) != simdjson::SUCCESS ||
                !(depth + 1 == m_recordDepth ? take(inner) : walk(inner, depth + 1)))
                return false;
        }
        return true;
    }

    bool take(json::object& record) {
        const bool isGood = m_reader.read(JsonKeys(m_keys).first(m_recordDepth), record);
        m_records += static_cast<int>(isGood);
        return isGood;
    }

    /// The slow way. False where the structure is broken.
    bool scanObject(JsonScanner& scanner, std::size_t depth) {
        if (scanner.peekToken() != '{')
            return false;
        scanner.skipByte();
        for (std::string key; scanner.peekToken() != '}';) {
            if (scanner.peekToken() != '"' || !scanner.readValue(key) || scanner.peekToken() != ':')
                return false;
            scanner.skipByte();
            m_keys[depth] = unquoted(key);
            m_recordDepth = depth == 0 ? m_reader.depthBelow(m_keys[0]) : m_recordDepth;
            if (!(depth + 1 < m_recordDepth ? scanObject(scanner, depth + 1) : scanRecord(scanner)))
                return false;
            if (scanner.peekToken() == ',')
                scanner.skipByte();
        }
        scanner.skipByte();
        return true;
    }

    bool scanRecord(JsonScanner& scanner) {
        std::string& text = threadBuffers().text;
        const auto first = scanner.peekToken();
        const qint64 start = scanner.position();
        if (first != '{' || !scanner.readValue(text))
            return false;
        m_context.progress.advance(scanner.position() - std::exchange(m_reported, scanner.position()));

        const std::size_t size = text.size();
        text.append(simdjson::SIMDJSON_PADDING, ' ');
        json::document document;
        json::object record;
        if (threadBuffers().parser.iterate(text.data(), size, text.size()).get(document) != simdjson::SUCCESS ||
            document.get_object().get(record) != simdjson::SUCCESS || !take(record))
            m_firstBad = m_bad++ == 0 ? start : m_firstBad;
        return true;
    }

    void report(qint64 size, std::optional<qint64> brokenAt) const {
        const Text nextStep = Text::tr("Copy it from the server again, or export the capture again.");
        if (m_records == 0 && (brokenAt || m_bad > 0))
            throw Error("unreadable-file", m_path,
                        size == 0 ? Text::tr("The file is empty.")
                                  : Text::tr("The file holds no complete communication record."),
                        nextStep);
        if (brokenAt)
            m_context.diagnostics.push_back(
                {"bad-records", Diagnostic::Level::Loss, m_path,
                 Text::tr("The file is truncated or damaged. Records that were kept: %1.").arg(m_records), nextStep, 0,
                 *brokenAt});
        if (m_bad > 0)
            m_context.diagnostics.push_back(
                {"bad-records", Diagnostic::Level::Loss, m_path,
                 Text::tr("Records skipped because a value in them is missing or invalid: %1.").arg(m_bad), nextStep, 0,
                 m_firstBad, m_bad});
    }

    QString m_path;
    const JsonRecordReader& m_reader;
    ReadContext m_context;
    std::array<std::string_view, deepestRecord> m_keys;
    std::size_t m_recordDepth = 0;
    std::int64_t m_records = 0;
    std::int64_t m_bad = 0;
    qint64 m_firstBad = -1;
    qint64 m_reported = 0;
};

} // namespace

void readJsonRecords(const QString& path, const JsonRecordReader& reader, ReadContext context) {
    RecordFile(path, reader, context).read();
}

} // namespace npulens
