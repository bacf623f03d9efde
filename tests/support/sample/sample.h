#pragma once

#include "tests/support/cluster_fixture.h"
#include "tests/support/schedule.h"

/// Makes the sample that is built into the programs: the job of resources/sample/train.py, as torch_npu would record
/// it. program.cpp lists what each rank does, simulation.cpp gives that its times, and the other files write it out.
/// Times are nanoseconds.
namespace npulens::fixture::sample {

inline constexpr int stages = 2;
inline constexpr int replicas = 2;
inline constexpr int ranks = stages * replicas;
inline constexpr int layersPerStage = 3;
inline constexpr int microBatches = 4;
inline constexpr int firstStep = 11;
inline constexpr int steps = 2;
/// Where writeCalls() begins to count.
inline constexpr qint64 captureStart = 1'760'000'000'000'000'000;

// The chip is a 910B2.
inline constexpr int cubeCores = 24;
inline constexpr int megahertz = 1800;
inline constexpr int computeStream = 2;
inline constexpr double peakFlops = cubeCores * 8192.0 * megahertz * 1e6;

struct Tensor {
    std::vector<qint64> shape;
    QString dtype = "DT_BF16";

    qint64 bytes() const;
};

/// A kernel or a communication operator.
struct Task {
    QString api; ///< The CANN function that launches it.
    QString type;
    QString core;
    std::vector<Tensor> inputs;
    std::vector<Tensor> outputs;
    double flops = 0;
    qint64 work = 0;            ///< A kernel's duration, or the time of a transfer without its waiting.
    std::optional<Group> group; ///< Only communication has one.

    // The simulation fills these in.
    QString name;
    Span call;
    Span dequeue;
    Span device;
};

/// Something that is open on the main thread while operators run.
struct Scope {
    enum Kind { Function, Module, Annotation, Range };
    Kind kind = Function;
    QString name;

    bool operator==(const Scope&) const = default;
};

/// One call of the framework.
struct Operator {
    QString name;
    std::vector<Task> tasks;
    int step = 0;
    QStringList stack;          ///< Innermost first.
    std::vector<Scope> scopes;  ///< Outermost first.
    std::optional<int> forward; ///< Makes it a backward operator: the index of its forward one.
    qint64 hostWork = 0;        ///< Beside launching its tasks.
    bool waitsForDevice = false;

    Span host; ///< The simulation fills this in.
};

using Program = std::vector<Operator>;

/// The line of train.py that holds this code, counted from 1. Throws unless exactly one does.
int lineOf(const QString& code);
qint64 parametersOfAStage();
Program programOf(int rank);

/// Runs the programs of all ranks together, and returns them with their times.
std::vector<Program> simulate(std::vector<Program> programs);
std::vector<Program> plannedPrograms();

/// The capture of every rank. train.py is no output: it is read from the source tree.
void writeCaptures(const QString& folder);
QByteArray traceOf(const Program& program, int rank);
/// With three decimals, as the profiler writes times.
QString inMicroseconds(qint64 time);

} // namespace npulens::fixture::sample
