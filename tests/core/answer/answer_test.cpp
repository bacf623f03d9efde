#include "tests/support/json_tables.h"
#include "tests/support/parallel_fixture.h"
#include "tests/support/serving_engine.h"
#include "tests/support/shaped_kernels.h"

#include <QDir>

namespace npulens {

class OpeningAnswer : public InFolder {
protected:
    static QJsonObject answerOn(const QString& profile, const QStringList& options = {}) {
        const Outcome outcome = runCli(QStringList{"info", profile, "--format", "json", "--lang", "en"} + options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
        return outcome.json()["answer"].toObject();
    }

    static QString said(const QJsonObject& answer, const char* statement, const char* part = "sentence") {
        return answer[statement][part].toString();
    }

    /// At a peak of 100 TFLOP/s, its 2 GFLOP take 20 us.
    static fixture::ShapedKernel matmul(double microseconds) {
        return {"MatMulV3", "1000,1000;1000,1000", "1000,1000", microseconds};
    }

    QString table(const std::vector<fixture::ShapedKernel>& kernels, double period) const {
        return write("kernel_details.csv", fixture::shapedKernelTable(kernels, 3, period));
    }

    /// Each step takes 3.5 ms, and would take 1.5 ms if rank 2 were as fast as the others.
    QString jobWithStraggler() const {
        fixture::ParallelJob job(4);
        for (int step = 0; step < 3; ++step, job.nextStep()) {
            for (int rank = 0; rank < 4; ++rank)
                job.compute(rank, "MatMul", rank == 2 ? 3000 : 1000);
            job.meet({"group_name_0", "dp", {0, 1, 2, 3}}, 500);
        }
        job.write(path("job"));
        return path("job");
    }
};

TEST_F(OpeningAnswer, GivesTheStepItsMfuAndItsPace) {
    const QJsonObject answer = answerOn(table({matmul(80)}, 80), {"--peak-tflops", "100"});
    EXPECT_EQ(answer["time"]["ns"].toInteger(), 80'000);
    EXPECT_THAT(said(answer, "time"), mentions("A step takes 80"));
    EXPECT_THAT(said(answer, "time", "detail"), mentions("3 steps (numbers 1-3)"));
    EXPECT_DOUBLE_EQ(answer["use"]["mfu"].toDouble(), 0.25);
    EXPECT_THAT(said(answer, "use"), mentions("25.0%"));
    EXPECT_EQ(answer["pace"]["cause"], "compute");
    EXPECT_EQ(sumsBy(answer["waterfall"].toArray(), "part", "ns"),
              (QMap<QString, qint64>{{"at_peak", 20'000}, {"slow_matmul", 60'000}}));
}

TEST_F(OpeningAnswer, SaysWhatToCaptureInsteadOfAnMfuOfZero) {
    const QJsonObject withoutShapes = answerOn(table({{"MatMulV3", "", "", 80}}, 80), {"--peak-tflops", "100"});
    EXPECT_TRUE(withoutShapes["use"]["mfu"].isNull());
    EXPECT_THAT(said(withoutShapes, "use"), mentions("unknown"));
    EXPECT_THAT(said(withoutShapes, "use", "caveat"), mentions("record_shapes=True"));
    EXPECT_THAT(said(answerOn(table({matmul(80)}, 80)), "use", "caveat"), mentions("--chip"));
}

TEST_F(OpeningAnswer, NamesTheAiCpuInThePaceAndInBothSplitsOfTheStep) {
    const QString profile = table({matmul(100), {.type = "Cast", .microseconds = 890, .core = "AI_CPU"}}, 1000);
    const QJsonObject info = runCli({"info", profile, "--format", "json", "--lang", "en"}).json();
    EXPECT_EQ(info["answer"]["pace"]["cause"], "aicpu");
    EXPECT_EQ(info["answer"]["fixes"][0]["id"], "aicpu-operator");
    EXPECT_THAT(info["answer"]["fixes"][0]["place"].toString(), mentions("Cast"));
    const auto parts = sumsBy(info["answer"]["waterfall"].toArray(), "part", "ns");
    EXPECT_EQ(parts["aicpu"], 890'000);
    EXPECT_FALSE(parts.contains("other_kernels"));
    const auto breakdown = sumsBy(info["breakdown"].toArray(), "part", "time_ns");
    EXPECT_EQ(breakdown["AI CPU kernels"], 890'000);
    EXPECT_FALSE(breakdown.contains("Other kernels"));
}

TEST_F(OpeningAnswer, NamesAStragglerWhicheverRankIsChosen) {
    const QString job = jobWithStraggler();
    for (const QStringList& options : {QStringList(), QStringList{"--rank", "0"}}) {
        const QJsonObject answer = answerOn(job, options);
        EXPECT_EQ(answer["time"]["ns"].toInteger(), 3'500'000);
        EXPECT_EQ(answer["pace"]["cause"], "straggler");
        EXPECT_EQ(answer["pace"]["ranks"], QJsonArray{2});
    }
    const QJsonValue fix = answerOn(job)["fixes"][0];
    EXPECT_EQ(fix["place"], "rank 2");
    EXPECT_NEAR(fix["lost_ns"].toDouble(), 2e6, 1e3);
}

TEST_F(OpeningAnswer, TakesThePaceFromAllRanksWhenAnotherIsChosen) {
    fixture::ParallelJob job(2);
    for (int step = 0; step < 3; ++step, job.nextStep()) {
        job.compute(0, "MatMul", 1000);
        job.compute(1, "MatMul", 1000);
        job.computeOnAiCpu(1, "Cast", 600);
        job.meet({"group_name_0", "dp", {0, 1}}, 100);
    }
    job.write(path("job"));
    const QJsonValue pace = answerOn(path("job"))["pace"];
    EXPECT_EQ(pace["ranks"], QJsonArray{1});
    EXPECT_EQ(said(answerOn(path("job"), {"--rank", "0"}), "pace"), pace["sentence"].toString());
}

TEST_F(OpeningAnswer, DoesNotBlameThePaceOnALittleAiCpuTime) {
    const QJsonObject answer =
        answerOn(table({matmul(940), {.type = "Cast", .microseconds = 60, .core = "AI_CPU"}}, 1000));
    EXPECT_EQ(answer["pace"]["cause"], "compute");
    EXPECT_EQ(answer["fixes"][0]["id"], "aicpu-operator");
}

TEST_F(OpeningAnswer, LeavesOutAStepThatTheCaptureCutsOff) {
    // Three steps of 1 ms with their two gaps of 10 us, of which the last has only its first kernel.
    const QByteArray whole = fixture::shapedKernelTable(
        {matmul(100), {.type = "Cast", .microseconds = 600, .core = "AI_CPU"}, matmul(280)}, 3, 1000);
    const QString profile = write("kernel_details.csv", whole.trimmed().split('\n').first(8).join('\n') + '\n');
    const QJsonObject answer = answerOn(profile);
    EXPECT_EQ(answer["time"]["ns"].toInteger(), 1'000'000);
    EXPECT_EQ(answer["fixes"][0]["lost_ns"].toInteger(), 600'000);
    const Outcome operators = runCli({"ops", profile, "--format", "json"});
    EXPECT_THAT(operators.errors, mentions("[cut-step]"));
    const QJsonArray rows = operators.json()["rows"].toArray();
    EXPECT_EQ(sumsBy(rows, "type", "total_ns"), (QMap<QString, qint64>{{"Cast", 1'200'000}, {"MatMulV3", 860'000}}));
    EXPECT_EQ(sumsBy(rows, "type", "per_step_ns"), (QMap<QString, qint64>{{"Cast", 600'000}, {"MatMulV3", 380'000}}));
}

TEST_F(OpeningAnswer, KeepsAShortLastStepThatRunsOtherKernels) {
    const std::vector<fixture::Kernel> prefill(4);
    fixture::writeText({.steps = {prefill, prefill, {{"Sample"}}}}, path("job"));
    EXPECT_THAT(said(answerOn(path("job")), "time", "detail"), mentions("3 steps"));
}

TEST_F(OpeningAnswer, SaysBesideTheStepThatRanksAreMissing) {
    const QDir job(jobWithStraggler());
    ASSERT_TRUE(QDir(job.filePath(job.entryList(QDir::Dirs | QDir::NoDotAndDotDot).last())).removeRecursively());
    EXPECT_THAT(said(answerOn(job.path()), "time", "caveat"), mentions("3 of the job's 4 ranks"));
    EXPECT_THAT(said(answerOn(job.path()), "pace", "caveat"), mentions("not captured"));
    EXPECT_THAT(runCli({"info", job.path(), "--summary", "--lang", "en"}).output, mentions("3 of the job's 4 ranks"));
}

TEST_F(OpeningAnswer, SpeaksOfPassesAndBytesWhereAnEngineDecodes) {
    const QJsonObject answer = answerOn(fixture::ServingEngine().run({}, 6).write(path("job")));
    EXPECT_EQ(answer["time"]["of"], "decode");
    EXPECT_GT(answer["time"]["ns"].toInteger(), fixture::ServingEngine::deviceTimeOf({}) * 1000);
    EXPECT_THAT(said(answer, "time"), mentions("A decode pass takes"));
    EXPECT_THAT(said(answer, "use"), mentions("memory"));
}

TEST_F(OpeningAnswer, GivesNoAllClearWhereChecksCouldNotRun) {
    const QJsonObject answer = answerOn(table({matmul(25)}, 25), {"--peak-tflops", "100"});
    EXPECT_TRUE(answer["fixes"].toArray().isEmpty());
    EXPECT_THAT(answer["checks"].toString(), mentions("could not run"));
}

TEST_F(OpeningAnswer, TheTerminalTheReportAndTheSummarySayTheSame) {
    const QString job = jobWithStraggler();
    const QJsonObject answer = answerOn(job);
    const QString terminal = runCli({"info", job, "--lang", "en"}).output.simplified();
    const QString summary = runCli({"info", job, "--summary", "--lang", "en"}).output;
    ASSERT_EQ(runCli({"report", job, "-o", path("report.html"), "--lang", "en"}).status, 0);
    const QString report =
        QString(readFile(path("report.html"))).remove(QRegularExpression("</?b>")).replace("&#39;", "'");
    for (const char* statement : {"time", "use", "pace"}) {
        EXPECT_THAT(terminal.section("What to fix first", 0, 0), mentions(said(answer, statement)));
        EXPECT_THAT(summary, mentions("- " + said(answer, statement)));
        EXPECT_THAT(report, mentions("class=\"sentence\">" + said(answer, statement)));
    }
    EXPECT_EQ(parseCsv(runCli({"info", job, "--format", "csv"}).output).size(), 4U);
    EXPECT_EQ(runCli({"info", job, "--summary", "--format", "json"}).status, 2);
}

TEST_F(OpeningAnswer, TheSummaryKeepsProfileTextAsText) {
    fixture::writeText({.steps = {{{"<b>*Odd*", 500'000, "AI_CPU", {"/home/alice/net.py(1): <module>"}}}}},
                       path("[job]"));
    const QString summary = runCli({"info", path("[job]"), "--summary", "--lang", "en"}).output;
    EXPECT_THAT(summary, mentions(R"(\[job\])"));
    EXPECT_THAT(summary, mentions(R"(net.py:1 \<module\> · \<b\>\*Odd\*)"));
    EXPECT_THAT(summary, Not(mentions("alice")));
    EXPECT_THAT(summary, Not(mentions(path())));
}

} // namespace npulens
