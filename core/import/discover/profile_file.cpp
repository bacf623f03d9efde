#include "core/import/discover/profile_file.h"

#include "core/import/discover/foreign_traces.h"
#include "core/import/discover/unpack.h"
#include "core/import/readers.h"
#include "core/import/trace/gpu_trace.h"

#include <QDateTime>
#include <QRegularExpression>

namespace npulens {
namespace {

QFileInfo plainName(const QString& path) {
    return QFileInfo(isCompressedFile(path) ? path.chopped(3) : path);
}

ProfileFile withPartsOfName(const QString& path) {
    static const QRegularExpression parts(R"(^(.*?)(?:_slice_(\d{1,9}))?(?:_(\d{14}|\d{17}))?$)");
    const auto match = parts.match(plainName(path).completeBaseName().toLower());
    return {.path = path,
            .stem = match.captured(1),
            .slice = match.captured(2).toLongLong(),
            .exportTime = match.capturedLength(3) > 0 ? timeInName(match.captured(3)).value_or(0) : 0};
}

template <typename Content>
std::optional<FileKind> kindKnownBy(bool (*Reader::*test)(const Content&), const Content& content) {
    for (const Reader& reader : readers())
        if (reader.*test != nullptr && (reader.*test)(content))
            return reader.kind;
    return std::nullopt;
}

struct KnownNames {
    QHash<QString, FileKind> fixed;
    std::vector<std::pair<QRegularExpression, FileKind>> patterns;

    KnownNames() {
        for (const Reader& reader : readers()) {
            if (*reader.name == '^')
                patterns.emplace_back(QRegularExpression(reader.name), reader.kind);
            else
                fixed.insert(reader.name, reader.kind);
        }
    }
};

std::optional<FileKind> kindOfCsv(const QString& path) {
    std::optional<FileKind> kind;
    findCsvLayout(path, [&kind](const CsvHeader& header) {
        kind = kindKnownBy(&Reader::knowsHeader, header);
        return kind.has_value();
    });
    return kind;
}

std::optional<FileKind> kindOfContent(const QString& path) {
    constexpr qint64 headBytes = 16 << 10;
    if (isCompressedFile(path)) {
        // The start of a database does not say what it holds.
        std::optional<FileKind> kind;
        withPlainHead(path, headBytes * 16, [&kind](const QString& head) { kind = kindOfContent(head); });
        return kind;
    }
    QByteArray head = readHead(path, headBytes);
    if (head.startsWith("SQLite format 3"))
        return kindKnownBy(&Reader::knowsDatabase, Database(path));
    if (head.startsWith("\xEF\xBB\xBF"))
        head.remove(0, 3);
    head = head.trimmed();
    if (!head.startsWith('[') && !head.startsWith('{'))
        return kindOfCsv(path);
    return kindKnownBy(&Reader::knowsJson, head);
}

} // namespace

bool isDatabase(FileKind kind) {
    return readerOf(kind).isDatabase();
}

bool isOfClusterSummary(FileKind kind) {
    return readerOf(kind).role == Reader::Role::Summary;
}

bool isDescription(FileKind kind) {
    return readerOf(kind).role == Reader::Role::Description;
}

std::optional<std::int64_t> timeInName(const QString& name) {
    static const QRegularExpression digits(R"((?<!\d)(20\d{6})(\d{6})(?:\d{3})?(?!\d))");
    const auto match = digits.match(name);
    const QDateTime time(QDate::fromString(match.captured(1), "yyyyMMdd"),
                         QTime::fromString(match.captured(2), "HHmmss"), Qt::UTC);
    return time.isValid() ? std::optional<std::int64_t>(time.toSecsSinceEpoch()) : std::nullopt;
}

std::optional<ProfileFile> recogniseByName(const QString& path) {
    static const KnownNames names;
    ProfileFile file = withPartsOfName(path);
    const QString name = file.stem + '.' + plainName(path).suffix().toLower();
    if (const auto fixed = names.fixed.find(name); fixed != names.fixed.end()) {
        file.kind = *fixed;
        return file;
    }
    for (const auto& [pattern, kind] : names.patterns) {
        if (const auto match = pattern.match(name); match.hasMatch()) {
            file.kind = kind;
            if (!match.captured(1).isEmpty())
                file.rank = match.captured(1).toLongLong();
            return file;
        }
    }
    return std::nullopt;
}

std::optional<ProfileFile> recogniseByContent(const QString& path) {
    try {
        auto kind = kindOfContent(path);
        // The start of a trace tells nothing where a long header stands before its events.
        if (!kind && traceHeaderSize(path))
            kind = FileKind::FrameworkTrace;
        if (!kind)
            return std::nullopt;
        ProfileFile file = withPartsOfName(path);
        file.kind = *kind;
        file.knownByName = false;
        file.isForeignTrace = *kind == FileKind::FrameworkTrace && isForeignTrace(path);
        return file;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace npulens
