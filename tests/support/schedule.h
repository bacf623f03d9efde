#pragma once

#include "tests/support/fixture.h"

#include <array>

namespace npulens::fixture {

inline constexpr int hostProcess = 4100;
inline constexpr int mainThread = 4100;
inline constexpr int queueThread = 4107;
inline constexpr int backwardThread = 4112;
inline constexpr qint64 hcclMegabytes = 200; ///< What that module reserves, wherever memory is recorded.
inline constexpr qint64 none = 4'294'967'295;

struct Span {
    qint64 start = 0;
    qint64 end = 0;
};

/// A kernel with everything that happened around it.
struct Launch {
    Kernel kernel;
    int id = 0; ///< Counts through the capture; connection ids and sequence numbers come from it.
    int step = 0;
    int thread = mainThread;
    std::optional<int> forwardId;
    Span outerOperator; ///< aten::..., or the backward node.
    Span innerOperator;
    Span enqueue;
    Span dequeue;
    Span runtimeCall;
    Span device;

    bool isCommunication() const { return kernel.core == "HCCL"; }
    qint64 connection() const { return 1000 + id; }
    QString outerName() const { return forwardId ? kernel.type + "Backward0" : "aten::" + kernel.type.toLower(); }
    QString innerName() const { return isCommunication() ? "HcclAllreduce" : "aclnn" + kernel.type; }
    qint64 sequence() const { return 100 + forwardId.value_or(id); }
    /// The core as task lists spell it.
    QString taskType() const;
    /// Outermost first, each with its span.
    std::vector<std::pair<QString, Span>> functions() const;
};

struct Step {
    int id = 0;
    Span host;
    std::array<qint64, 3> computeCommunicationIdle{};
};

struct Block {
    QString name;
    qint64 kilobytes = 0;
    qint64 allocated = 0;
    std::optional<qint64> released;
};

struct Schedule {
    std::vector<Launch> launches;
    std::vector<Step> steps;
    std::vector<Block> blocks;
    std::vector<std::pair<qint64, MemoryLevel>> memory; ///< By time.
};

Schedule schedule(const Capture& capture);
void writeDescriptions(const Capture& capture, const Schedule& schedule, const QString& folder);

} // namespace npulens::fixture
