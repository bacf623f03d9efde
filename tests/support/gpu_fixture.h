#pragma once

#include <QString>

#include <vector>

namespace npulens::fixture {

struct GpuKernel {
    QString launchedBy;
    QString name;
    qint64 duration = 0; ///< In nanoseconds, under 100 us.
};

/// As PyTorch's Kineto writes rank 3. `isOld` takes the category names from before PyTorch 1.13.
QByteArray kinetoTrace(const std::vector<GpuKernel>& step, int stepCount, bool isOld = false);

} // namespace npulens::fixture
