#pragma once

#include "core/io/gzip_stream.h"
#include "core/io/read_context.h"

#include <QFile>

#include <memory>
#include <optional>

struct archive;
struct archive_entry;

namespace npulens {

/// Whether `packed` bytes are allowed to unpack to `expanded` bytes.
bool isWithinExpansionLimit(qint64 expanded, qint64 packed);
Diagnostic expandsTooFar(const QString& path);
Diagnostic unknownPackingMethod(const QString& path);

/// Reads an archive or one compressed file, through QFile, so that any path works in any locale. Throws Error past a
/// limit, and Cancelled.
class Packed {
public:
    Packed(const QString& path, bool isOneFile, const Progress* progress = nullptr);
    Q_DISABLE_COPY_MOVE(Packed)
    ~Packed() = default;

    /// Null at the end, or at damage.
    archive_entry* next();
    /// The next block of the current entry. Empty at the end of the entry, or at damage.
    QByteArray read();
    /// If `path` is empty, the data is read and discarded, because skipped data must count toward the limit too.
    void copyTo(const QString& path);
    /// Counts bytes toward the limit. This includes data that an entry only refers to, as a link does.
    void countExpanded(qint64 bytes);
    qint64 packedBytesRead() const;

    /// Whether the current entry has an unknown compression method. Other entries may still be readable.
    bool entryHasUnknownMethod() const { return m_hasUnknownMethod; }
    bool isDamaged() const { return m_isDamaged || (m_gzip && m_gzip->isDamaged()); }
    Diagnostic damage() const;

private:
    qint64 fillInput();
    void throwIfStopped() const;

    QFile m_file;
    const Progress* m_progress;
    std::optional<GzipStream> m_gzip;
    QByteArray m_input{64 << 10, Qt::Uninitialized};
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    /// The output of the outer gzip, counted apart because an inner layer may consume any amount without producing
    /// data.
    qint64 m_inflated = 0;
    qint64 m_expanded = 0;
    qint64 m_entries = 0;
    bool m_isDamaged = false;
    bool m_hasUnknownMethod = false;
};

} // namespace npulens
