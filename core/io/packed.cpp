#include "core/io/packed.h"

#include "core/io/files.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>

namespace npulens {
namespace {

/// Profiles shrink some 10 to 50 times.
constexpr qint64 mostExpansion = 300;
constexpr qint64 alwaysAllowedBytes = 256 << 20;
constexpr qint64 mostEntries = 200'000;

Diagnostic pastPackingLimit(const QString& path, const Text& cause) {
    return {"limit-exceeded", Diagnostic::Level::Loss, path, cause,
            Text::tr("If you trust it, unpack it yourself and open the result.")};
}

/// 7z, RAR, LZ4, lzip, lzop, LZMA and compress, whatever the file is called.
bool hasUnknownPackersMark(const QByteArray& start) {
    return std::ranges::any_of(
        QByteArrayList{"377abcaf271c", "526172211a07", "04224d18", "4c5a4950", "894c5a4f", "5d0000", "1f9d"},
        [&start](const QByteArray& mark) { return start.startsWith(QByteArray::fromHex(mark)); });
}

} // namespace

bool isWithinExpansionLimit(qint64 expanded, qint64 packed) {
    return expanded <= alwaysAllowedBytes || expanded / mostExpansion <= packed;
}

Diagnostic expandsTooFar(const QString& path) {
    return pastPackingLimit(path, Text::tr("It unpacks to more than %1 times its size.").arg(mostExpansion));
}

Diagnostic unknownPackingMethod(const QString& path) {
    return {"unsupported-input", Diagnostic::Level::Loss, path, Text::tr("It uses an unsupported compression method."),
            Text::tr("Unpack it and open the result.")};
}

Packed::Packed(const QString& path, bool isOneFile, const Progress* progress)
    : m_file(path), m_progress(progress), m_archive(archive_read_new(), &archive_read_free) {
    openForReading(m_file);
    if (hasUnknownPackersMark(m_file.peek(8)))
        throw Error(unknownPackingMethod(path));
    archive* reader = m_archive.get();
    // Named one by one: some other filters start a program.
    for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_zstd,
                               archive_read_support_filter_xz, archive_read_support_filter_bzip2})
        support(reader);
    if (isOneFile) {
        archive_read_support_format_raw(reader);
    } else {
        archive_read_support_format_tar(reader);
        archive_read_support_format_zip(reader);
    }
    archive_read_set_callback_data(reader, this);
    archive_read_set_read_callback(reader, [](archive*, void* data, const void** block) -> la_ssize_t {
        auto* self = static_cast<Packed*>(data);
        *block = self->m_input.data();
        try {
            return self->fillInput();
        } catch (const std::exception&) {
            // An exception must not pass through C. The caller of libarchive finds its cause again.
            return ARCHIVE_FATAL;
        }
    });
    if (GzipStream::isNext(m_file))
        m_gzip.emplace(m_file);
    else
        archive_read_set_seek_callback(reader, [](archive*, void* data, la_int64_t offset, int from) -> la_int64_t {
            QFile& file = static_cast<Packed*>(data)->m_file;
            offset += from == SEEK_END ? file.size() : from == SEEK_CUR ? file.pos() : 0;
            return offset >= 0 && file.seek(offset) ? offset : ARCHIVE_FATAL;
        });
    const int status = archive_read_open1(reader);
    throwIfStopped();
    if (status != ARCHIVE_OK)
        throw Error(damage());
}

archive_entry* Packed::next() {
    archive_entry* entry = nullptr;
    const int status = m_isDamaged ? ARCHIVE_FATAL : archive_read_next_header(m_archive.get(), &entry);
    throwIfStopped();
    m_isDamaged = status < ARCHIVE_WARN;
    m_hasUnknownMethod = false;
    if (++m_entries > mostEntries)
        throw Error(
            pastPackingLimit(m_file.fileName(), Text::tr("The archive holds more than %1 entries.").arg(mostEntries)));
    if (!m_isDamaged && status != ARCHIVE_EOF && archive_entry_is_encrypted(entry) != 0)
        throw Error("unsupported-input", m_file.fileName(), Text::tr("The archive is protected by a password."),
                    Text::tr("Unpack it, and open the result."));
    // The checksum lies beyond the last entry.
    for (bool goesOn = status == ARCHIVE_EOF && m_gzip; goesOn;)
        goesOn = fillInput() > 0;
    return m_isDamaged || status == ARCHIVE_EOF ? nullptr : entry;
}

QByteArray Packed::read() {
    QByteArray block(64 << 10, Qt::Uninitialized);
    const la_ssize_t size = archive_read_data(m_archive.get(), block.data(), block.size());
    // libarchive tells this from damage by its words alone.
    m_hasUnknownMethod = size < 0 && QByteArray(archive_error_string(m_archive.get())).contains("compression method");
    m_isDamaged = m_isDamaged || (size < 0 && !m_hasUnknownMethod);
    block.resize(std::max<la_ssize_t>(size, 0));
    countExpanded(block.size());
    return block;
}

void Packed::copyTo(const QString& path) {
    QFile file(path);
    bool isWritten = path.isEmpty() || file.open(QIODevice::WriteOnly);
    for (QByteArray block; isWritten && !(block = read()).isEmpty();)
        isWritten = path.isEmpty() || file.write(block) == block.size();
    if (!isWritten || (!path.isEmpty() && !file.flush()))
        throw unwritableTemporary(systemCause(file), m_file.fileName());
}

void Packed::countExpanded(qint64 bytes) {
    m_expanded += bytes;
    throwIfStopped();
}

qint64 Packed::packedBytesRead() const {
    return m_gzip ? m_gzip->consumed() : archive_filter_bytes(m_archive.get(), -1);
}

Diagnostic Packed::damage() const {
    if (m_file.error() == QFile::ReadError)
        return unreadable(m_file.fileName(), systemCause(m_file.errorString())).diagnostic();
    return {"damaged-archive", Diagnostic::Level::Loss, m_file.fileName(),
            Text::tr("The compressed data is damaged or truncated."),
            Text::tr("Copy it from the server again, or export the capture again.")};
}

qint64 Packed::fillInput() {
    if (!m_gzip)
        return m_file.read(m_input.data(), m_input.size());
    const qint64 size = m_gzip->read(m_input);
    m_inflated += size;
    throwIfStopped();
    return size;
}

void Packed::throwIfStopped() const {
    if (m_progress != nullptr)
        m_progress->throwIfCancelled();
    // Against what has been read so far, so that a large bomb is refused as soon as a small one.
    if (const qint64 most = std::max(m_expanded, m_inflated);
        most > alwaysAllowedBytes && !isWithinExpansionLimit(most, packedBytesRead()))
        throw Error(expandsTooFar(m_file.fileName()));
}

} // namespace npulens
