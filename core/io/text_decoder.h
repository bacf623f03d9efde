#pragma once

#include <QByteArray>
#include <QStringDecoder>

#include <optional>

namespace npulens {

/// Turns a file into UTF-8, a block at a time. A byte-order mark names its encoding. Without one it is taken for UTF-8
/// and passes unchanged, so names in another encoding stay apart.
class TextDecoder {
public:
    QByteArray operator()(const QByteArray& block);

private:
    std::optional<QStringDecoder> m_decoder;
    bool m_isAtStart = true;
};

} // namespace npulens
