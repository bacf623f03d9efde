#include "core/query/kernel_details.h"
#include "core/query/kernel_query.h"
#include "tests/support/harness.h"

namespace npulens {
namespace {

/// A kernel is known by its duration, in microseconds.
const QByteArray countedKernels =
    "Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Data Types,Output Data Types,Input Shapes,"
    "Wait Time(us),aic_mte2_ratio,aiv_mte2_ratio,HF32 Eligible\n"
    "mm,MatMul,AI_CORE,0,3000,FLOAT16;FLOAT16,FLOAT16,\"8,4;4,2\",1,0.95,0,NO\n"
    "mm,MatMul,AI_CORE,10000,1000,FLOAT;FLOAT,FLOAT,\"8,8;8,2\",2.5,0.9,0,YES\n"
    "add,Add,AI_VECTOR_CORE,20000,2000,DT_BF16;DT_BF16,DT_BF16,4;4,0,0,0.92,NO\n"
    "cast,Cast,AI_CPU,30000,40,INT64,DOUBLE,4,7,N/A,N/A,NO\n"
    "odd,Add,AI_VECTOR_CORE,40000,50,INT32,INT32,4,0,0,7.5,NO\n"
    "\"void gemm<half, stage=2, 4>(op<float>, kernel<8> M=128 a>b)\",Gemm,AI_CORE,50000,60,BOOL,BOOL,1,0,0.1,0,NO\n";

class KernelConditions : public InFolder {
protected:
    using Microseconds = std::vector<Ns>;

    Microseconds chosenBy(const Filter& filter) const {
        Microseconds durations;
        for (const KernelRef ref : selectKernels(m_data, filter))
            durations.push_back(m_data.at(&KernelTable::duration, ref) / 1000);
        return durations;
    }
    Microseconds found(const QString& search) const { return chosenBy({.text = search}); }
    QString messageFor(const QString& search) const { return english(whyNoKernels(m_data, {.text = search})); }
    Outcome ops(const QStringList& options) const {
        return runCli(QStringList{"ops", m_file, "--format", "json", "--lang", "en"} + options);
    }
    QString ruleWith(const QString& where) const {
        return write("rule.yaml",
                     "version: 1\nchecks:\n  mine:\n    title: a\n    match: {where: '" + where.toUtf8() + "'}");
    }
    Advice adviceWith(const QString& where) const { return adviceOf("mine", m_data, {loadRules({ruleWith(where)})}); }

