#pragma once

#include "core/io/sink.h"
#include "core/model/intervals.h"

#include <QString>

#include <vector>

namespace npulens {

struct TracePlace {
    std::int64_t process = 0;
    std::int64_t thread = 0;
};

/// A JSON object, member by member.
class JsonMembers {
public:
    JsonMembers& text(const char* key, const QString& value);
    JsonMembers& number(const char* key, std::int64_t value) { return raw(key, QByteArray::number(qint64{value})); }
    /// `json` is valid.
    JsonMembers& raw(const QString& key, const QByteArray& json);
    /// All of a valid object's.
    JsonMembers& append(QByteArrayView object);
    bool isEmpty() const { return m_members.isEmpty(); }
    QByteArray object() const { return '{' + m_members + '}'; }

private:
    QByteArray m_members;
};

/// Writes the Chrome trace format as Perfetto wants it: ids of 32 bits, and times small enough for a double to hold
/// their nanoseconds.
class TraceFileWriter {
public:
    /// No time is before `baseTime`.
    TraceFileWriter(const std::vector<std::int64_t>& ranks, Ns baseTime, const Sink& sink);

    void nameProcess(std::int64_t process, const QString& name, const QString& label = {});
    /// Processes and threads are shown in the order in which they are named.
    void nameThread(TracePlace place, const QString& name);
    void slice(TracePlace place, TimeRange span, std::string_view category, const QString& name,
               const JsonMembers& arguments);
    /// Between the slices that hold these moments, which have been written.
    void flow(const char* category, TracePlace from, Ns start, TracePlace to, Ns end);
    void sample(std::int64_t process, Ns time, const QString& name, const QString& series, double value);
    void globalInstant(TracePlace place, Ns time, const QString& name);
    void finish();

    std::int64_t timedEvents() const { return m_timedEvents; }

private:
    JsonMembers timed(const char* phase, TracePlace place, Ns time, const QString& name);
    void metadata(const char* name, TracePlace place, const JsonMembers& arguments);
    void write(const JsonMembers& event);

    const Sink& m_sink;
    Ns m_baseTime;
    QByteArray m_pending;
    bool m_hasEvents = false;
    std::int64_t m_timedEvents = 0;
    std::int64_t m_flows = 0;
    std::int64_t m_named = 0;
};

/// As "12.345".
QByteArray asMicroseconds(Ns time);

} // namespace npulens
