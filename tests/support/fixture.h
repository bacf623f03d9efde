#pragma once

#include <QMap>
#include <QStringList>

#include <cstdint>
#include <optional>
#include <vector>

/// Describes a made-up capture and writes it as the profilers would. It shares no code with the readers.
namespace npulens::fixture {

struct Piece {
    std::int64_t bytes = 0;
    std::int64_t duration = 1000;
    bool isOnChip = false;
};

struct Kernel {
    QString type = "MatMul";
    std::int64_t duration = 50'000; ///< In nanoseconds, like all times here.
    QString core = "AI_CORE";       ///< "HCCL" makes a communication operator.
    QStringList stack;              ///< Innermost first.
    QString inputDtypes = "FLOAT;FLOAT";
    QString outputDtypes = "FLOAT";
    QString inputShapes = "32,64;64,8";
    QString outputShapes = "32,8";
    /// Makes it a backward kernel: the index, in the same step, of its forward one.
    std::optional<int> forward;
    /// After the end of the kernel before it; negative to overlap.
    std::int64_t gap = 2'000;
    int stream = 2;
    std::optional<int> graph;
    double busyRatio = 0.5;
    QString name; ///< By default made from the type.
    int blocks = 20;
    QString state = "static";
    QMap<QString, double> ratios; ///< Of the pipes in `otherPipes`.
    std::vector<Piece> pieces;    ///< Copies within a communication operator.
    QStringList modules;          ///< Outermost first.
    int outputMegabytes = 0;      ///< Held until its backward kernel is launched, or to the end of the step.
};

inline const QStringList otherPipes{"aic_mte2", "aic_fixpipe", "aiv_mte2", "aiv_mte3"};

/// Times count from the capture's start.
struct HostEvent {
    enum Kind { Operator, Runtime, Collection };
    Kind kind = Operator;
    QString name;
    std::int64_t start = 0;
    std::int64_t duration = 100;
};

/// At the end of a step.
struct MemoryLevel {
    std::int64_t allocatedMegabytes = 0;
    std::int64_t reservedMegabytes = 0;
};

struct Capture {
    std::vector<std::vector<Kernel>> steps;
    std::optional<int> rank = 0;
    int device = 0;
    int firstStep = 5;
    std::int64_t start = 1'760'000'000'123'456'789;
    QString cannVersion = "8.0.RC1";
    int taskIdWrap = 65'536;
    bool stepMarkers = true;
    QString rangeName; ///< An MSTX range of this name spans each step.
    bool callStacks = true;
    bool functionEvents = true;
    bool operatorFlows = true; ///< Without them, only connection ids lead to the operators.
    bool backwardFlows = true;
    bool taskQueue = true;
    bool hostWaitsForDevice = false;                     ///< At the end of each step.
    bool kernelLabels = true;                            ///< False: type, core, shapes and dtypes are N/A.
    std::vector<HostEvent> hostEvents;                   ///< On the main thread.
    std::vector<std::pair<std::int64_t, int>> megahertz; ///< From each time on.
    std::vector<MemoryLevel> memory;                     ///< Each comes with a block that is never released.
    QMap<QString, QString> environment;
    std::optional<int> cubeCores; ///< With twice as many vector cores, and rated at 1800 MHz.
};

/// As torch_npu's text export, into `folder`/ASCEND_PROFILER_OUTPUT.
void writeText(const Capture& capture, const QString& folder);
/// As torch_npu's database export, into the same place.
void writeDatabase(const Capture& capture, const QString& folder);
/// As bare msprof, into a PROF_* folder. `stamp` is the time in the files' names.
void writeMsprof(const Capture& capture, const QString& folder, const QString& stamp = "20251009120000");

/// Makes the missing folders. Throws std::runtime_error.
void writeFile(const QString& path, const QByteArray& content);
QByteArray readFile(const QString& path);

} // namespace npulens::fixture
