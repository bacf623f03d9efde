#include "core/import/unpack.h"

#include "core/import/gzip_stream.h"
#include "core/util/files.h"
#include "core/util/temporary.h"
#include "core/util/text_decoder.h"

#include <QDateTime>
#include <QFileInfo>
#include <QRegularExpression>

#include <archive.h>
#include <archive_entry.h>
#include <clocale>

namespace npulens {
namespace {

/// Profiles shrink some 10 to 50 times.
constexpr qint64 mostExpansion = 300;
constexpr qint64 alwaysAllowedBytes = 256 << 20;
constexpr qint64 mostEntries = 200'000;

Text copyAgain() {
    return Text::tr("Copy it from the server again, or export the capture again.");
}

/// Reads through QFile, so that any path works in any locale.
class Packed {
public:
    Packed(const QString& path, bool isOneFile) : m_file(path), m_archive(archive_read_new(), &archive_read_free) {
        openForReading(m_file);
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
            return self->fillInput();
        });
        if (GzipStream::isNext(m_file))
            m_gzip.emplace(m_file);
        else
            archive_read_set_seek_callback(reader, [](archive*, void* data, la_int64_t offset, int from) -> la_int64_t {
                QFile& file = static_cast<Packed*>(data)->m_file;
                offset += from == SEEK_END ? file.size() : from == SEEK_CUR ? file.pos() : 0;
                return offset >= 0 && file.seek(offset) ? offset : ARCHIVE_FATAL;
            });
        if (archive_read_open1(reader) != ARCHIVE_OK)
            throw Error(damage());
    }

    /// Null at the end, or at damage.
    archive_entry* next() {
        archive_entry* entry = nullptr;
        const int status = m_isDamaged ? ARCHIVE_FATAL : archive_read_next_header(m_archive.get(), &entry);
        m_isDamaged = status < ARCHIVE_WARN;
        if (++m_entries > mostEntries)
            refuse(Text::tr("The archive holds more than %1 entries.").arg(mostEntries));
        if (!m_isDamaged && status != ARCHIVE_EOF && archive_entry_is_encrypted(entry) != 0)
            throw Error("unsupported-input", m_file.fileName(), Text::tr("The archive is protected by a password."),
                        Text::tr("Unpack it, and open the result."));
        // The checksum lies beyond the last entry.
        if (status == ARCHIVE_EOF && m_gzip)
            while (const qint64 size = fillInput())
                countExpanded(size);
        return m_isDamaged || status == ARCHIVE_EOF ? nullptr : entry;
    }

    /// Of the current entry. Empty at its end, or at damage.
    QByteArray read() {
        QByteArray block(64 << 10, Qt::Uninitialized);
        const la_ssize_t size = archive_read_data(m_archive.get(), block.data(), block.size());
        m_isDamaged = m_isDamaged || size < 0;
        block.resize(std::max<la_ssize_t>(size, 0));
        countExpanded(block.size());
        return block;
    }

    /// Into nothing, if `path` is empty: skipped data must count toward the limit too.
    void copyTo(const QString& path, const LoadProgress& progress) {
        QFile file(path);
        bool isWritten = path.isEmpty() || file.open(QIODevice::WriteOnly);
        for (QByteArray block; isWritten && !(block = read()).isEmpty(); progress.throwIfCancelled())
            isWritten = path.isEmpty() || file.write(block) == block.size();
        if (!isWritten || (!path.isEmpty() && !file.flush()))
            throw Error("unreadable-file", m_file.fileName(),
                        Text::tr("It cannot be unpacked into the temporary folder (%1).").arg(file.errorString()),
                        Text::tr("Free some space in the temporary folder."));
    }

    bool isDamaged() const { return m_isDamaged || !gzipDamage().isEmpty(); }

    Diagnostic damage() const {
        return {"damaged-archive", Diagnostic::Level::Loss, m_file.fileName(),
                Text::tr("The packed data is damaged or cut short (%1).")
                    .arg(gzipDamage().isEmpty() ? QString::fromLocal8Bit(archive_error_string(m_archive.get()))
                                                : gzipDamage()),
                copyAgain()};
    }

private:
    qint64 fillInput() { return m_gzip ? m_gzip->read(m_input) : m_file.read(m_input.data(), m_input.size()); }
    QString gzipDamage() const { return m_gzip ? m_gzip->damage() : QString(); }

    /// Against what has been read so far, so that a large bomb is refused as soon as a small one.
    void countExpanded(qint64 bytes) {
        m_expanded += bytes;
        const qint64 packed = m_gzip ? m_file.pos() : archive_filter_bytes(m_archive.get(), -1);
        if (m_expanded > alwaysAllowedBytes && m_expanded / mostExpansion > packed)
            refuse(Text::tr("It unpacks to more than %1 times its size.").arg(mostExpansion));
    }

    [[noreturn]] void refuse(const Text& cause) const {
        throw Error("limit-exceeded", m_file.fileName(), cause,
                    Text::tr("If you trust it, unpack it yourself and open the result."));
    }

    QFile m_file;
    std::optional<GzipStream> m_gzip;
    QByteArray m_input{64 << 10, Qt::Uninitialized};
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    qint64 m_expanded = 0;
    qint64 m_entries = 0;
    bool m_isDamaged = false;
};

