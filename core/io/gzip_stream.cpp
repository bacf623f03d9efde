#include "core/io/gzip_stream.h"

#include <new>

namespace npulens {

GzipStream::GzipStream(QIODevice& packed) : m_packed(packed) {
    constexpr int withGzipHeader = 16;
    if (inflateInit2(&m_stream, MAX_WBITS + withGzipHeader) != Z_OK)
        throw std::bad_alloc();
}

GzipStream::~GzipStream() {
    inflateEnd(&m_stream);
}

bool GzipStream::refill() {
    if (m_stream.avail_in == 0) {
        m_input = m_packed.read(64 << 10);
        m_stream.next_in = reinterpret_cast<Bytef*>(m_input.data());
        m_stream.avail_in = m_input.size();
    }
    return m_stream.avail_in > 0;
}

qint64 GzipStream::read(QByteArray& block) {
    m_stream.next_out = reinterpret_cast<Bytef*>(block.data());
    m_stream.avail_out = block.size();
    while (!m_hasEnded && m_stream.avail_out > 0) {
        const bool hasInput = refill();
        // Tape tools pad the last member with zeros.
        if (m_isBetweenMembers && (!hasInput || *m_stream.next_in == 0)) {
            m_hasEnded = true;
            break;
        }
        const int status = inflate(&m_stream, Z_NO_FLUSH);
        m_isBetweenMembers = status == Z_STREAM_END;
        if (m_isBetweenMembers) {
            inflateReset(&m_stream);
        } else if (status != Z_OK) {
            m_isDamaged = true;
            m_hasEnded = true;
        }
    }
    return block.size() - m_stream.avail_out;
}

} // namespace npulens
