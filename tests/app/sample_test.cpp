#include "tests/support/harness.h"
#include "tests/support/json_tables.h"
#include "tests/support/sample/sample.h"

namespace npulens {
namespace {

namespace sample = fixture::sample;

/// Expected values come from the plan that the sample's files were written from.
class BuiltInSample : public InFolder {
protected:
    /// From the start of the first step to that of the second, on the last rank.
    static double stepOf(const std::vector<sample::Program>& programs) {
        const sample::Program& last = programs.back();
        const auto second = std::ranges::find(last, sample::firstStep + 1, &sample::Operator::step);
        return static_cast<double>(second->host.start - last.front().host.start);
    }

    /// The step of the job when it is simulated again, and the chosen tasks take no time.
    double stepWithout(const std::function<bool(const sample::Task&)>& isRemoved) const {
        std::vector<sample::Program> programs = plan;
        for (sample::Program& program : programs)
            for (sample::Operator& call : program)
                for (sample::Task& task : call.tasks)
                    task.work = isRemoved(task) ? 0 : task.work;
        return stepOf(sample::simulate(std::move(programs)));
    }

    double sumPerStep(int rank, const std::function<double(const sample::Task&)>& value) const {
        double sum = 0;
        for (const sample::Operator& call : plan[rank])
            for (const sample::Task& task : call.tasks)
                sum += value(task);
        return sum / sample::steps;
    }

    static QJsonArray rows(QStringList command, const char* table) {
        return cliTables(command << "--sample")[table].toArray();
    }

    const std::vector<sample::Program> plan = sample::plannedPrograms();
    const double step = stepOf(plan);
    /// The steps differ by the noise in their kernels' times.
    const double noise = step / 500;
};

TEST_F(BuiltInSample, IsWhatItsGeneratorWrites) {
    const QString bundled = NPULENS_SOURCE_DIR "/resources/sample";
    sample::writeCaptures(path());
    const QStringList files = snapshotOf(path()).keys();
    EXPECT_THAT(snapshotOf(bundled).keys(), testing::UnorderedElementsAreArray(files + QStringList{"train.py"}));
    // Another zlib may compress the same content to other bytes.
    const auto contentOf = [](const QString& file) {
        return file.endsWith(".gz") ? runProgram("gzip", {"-dc", file}).output : readFile(file);
    };
    for (const QString& file : files)
        EXPECT_TRUE(contentOf(bundled + '/' + file) == contentOf(path(file)))
            << file.toStdString() << " differs. Run build/bin/npulens-make-sample resources/sample";
}

TEST_F(BuiltInSample, HasThreeKindsOfFixWithReplayedGains) {
    const QJsonObject advice = runCli({"advise", "--sample", "--format", "json"}).json();
    EXPECT_THAT(advice["diagnostics"].toArray(), IsEmpty());
    const QJsonArray findings = advice["findings"].toArray();
    ASSERT_GE(findings.size(), 3);
    QStringList best;
    for (int place = 0; place < 3; ++place) {
        best << findings[place]["id"].toString();
        EXPECT_EQ(findings[place]["lost_basis"], "replay");
    }
    EXPECT_THAT(best, UnorderedElementsAre("aicpu-operator", "stage-imbalance", "exposed-communication"));
    EXPECT_EQ(best.front(), "aicpu-operator");
    EXPECT_NEAR(findings[0]["lost_ns"].toDouble(),
                step - stepWithout([](const sample::Task& task) { return task.core == "AI_CPU"; }), noise);
}

TEST_F(BuiltInSample, TracesItsAiCpuOperatorToALineOfItsScript) {
    const QJsonValue costliest =
        runCli({"ops", "--sample", "--core", "AI_CPU", "--by", "type,line", "--format", "json"}).json()["rows"][0];
    EXPECT_EQ(costliest["type"], "IndexPut");
    EXPECT_THAT(costliest["line"].toString(), mentions(QString::number(sample::lineOf("states[padding] = 0"))));
    // Each replica runs it forward and backward for every micro-batch.
    EXPECT_EQ(costliest["count"].toInt(), 2 * sample::replicas * sample::microBatches * sample::steps);
    for (const QJsonValue row : runCli({"ops", "--sample", "--by", "op", "--format", "json"}).json()["rows"].toArray())
        EXPECT_EQ(row["function_level_count"].toInt(-1), 0) << row["op"].toString().toStdString();
    EXPECT_TRUE(openProfile(samplePath).profile().ranks.front().info.synthetic);
}

TEST_F(BuiltInSample, ReplaysAsItWasSimulated) {
    const QJsonValue replay = rows({"whatif", "--scale", "comm:0"}, "step")[0];
    EXPECT_NEAR(replay["measured_ns"].toDouble(), step, noise);
    EXPECT_NEAR(replay["replayed_ns"].toDouble(), step, noise);
    EXPECT_NEAR(replay["predicted_ns"].toDouble(),
                stepWithout([](const sample::Task& task) { return task.group.has_value(); }), noise);
}

TEST_F(BuiltInSample, ShowsItsPipelineLayersAndEfficiency) {
    const QJsonArray stages = rows({"pipeline"}, "stages");
    ASSERT_EQ(stages.size(), sample::stages);
    for (int stage = 0; stage < sample::stages; ++stage)
        EXPECT_EQ(stages[stage]["microbatches"].toInt(), sample::microBatches);
    const QJsonArray layers = rows({"layers"}, "ranks");
    const QJsonArray efficiency = rows({"efficiency"}, "ranks");
    for (int rank = 0; rank < sample::ranks; ++rank) {
        EXPECT_EQ(layers[rank]["layers"].toInt(), sample::layersPerStage);
        EXPECT_DOUBLE_EQ(efficiency[rank]["peak_flops"].toDouble(), sample::peakFlops);
        // MFU does not count the scores that attention's backward pass works out again, which are a fifth of its work.
        const double modelFlops = sumPerStep(rank, [](const sample::Task& task) {
            return task.type == "FlashAttentionScoreGrad" ? task.flops * 4 / 5 : task.flops;
        });
        EXPECT_NEAR(efficiency[rank]["mfu"].toDouble(), modelFlops / sample::peakFlops / (step / 1e9), 0.002);
    }
}

TEST_F(BuiltInSample, ShowsItsGradientTrafficAndItsRanges) {
    const double transit = sumPerStep(0, [](const sample::Task& task) {
        return task.group && task.group->role == "dp" ? static_cast<double>(task.work) : 0;
    });
    QMap<QString, double> exposedTransit;
    for (const QJsonValue role : rows({"overlap", "--rank", "0"}, "roles"))
        exposedTransit[role["role"].toString()] = role["transit_ns"].toDouble();
    EXPECT_NEAR(exposedTransit["dp"], transit, transit / 1000);

    QMap<QString, int> counts;
    for (const QJsonValue range : rows({"ranges", "--rank", "0"}, "ranges"))
        counts[range["name"].toString()] = range["count"].toInt();
    EXPECT_EQ(counts["forward"], sample::microBatches * sample::steps);
    EXPECT_EQ(counts["backward"], sample::microBatches * sample::steps);
    EXPECT_EQ(counts["update"], sample::steps);
}

} // namespace
} // namespace npulens
