#pragma once

#include "core/model/phase.h"
#include "core/model/recorded_column.h"
#include "core/model/stack_tree.h"
#include "core/model/string_pool.h"

#include <QList>
#include <QMap>

#include <cstdint>
#include <optional>

namespace npulens {

/// Nanoseconds. Points in time count from the Unix epoch where the profile does.
using Ns = std::int64_t;

/// A step, stream, device, graph or link id that the profile does not give.
inline constexpr std::int64_t noId = -1;

/// Profiles write a missing id as 4294967295 or as a negative number.
inline std::int64_t idOrNone(std::optional<std::int64_t> value) {
    return value && *value >= 0 && *value != 0xFFFF'FFFF ? *value : noId;
}

/// Bounds that no real capture comes near, and under which sums of times cannot overflow.
inline bool isPlausibleInterval(Ns start, Ns duration) {
    return start >= 0 && start < (Ns{1} << 62) && duration >= 0 && duration < (Ns{1} << 47);
}

enum class KernelRole : std::uint8_t {
    Compute,
    Communication,
    CommunicationHelper, ///< A second record of a communication operator, such as the kernel that carries it out.
    Scheduler,           ///< Spans the kernel that it feeds.
    Mistimed,            ///< Its duration was impossible, and is now 0.
};

/// Kernels with other roles keep their rows, for the timeline and for joins, but count in no total.
inline bool isCounted(KernelRole role) {
    return role == KernelRole::Compute || role == KernelRole::Communication;
}

/// A core cannot have worked for much longer than its kernel lasted.
inline bool isPossibleCoreTime(double coreTime, Ns duration) {
    return !(coreTime > 2 * static_cast<double>(duration) + 2000);
}

enum class ShapeState : std::uint8_t { Unknown, Dynamic, Static };

/// How a kernel came by its stack.
struct StackOrigin {
    bool backward : 1 = false;      ///< The stack is that of the forward operator.
    bool functionLevel : 1 = false; ///< From function events, whose lines are not the launching lines.
};

/// What the profiler counted on the cube cores; 0 where it gives nothing.
struct CubeCounters {
    float cycles = 0;    ///< Over all cores.
    float time = 0;      ///< Nanoseconds.
    float occupancy = 0; ///< The share of all cores' time that the kernel held them, busy or not.
    float flops = 0;
    bool usesHf32 = false;
};

/// The call of a host operator that launched a GPU's kernel.
struct OperatorCall {
    std::uint32_t number = 0;            ///< The same for all its kernels; 0 if there is none.
    StringId arguments = StringId::None; ///< The values of its scalar inputs, in the slots of the shapes.
};

/// One row of a KernelTable, as readers fill it. Text that the profile leaves out is None.
struct Kernel {
    Ns start = 0;
    Ns duration = 0;
    StringId name = StringId::None;
    StringId type = StringId::None;
    StringId core = StringId::None;
    StringId inputDtypes = StringId::None;
    StringId outputDtypes = StringId::None;
    StringId inputShapes = StringId::None;
    StringId outputShapes = StringId::None;
    StringId inputFormats = StringId::None;
    StringId outputFormats = StringId::None;
    KernelRole role = KernelRole::Compute;
    std::int64_t step = noId;
    std::int64_t device = noId;
    std::int64_t stream = noId;
    std::int64_t graph = noId;
    std::int64_t connection = noId;
    std::int64_t blocks = noId;
    std::int64_t mixBlocks = noId;
    ShapeState shapeState = ShapeState::Unknown;
    bool hasSoundCounters = true;
    CubeCounters cube{};
};

/// The kernels and communication operators of one rank, in start order. QList shares on copy, so the snapshot of a
/// later loading stage copies only the columns that it changes.
struct KernelTable {
    QList<Ns> start;
    QList<Ns> duration;
    QList<StringId> name;
    QList<StringId> type;
    QList<StringId> core;
    QList<StringId> inputDtypes;
    QList<StringId> outputDtypes;
    QList<StringId> inputShapes;
    QList<StringId> outputShapes;
    QList<StringId> inputFormats;
    QList<StringId> outputFormats;
    QList<KernelRole> role;
    QList<KernelRole> recordedRole; ///< The role that the profiler gave it, before our rules applied.
    QList<bool> hasSoundCounters;
    QList<std::int32_t> step;
    QList<std::int32_t> device;
    QList<std::int32_t> stream;
    QList<std::int64_t> graph; ///< Set for kernels replayed from a graph.
    QList<std::int64_t> connection;
    QList<std::int32_t> blocks;
    QList<std::int32_t> mixBlocks; ///< On the second kind of core.
    QList<ShapeState> shapeState;
    QList<CubeCounters> cube;
    /// By name, such as "aiv_vec". NaN where a kernel has none.
    QMap<QString, QList<float>> pipeRatios;
    /// Every other column of the capture, and the ratios with all their digits, by a snake_case key that is the same
    /// for every format. Times are nanoseconds, and their keys end in "_ns".
    QMap<QString, RecordedColumn> recorded;

    QList<StringId> hostOperator; ///< The innermost operator around the launch.
    /// The outermost aten:: operator around the launch, which is the same on any kind of device. If there is none, the
    /// innermost operator.
    QList<StringId> frameworkOperator;
    QList<OperatorCall> operatorCall;
    QList<StackId> stack;
    QList<StackOrigin> stackOrigin;
    QList<StackId> modules; ///< The nn.Module calls around the launch, or around its forward operator.
    QList<StringId> range;  ///< The innermost MSTX or record_function range around the launch.
    QList<Phase> hostPhase; ///< As far as the host's events show it.
    QList<Ns> callTime;     ///< When the framework handed it over; negative if unknown.
    QList<Ns> launchTime;   ///< When the runtime launched it; negative if unknown.

    qsizetype size() const { return start.size(); }
    Ns end(qsizetype row) const { return start[row] + duration[row]; }
    /// A kernel without a type goes by its name.
    StringId typeOrName(qsizetype row) const { return type[row] != StringId::None ? type[row] : name[row]; }
    void append(const Kernel& kernel);
    /// Pads the ratio columns and puts the rows in start order. Readers call it last.
    void finish();
    /// A table of only these rows, which must be in ascending order.
    KernelTable only(const std::vector<qsizetype>& rows) const;
};

/// The rows that each OperatorCall launched.
std::vector<std::vector<qsizetype>> kernelsOfOperatorCalls(const KernelTable& kernels);

} // namespace npulens
