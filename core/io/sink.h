#pragma once

#include <QByteArray>
#include <functional>

namespace npulens {

/// Takes an output piece by piece. A writer may hand it an empty piece, so that it can throw Cancelled.
using Sink = std::function<void(const QByteArray&)>;
/// Makes an output.
using Writing = std::function<void(const Sink&)>;

/// For what is known to be small.
inline QByteArray collected(const Writing& writing) {
    QByteArray all;
    writing([&all](const QByteArray& piece) { all += piece; });
    return all;
}

inline Writing writingOf(const QByteArray& content) {
    return [content](const Sink& sink) { sink(content); };
}

} // namespace npulens
