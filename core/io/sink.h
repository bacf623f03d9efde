#pragma once

#include <QByteArray>
#include <functional>

namespace npulens {

/// Takes an output piece by piece. A writer may hand it an empty piece, so that it can throw Cancelled.
using Sink = std::function<void(const QByteArray&)>;
/// A function that writes an output into a Sink.
using Writing = std::function<void(const Sink&)>;

/// Collects the whole output in memory. Use it only for outputs that are known to be small.
inline QByteArray collected(const Writing& writing) {
    QByteArray all;
    writing([&all](const QByteArray& piece) { all += piece; });
    return all;
}

inline Writing writingOf(const QByteArray& content) {
    return [content](const Sink& sink) { sink(content); };
}

} // namespace npulens
