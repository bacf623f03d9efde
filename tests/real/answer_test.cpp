#include "tests/real/shared_data.h"
#include "tests/support/json_tables.h"

namespace npulens {
namespace {

class RealAnswer : public WithSharedData {
protected:
    static QJsonObject answerOn(const QString& profile) {
        return runCli({"info", profile, "--format", "json", "--lang", "en"}).json()["answer"].toObject();
    }
};

} // namespace

TEST_F(RealAnswer, AgreesWithTheAnalysesBehindIt) {
    const QString profile = shared("profiles/four-ranks");
    const QJsonObject answer = answerOn(profile);
    EXPECT_EQ(answer["pace"]["cause"], "pipeline-stage");
    EXPECT_EQ(answer["pace"]["ranks"], (QJsonArray{2, 3}));

    double mfu = 0;
    int measured = 0;
    for (const QJsonValue rank : cliTables({"efficiency", profile})["ranks"].toArray()) {
        mfu += rank["mfu"].toDouble();
        measured += rank["mfu"].isNull() ? 0 : 1;
    }
    EXPECT_DOUBLE_EQ(answer["use"]["mfu"].toDouble(), mfu / measured);

    const QJsonValue findings = runCli({"advise", profile, "--format", "json"}).json()["findings"];
    QStringList ids;
    qint64 sum = 0;
    for (int index = 0; index < 3; ++index) {
        EXPECT_EQ(answer["fixes"][index]["id"], findings[index]["id"]);
        EXPECT_EQ(answer["fixes"][index]["lost_ns"], findings[index]["lost_ns"]);
        ids << findings[index]["id"].toString();
        sum += findings[index]["lost_ns"].toInteger();
    }
    const QJsonValue step = cliTables({"whatif", profile, "--fix", ids.join(',')})["step"][0];
    EXPECT_EQ(answer["time"]["ns"], step["measured_ns"]);
    EXPECT_EQ(answer["together"]["predicted_ns"], step["predicted_ns"]);
    EXPECT_NE(step["replayed_ns"].toInteger() - step["predicted_ns"].toInteger(), sum);
}

TEST_F(RealAnswer, NamesThePlantedCause) {
    for (const auto& [cause, pace] :
         {std::pair("slow-link", "slow-link"), {"dataloader", "host"}, {"slow-rank", "straggler"}}) {
        generate("simulate_job.py", {path(cause), "--tp", "1", "--pp", "2", "--dp", "4", "--layers", "2", "--vocab",
                                     "4000", "--steps", "2", "--trace", "--no-what-ifs", "--plant", cause});
        const QJsonDocument truth = QJsonDocument::fromJson(readFile(path(cause) + "/truth.json"));
        const QJsonObject answer = answerOn(path(cause));
        EXPECT_EQ(answer["pace"]["cause"], pace);
        EXPECT_NEAR(answer["time"]["ns"].toDouble() / truth["step_ns"].toDouble(), 1, 0.03) << cause;
    }
}

TEST_F(RealAnswer, AClusterSummaryHasAStepButNoMfu) {
    const QJsonObject answer = answerOn(shared("profiles/cluster-output-only"));
    EXPECT_EQ(answer["time"]["of"], "step");
    // Its calls were trimmed to a third of the step, which its step table has whole.
    EXPECT_GT(answer["time"]["ns"].toDouble(), 330e6);
    EXPECT_TRUE(answer["use"]["mfu"].isNull());
    EXPECT_FALSE(answer["waterfall"].toArray().isEmpty());
}

} // namespace npulens
