#include "core/compare/compare.h"
#include "tests/support/gpu_fixture.h"
#include "tests/support/harness.h"

namespace npulens {
namespace {

using Step = std::vector<fixture::Kernel>;

class Compare : public InFolder {
protected:
    void writeSides(const fixture::Capture& before, const fixture::Capture& after) const {
        fixture::writeText(before, path("before"));
        fixture::writeText(after, path("after"));
    }

    Outcome run(const QString& options) const {
        return runCli(QStringList{"compare", path("before"), path("after")} + options.split(' ', Qt::SkipEmptyParts));
    }

    /// "item status change" for each row of a part.
    static QStringList rowsOf(const QJsonObject& result, const char* part) {
        QStringList rows;
        for (const QJsonValueRef row : result[part].toArray()) {
            const QJsonObject cells = row.toObject();
            rows << QString("%1 %2 %3")
                        .arg(cells["item"].toString(), cells["status"].toString())
                        .arg(cells["change_ns"].toInteger());
        }
        return rows;
    }
};

} // namespace

TEST_F(Compare, CapturesOfDifferentLengthCompareByTheStep) {
    const Step before{{"MatMul", 100'000}, {"Add", 10'000}, {"Cast", 7'000}, {"allReduce", 30'000, "HCCL"}};
    const Step after{{"MatMul", 130'000}, {"Add", 9'000}, {"Relu", 4'000}, {"allReduce", 20'000, "HCCL"}};
    writeSides({.steps = {before, before}}, {.steps = {after, after, after, after, after}});
    const QJsonObject result = run("--format json").json();
    EXPECT_EQ(result["per"], "step");
    EXPECT_THAT(rowsOf(result, "kernels"),
                ElementsAre("MatMul both 30000", "Cast removed -7000", "Relu added 4000", "Add both -1000"));
    EXPECT_EQ(result["communication"][0]["change_ns"].toInt(), -10'000);
    EXPECT_EQ(result["step"][1]["change_ns"].toInt(), 143'000 - 117'000);
    EXPECT_EQ(result["step"][2]["change_ns"].toInt(), -10'000);
    EXPECT_EQ(result["step"][0]["change_ns"].toInt(), 26'000 - 10'000 + result["step"][3]["change_ns"].toInt());
    EXPECT_THAT(rowsOf(result, "host_operators"), Contains(mentions("aten::relu added")));
}

TEST_F(Compare, WithoutStepsItGoesByMeansAndSaysSo) {
    writeSides({.steps = {Step(2, {"MatMul", 100'000})}, .stepMarkers = false},
               {.steps = {Step(10, {"MatMul", 101'000})}, .stepMarkers = false});
    const QJsonObject result = run("--format json").json();
    EXPECT_EQ(result["per"], "call");
    EXPECT_THAT(result["notes"].toString(), mentions("no steps"));
    EXPECT_THAT(rowsOf(result, "kernels"), ElementsAre("MatMul both 10000"));
    EXPECT_DOUBLE_EQ(result["kernels"][0]["ratio"].toDouble(), 1.01);
}

TEST_F(Compare, StacksMatchThoughLinesAndFoldersMoved) {
    const auto stepOf = [](const QString& folder, int shift, Ns second) {
        const auto stack = [&](int line) {
            return QStringList{QString("%1/model.py(%2): forward").arg(folder).arg(line + shift),
                               QString("%1/train.py(%2): main").arg(folder).arg(7 + shift)};
        };
        return Step{{"Add", 10'000, "AI_CORE", stack(20)}, {"Add", second, "AI_CORE", stack(23)}};
    };
    // The first line of the candidate has the number of the baseline's second.
    writeSides({.steps = {stepOf("/old/app", 0, 50'000)}}, {.steps = {stepOf("/srv/new", 3, 55'000)}});
    for (const char* key : {"stack", "line"})
        EXPECT_THAT(rowsOf(run(QString("--format json --by ") + key).json(), "kernels"),
                    ElementsAre(mentions("both 5000"), mentions("both 0")));
}

TEST_F(Compare, RanksAndStepsOfOneProfile) {
    fixture::writeText({.steps = {{{"Add", 1'000}}, {{"Add", 3'000}}}, .rank = 0}, path("job/a_ascend_pt"));
    fixture::writeText({.steps = {{{"Add", 5'000}}, {{"Add", 9'000}}}, .rank = 1}, path("job/b_ascend_pt"));
    const auto change = [this](const QString& options) {
        return rowsOf(
            runCli(QStringList{"compare", path("job"), path("job"), "--format", "json"} + options.split(' ')).json(),
            "kernels");
    };
    EXPECT_THAT(change("--baseline-rank 0 --candidate-rank 1"), ElementsAre("Add both 5000"));
    EXPECT_THAT(change("--rank 1 --baseline-step 5 --candidate-step 6"), ElementsAre("Add both 4000"));
}

TEST_F(Compare, NamesFixedFindingsAndPeakMemoryInEveryFormat) {
    writeSides({.steps = {{{"Index<b>Put", 900'000, "AI_CPU"}}}, .memory = {{100, 200}}},
               {.steps = {{{"Index<b>Put", 9'000}}}, .memory = {{150, 200}}});
    const QJsonObject result = run("--format json").json();
    EXPECT_THAT(rowsOf(result, "findings"), Contains(mentions("AI CPU")));
    const auto rows = parseCsv(run("--format csv").output);
    EXPECT_THAT(rows, Contains(testing::Truly(
                          [](const auto& row) { return row["id"] == "aicpu-operator" && row["status"] == "fixed"; })));
    EXPECT_DOUBLE_EQ(result["memory"][0]["ratio"].toDouble(), 1.5);
    EXPECT_THAT(run("--format md").output, mentions("| -891.00 us |"));
    EXPECT_THAT(run("--format html").output,
                testing::AllOf(mentions("Index&lt;b&gt;Put"), mentions("<svg"), Not(mentions("<b>Put"))));
}

TEST_F(Compare, AnNpuMatchesAGpuByFrameworkOperator) {
    write("before", fixture::kinetoTrace({{"aten::matmul", "ampere_sgemm_128x64", 80'000},
                                          {"aten::add", "vectorized_elementwise_kernel", 5'000}},
                                         3));
    fixture::writeText({.steps = {{{"MatMul", 100'000}, {"Add", 4'000}}}}, path("after"));
    EXPECT_THAT(rowsOf(run("--format json").json(), "kernels"),
                ElementsAre("aten::matmul both 20000", "aten::add both -1000"));
}

TEST_F(Compare, GpuTracesFillTheSameModelUnderOldAndNewCategories) {
    for (const bool isOld : {false, true}) {
        const QString trace = write(
            "trace.json", fixture::kinetoTrace({{"aten::mm", "sgemm", 80'000},
                                                {"nccl:all_reduce", "ncclKernel_AllReduce_RING_LL_Sum_float", 9'000}},
                                               2, isOld));
        const Dataset data = openProfile(trace);
        EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(80'000, 9'000, 80'000, 9'000));
        EXPECT_THAT(columnOf(data, &KernelTable::step), ElementsAre(1, 1, 2, 2));
        EXPECT_THAT(stacksOf(data), Each(ElementsAre("train.py(3): main")));
        const Rank& rank = data.profile().ranks.at(0);
        EXPECT_EQ(rank.id, 3);
        EXPECT_EQ(rank.stepTimes.at(1).compute, 80'000);
        EXPECT_EQ(rank.stepTimes.at(1).exposedCommunication, 9'000);
        EXPECT_EQ(adviceOf("aicpu-operator", data).notRun.size(), 1);
    }
}

} // namespace npulens
