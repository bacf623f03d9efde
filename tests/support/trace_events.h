#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

// Chrome trace events, one by one. Times are microseconds.
namespace npulens::fixture {

inline QJsonObject traceSlice(const QString& category, const QString& name, int process, int thread, double start,
                              double length, const QJsonObject& arguments = {}) {
    QJsonObject event{{"ph", "X"},   {"name", name},  {"pid", process},   {"tid", thread},
                      {"ts", start}, {"dur", length}, {"args", arguments}};
    if (!category.isEmpty())
        event["cat"] = category;
    return event;
}

/// Appends work on stream 7 of device 0, and the call of thread 50 that asked for it 5 us before.
inline void addGpuWork(QJsonArray& events, const QString& category, const QString& name, double start, double length,
                       QJsonObject arguments = {}) {
    const QJsonObject link{{"correlation", events.size()}};
    arguments["correlation"] = events.size();
    events << traceSlice("cuda_runtime", category == "kernel" ? "cudaLaunchKernel" : "cudaMemcpyAsync", 50, 50,
                         start - 5, 2, link)
           << traceSlice(category, name, 0, 7, start, length, arguments);
}

inline QByteArray traceOf(const QJsonArray& events, QJsonObject header = {}) {
    header["traceEvents"] = events;
    return QJsonDocument(header).toJson();
}

} // namespace npulens::fixture
