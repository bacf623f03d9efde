#include "core/render/trace_file.h"

#include "core/import/trace/exported_trace.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace npulens {
namespace {

QByteArray asJsonText(const QString& text) {
    const QByteArray bytes = text.toUtf8();
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer>(buffer).String(bytes.constData(),
                                                              static_cast<rapidjson::SizeType>(bytes.size()));
    return {buffer.GetString(), static_cast<qsizetype>(buffer.GetSize())};
}

} // namespace

QByteArray asMicroseconds(Ns time) {
    return QByteArray::number(qint64{time / 1000}) + '.' +
           QByteArray::number(qint64{time % 1000}).rightJustified(3, '0');
}

JsonMembers& JsonMembers::text(const char* key, const QString& value) {
    return raw(key, asJsonText(value));
}

JsonMembers& JsonMembers::raw(const QString& key, const QByteArray& json) {
    m_members.append(isEmpty() ? "" : ",").append(asJsonText(key)).append(':').append(json);
    return *this;
}

JsonMembers& JsonMembers::append(QByteArrayView object) {
    if (object.size() > 2)
        m_members.append(isEmpty() ? "" : ",").append(object.sliced(1, object.size() - 2));
    return *this;
}

TraceFileWriter::TraceFileWriter(const std::vector<std::int64_t>& ranks, Ns baseTime, const Sink& sink)
    : m_sink(sink), m_baseTime(baseTime) {
    QByteArrayList ids;
    for (const std::int64_t rank : ranks)
        ids << QByteArray::number(qint64{rank});
    // PyTorch's key. Perfetto passes over it, and we get the capture's own times back.
    m_pending = bytesOf(exported_trace::opening).toByteArray() + ids.join(',') + R"(]},"baseTimeNanoseconds":)" +
                QByteArray::number(qint64{baseTime}) + R"(,"traceEvents":[)";
}

void TraceFileWriter::write(const JsonMembers& event) {
    constexpr qsizetype bytesAtOnce = 1 << 16;
    m_pending.append(std::exchange(m_hasEvents, true) ? ",\n" : "\n").append(event.object());
    if (m_pending.size() > bytesAtOnce)
        m_sink(std::exchange(m_pending, {}));
}

void TraceFileWriter::finish() {
    m_sink(m_pending + "\n]}\n");
}

void TraceFileWriter::metadata(const char* name, TracePlace place, const JsonMembers& arguments) {
    write(JsonMembers()
              .text("ph", "M")
              .text("name", name)
              .number("pid", place.process)
              .number("tid", place.thread)
              .raw("args", arguments.object()));
}

void TraceFileWriter::nameProcess(std::int64_t process, const QString& name, const QString& label) {
    metadata("process_name", {process}, JsonMembers().text("name", name));
    metadata("process_sort_index", {process}, JsonMembers().number("sort_index", ++m_named));
    if (!label.isEmpty())
        metadata("process_labels", {process}, JsonMembers().text("labels", label));
}

void TraceFileWriter::nameThread(TracePlace place, const QString& name) {
    metadata("thread_name", place, JsonMembers().text("name", name));
    metadata("thread_sort_index", place, JsonMembers().number("sort_index", ++m_named));
}

JsonMembers TraceFileWriter::timed(const char* phase, TracePlace place, Ns time, const QString& name) {
    return JsonMembers()
        .text("ph", phase)
        .text("name", name)
        .number("pid", place.process)
        .number("tid", place.thread)
        .raw("ts", asMicroseconds(time - m_baseTime));
}

void TraceFileWriter::slice(TracePlace place, TimeRange span, std::string_view category, const QString& name,
                            const JsonMembers& arguments) {
    JsonMembers event = timed("X", place, span.start, name);
    event.raw("dur", asMicroseconds(span.length()));
    if (!category.empty())
        event.text("cat", QString::fromUtf8(bytesOf(category)));
    if (!arguments.isEmpty())
        event.raw("args", arguments.object());
    write(event);
    ++m_timedEvents;
}

void TraceFileWriter::flow(const char* category, TracePlace from, Ns start, TracePlace to, Ns end) {
    ++m_flows;
    write(timed("s", from, start, "flow").text("cat", category).number("id", m_flows));
    write(timed("f", to, end, "flow").text("cat", category).number("id", m_flows).text("bp", "e"));
}

void TraceFileWriter::sample(std::int64_t process, Ns time, const QString& name, const QString& series, double value) {
    constexpr int digits = 15;
    write(timed("C", {process}, time, name)
              .raw("args", JsonMembers().raw(series, QByteArray::number(value, 'g', digits)).object()));
    ++m_timedEvents;
}

void TraceFileWriter::globalInstant(TracePlace place, Ns time, const QString& name) {
    write(timed("i", place, time, name).text("s", "g"));
}

} // namespace npulens
