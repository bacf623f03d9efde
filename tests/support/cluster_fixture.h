#pragma once

#include <QJsonObject>

#include <array>
#include <functional>
#include <vector>

// A made-up distributed job. Times are milliseconds and sizes megabytes.
namespace npulens::fixture {

struct Group {
    QString id;
    QString role;
    std::vector<int> members;
    QString operatorType = "allReduce"; ///< "batchSendRecv" makes it point-to-point.
    QString transport = "HCCS";
    double size = 8;
};

/// By which communication files name it.
QString hashOf(const Group& group);

struct Call {
    Group group;
    QString name;
    int step = 0;
    double start = 0;
    double elapsed = 0;
    double transit = 0; ///< To the next member.
};

/// What one rank's profiler saw.
struct RankLog {
    int rank = 0;
    std::vector<Call> calls;
    std::vector<std::array<double, 3>> computeCommunicationIdle; ///< Of steps 1, 2 and so on.
};

/// Ranks count through tensor, then data, then pipeline parallelism. A host holds one tensor-parallel group. Each round
/// is work and then one communication operator, of each kind of group in turn, which ends for all its ranks at once.
struct Job {
    int tensor = 4;
    int data = 4;
    int pipeline = 1;
    int steps = 2;
    int rounds = 6;
    std::function<double(int rank, int step)> compute = [](int, int) { return 2.0; };
    std::function<double(int rank, int step)> idle = [](int, int) { return 0.1; };
    std::function<double(int source, int target)> gigabytesPerSecond = [](int, int) { return 20.0; };
    std::function<double(int rank)> clockOffset = [](int) { return 0.0; };
    double dataMegabytes = 8;
    bool declaresGroups = true;
    bool onlyPipelineCommunicates = false;
};

std::vector<RankLog> simulate(const Job& job);

enum class Export { Text, Database, Msprof };

/// The communication files of one capture.
void writeCalls(const RankLog& log, const QString& capture, Export form);
/// As parallel_group_info.
QJsonObject declaredGroups(const RankLog& log);
/// Returns each rank's folder.
QStringList writeJob(const Job& job, const QString& folder, Export form = Export::Text);

} // namespace npulens::fixture
