#pragma once

#include "tests/support/cluster_fixture.h"

#include <map>

namespace npulens::fixture {

/// A made-up job, written kernel by kernel with its communication files. Times are microseconds.
class ParallelJob {
public:
    explicit ParallelJob(int ranks) : m_ranks(ranks) {}

    void nextStep() { ++m_step; }
    void compute(int rank, const QString& type, int duration, const QString& shapes = "64,64");
    void computeOnAiCpu(int rank, const QString& type, int duration);
    /// A transformer layer, of 1 ms forward and 2 ms backward.
    void computeLayer(int rank, bool isBackward, int slowdown = 1);
    void pause(int rank, int duration) { m_ranks[rank].clock += duration; }
    /// The same on every rank.
    void computeAll(const QString& type, int duration, const QString& shapes = "64,64");
    /// It ends for all members at once, `transit` after the last has come. They go on `overlap` before that.
    void meet(const Group& group, int transit, int overlap = 0);
    /// Each member ends `transit` after it and those next to it in the ring have come.
    void meetNeighbours(const Group& group, int transit);
    /// Like meet(), as one kernel of that type, which no communication file has.
    void meetInKernel(const std::vector<int>& members, const QString& type, int transit);

    int clockOf(int rank) const { return m_ranks[rank].clock; }
    /// Takes a send that was posted at `sentAt`, and did not block its rank.
    void receive(const Group& group, int from, int sentAt, int to, int transit);
    /// When the last of them has done all that it was given.
    int lastArrival(const std::vector<int>& members) const;

    /// `arguments` become `distributed_args`.
    void write(const QString& folder, bool declaresGroups = true, const QJsonObject& arguments = {}) const;

private:
    struct RankState {
        int clock = 0;
        QString kernels;
        RankLog log;
    };

    void addKernel(int rank, const QString& name, const QString& type, const QString& core, int duration,
                   const QString& shapes);
    void addCall(int rank, const Group& group, int number, int end, int transit);

    std::vector<RankState> m_ranks;
    std::map<QString, int> m_callsOfGroup;
    int m_step = 1;
};

} // namespace npulens::fixture