std::shared_ptr<QTemporaryDir> makeFolder(const QString& forFile) {
    auto folder = makeTemporaryFolder();
    if (!folder->isValid())
        throw Error("unreadable-file", forFile,
                    Text::tr("It cannot be unpacked into the temporary folder (%1).").arg(folder->errorString()),
                    Text::tr("Free some space in the temporary folder."));
    return folder;
}

/// libarchive turns names into the thread's encoding, and loses those that it cannot hold.
class Utf8Locale {
public:
#ifdef Q_OS_LINUX
    Utf8Locale() : m_own(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), m_before(uselocale(m_own)) {}
    ~Utf8Locale() {
        uselocale(m_before);
        if (m_own != nullptr)
            freelocale(m_own);
    }
    Q_DISABLE_COPY_MOVE(Utf8Locale)

private:
    locale_t m_own;
    locale_t m_before;
#endif
};

QString nameOf(archive_entry* entry) {
    const char* name = archive_entry_pathname_utf8(entry);
    return QString::fromUtf8(TextDecoder()(name != nullptr ? name : archive_entry_pathname(entry))).replace('\\', '/');
}

bool staysInside(const QString& name) {
    static const QRegularExpression outward(R"(^/|^[A-Za-z]:|(^|/)\.\.(/|$))");
    return !name.isEmpty() && !name.contains(outward);
}

} // namespace

bool isCompressedFile(const QString& path) {
    return path.endsWith(".gz", Qt::CaseInsensitive) && !isArchive(path);
}

bool isArchive(const QString& path) {
    static const QRegularExpression suffix(R"(\.(zip|tgz|tzst|tar(\.(gz|zst|xz|bz2))?)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    return path.contains(suffix);
}

QByteArray readHead(const QString& path, qint64 bytes) {
    if (QFile file(path); !isCompressedFile(path))
        return file.open(QIODevice::ReadOnly) ? file.read(bytes) : QByteArray();
    QByteArray head;
    try {
        Packed packed(path, true);
        for (bool goesOn = packed.next() != nullptr; goesOn && head.size() < bytes;) {
            const QByteArray block = packed.read();
            head += block;
            goesOn = !block.isEmpty();
        }
    } catch (const Error&) {
        // The file's own reader reports it.
    }
    return head.left(bytes);
}

void withPlainFiles(const QStringList& paths, ReadContext context,
                    const std::function<void(const QStringList&)>& read) {
    QStringList plain = paths;
    std::shared_ptr<QTemporaryDir> folder;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        if (!isCompressedFile(paths[index]))
            continue;
        folder = folder ? folder : makeFolder(paths[index]);
        plain[index] = folder->filePath(QString::number(index));
        Packed packed(paths[index], true);
        if (packed.next() == nullptr)
            throw Error(packed.damage());
        packed.copyTo(plain[index], context.progress);
        if (packed.isDamaged())
            context.diagnostics.push_back(packed.damage());
        context.progress.expect(QFileInfo(plain[index]).size() - QFileInfo(paths[index]).size());
    }
    const auto rename = [&](Diagnostic& about) { about.file = paths.value(plain.indexOf(about.file), about.file); };
    try {
        read(plain);
        std::ranges::for_each(context.diagnostics, rename);
    } catch (const Error& error) {
        std::ranges::for_each(context.diagnostics, rename);
        Diagnostic reason = error.diagnostic();
        rename(reason);
        throw Error(reason);
    }
}

std::shared_ptr<QTemporaryDir> unpackArchive(const QString& path, LoadProgress& progress, Diagnostics& diagnostics) {
    [[maybe_unused]] const Utf8Locale locale;
    Packed packed(path, false);
    auto folder = makeFolder(path);
    QStringList ignored;
    bool hasFiles = false;
    while (archive_entry* entry = packed.next()) {
        const QString name = nameOf(entry);
        const bool isFolder = archive_entry_filetype(entry) == AE_IFDIR;
        const bool isPlain = archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
        const bool isMacOsExtra = name.startsWith("__MACOSX/") || QFileInfo(name).fileName().startsWith("._");
        const QString target = folder->path() + '/' + name;
        // No link is ever made, so none can lead a later entry out of the folder.
        const bool isSafe = (isFolder || isPlain) && staysInside(name) &&
                            (isMacOsExtra || makeTemporaryPath(isFolder ? target : QFileInfo(target).path()));
        if (!isSafe)
            ignored << name;
        const bool isWanted = isSafe && isPlain && !isMacOsExtra;
        packed.copyTo(isWanted ? target : QString(), progress);
        hasFiles = hasFiles || isWanted;
        // Runs that record no time go by that of their files.
        if (QFile file(target); isWanted && file.open(QIODevice::Append))
            file.setFileTime(QDateTime::fromSecsSinceEpoch(archive_entry_mtime(entry)),
                             QFileDevice::FileModificationTime);
    }
    if (packed.isDamaged() && !hasFiles)
        throw Error(packed.damage());
    if (packed.isDamaged())
        diagnostics.push_back(packed.damage());
    if (!ignored.isEmpty())
        diagnostics.push_back(
            {"ignored-entries", Diagnostic::Level::Warning, path,
             Text::tr("Links, and entries that lead out of the archive, were ignored: %1. The first is %2.")
                 .arg(ignored.size())
                 .arg(ignored.first()),
             Text::tr("Pack the files themselves, with relative paths."), 0, -1, ignored.size()});
    return folder;
}

} // namespace npulens
