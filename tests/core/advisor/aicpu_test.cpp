#include "tests/support/harness.h"

#include "tests/support/rendering.h"

namespace npulens {
namespace {

fixture::Kernel onAiCpu(const QString& type, Ns duration, const QString& inputs = "FLOAT",
                        const QString& outputs = "FLOAT", const QString& frame = "a.py(1): f") {
    return {type, duration, "AI_CPU", {frame}, inputs, outputs};
}

class AiCpu : public InFolder {
protected:
    /// The result as `advise --format json` gives it.
    QJsonObject adviceOn(const fixture::Capture& capture, const AdviceSettings& settings = {loadRules()}) {
        const QString folder = path(QString::number(++m_captures));
        fixture::writeText(capture, folder);
        const Dataset data = openProfile(folder);
        return adviceJson(data, adviceOf("aicpu-operator", data, settings));
    }

    QJsonValue findingOn(const std::vector<fixture::Kernel>& kernels, const QString& cann = "8.0.RC1") {
        return adviceOn({.steps = {kernels}, .cannVersion = cann}).value("findings")[0];
    }

    QString said(const char* key, const fixture::Kernel& kernel, const QString& cann = "8.0.RC1") {
        QString text = findingOn({kernel}, cann)["groups"][0][key].toString();
        EXPECT_FALSE(text.isEmpty()) << key;
        return text;
    }

private:
    int m_captures = 0;
};

} // namespace

TEST_F(AiCpu, TestsEachKernelsOwnDurationAgainstTheThreshold) {
    const QJsonValue brief = findingOn({{.duration = 900'000}, onAiCpu("Cast", 19'999), onAiCpu("Index", 5000)});
    EXPECT_EQ(brief["severity"].toString(), "note");
    EXPECT_THAT(brief["summary"].toString(), mentions("less than 20 us"));
    EXPECT_EQ(brief["types"][0]["type"].toString(), "Cast");
    EXPECT_EQ(brief["types"][1]["type"].toString(), "Index");
    EXPECT_EQ(findingOn({{.duration = 900'000}, onAiCpu("Cast", 20'000)})["severity"].toString(), "low");
    EXPECT_EQ(findingOn({{.duration = 900'000}, onAiCpu("Cast", 200'000)})["severity"].toString(), "high");
}

TEST_F(AiCpu, GroupsByStackAndDtypesThoughAllTaskIdsAreZero) {
    const QJsonValue groups =
        adviceOn({.steps = {{onAiCpu("Cast", 1000), onAiCpu("Cast", 499'000), onAiCpu("Cast", 300'000, "INT32"),
                             onAiCpu("Cast", 200'000, "FLOAT", "INT32"),
                             onAiCpu("Cast", 100'000, "FLOAT", "FLOAT", "b.py(2): g")}},
                  .taskIdWrap = 1})
            .value("findings")[0]["groups"];
    ASSERT_EQ(groups.toArray().size(), 4);
    EXPECT_EQ(groups[0]["count"].toInt(), 2);
    EXPECT_EQ(groups[0]["total_ns"].toInt(), 500'000);
    EXPECT_EQ(groups[0]["stack"][0].toString(), "a.py(1): f");
    EXPECT_EQ(groups[3]["stack"][0].toString(), "b.py(2): g");
}

TEST_F(AiCpu, KeepsARowWithoutTaskIdAndSaysWhyItHasNoStack) {
    const Dataset data = openProfile(write("kernel_details.csv", "Task ID,Name,Type,Accelerator Core,Start Time(us),"
                                                                 "Duration(us)\nN/A,c,Cast,AI_CPU,5,30\n"));
    const QJsonValue group = adviceJson(data, adviceOf("aicpu-operator", data)).value("findings")[0]["groups"][0];
    EXPECT_EQ(group["total_ns"].toInt(), 30'000);
    EXPECT_THAT(group["stack_note"].toString(), mentions("trace_view.json"));
}

TEST_F(AiCpu, TakesTheNearestOlderTableAndSaysSo) {
    const fixture::Kernel mul = onAiCpu("Mul", 30'000, "UINT32;UINT32", "UINT32");
    EXPECT_THAT(findingOn({mul}, "8.3.RC1")["summary"].toString(), mentions("nearest older one, 8.0.RC1"));
    EXPECT_THAT(said("cause", mul, "8.0.0"), mentions("no AI Core Mul with UINT32 input"));
    EXPECT_THAT(said("cause", mul, "7.0.RC1"), mentions("allows these dtypes"));
    EXPECT_THAT(findingOn({mul}, "")["summary"].toString(), mentions("records no CANN version"));
    const QJsonObject overridden = adviceOn({.steps = {{mul}}}, {loadRules(), CannVersion::parse("6.3.RC2")});
    EXPECT_THAT(overridden["findings"][0]["summary"].toString(), mentions("old enough for CANN 6.3.RC2"));
    EXPECT_TRUE(std::ranges::is_sorted(std::array{"7.0.RC1", "7.0.0", "8.0.RC1", "8.0.RC3", "8.0.0", "8.10.RC1"},
                                       std::less_equal(), [](const char* v) { return CannVersion::parse(v).value(); }));
}

TEST_F(AiCpu, KnowsDtypeAliasesAndNeverProposesOneInUse) {
    EXPECT_THAT(said("cause", onAiCpu("Mul", 30'000, "DT_DOUBLE;float64", "DOUBLE")), Not(mentions("no AI Core Mul")));
    const QString cause = said("cause", onAiCpu("Mul", 30'000, "UINT64;INT16;FLOAT32;UINT64", "FLOAT"));
    EXPECT_THAT(cause, mentions("with UINT64, INT16 input"));
    EXPECT_THAT(cause, mentions("It supports FLOAT16, BF16, BOOL,"));
}

TEST_F(AiCpu, UnknownDtypesAreNotUnsupported) {
    EXPECT_THAT(said("cause", onAiCpu("Mul", 30'000, "FLOAT;DT_UNDEFINED;", "FLOAT")), mentions("allows these"));
    EXPECT_THAT(said("cause", onAiCpu("Mul", 30'000, "N/A", "")), mentions("not recorded"));
}

TEST_F(AiCpu, NamesTheSideThatOffends) {
    const QJsonValue finding = findingOn({onAiCpu("Cast", 30'000, "FLOAT", "DOUBLE")});
    EXPECT_THAT(finding["summary"].toString(), mentions("DOUBLE"));
    EXPECT_THAT(finding["groups"][0]["cause"].toString(), mentions("DOUBLE output"));
    EXPECT_THAT(finding["groups"][0]["cause"].toString(), Not(mentions("input")));
}

TEST_F(AiCpu, AdvisesAnUpgradeOnlyToOldVersions) {
    EXPECT_THAT(said("remedy", onAiCpu("ArgMin", 30'000), "6.3.RC2"), mentions("Upgrade to CANN"));
    EXPECT_THAT(said("remedy", onAiCpu("ArgMin", 30'000), "7.0.RC1"), Not(mentions("Upgrade to CANN")));
}

TEST_F(AiCpu, EveryRewriteHasBeforeAfterAndCaveat) {
    const Rules rules = loadRules();
    for (const Rewrite& rewrite : rules.aiCpu.rewrites) {
        const QString dtype = (rewrite.dtypes + rewrite.firstDtypes).value(0, "FLOAT");
        const QString remedy = said("remedy", onAiCpu(rewrite.types.value(0, "Any"), 30'000, dtype), "6.3.RC2");
        EXPECT_THAT(remedy, mentions("Before: " + english(rules.code(rewrite.before)) +
                                     "\nAfter: " + english(rules.code(rewrite.after)) + "\nCaveat: "));
    }
}

TEST_F(AiCpu, EstimatesOnlyTheTimeThatNothingElseCovers) {
    fixture::Kernel overlapping = onAiCpu("Index", 1'000'000);
    overlapping.gap = -400'000;
    overlapping.stream = 3;
    const std::vector<fixture::Kernel> step{
        {.duration = 3'000'000}, overlapping, {"hcom_allReduce_", 4'000'000, "HCCL"}};
    const QJsonValue finding = adviceOn({.steps = {step, step}}).value("findings")[0];
    EXPECT_EQ(finding["lost_ns"].toInt(), 600'000);
    EXPECT_EQ(finding["lost_per"].toString(), "step");
    EXPECT_THAT(finding["summary"].toString(), mentions("25.0% of the compute"));
    EXPECT_THAT(finding["summary"].toString(), mentions("7.9% of the step"));
}

TEST_F(AiCpu, RanksRunSideBySideSoTheirTimesAreNotAdded) {
    for (const int rank : {0, 1, 2})
        fixture::writeText({.steps = {{onAiCpu("Cast", Ns{10'000} * (rank + 1))}}, .rank = rank},
                           path(QString("r%1_ascend_pt").arg(rank)));
    const Finding finding = adviceOf("aicpu-operator", openProfile(path())).findings.at(0);
    EXPECT_EQ(ownFigureOf(finding), 30'000);
    EXPECT_LE(finding.lost, 30'000);
    EXPECT_THAT(finding.ranks, ElementsAre(1, 2));
}

TEST_F(AiCpu, SetsCommunicationSchedulersAside) {
    fixture::Kernel scheduler = onAiCpu("allreduceAicpuKernel", 900'000);
    scheduler.name = scheduler.type;
    const QJsonValue finding = findingOn({{}, scheduler});
    EXPECT_EQ(finding["severity"].toString(), "note");
    EXPECT_TRUE(finding["groups"].toArray().isEmpty());
    EXPECT_EQ(finding["set_aside"][0]["total_ns"].toInt(), 900'000);
}

TEST_F(AiCpu, IsCleanOnlyWhenEveryCoreIsKnown) {
    EXPECT_EQ(adviceOn({.steps = {{{}}}}).value("clean")[0]["id"].toString(), "aicpu-operator");
    const Dataset blind = openProfile(
        write("kernel_details.csv", "Name,Type,Accelerator Core,Start Time(us),Duration(us)\nc,N/A,N/A,5,30\n"));
    const Advice advice = adviceOf("aicpu-operator", blind);
    EXPECT_THAT(advice.passed, IsEmpty());
    EXPECT_EQ(advice.notRun.at(0).id, "aicpu-operator");
}

} // namespace npulens
