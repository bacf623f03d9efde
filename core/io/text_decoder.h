#pragma once

#include <QByteArray>
#include <QStringDecoder>

#include <optional>

namespace npulens {

/// Turns a file that a person saved into UTF-8, a block at a time: UTF-8, UTF-16 with or without a BOM, and GBK, which
/// Chinese Windows saves. Other bytes pass unchanged.
class TextDecoder {
public:
    QByteArray operator()(const QByteArray& block);

private:
    void choose(const QByteArray& block);

    std::optional<QStringDecoder> m_decoder;
    bool m_isAtStart = true;
    bool m_hasChosen = false;
};

} // namespace npulens
