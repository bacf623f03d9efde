#include "core/io/text_decoder.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace npulens {
namespace {

/// ASCII shows UTF-16 by a zero in every second byte.
std::optional<QStringConverter::Encoding> utf16WithoutMark(const QByteArray& start) {
    std::array<qsizetype, 2> zeros{};
    for (qsizetype index = 0; index < start.size(); ++index)
        zeros[index % 2] += start[index] == 0 ? 1 : 0;
    const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
    if (more * 4 <= start.size() || fewer * 4 > more)
        return std::nullopt;
    return zeros[0] > zeros[1] ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
}

} // namespace

QByteArray TextDecoder::operator()(const QByteArray& block) {
    if (!m_hasChosen)
        choose(block);
    return m_decoder ? QString(m_decoder->decode(block)).toUtf8() : block;
}

void TextDecoder::choose(const QByteArray& block) {
    if (std::exchange(m_isAtStart, false)) {
        auto encoding = QStringConverter::encodingForData(block);
        if (!encoding)
            encoding = utf16WithoutMark(block.left(256));
        if (encoding)
            m_decoder.emplace(*encoding);
    }
    // UTF-8 and GBK read ASCII alike.
    m_hasChosen = m_decoder || (std::accumulate(block.cbegin(), block.cend(), 0, std::bit_or()) & 0x80) != 0;
    const auto isIn = [&block](const char* encoding) {
        QStringDecoder decoder(encoding);
        return decoder.isValid() && !QString(decoder.decode(block)).contains(QChar::ReplacementCharacter) &&
               !decoder.hasError();
    };
    if (m_hasChosen && !m_decoder && !block.contains("\uFFFD") && !isIn("UTF-8") && isIn("GB18030"))
        m_decoder.emplace("GB18030");
}

} // namespace npulens
