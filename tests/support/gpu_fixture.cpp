#include "tests/support/gpu_fixture.h"

#include <QStringList>

namespace npulens::fixture {

QByteArray kinetoTrace(const std::vector<GpuKernel>& step, int stepCount, bool isOld) {
    QStringList events;
    const auto add = [&events](const char* category, const QString& name, bool onDevice, qint64 start, double duration,
                               const QString& arguments = {}) {
        events
            << QString(
                   R"({"ph": "X", "cat": "%1", "name": "%2", "pid": %3, "tid": %4, "ts": %5, "dur": %6, "args": {%7}})")
                   .arg(category, name, onDevice ? "0" : "900", onDevice ? "7" : "900",
                        QString::number(1'700'000'000'000'000 + start), QString::number(duration), arguments);
    };
    int correlation = 0;
    const qint64 stepLength = 200 * std::ssize(step) + 100;
    for (int index = 0; index < stepCount; ++index) {
        qint64 now = index * stepLength;
        add(isOld ? "Operator" : "user_annotation", QString("ProfilerStep#%1").arg(index + 1), false, now,
            static_cast<double>(stepLength));
        add("python_function", "train.py(3): main", false, now + 1, static_cast<double>(stepLength - 2));
        for (const GpuKernel& kernel : step) {
            const QString link = QString(R"("correlation": %1)").arg(++correlation);
            add(isOld ? "Operator" : "cpu_op", kernel.launchedBy, false, now + 10, 20);
            add(isOld ? "Runtime" : "cuda_runtime", "cudaLaunchKernel", false, now + 15, 5, link);
            add(isOld ? "Kernel" : "kernel", kernel.name, true, now + 40, static_cast<double>(kernel.duration) / 1000,
                link + R"(, "device": 0, "stream": 7)");
            now += 200;
        }
    }
    return (R"({"schemaVersion": 1, "distributedInfo": {"backend": "nccl", "rank": 3}, "traceEvents": [)" +
            events.join(",\n") + "]}")
        .toUtf8();
}

} // namespace npulens::fixture
