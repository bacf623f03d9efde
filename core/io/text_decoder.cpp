#include "core/io/text_decoder.h"

#include <utility>

namespace npulens {

QByteArray TextDecoder::operator()(const QByteArray& block) {
    if (std::exchange(m_isAtStart, false))
        if (const auto encoding = QStringConverter::encodingForData(block))
            m_decoder.emplace(*encoding);
    return m_decoder ? QString(m_decoder->decode(block)).toUtf8() : block;
}

} // namespace npulens
