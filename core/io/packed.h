#pragma once

#include "core/io/gzip_stream.h"
#include "core/io/read_context.h"

#include <QFile>

#include <memory>
#include <optional>

struct archive;
struct archive_entry;

namespace npulens {

/// Whether so much packed data may unpack to so much.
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
    /// Of the current entry. Empty at its end, or at damage.
    QByteArray read();
    /// Into nothing, if `path` is empty: skipped data must count toward the limit too.
    void copyTo(const QString& path);
    /// Also for data that an entry stands for without holding it.
    void countExpanded(qint64 bytes);
    qint64 packedBytesRead() const;

    /// The current entry could not be read for its method, which need not be that of the others.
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
    qint64 m_inflated = 0; ///< By the outer gzip. A layer within it may make nothing of any amount.
    qint64 m_expanded = 0;
    qint64 m_entries = 0;
    bool m_isDamaged = false;
    bool m_hasUnknownMethod = false;
};

} // namespace npulens
