#include "core/analyses/cluster/cluster_tables.h"
#include "core/derive/cluster/resolve.h"
#include "core/query/kernel_details.h"
#include "tests/support/gpu_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"

namespace npulens {
namespace {

struct CountedRow {
    QString name;
    QString core;
    int start = 0; ///< In microseconds, like the duration.
    int duration = 0;
    QString stream = "2";
    int step = 1;
    QString coreTime = "N/A";
};

QByteArray countedTable(const std::vector<CountedRow>& rows) {
    QString csv = "Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us),Stream ID,aicore_time(us)\n";
    for (const CountedRow& row : rows)
        csv += QString("%1,%2,N/A,%3,%4.125,%5,%6,%7\n")
                   .arg(row.step)
                   .arg(row.name, row.core)
                   .arg(1'760'000'000'000'000 + row.start)
                   .arg(row.duration)
                   .arg(row.stream, row.coreTime);
    return csv.toUtf8();
}

const QByteArray countedStepHeader = "Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free\n";

class Counting : public InFolder {
protected:
    Dataset open(const std::vector<CountedRow>& rows) const {
        write("kernel_details.csv", countedTable(rows));
        return openProfile(path());
    }
    static std::vector<Ns> durations(const Dataset& data) { return columnOf(data, &KernelTable::duration); }
    static std::array<Ns, 3> partsOf(const StepTime& time) {
        return {time.compute, time.exposedCommunication, time.idle};
    }
    static std::array<Ns, 3> firstStep(const Dataset& data) {
        return partsOf(data.profile().ranks.at(0).stepTimes.at(0));
    }
};

} // namespace

TEST_F(Counting, AnOperatorAndTheKernelsThatCarryItOutCountOnce) {
    const Dataset data = open({{"hcom_allReduce__7_0_1", "COMMUNICATION", 10, 70, "N/A"},
                               {"AivKernel", "COMMUNICATION", 10, 70},
                               {"allgatherAicpuKernel", "AI_CPU", 95, 60},
                               {"hcom_allGather__7_1_1", "COMMUNICATION", 100, 40, "N/A"},
                               {"AivKernel", "COMMUNICATION", 200, 9}});
    EXPECT_THAT(durations(data), ElementsAre(70'000, 40'000, 9'000)) << "the last one has no operator";
    EXPECT_THAT(firstStep(data), ElementsAre(0, 119'000, 80'000));
}

TEST_F(Counting, AFusedKernelCountsOnceAndSparesAnotherGroupsCollective) {
    const Dataset data = open({{"MatmulAllReduceMc2AicpuKernel", "AI_CPU", 0, 120, "9"},
                               {"aclnnMatmulAllReduce_MatmulAllReduce_MatmulAllReduce", "MIX_AIC", 10, 100},
                               {"MatmulAllReduceMc2AicpuKernel_467_1_1", "COMMUNICATION", 20, 95, "N/A"},
                               {"hcom_allReduce__467_1_1", "COMMUNICATION", 30, 50, "N/A"},
                               {"hcom_broadcast__9_1_1", "COMMUNICATION", 40, 20, "N/A"},
                               {"aclnnMatmulAllReduce_CastAiCore_Cast", "AI_VECTOR_CORE", 130, 5}});
    EXPECT_THAT(durations(data), ElementsAre(100'000, 20'000, 5'000));
    EXPECT_EQ(firstStep(data)[0], 5'000);
}

TEST_F(Counting, PiecesThatADatabaseDescribesAsKernelsCountOnce) {
    const QString file = path("msprof_1.db");
    {
        fixture::SqlFile sql(file);
        for (const char* statement :
             {"CREATE TABLE STRING_IDS (id, value)",
              "INSERT INTO STRING_IDS VALUES (1, 'hcom_allReduce__7_0_1'), (2, 'hcom_allReduce_'), (3, 'Reduce_TBE'), "
              "(4, 'COMMUNICATION'), (5, 'AI_VECTOR_CORE'), (6, 'Add'), (7, 'aiv_total_time')",
              "CREATE TABLE COMMUNICATION_OP (opName, startNs, endNs)",
              "INSERT INTO COMMUNICATION_OP VALUES (1, 1000, 9000)",
              "CREATE TABLE COMPUTE_TASK_INFO (globalTaskId, name, taskType)",
              "INSERT INTO COMPUTE_TASK_INFO VALUES (1, 2, 4), (2, 3, 5), (3, 6, 5)",
              "CREATE TABLE COMMUNICATION_TASK_INFO (globalTaskId)", "INSERT INTO COMMUNICATION_TASK_INFO VALUES (2)",
              "CREATE TABLE TASK_PMU_INFO (globalTaskId, name, value)",
              "INSERT INTO TASK_PMU_INFO VALUES (3, 7, 900000)", "CREATE TABLE TASK (globalTaskId, startNs, endNs)",
              "INSERT INTO TASK VALUES (1, 1000, 4000), (2, 5000, 9000), (3, 10000, 10500)"})
            sql.run(statement);
    }
    const Dataset data = openProfile(file);
    EXPECT_THAT(durations(data), ElementsAre(8'000, 500));
    EXPECT_THAT(columnOf(data, &KernelTable::hasSoundCounters), ElementsAre(true, false));
}

TEST_F(Counting, GpuKernelsCommunicateByTheirNames) {
    const std::map<QString, bool> communicates{
        {"void sglang::cross_device_reduce_2stage<__half, 8>(int)", true},
        {"void (anonymous namespace)::all_reduce_one_shot_push_kernel<float, 4u, true>(int)", true},
        {"void quickreduce::allreduce_prototype_twoshot<int>(int)", true},
        {"void deep_ep::intranode::notify_dispatch<8>(int)", true},
        {"_ZN7deep_ep12internode_ll7combineEv", true},
        {"void dpsk::ep::internode::dispatch_ll<true>(int)", true},
        {"rcclGenericKernel(int)", true},
        {"void deep_ep::layout::get_dispatch_layout<256>(int)", false},
        {"deepep_permute_triton_kernel", false},
        {"void at::native::reduce_kernel<512, 1>(int)", false}};
    for (const auto& [name, expected] : communicates) {
        const Dataset data = openProfile(write("trace.json", fixture::kinetoTrace({{"aten::mm", name, 9'000}}, 1)));
        EXPECT_EQ(firstStep(data)[1], expected ? 9'000 : 0) << name.toStdString();
    }
}

TEST_F(Counting, ARuleFileAddsNamesAndTakesThemBack) {
    write("capture/kernel_details.csv", countedTable({{"MyExchange", "AI_CORE", 0, 30},
                                                      {"MoeDistributeCombine", "AI_VECTOR_CORE", 30, 7},
                                                      {"MoeDistributeDispatch", "AI_VECTOR_CORE", 37, 100}}));
    const QString rules =
        write("names.yaml", "version: 1\nkernels: {communication: [myexch*], compute: [MoeDistributeCombine]}\n");
    const auto step = parseCsv(runCli({"steps", path("capture"), "--rules", rules, "--format", "csv"}).output).at(0);
    EXPECT_EQ(step["compute_ns"], "7000");
    EXPECT_EQ(step["exposed_communication_ns"], "130000");
}

TEST_F(Counting, TheProfilersStepTimesAreCorrectedOnce) {
    const std::vector<CountedRow> rows{{"MatMul", "AI_CORE", 0, 200},
                                       {"MoeDistributeDispatchV2", "AI_VECTOR_CORE", 210, 500},
                                       {"hcom_broadcast__7_0_1", "COMMUNICATION", 650, 100, "N/A"}};
    for (const char* recorded : {"1,700,40,60,100,13\n", "1,200,540,0,540,13\n"}) {
        write("step_trace_time.csv", countedStepHeader + recorded);
        const Dataset data = open(rows);
        const Rank& rank = data.profile().ranks.at(0);
        EXPECT_THAT(firstStep(data), ElementsAre(200'000, 540'000, 13'000));
        EXPECT_THAT(partsOf(rank.profilerSteps.at(0)), ElementsAre(200'000, 540'000, 13'000));
        EXPECT_EQ(rank.stepTimes.at(0).columns[OverlappedColumn], 0);
    }
}

TEST_F(Counting, NoRankIsCorrectedIfOneCannotBe) {
    for (const QString rank : {"0", "1"}) {
        write("r" + rank + "_ascend_pt/profiler_info_" + rank + ".json", "{}");
        write("r" + rank + "_ascend_pt/ASCEND_PROFILER_OUTPUT/step_trace_time.csv",
              countedStepHeader + "1,700,0,0,0,0\n");
    }
    write("r0_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv",
          countedTable({{"MatMul", "AI_CORE", 0, 200}, {"MoeDistributeDispatch", "AI_VECTOR_CORE", 200, 500}}));
    const Dataset data = openProfile(path());
    EXPECT_EQ(firstStep(data)[0], 700'000);
    EXPECT_THAT(diagnosticCodes(data), Contains("uncorrected-steps"));
}

TEST_F(Counting, ASchedulerIsSetAside) {
    const Dataset data =
        open({{"simpler_aicpu_exec_12ab", "AI_CPU", 0, 900, "3"}, {"aicore_kernel", "MIX_AIC", 20, 870}});
    EXPECT_THAT(durations(data), ElementsAre(870'000));
    EXPECT_EQ(firstStep(data)[0], 870'000);
    EXPECT_THAT(diagnosticCodes(data), Contains("scheduler-tasks"));
    EXPECT_THAT(adviceOf("aicpu-operator", data).findings, IsEmpty());
}

TEST_F(Counting, AKernelThatOutlastsItsStreamIsLeftOut) {
    std::vector<CountedRow> rows(8, {"Add", "AI_VECTOR_CORE", 0, 10});
    for (int index = 0; index < 8; ++index)
        rows[index].start = index * 10;
    rows[2].duration = 90'000;
    write("step_trace_time.csv", countedStepHeader + "1,90020,0,0,0,0\n");
    for (const char* name : {"Add", "Once"}) {
        rows[2].name = name;
        const Dataset data = open(rows);
        EXPECT_EQ(durations(data), std::vector<Ns>(7, 10'000));
        EXPECT_THAT(firstStep(data), ElementsAre(70'000, 0, 10'000));
        EXPECT_THAT(diagnosticCodes(data), Contains("impossible-durations"));
    }
}

TEST_F(Counting, KernelsThatMerelyOverlapOnOneStreamStay) {
    std::vector<CountedRow> rows;
    for (int start = 0; start < 3000; start += 1000) {
        rows.push_back({"Long", "AI_CORE", start, 900});
        for (int index = 1; index < 9; ++index)
            rows.push_back({"Short", "AI_VECTOR_CORE", start + index * 50, 5});
    }
    rows.push_back({"Once", "AI_CPU", 10, 2000});
    const Dataset data = open(rows);
    EXPECT_EQ(durations(data).size(), 28U);
    EXPECT_THAT(diagnosticCodes(data), Not(Contains("impossible-durations")));
}

TEST_F(Counting, StaleCountersStayOutOfMeansAndAdvice) {
    write("kernel_details.csv",
          "Name,Type,Accelerator Core,Start Time(us),Duration(us),aicore_time(us),aic_mte2_ratio\n"
          "a,Conv,AI_CORE,100,50,50.6,0.9\nb,Conv,AI_CORE,200,50,4000,0.01\n");
    const Dataset data = openProfile(path());
    EXPECT_THAT(durations(data), ElementsAre(50'000, 50'000));
    EXPECT_NEAR(pipeRatios(data, selectKernels(data, {})).at(0).mean, 0.9, 1e-6);
    EXPECT_THAT(diagnosticCodes(data), Contains("impossible-counters"));
    EXPECT_THAT(adviceOf("operator-no-bound", data).findings, IsEmpty());
}

TEST_F(Counting, TotalsByTypeOpenWithoutInventedPercentiles) {
    write("op_statistic.csv", "OP Type,Core Type,Count,Total Time(us),Min Time(us),Avg Time(us),Max Time(us),Ratio(%)\n"
                              "Add,AI_VECTOR_CORE,7,100.001,3,14.286,40,25\nSort,AI_CPU,1,300,300,300,300,75\n");
    const auto add = parseCsv(runCli({"ops", path(), "--format", "csv"}).output).at(1);
    EXPECT_THAT((QStringList{add["count"], add["total_ns"], add["min_ns"], add["max_ns"], add["median_ns"]}),
                ElementsAre("7", "100001", "3000", "40000", ""));
    EXPECT_EQ(adviceOf("aicpu-operator", openProfile(path())).findings.size(), 1U);
    EXPECT_THAT(durations(open({{"Add", "AI_CORE", 0, 4}})), ElementsAre(4'000)) << "a kernel table wins";
    const QString huge = write("huge/op_statistic.csv", "OP Type,Count,Total Time(us)\nAdd,900000000000,5\n");
    EXPECT_EQ(failureOf([&] { openProfile(huge); }).code, "limit-exceeded");
}

TEST_F(Counting, ATimeStampsPointSaysNothingOfTheOtherColumns) {
    const auto open = [this](const QByteArray& cells) {
        return openProfile(write("op_summary.csv", "Op Name;Task Type;Task Start Time(us);Task Duration(us);mac_ratio\n"
                                                   "a;AI_CORE;1760000000000000.5\t;" +
                                                       cells + '\n'));
    };
    EXPECT_THAT(durations(open("7,250;0,5")), ElementsAre(7'250));
    EXPECT_THAT(durations(open("7,250;0.5")), ElementsAre(7'250'000));
    EXPECT_THAT(durations(open("７．２５;0.5")), ElementsAre(7'250));
    EXPECT_EQ(failureOf([&] { open("7,250;1"); }).code, "bad-rows");
}

TEST_F(Counting, ACommaThatIsProvenInOneColumnIsTheDecimalMarkInAll) {
    const Dataset data = openProfile(
        write("op_summary.csv",
              "Op Name;Task Type;Task Duration(us);Task Wait Time(us);mac_ratio\na;AI_CORE;7,250;1,5;0.5\n"));
    EXPECT_THAT(durations(data), ElementsAre(7'250));
}

TEST_F(Counting, AColumnThatIsNotReadIsNamed) {
    const Dataset data = openProfile(
        write("step_trace_time.csv", "Step,Computing,Communication(Not Overlapped),Free,Stall,Blank\n1,5,6,7,8,\n"));
    const Diagnostics& all = data.profile().diagnostics;
    const auto unread = std::ranges::find(all, "unread-columns", &Diagnostic::code);
    ASSERT_TRUE(unread != all.end());
    EXPECT_THAT(english(unread->cause), mentions(": Stall."));
}

TEST_F(Counting, ATransitThatTheProfilerFiledAsIdleIsShownAsTransit) {
    write("r_ascend_pt/ASCEND_PROFILER_OUTPUT/communication.json",
          R"json({"step1": {"collective": {"hcom_allReduce__7_0_1@7": {
        "Communication Time Info": {"Start Timestamp(us)": 5, "Elapse Time(ms)": 10, "Transit Time(ms)": 0,
            "Wait Time(ms)": 1, "Synchronization Time(ms)": 1, "Idle Time(ms)": 9},
        "Communication Bandwidth Info": {"HCCS": {"Transit Size(MB)": 80, "Transit Time(ms)": 4,
            "Bandwidth(GB/s)": 20, "Large Packet Ratio": 1, "Size Distribution": {}}}}}}})json");
    const Dataset data = openProfile(path());
    const std::array operations{OperationRef{0, &clusterOf(data.profile()).groups.at(0).operations.at(0)}};
    const Table table = callTable(data.profile(), operations);
    const auto time = [&table](const char* key) {
        const auto column = std::ranges::find(table.columns, key, &Column::key) - table.columns.begin();
        return std::get<std::int64_t>(table.rows.at(0, column));
    };
    EXPECT_THAT((std::array{time("transit_ns"), time("wait_ns"), time("idle_ns")}),
                ElementsAre(4'000'000, 1'000'000, 5'000'000));
}

TEST_F(Counting, YamlPastedFromAWebPageIsRefusedWithTheCause) {
    const auto causeOf = [this](const QByteArray& yaml) {
        return english(failureOf([&] { loadRules({write("pasted.yaml", yaml)}); }).cause);
    };
    EXPECT_THAT(causeOf("```yaml\nversion: 1\n```\n"), mentions("Markdown"));
    EXPECT_THAT(causeOf("version:\u00A01\nseverity:\n  high_share: 0.5\n"), mentions("ordinary space"));
}

} // namespace npulens
