#include "core/derive/cluster/resolve.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"

#include <QJsonDocument>

namespace npulens {
namespace {

/// Writes a trace event by event. Times are in microseconds.
class WrittenTrace : public InFolder {
protected:
    QJsonObject slice(const QString& name, int process, int thread, int start, int length, QJsonObject more = {}) {
        const QJsonObject own{{"ph", "X"},     {"name", name}, {"pid", process},
                              {"tid", thread}, {"ts", start},  {"dur", length}};
        for (const QString& key : own.keys())
            more.insert(key, own[key]);
        m_events.append(more);
        return more;
    }

    void flow(const QString& category, const QJsonObject& from, const QJsonObject& to, int after = 0) {
        const qint64 id = m_events.size();
        for (const auto& [phase, end, delay] : {std::tuple("s", from, after), {"f", to, 0}})
            m_events.append(QJsonObject{{"ph", phase},
                                        {"cat", category},
                                        {"id", id},
                                        {"pid", end["pid"]},
                                        {"tid", end["tid"]},
                                        {"ts", end["ts"].toInt() + delay}});
    }

    void nameThread(int process, int thread, const QString& name) {
        m_events.append(QJsonObject{{"ph", "M"},
                                    {"name", "thread_name"},
                                    {"pid", process},
                                    {"tid", thread},
                                    {"args", QJsonObject{{"name", name}}}});
    }

    QJsonObject kernel(const QString& name, int start, int length) {
        return slice(name, 3, 2, start, length, {{"args", QJsonObject{{"Task Type", "AI_CORE"}}}});
    }

    /// Ranges of a millisecond, which each launch one kernel.
    void launchIn(const QStringList& ranges) {
        for (int at = 0; const QString& name : ranges) {
            slice(name, 1, 10, at += 1000, 900, {{"cat", "cpu_op"}});
            const QJsonObject call = slice("aten::mm", 1, 10, at + 10, 20, {{"cat", "cpu_op"}});
            flow("async_npu", call, kernel("mm", at + 50, 100));
        }
    }

    Dataset open(const QString& marker = {}) const {
        return openProfile(write("trace_view.json", QJsonDocument(m_events).toJson()), {.trace = {marker}});
    }

