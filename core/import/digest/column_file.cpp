#include "core/import/digest/column_file.h"

#include "core/io/database.h"
#include "core/io/draft_database.h"
#include "core/io/files.h"
#include "core/io/temporary.h"

#include <zlib.h>

#include <bit>

namespace npulens {
namespace {

enum Packing : char { AsTheyAre, AsDifferences };

/// Setting zlib up costs more than shorter columns gain.
constexpr qsizetype shortestDeflated = 96;
/// No deflated stream holds more.
constexpr std::int64_t greatestDeflation = 1032;

/// Small magnitudes of either sign become small numbers. Differences may wrap, which their sum undoes.
std::uint64_t folded(std::uint64_t number) {
    return (number << 1) ^ (0 - (number >> 63));
}

std::uint64_t unfolded(std::uint64_t code) {
    return (code >> 1) ^ (0 - (code & 1));
}

Packing shorterPacking(std::span<const std::int64_t> numbers) {
    std::int64_t gain = 0;
    std::uint64_t previous = 0;
    for (const std::uint64_t number : numbers) {
        gain += static_cast<int>(std::bit_width(folded(number))) -
                static_cast<int>(std::bit_width(folded(number - previous)));
        previous = number;
    }
    // Differences hide that values recur, so they must gain several bits each.
    return gain > 3 * std::ssize(numbers) ? AsDifferences : AsTheyAre;
}

const Bytef* asZlibBytes(const QByteArray& bytes) {
    return reinterpret_cast<const Bytef*>(bytes.constData());
}

std::int64_t checksumOf(const QByteArray& bytes, std::int64_t size) {
    return static_cast<std::int64_t>(crc32_z(static_cast<std::uint32_t>(size), asZlibBytes(bytes), bytes.size()));
}

QByteArray deflatedIfShorter(const QByteArray& bytes) {
    if (bytes.size() < shortestDeflated)
        return bytes;
    QByteArray deflated(bytes.size() - 1, Qt::Uninitialized);
    uLongf size = deflated.size();
    return compress(reinterpret_cast<Bytef*>(deflated.data()), &size, asZlibBytes(bytes), bytes.size()) == Z_OK
               ? deflated.first(static_cast<qsizetype>(size))
               : bytes;
}

void requireKnownFormat(const Database& file) {
    std::int64_t version = 0;
    file.forEachRow("digest", {"format"}, [&version](const SqlRow& row) { version = row.integer(0).value_or(0); });
    if (version > digestFormat)
        throw Error(newerDigestCode, file.path(),
                    Text::tr("This digest has format %1, and this version of NPU Lens reads formats up to %2.")
                        .arg(version)
                        .arg(digestFormat),
                    Text::tr("Update NPU Lens, or digest the capture into another folder with this version."));
    if (version < 1)
        throw damagedDigest(file.path(), "format");
}

} // namespace

QByteArray packNumbers(std::span<const std::int64_t> numbers) {
    const Packing packing = shorterPacking(numbers);
    std::string bytes(1, packing);
    std::uint64_t previous = 0;
    for (const std::uint64_t number : numbers) {
        std::uint64_t code = folded(number - previous);
        previous = packing == AsDifferences ? number : 0;
        for (; code >= 0x80; code >>= 7)
            bytes += static_cast<char>(code | 0x80);
        bytes += static_cast<char>(code);
    }
    return QByteArray::fromStdString(bytes);
}

bool unpackNumbers(const QByteArray& bytes, std::span<std::int64_t> numbers) {
    if (bytes.isEmpty())
        return false;
    const std::uint64_t carried = bytes.front() == AsDifferences ? ~std::uint64_t{0} : 0;
    const Bytef* next = asZlibBytes(bytes) + 1;
    const Bytef* const end = asZlibBytes(bytes) + bytes.size();
    std::uint64_t previous = 0;
    for (std::int64_t& number : numbers) {
        std::uint64_t code = 0;
        for (int shift = 0;; shift += 7) {
            if (next == end || shift > 63)
                return false;
            code |= std::uint64_t{*next & 0x7FU} << shift;
            if (*next++ < 0x80)
                break;
        }
        previous = unfolded(code) + (previous & carried);
        number = static_cast<std::int64_t>(previous);
    }
    return next == end;
}

void writeColumnFile(const QString& path, const ColumnBytes& columns) {
    // SQLite writes on the node's own disk, since a cluster's file system may have no locks.
    const auto folder = makeTemporaryFolder();
    if (!folder->isValid())
        throw unwritableTemporary(systemCause(folder->errorString()));
    QFile draft(folder->filePath("draft"));
    try {
        const DraftDatabase database(draft.fileName());
        NewTable(database, "digest", "format INTEGER, program TEXT")
            .add({qint64{digestFormat}, QString("NPU Lens " NPULENS_VERSION)});
        NewTable table(database, "columns", "name TEXT, size INTEGER, crc32 INTEGER, data BLOB");
        for (const auto& [name, bytes] : columns) {
            const QByteArray data = deflatedIfShorter(bytes);
            table.add(
                {QString::fromStdString(name), qint64{bytes.size()}, qint64{checksumOf(data, bytes.size())}, data});
        }
        database.commit();
    } catch (const Error& error) {
        throw Error(error.diagnostic().code, draft.fileName(), error.diagnostic().cause,
                    Text::tr("Free some space there, or set TMPDIR to another folder."));
    }
    openForReading(draft);
    writeAtomically(path, draft.readAll());
}

Error damagedDigest(const QString& path, const QString& detail) {
    return {"damaged-digest", path, Text::tr("This digest is damaged (%1).").arg(detail),
            Text::tr("Copy it again, or run npulens-cli digest again, which redoes only what is needed.")};
}

ColumnFile::ColumnFile(const QString& path) : m_path(path) {
    QFile readable(path);
    openForReading(readable);
    try {
        const Database file(path);
        requireKnownFormat(file);
        file.forEachRow("columns", {"name", "size", "crc32", "data"}, [this](const SqlRow& row) {
            Stored column{row.integer(1).value_or(-1), QByteArray(row.bytes(3).data(), std::ssize(row.bytes(3)))};
            if (row.integer(2) != checksumOf(column.data, column.size) || column.size < column.data.size() ||
                column.size > column.data.size() * greatestDeflation)
                throw damagedDigest(m_path, row.text(0));
            m_longest = std::max(m_longest, column.size);
            m_columns.emplace(row.bytes(0), std::move(column));
        });
    } catch (const Error& error) {
        if (error.diagnostic().code == "unreadable-file")
            throw damagedDigest(path, "SQLite");
        throw;
    }
}

QByteArray ColumnFile::bytesOf(const std::string& name) const {
    const auto found = m_columns.find(name);
    if (found == m_columns.end())
        throw damagedDigest(m_path, QString::fromStdString(name));
    const Stored& column = found->second;
    if (column.data.size() == column.size)
        return column.data;
    QByteArray bytes(column.size, Qt::Uninitialized);
    uLongf size = bytes.size();
    if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size, asZlibBytes(column.data), column.data.size()) !=
            Z_OK ||
        static_cast<qsizetype>(size) != bytes.size())
        throw damagedDigest(m_path, QString::fromStdString(name));
    return bytes;
}

} // namespace npulens
