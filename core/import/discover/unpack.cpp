#include "core/import/discover/unpack.h"

#include "core/import/discover/left_out.h"
#include "core/io/files.h"
#include "core/io/packed.h"
#include "core/io/temporary.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <archive_entry.h>
#include <clocale>
#include <filesystem>

namespace npulens {
namespace {

std::shared_ptr<QTemporaryDir> makeFolder(const QString& forFile) {
    auto folder = makeTemporaryFolder();
    if (!folder->isValid())
        throw unwritableTemporary(systemCause(folder->errorString()), forFile);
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

/// Each part is decoded by itself, so that a folder has one name whatever lies in it. Bytes that are no text are
/// spelt out, which keeps different names apart.
QString entryName(const char* inUtf8, const char* asStored) {
    QStringList parts;
    for (const QByteArray& bytes : QByteArray(inUtf8 != nullptr ? inUtf8 : asStored).split('/'))
        parts << QString::fromUtf8(bytes.isValidUtf8() ? bytes : bytes.toPercentEncoding("\\"));
    return parts.join('/').replace('\\', '/');
}

bool staysInside(const QString& name) {
    static const QRegularExpression outward(R"(^/|^[A-Za-z]:|(^|/)\.\.(/|$))");
    return !name.isEmpty() && !name.contains(outward);
}

class Extraction {
public:
    Extraction(const QString& path, const Progress& progress)
        : m_path(path), m_progress(progress), m_packed(path, false, &progress), m_folder(makeFolder(path)) {}

    std::shared_ptr<QTemporaryDir> run(Diagnostics& diagnostics) {
        while (archive_entry* entry = m_packed.next())
            take(entry);
        makeLinks();
        if (m_packed.isDamaged() && !m_hasFiles)
            throw Error(m_packed.damage());
        if (m_packed.isDamaged())
            diagnostics.push_back(m_packed.damage());
        report(m_unreadable, "unsupported-input",
               Text::tr("Files with an unsupported compression method: %1. The first is %2."),
               Text::tr("Unpack it and open the result."), diagnostics);
        if (m_nameless > 0)
            diagnostics.push_back({"ignored-entries", Diagnostic::Level::Loss, m_path,
                                   Text::tr("Entries whose names cannot be read were ignored: %1.").arg(m_nameless),
                                   Text::tr("Unpack it and open the result."), 0, -1, m_nameless});
        report(m_ignored, "ignored-entries",
               Text::tr("Entries that point outside the archive, or to nothing, were ignored: %1. The first is %2."),
               Text::tr("Pack the files themselves, with relative paths."), diagnostics);
        return m_folder;
    }

private:
    struct LeftOut {
        QStringList names;
        bool mayHoldData = false;

        /// The first that may hold data is the one to name.
        void add(const QString& name, bool mayBeFolder) {
            const QFileInfo entry(name);
            const bool counts = hasSuffixOfResult(name) || isNamedLikePartOfJob(entry.fileName()) ||
                                (mayBeFolder && entry.suffix().isEmpty());
            names.insert(counts && !mayHoldData ? 0 : names.size(), name);
            mayHoldData = mayHoldData || counts;
        }
    };
    struct PendingLink {
        QString name;
        QString target; ///< From the archive's root.
    };

    QString placeOf(const QString& name) const { return m_folder->path() + '/' + name; }

    /// False if the entry's name is at fault. A full disk is not the archive's fault, and throws Error.
    bool makeRoom(const QString& folder) const {
        errno = 0;
        if (makeTemporaryPath(folder))
            return true;
        if (errno == ENOSPC || errno == EDQUOT)
            throw unwritableTemporary(systemCause(errno), m_path);
        return false;
    }

    void take(archive_entry* entry) {
        const QString name = entryName(archive_entry_pathname_utf8(entry), archive_entry_pathname(entry));
        const QString hardLink = entryName(archive_entry_hardlink_utf8(entry), archive_entry_hardlink(entry));
        const QString softLink = entryName(archive_entry_symlink_utf8(entry), archive_entry_symlink(entry));
        const bool isFolder = archive_entry_filetype(entry) == AE_IFDIR;
        m_nameless += static_cast<int>(name.isEmpty() && !isFolder);
        if (name.isEmpty() || name.startsWith("__MACOSX/") || QFileInfo(name).fileName().startsWith("._")) {
            m_packed.copyTo({});
            return;
        }
        const bool isSafe = staysInside(name) && makeRoom(isFolder ? placeOf(name) : QFileInfo(placeOf(name)).path());
        if (isSafe && !hardLink.isEmpty()) {
            m_links.push_back({name, hardLink});
        } else if (isSafe && !softLink.isEmpty()) {
            m_links.push_back({name, QDir::cleanPath(QDir(QFileInfo(name).path()).filePath(softLink))});
        } else if (isSafe && archive_entry_filetype(entry) == AE_IFREG) {
            takeFile(name, QDateTime::fromSecsSinceEpoch(archive_entry_mtime(entry)));
            return;
        } else if (!isSafe || !isFolder) {
            m_ignored.add(name, false);
        }
        m_packed.copyTo({});
    }

    void takeFile(const QString& name, const QDateTime& time) {
        QFile file(placeOf(name));
        m_packed.copyTo(file.fileName());
        if (m_packed.entryHasUnknownMethod()) {
            file.remove();
            m_unreadable.add(name, false);
            return;
        }
        m_hasFiles = true;
        countContent(file.fileName());
        // Runs that record no time go by that of their files.
        if (file.open(QIODevice::Append))
            file.setFileTime(time, QFileDevice::FileModificationTime);
    }

    /// A compressed file is unpacked again when it is read.
    void countContent(const QString& file) {
        if (!isCompressedFile(file))
            return;
        try {
            Packed inner(file, true, &m_progress);
            if (inner.next() == nullptr)
                return;
            for (qint64 size = inner.read().size(); size > 0; size = inner.read().size())
                m_packed.countExpanded(size);
        } catch (const Error& error) {
            // The file's own reader reports any other fault.
            if (error.diagnostic().code == "limit-exceeded")
                throw Error(expandsTooFar(m_path));
        }
    }

    /// Links are made after the last file was written, and only to what was unpacked, so none leads out of the folder.
    void makeLinks() {
        constexpr int longestChain = 8;
        for (int round = 0; round < longestChain; ++round)
            std::erase_if(m_links, [this](const PendingLink& link) { return makeLink(link); });
        for (const PendingLink& link : m_links)
            m_ignored.add(link.name, true);
    }

    bool makeLink(const PendingLink& link) {
        m_progress.throwIfCancelled();
        const QFileInfo target(placeOf(link.target));
        if (!staysInside(link.target) || !target.exists())
            return false;
        // tar stores a file that it is given twice as a link to itself.
        if (QDir::cleanPath(link.name) == QDir::cleanPath(link.target))
            return true;
        const std::filesystem::path place = QFileInfo(placeOf(link.name)).filesystemFilePath();
        std::error_code error;
        if (target.isDir()) {
            std::filesystem::create_directory_symlink(target.filesystemAbsoluteFilePath(), place, error);
            return !error;
        }
        std::filesystem::create_hard_link(target.filesystemFilePath(), place, error);
        if (error)
            return false;
        m_packed.countExpanded(target.size());
        countContent(placeOf(link.name));
        return true;
    }

    void report(const LeftOut& entries, const char* code, const Text& cause, const Text& nextStep,
                Diagnostics& diagnostics) const {
        if (!entries.names.isEmpty())
            diagnostics.push_back({code, entries.mayHoldData ? Diagnostic::Level::Loss : Diagnostic::Level::Warning,
                                   m_path, cause.arg(entries.names.size()).arg(entries.names.first()), nextStep, 0, -1,
                                   entries.names.size()});
    }

    QString m_path;
    const Progress& m_progress;
    Packed m_packed;
    std::shared_ptr<QTemporaryDir> m_folder;
    std::vector<PendingLink> m_links;
    LeftOut m_ignored;
    LeftOut m_unreadable;
    std::int64_t m_nameless = 0;
    bool m_hasFiles = false;
};

} // namespace

bool isCompressedFile(const QString& path) {
    return path.endsWith(".gz", Qt::CaseInsensitive) && !isArchive(path);
}

bool isArchive(const QString& path) {
    static const QRegularExpression suffix(R"(\.(zip|tgz|tzst|tar(\.(gz|zst|xz|bz2))?)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    return path.contains(suffix);
}

void scanFile(const QString& path, const std::function<bool(const QByteArray& block, qint64 offset)>& visit) {
    const auto scan = [&visit](const auto& readMore) {
        constexpr qsizetype repeated = 256;
        QByteArray block;
        qint64 end = 0;
        for (QByteArray more = readMore(); !more.isEmpty(); more = readMore()) {
            block = block.right(repeated) + more;
            end += more.size();
            if (!visit(block, end - block.size()))
                return;
        }
    };
    if (QFile file(path); !isCompressedFile(path)) {
        if (file.open(QIODevice::ReadOnly))
            scan([&file] { return file.read(64 << 10); });
        return;
    }
    try {
        Packed packed(path, true);
        if (packed.next() != nullptr)
            scan([&packed] { return packed.read(); });
    } catch (const Error&) {
        // The file's own reader reports it.
    }
}

QByteArray readHead(const QString& path, qint64 bytes) {
    if (QFile file(path); !isCompressedFile(path))
        return file.open(QIODevice::ReadOnly) ? file.read(bytes) : QByteArray();
    QByteArray head;
    scanFile(path, [&](const QByteArray& block, qint64 offset) {
        head += block.mid(head.size() - offset);
        return head.size() < bytes;
    });
    return head.left(bytes);
}

void withPlainHead(const QString& path, qint64 bytes, const std::function<void(const QString&)>& read) {
    const auto folder = makeTemporaryFolder();
    QFile copy(folder->filePath("start"));
    if (folder->isValid() && copy.open(QIODevice::WriteOnly) && copy.write(readHead(path, bytes)) > 0 && copy.flush())
        read(copy.fileName());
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
        Packed packed(paths[index], true, &context.progress);
        if (packed.next() == nullptr)
            throw Error(packed.damage());
        packed.copyTo(plain[index]);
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

std::shared_ptr<QTemporaryDir> unpackArchive(const QString& path, Progress& progress, Diagnostics& diagnostics) {
    [[maybe_unused]] const Utf8Locale locale;
    return Extraction(path, progress).run(diagnostics);
}

} // namespace npulens
