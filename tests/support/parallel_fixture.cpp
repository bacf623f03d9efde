#include "tests/support/parallel_fixture.h"

#include "tests/support/fixture.h"

#include <QJsonDocument>
#include <algorithm>

namespace npulens::fixture {

void ParallelJob::addKernel(int rank, const QString& name, const QString& type, const QString& core, int duration,
                            const QString& shapes) {
    constexpr qint64 epoch = 1'760'000'000'000'000;
    const QStringList cells{QString::number(m_step),
                            name,
                            type,
                            core,
                            core == "HCCL" ? "9" : "2",
                            QString::number(epoch + m_ranks[rank].clock) + ".000",
                            QString::number(duration),
                            "\"\"\"" + shapes + "\"\"\"",
                            "DT_BF16"};
    m_ranks[rank].kernels += cells.join(',') + '\n';
}

void ParallelJob::compute(int rank, const QString& type, int duration, const QString& shapes) {
    const bool isCube = type.contains("matmul", Qt::CaseInsensitive) || type.contains("Attention");
    addKernel(rank, "aclnn" + type + '_' + type, type, isCube ? "AI_CORE" : "AI_VECTOR_CORE", duration, shapes);
    m_ranks[rank].clock += duration;
}

void ParallelJob::computeOnAiCpu(int rank, const QString& type, int duration) {
    addKernel(rank, "aclnn" + type + '_' + type, type, "AI_CPU", duration, "64");
    m_ranks[rank].clock += duration;
}

void ParallelJob::computeLayer(int rank, bool isBackward, int slowdown) {
    std::vector<std::pair<QString, int>> kernels{{"RmsNorm", 50},   {"MatMulV3", 150}, {"FlashAttentionScore", 200},
                                                 {"MatMulV3", 100}, {"Add", 25},       {"RmsNorm", 50},
                                                 {"MatMulV3", 200}, {"SwiGlu", 50},    {"MatMulV3", 150},
                                                 {"Add", 25}};
    if (isBackward)
        std::ranges::reverse(kernels);
    const int gradients = isBackward ? 2 : 1;
    for (const auto& [type, time] : kernels) {
        if (type != "MatMulV3")
            compute(rank, isBackward && type != "Add" ? type + "Grad" : type, time * slowdown * gradients);
        else
            for (int product = 0; product < gradients; ++product)
                compute(rank, type, time * slowdown, "64,64;64,64");
    }
}

void ParallelJob::computeAll(const QString& type, int duration, const QString& shapes) {
    for (int rank = 0; rank < std::ssize(m_ranks); ++rank)
        compute(rank, type, duration, shapes);
}

int ParallelJob::lastArrival(const std::vector<int>& members) const {
    int last = 0;
    for (const int rank : members)
        last = std::max(last, m_ranks[rank].clock);
    return last;
}

void ParallelJob::addCall(int rank, const Group& group, int number, int end, int transit) {
    const QString type = "hcom_" + group.operatorType + '_';
    const QString name = QString("%1_%2_%3_1").arg(type, hashOf(group).right(3)).arg(number);
    RankState& state = m_ranks[rank];
    addKernel(rank, name, type, "HCCL", end - state.clock, {});
    state.log.calls.push_back({group, name, m_step, state.clock / 1e3, (end - state.clock) / 1e3, transit / 1e3});
}

void ParallelJob::meet(const Group& group, int transit, int overlap) {
    const int end = lastArrival(group.members) + transit;
    const int number = m_callsOfGroup[group.id]++;
    for (const int rank : group.members) {
        addCall(rank, group, number, end, transit);
        m_ranks[rank].clock = end - overlap;
    }
}

void ParallelJob::meetNeighbours(const Group& group, int transit) {
    const int number = m_callsOfGroup[group.id]++;
    const std::vector<int>& ring = group.members;
    const std::size_t size = ring.size();
    std::vector<int> ends(size);
    for (std::size_t place = 0; place < size; ++place)
        ends[place] = transit + lastArrival({ring[(place + size - 1) % size], ring[place], ring[(place + 1) % size]});
    for (std::size_t place = 0; place < size; ++place) {
        addCall(ring[place], group, number, ends[place], transit);
        m_ranks[ring[place]].clock = ends[place];
    }
}

void ParallelJob::receive(const Group& group, int from, int sentAt, int to, int transit) {
    const int end = std::max(sentAt, m_ranks[to].clock) + transit;
    const int number = m_callsOfGroup[group.id]++;
    const int now = std::exchange(m_ranks[from].clock, sentAt);
    addCall(from, group, number, end, transit);
    m_ranks[from].clock = now;
    addCall(to, group, number, end, transit);
    m_ranks[to].clock = end;
}

void ParallelJob::meetInKernel(const std::vector<int>& members, const QString& type, int transit) {
    const int end = lastArrival(members) + transit;
    for (const int rank : members)
        compute(rank, type, end - m_ranks[rank].clock);
}

void ParallelJob::write(const QString& folder, bool declaresGroups, const QJsonObject& arguments) const {
    for (int rank = 0; rank < std::ssize(m_ranks); ++rank) {
        const QString capture =
            QString("%1/node%2_%3_20251009120000000_ascend_pt").arg(folder).arg(rank / 4).arg(7000 + rank);
        RankLog log = m_ranks[rank].log;
        log.rank = rank;
        writeFile(capture + "/ASCEND_PROFILER_OUTPUT/kernel_details.csv",
                  "Step Id,Name,Type,Accelerator Core,Stream ID,Start Time(us),Duration(us),Input Shapes,"
                  "Input Data Types\n" +
                      m_ranks[rank].kernels.toUtf8());
        if (!log.calls.empty())
            writeCalls(log, capture, Export::Text);
        QJsonObject metadata;
        if (declaresGroups)
            metadata["parallel_group_info"] = declaredGroups(log);
        if (!arguments.isEmpty())
            metadata["distributed_args"] = arguments;
        writeFile(capture + "/profiler_metadata.json", QJsonDocument(metadata).toJson());
        writeFile(capture + "/profiler_info.json", QJsonDocument(QJsonObject{{"rank_id", rank}}).toJson());
    }
}

} // namespace npulens::fixture