    std::vector<std::int32_t> stepsBy(const QString& marker) const {
        return columnOf(open(marker), &KernelTable::step);
    }

private:
    QJsonArray m_events;
};

using MindSporeFiles = InFolder;
using OlderClusterDatabase = InFolder;

} // namespace

TEST_F(WrittenTrace, AMarkerMayBeAPrefixOrAPattern) {
    launchIn({"step[EXTEND bs=2]", "step[DECODE bs=2]", "step[DECODE bs=1]", "batch#8", "batch#8"});
    EXPECT_THAT(stepsBy("step["), ElementsAre(1, 2, 3, noId, noId));
    EXPECT_THAT(stepsBy("*DECODE bs=?]"), ElementsAre(noId, 1, 2, noId, noId));
    EXPECT_THAT(stepsBy("bat"), ElementsAre(noId, noId, noId, 1, 2));
    for (const char* absent : {"DECODE", "STEP", "step*PREFILL*"})
        EXPECT_THAT(diagnosticCodes(open(absent)), Contains("no-step-marker")) << absent;
}

TEST_F(WrittenTrace, AnExactMarkerIsNoPrefix) {
    launchIn({"run#4", "run_setup", "run#5"});
    EXPECT_THAT(stepsBy("run"), ElementsAre(4, noId, 5));
}

TEST_F(WrittenTrace, MindSporesFlowsLeadThroughItsThreadsToPython) {
    for (const int step : {7, 8}) {
        const int at = step * 1000;
        slice(QString("Python::PythonObserved::ProfilerStep#%1").arg(step), 1, 10, at, 100);
        const QJsonObject call = slice("PynativeFramework::RunOp::Add", 1, 10, at + 10, 30,
                                       {{"args", QJsonObject{{"Call stack", QString("net.py(%1): f").arg(step)}}}});
        const QJsonObject work = slice("PynativeFramework::DeviceTask::Add", 1, 11, at + 120, 30);
        const QJsonObject task = slice("PynativeFramework::Task::Add", 1, 12, at + 160, 30);
        const QJsonObject launch = slice("Kernel::KernelLaunch::Add", 1, 12, at + 165, 10);
        flow("async_mindspore", call, work, 5);
        flow("async_mindspore", work, task, 5);
        flow("async_npu", launch, kernel("aclnnAdd_Add", at + 200, 50));
    }
    const Dataset data = open();
    EXPECT_THAT(columnOf(data, &KernelTable::step), ElementsAre(7, 8));
    EXPECT_THAT(stacksOf(data), ElementsAre(QStringList{"net.py(7): f"}, QStringList{"net.py(8): f"}));
    EXPECT_THAT(textsOf(data, &KernelTable::hostOperator), Each(QString("PynativeFramework::RunOp::Add")));
}

TEST_F(WrittenTrace, AGraphsIterationsAreStepsWithTheirCommunication) {
    nameThread(5, 70000, "Communication Kernel");
    for (const int step : {4, 5}) {
        const int at = step * 1000;
        slice(QString("Iteration %1").arg(step), 3, 99, at, 900, {{"cat", "Iteration Time"}});
        kernel("Default/Conv-op1", at + 10, 100);
        slice("Default/AllReduce-op2_0", 5, 70000, at + 80, step * 100);
    }
    const Dataset data = open();
    EXPECT_THAT(columnOf(data, &KernelTable::step), ElementsAre(4, 4, 5, 5));
    EXPECT_EQ(data.profile().ranks[0].stepTimes.at(0).exposedCommunication, 370'000);
    EXPECT_EQ(data.profile().ranks[0].stepTimes.at(1).exposedCommunication, 470'000);
}

TEST_F(MindSporeFiles, HaveTheirOwnAllocatorAndFileSendsAsCollectives) {
    const QString folder = "a_ascend_ms/ASCEND_PROFILER_OUTPUT/";
    write(folder + "kernel_details.csv", "Name,Type,Accelerator Core,Start Time(us),Duration(us)\nk,K,AI_CORE,1,5\n");
    write(folder + "memory_record.csv",
          "Component,Timestamp(us),Total Allocated(KB),Total Reserved(KB),Device Type\nMindSpore,1,30,40,NPU:0\n"
          "MindSpore+GE,1,30,40,NPU:0\nGE,2,5,5,NPU:0\nMindSpore+GE,2,35,45,NPU:0\n");
    write(folder + "communication.json", R"j({"step": {"p2p": {}, "collective": {"hcom_send__1_0_1@1":
        {"Communication Time Info": {"Start Timestamp(us)": 9, "Elapse Time(ms)": 1}}}}})j");
    const Dataset data = openProfile(path());
    const MemoryUse& memory = *data.profile().ranks.at(0).memory;
    ASSERT_NE(memory.total(), nullptr);
    EXPECT_EQ(memory.total()->allocated.peak()->value, 35 * 1024);
    EXPECT_TRUE(clusterOf(data.profile()).groups.at(0).pointToPoint);
}

TEST_F(OlderClusterDatabase, HasGroupsOperatorsAndLinks) {
    {
        fixture::SqlFile file(write("cluster_analysis_output/cluster_analysis.db", ""));
        file.run("CREATE TABLE ClusterCommAnalyzerTime(rank_set, step, rank_id, hccl_op_name, group_name, "
                 "start_timestamp, elapsed_time, transit_time, wait_time, synchronization_time, idle_time)");
        file.run("CREATE TABLE ClusterCommAnalyzerMatrix(rank_set, step, hccl_op_name, group_name, src_rank, dst_rank, "
                 "transit_size, transit_time, transport_type, op_name)");
        for (const int rank : {0, 2})
            file.insert("ClusterCommAnalyzerTime",
                        {"(0,2,4)", "step1", rank, "hcom_allReduce__9_0_1", "9", 5, 3 + rank, 1, 1, 0, 1 + rank});
        file.insert("ClusterCommAnalyzerMatrix",
                    {"(0,2,4)", "step1", "allreduce-total", "9", "2", "0", 8, 0.5, "HCCS", ""});
    }
    const Dataset data = openProfile(path());
    const CommunicationGroup& group = clusterOf(data.profile()).groups.at(0);
    EXPECT_THAT(group.members, ElementsAre(0, 2, 4));
    EXPECT_EQ(group.operations.at(0).longest, 5'000'000);
    EXPECT_EQ(group.links.at(0).source.rank, 2);
    EXPECT_EQ(group.links.at(0).size, 8);
}

} // namespace npulens
