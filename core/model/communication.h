#pragma once

#include "core/model/kernel_table.h"

#include <QString>

#include <array>
#include <cmath>
#include <span>
#include <vector>

// Unlike the rest of the model, communication keeps the profiler's own units as doubles: milliseconds and megabytes
// (10^6). `cluster` writes these values into cluster_analysis_output, and rounding them would change the last digits.
namespace npulens {

inline Ns fromMilliseconds(double milliseconds) {
    return std::llround(milliseconds * 1e6);
}

inline std::int64_t fromMegabytes(double megabytes) {
    return std::llround(megabytes * 1e6);
}

/// Bounds under which sums still fit in nanoseconds and bytes. NaN fails them.
inline bool isPlausibleAmount(double amount) {
    return amount >= 0 && amount < 1e9;
}

inline constexpr std::int64_t largestJob = 1 << 20;

inline bool isPlausibleRank(std::int64_t rank) {
    return rank >= 0 && rank < largestJob;
}

/// SDMA counts the traffic of HCCS, PCIE and SIO a second time, so never simply add up the transports.
inline constexpr std::array<std::string_view, 5> usualTransports{"RDMA", "HCCS", "PCIE", "SDMA", "SIO"};

struct Packets {
    double size = 0;
    std::int64_t count = 0;
    double time = 0;
};

/// What one call moved over one transport.
struct Transfer {
    StringId transport = StringId::None;
    std::uint32_t firstPackets = 0;
    std::uint32_t packetSizes = 0;
    double size = 0;
    double time = 0;
    double bandwidth = 0;
    double largePacketRatio = 0;
};

/// Names a communication operator, or a row of a matrix, the same way on every rank.
struct OperatorKey {
    StringId name = StringId::None;
    StringId group = StringId::None; ///< The group's hash, as text.
    std::int32_t step = noId;
    bool pointToPoint = false;

    bool operator==(const OperatorKey&) const = default;
};

/// One rank's part in one communication operator.
struct Call {
    /// Elapsed is the sum of Transit, Wait and Idle. Synchronization is a part of Wait.
    enum Time { Elapsed, Transit, Wait, Synchronization, Idle };
    using Times = std::array<double, 5>;

    OperatorKey key;
    std::uint32_t firstTransfer = 0;
    std::uint16_t transferCount = 0;
    std::uint8_t unusedTransports = 0; ///< A bit for each of usualTransports that is listed with no traffic.
    double start = NAN;                ///< Microseconds, on the rank's own clock.
    Times times{};
    double waitRatio = NAN;
    double synchronizationRatio = NAN;
};

/// The calls of one rank, in file order.
struct CallTable {
    std::vector<Call> calls;
    std::vector<Transfer> transfers;
    std::vector<Packets> packets;
    /// The step that the file gives each call, if a step marker has replaced the step in its key. Otherwise empty.
    std::vector<std::int32_t> profilerSteps;

    std::int32_t profilerStepOf(std::size_t row) const {
        return profilerSteps.empty() ? calls[row].key.step : profilerSteps[row];
    }

    /// Some profilers leave a call's transit at 0. The time of its longest transfer then stands in. That is only an
    /// upper bound, because a transfer's time adds up links that ran in parallel, so it is capped at the elapsed time.
    double transitOf(const Call& call) const {
        double transit = call.times[Call::Transit];
        for (const Transfer& transfer : transit > 0 ? std::span<const Transfer>() : transfersOf(call))
            transit = std::max(transit, std::min(transfer.time, call.times[Call::Elapsed]));
        return transit;
    }

    std::span<const Transfer> transfersOf(const Call& call) const {
        return std::span(transfers).subspan(call.firstTransfer, call.transferCount);
    }
    std::span<const Packets> packetsOf(const Transfer& transfer) const {
        return std::span(packets).subspan(transfer.firstPackets, transfer.packetSizes);
    }
};

struct CallRef {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    std::uint32_t row = 0;
};

enum class MatrixRow : std::uint8_t {
    Total,    ///< The sum over a family of operators, such as "allreduce-total".
    Example,  ///< One operator that a total already holds, such as "allreduce-top1".
    Operator, ///< One operator, where there are no totals.
};

/// An entry of a matrix file. In a rank's own file, `source` and `target` are positions within the group. In a cluster
/// summary they are ranks.
struct LinkRecord {
    OperatorKey key;
    std::int32_t source = 0;
    std::int32_t target = 0;
    StringId transport = StringId::None;
    StringId example = StringId::None; ///< The operator that a row such as "allreduce-top1" stands for.
    double size = 0;
    double time = 0;
    bool fromMsprof = false; ///< msprof lists every operator, where the frameworks condense them into rows.
};
using LinkRecords = std::vector<LinkRecord>;

/// A group as the job or a cluster summary lists it.
struct ListedGroup {
    QString hash;
    QString id;
    QString role;
    QList<std::int32_t> members; ///< By position.
};

struct ParallelIndices {
    std::int64_t data = 0;
    std::int64_t pipeline = 0;
    std::int64_t tensor = 0;
};

/// The parallelism that the job declares in its metadata.
struct ParallelLayout {
    std::vector<ListedGroup> groups;
    /// `distributed_args`, in order, each value as JSON text.
    std::vector<std::pair<QString, QString>> arguments;
};

} // namespace npulens