    QString m_file = write("kernel_details.csv", countedKernels);
    Dataset m_data = openProfile(m_file);
};

} // namespace

TEST_F(KernelConditions, MeanTheSameInASearchAnOptionAndARule) {
    const std::vector<std::pair<QString, Microseconds>> cases{{"duration>1ms", {3000, 2000}},
                                                              {"duration >= 1 ms", {3000, 1000, 2000}},
                                                              {"Duration＜0.05ms", {40}},
                                                              {"duration_ns=40000", {40}},
                                                              {"duration<=50µs", {40, 50}},
                                                              {"mte2_ratio>0.9", {3000, 2000}},
                                                              {"mte2_ratio=90%", {1000}},
                                                              {"aic_mte2_ratio>=0.9", {3000, 1000}},
                                                              {"mte2_ratio<0.5", {60}},
                                                              {"mte2_ratio=", {40, 50}},
                                                              {"duration>1ms mte2_ratio>0.9 type=Add", {2000}},
                                                              {"type=MatMul and duration>1ms", {3000}},
                                                              {"type=MatMul, duration>1ms", {3000}},
                                                              {"wait_time>2us", {1000, 40}},
                                                              {"hf32_eligible=yes", {1000}},
                                                              {"dtype=float64", {40}},
                                                              {"dtype=torch.float32", {1000}},
                                                              {"dtype=bfloat16;bf16", {2000}},
                                                              {"dtype=long->double", {40}},
                                                              {"dtype!=half class=matmul type~mul", {1000}},
                                                              {"shape=[4,2]", {3000}},
                                                              {"core=aicpu", {40}},
                                                              {"name~\"half, stage\"", {60}}};
    for (const auto& [text, wanted] : cases) {
        SCOPED_TRACE(text.toStdString());
        EXPECT_EQ(found(text), wanted);
        EXPECT_EQ(chosenBy({.conditions = Condition::parseAll(text)}), wanted);
        const Advice advice = adviceWith(text);
        ASSERT_EQ(advice.findings.size(), 1);
        EXPECT_EQ(advice.findings[0].occurrences.at(0).count, std::ssize(wanted));
    }
}

TEST_F(KernelConditions, AWordFindsADtypeUnderAnyOfItsNames) {
    for (const char* word : {"float64", "fp64", "torch.double", "np.float64", "long"})
        EXPECT_THAT(found(word), ElementsAre(40)) << word;
    EXPECT_THAT(found("float32"), ElementsAre(1000));
    EXPECT_THAT(found("bfloat16"), ElementsAre(2000));
    EXPECT_THAT(found("half"), ElementsAre(3000, 60));
    EXPECT_THAT(found("fp16 duration>1ms mm"), ElementsAre(3000));
}

TEST_F(KernelConditions, NamesThatHoldSignsAreStillWords) {
    for (const char* text : {"gemm<half,", "op<float>", "kernel<8", "kernel<8>", "M=128", "a>b", "\"stage=2\"", "4>(op",
                             "void gemm<half, stage=2, 4>(op<float>, kernel<8> M=128 a>b)", "kernel<8 duration>1us"})
        EXPECT_THAT(found(text), ElementsAre(60)) << text;
    for (const char* absent : {"kernel<16", "op<double>", "N=64"}) {
        const Outcome outcome = ops({"--search", absent});
        EXPECT_EQ(outcome.status, 0) << absent;
        EXPECT_THAT(outcome.errors, mentions("No kernel matches")) << absent;
    }
}

TEST_F(KernelConditions, SurviveBeingWrittenDown) {
    for (const KernelRef ref : selectKernels(m_data, {})) {
        std::vector<Condition> all;
        for (const GroupKey key : allGroupKeys) {
            all.push_back(Condition::like(m_data, key, ref));
            EXPECT_THAT(Condition::parseAll(all.back().text()), ElementsAre(all.back()))
                << all.back().text().toStdString();
        }
        EXPECT_EQ(Condition::parseAll(conditionLine(all)), all);
        EXPECT_THAT(selectKernels(m_data, {.text = conditionLine(all)}), ElementsAre(ref));
    }
}

TEST_F(KernelConditions, ChooseExactlyTheGroupsOfEveryKey) {
    const Dataset sample = openProfile(samplePath);
    const std::vector<KernelRef> all = selectKernels(sample, {});
    for (const GroupKey key : allGroupKeys)
        for (const Group& group : Partition(sample, all, {key}).costliest(4))
            EXPECT_TRUE(selectKernels(sample, Filter().narrowed(sample, key, group.first())) == group.kernels)
                << keyName(key).toStdString();
}

TEST_F(KernelConditions, ASlipGetsTheNearestKeyOrUnit) {
    const std::vector<std::pair<QString, QString>> cases{{"durtion>1ms", "Did you mean duration?"},
                                                         {"time > 1ms", "Did you mean duration?"},
                                                         {"mte2_ratoi>0.9", "Did you mean mte2_ratio?"},
                                                         {"phse=backward", "Did you mean phase?"},
                                                         {"phase=backwrd", "Did you mean backward?"},
                                                         {"duration>1mss", "ns, us, ms or s"},
                                                         {"duration>100", "ns, us, ms or s"},
                                                         {"duration=>1ms", "ns, us, ms or s"},
                                                         {"mte2_ratio>90", "0.9 or 90%"},
                                                         {"type=Add or type=Cast", "All of them must hold"}};
    for (const auto& [text, message] : cases) {
        SCOPED_TRACE(text.toStdString());
        EXPECT_THAT(found(text), IsEmpty());
        EXPECT_THAT(messageFor(text), mentions(message));
        EXPECT_THAT(english(failureOf([&, &text = text] { loadRules({ruleWith(text)}); }).cause), mentions(message));
    }
    EXPECT_EQ(ops({"--search", "durtion>1ms"}).status, 2);
    EXPECT_EQ(ops({"--where", "durtion>1ms"}).status, 2);
    EXPECT_THAT(messageFor("path_ns>0"), mentions("The SQL table kernels has it"));
    EXPECT_THAT(messageFor("type=matmul"), mentions("Did you mean MatMul?"));
    EXPECT_THAT(messageFor("hf32_eligble=YES"), mentions("Did you mean hf32_eligible?"));
    EXPECT_THAT(english(failureOf([&] { loadRules({ruleWith("dtype=flaot16")}); }).cause), mentions("FLOAT16?"));
}

TEST_F(KernelConditions, WhatTheCaptureLacksIsSaidAndNeverClean) {
    for (const char* text :
         {"mac_ratio>0.5", "mac_ratio<0.5", "mac_ratio!=0.5", "aic_total_cycles>1", "line~model.py", "range=loss"}) {
        SCOPED_TRACE(text);
        EXPECT_THAT(messageFor(text), mentions("This capture has no values of"));
        const Advice advice = adviceWith(text);
        EXPECT_THAT(advice.passed, IsEmpty());
        ASSERT_EQ(advice.notRun.size(), 1);
        EXPECT_THAT(english(advice.notRun[0].reason), mentions("This capture has no values of"));
    }
    EXPECT_EQ(adviceWith("mte2_ratio>0.99").passed.size(), 1);
    EXPECT_EQ(ops({"--search", "mac_ratio>0.5"}).status, 3);
    EXPECT_EQ(ops({"--counter", "mac_ratio"}).status, 3);
}

TEST_F(KernelConditions, RanksWithoutACounterAreNamed) {
    fixture::writeText({.steps = {{{}}}}, path("job/a_ascend_pt"));
    fixture::writeText({.steps = {{{}}}, .rank = 1}, path("job/b_ascend_pt"));
    edit("job/b_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv", "aic_mac_ratio", "aic_other_ratio");
    const Outcome outcome =
        runCli({"ops", path("job"), "--where", "mac_ratio>0.1", "--format", "json", "--lang", "en"});
    EXPECT_EQ(outcome.json()["kernel_count"], 1);
    EXPECT_THAT(outcome.errors, mentions("These ranks have no values of mac_ratio: 1."));
}

TEST_F(KernelConditions, TheCommandsReadTheColumnsThatAreAskedFor) {
    EXPECT_EQ(ops({"--search", "wait_time>2us"}).json()["total_ns"], 1'040'000);
    EXPECT_EQ(ops({"--where", "wait_time>2us type=Cast"}).json()["total_ns"], 40'000);
    const QJsonArray findings = runCli({"advise", m_file, "--rules", ruleWith("wait_time>2us"), "--format", "json"})
                                    .json()["findings"]
                                    .toArray();
    EXPECT_TRUE(std::ranges::any_of(findings, [](const QJsonValue& finding) { return finding["id"] == "mine"; }));
    const Dataset quick = openProfile(m_file, {.withAllColumns = false});
    EXPECT_THAT(english(whyNoKernels(quick, {.text = "wait_time>2us"})), mentions("once all columns"));
}

TEST_F(KernelConditions, CountersBecomeColumns) {
    const QJsonArray rows = ops({"--counter", "mte2_ratio,wait_time", "--counter", "mte2_ratio:mean", "--counter",
                                 "wait_time:max,wait_time:min"})
                                .json()["rows"]
                                .toArray();
    ASSERT_EQ(rows.size(), 4);
    const QJsonObject matMul = rows[0].toObject();
    EXPECT_DOUBLE_EQ(matMul["weighted_mte2_ratio"].toDouble(), (0.95 * 3000 + 0.9 * 1000) / 4000);
    EXPECT_DOUBLE_EQ(matMul["mean_mte2_ratio"].toDouble(), 0.925);
    EXPECT_EQ(matMul["sum_wait_time_ns"], 3500);
    EXPECT_EQ(matMul["max_wait_time_ns"], 2500);
    EXPECT_EQ(matMul["min_wait_time_ns"], 1000);
    // Add's impossible ratio plays no part, and Cast has none.
    EXPECT_DOUBLE_EQ(rows[1]["weighted_mte2_ratio"].toDouble(), 0.92);
    EXPECT_TRUE(rows[3]["weighted_mte2_ratio"].isNull());
    for (const char* wrong : {"hf32_eligible", "mte2_ratio:median", "type", "colour"})
        EXPECT_EQ(ops({"--counter", wrong}).status, 2) << wrong;
}

TEST_F(KernelConditions, KeepTheOrderOfManyKernels) {
    constexpr int count = 70'000;
    QByteArray csv = "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n";
    std::vector<KernelRef> wanted;
    for (int row = 0; row < count; ++row) {
        const bool isLong = row < 33'000 || row % 3 == 0;
        csv += "k,T,AI_CORE," + QByteArray::number(row * 10) + (isLong ? ",2\n" : ",1\n");
        if (isLong)
            wanted.push_back({0, static_cast<std::uint32_t>(row)});
    }
    EXPECT_TRUE(selectKernels(openProfile(write("many/kernel_details.csv", csv)), {.text = "duration>1us"}) == wanted);
}

} // namespace npulens
