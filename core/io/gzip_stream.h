#pragma once

#include <QIODevice>

#include <zlib.h>

namespace npulens {

/// Inflates a gzip file. libarchive's own filter ignores the checksum, and drops the last 64 KB before a cut.
class GzipStream {
public:
    static bool isNext(QIODevice& packed) { return packed.peek(2) == "\x1f\x8b"; }

    explicit GzipStream(QIODevice& packed);
    ~GzipStream();
    Q_DISABLE_COPY_MOVE(GzipStream)

    /// Fills `block` from its start, and returns the number of bytes. Returns 0 at the end of the file, and after
    /// damage.
    qint64 read(QByteArray& block);
    /// A wrong checksum shows only at the end.
    bool isDamaged() const { return m_isDamaged; }
    /// How many packed bytes have been read.
    qint64 consumed() const { return m_packed.pos() - m_stream.avail_in; }

private:
    bool refill();

    QIODevice& m_packed;
    QByteArray m_input;
    z_stream m_stream{};
    bool m_isBetweenMembers = false;
    bool m_hasEnded = false;
    bool m_isDamaged = false;
};

} // namespace npulens
