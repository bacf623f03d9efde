#include "core/import/discover/foreign_traces.h"

#include "core/import/discover/unpack.h"
#include "core/import/trace/exported_trace.h"

#include <QRegularExpression>

namespace npulens {

bool isForeignTrace(const QString& path) {
    // An export of msprof may begin with many counters.
    constexpr qint64 bytesSearched = 32 << 20;
    static const QRegularExpression profilersWords(
        R"re("(?:deviceProperties|distributedInfo|Task Type|Ascend Hardware|connection_id|Call stack)"|)re"
        R"re("(?:ProfilerStep#|AscendCL@|Node@launch|hcom_)|"cat"\s*:\s*"(?:cpu_op|python_function|user_annotation|)re"
        R"re(Operator|[Kk]ernel|cuda_runtime|gpu_memcpy|async_npu|async_mindspore|HostToDevice|enqueue|dequeue)")re");
    if (!exported_trace::labelsOfRanks(path).empty())
        return true;
    bool isOfProfiler = false;
    scanFile(path, [&isOfProfiler](const QByteArray& block, qint64 offset) {
        isOfProfiler = QString::fromLatin1(block).contains(profilersWords);
        return !isOfProfiler && offset < bytesSearched;
    });
    return !isOfProfiler;
}

} // namespace npulens
