#include "core/catalog/catalog.h"
#include "tests/real/shared_data.h"
#include "tests/support/same_answers.h"

namespace npulens {
namespace {

class Digested : public WithSharedData {
protected:
    QString digestsOf(const QString& capture) const {
        const Outcome outcome = runCli({"digest", capture, "-o", path("digests")});
        EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
        return path("digests");
    }

    /// The raw files stay within reach, so `host` agrees too.
    void expectSameAnswers(const QString& capture) const {
        const QString digests = digestsOf(capture);
        for (const Analysis& analysis : catalog())
            expectSameAnswer({analysis.id, "PATH"}, capture, digests);
        expectSameAnswer({"ops", "PATH", "--by", "stack,shape,layer,module"}, capture, digests);
        expectSameAnswer({"whatif", "PATH", "--scale", "comm:0.5", "--level"}, capture, digests);
        expectSameAnswer({"sql", "PATH", "SELECT * FROM communication"}, capture, digests);
        expectSameAnswer({"cluster", "PATH", "-o", path("vendor/"), "--force"}, capture, digests);
        expectSameAnswer({"gate", "PATH", "PATH"}, capture, digests);
        expectSameAnswer({"compare", "PATH", "PATH"}, capture, digests);
    }
};

class EachDigestedProfile : public Digested, public testing::WithParamInterface<const char*> {};

} // namespace

INSTANTIATE_TEST_SUITE_P(Shared, EachDigestedProfile,
                         testing::Values("cluster-8-ranks-2024", "cluster-output-only", "four-ranks",
                                         "gpu-decode-graph", "gpu-decode-graph-capture", "gpu-prefill", "gpu-recompute",
                                         "gpu-two-ranks", "lone-csv", "lone-trace", "mindspore-graph-2023",
                                         "msprof-text", "stragglers-stage", "stragglers-worker", "torch-cann9",
                                         "torch-db-l0", "torch-db-l1", "torch-db-l2", "torch-text-l0", "torch-text-l1",
                                         "torch-text-l2"),
                         [](const auto& info) { return QString(info.param).replace('-', '_').toStdString(); });

TEST_P(EachDigestedProfile, AnswersAsTheCaptureDoes) {
    expectSameAnswers(shared(QString("profiles/") + GetParam()));
}

TEST_F(Digested, ASimulatedJobAnswersAsItsCaptureDoes) {
    generate("simulate_job.py", {path("job"), "--dp", "2", "--layers", "4", "--steps", "2", "--trace", "--no-what-ifs",
                                 "--skew-ms", "3", "--plant", "slow-rank", "aicpu", "gc"});
    expectSameAnswers(path("job"));
}

TEST_F(Digested, KeepTheSizesOfOperatorsForALoadWithoutAllColumns) {
    const Dataset data = openProfile(digestsOf(shared("profiles/torch-db-l1")), {.withAllColumns = false});
    EXPECT_THAT(data.profile().ranks.front().kernels.recorded.keys(), ElementsAre("count", "data_type"));
}

TEST_F(Digested, TakeAFiftiethOfTheText) {
    generate("grow_profile.py", {"text", path("job"), "--steps", "5"});
    const auto bytesIn = [](const QString& folder) {
        qint64 bytes = 0;
        for (const QString& file : snapshotOf(folder).keys())
            bytes += QFileInfo(folder + '/' + file).size();
        return bytes;
    };
    EXPECT_LE(bytesIn(digestsOf(path("job"))) * 50, bytesIn(path("job")));
}

TEST_F(Digested, ReplayedKernelsStillTakeTheirOperatorsFromTheGraphCapture) {
    const QString capture = shared("profiles/gpu-decode-graph");
    expectSameAnswer(
        {"ops", "PATH", "--by", "op,shape", "--graph-capture", shared("profiles/gpu-decode-graph-capture")}, capture,
        digestsOf(capture));
}

} // namespace npulens
