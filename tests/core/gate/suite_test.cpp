#include "tests/support/harness.h"

namespace npulens {
namespace {

class Suites : public InFolder {
protected:
    void SetUp() override {
        write("llm.yaml", R"(tp_config: {big: 2}
turbomind_model: [org/small, org/big]
pytorch_model: [org/big, other/tiny]
quantization_case_config: {w4a16: [org/big], kvint8_w4a16: [org/small], w8a8: [other/tiny]}
)");
        write("vision.yml", R"(globals: {repo_url: "https://example.org/tree/main"}
fast: &fast {deploy_config: configs/det/detection_tensorrt-fp16_static.py}
models:
  - name: Net|One
    model_configs: [configs/one/a.py, configs/other/b.py]
    pipelines: [*fast, {deploy_config: configs/classification_ncnn.py}]
)");
    }

    Outcome run(const QString& command, const QString& file, const QString& options = {}) const {
        return runCli(QStringList{"suite", command, path(file)} + options.split(' ', Qt::SkipEmptyParts));
    }

    QStringList listed(const QString& options) const {
        QStringList cases;
        for (const auto& row : parseCsv(run("list", "llm.yaml", options + " --format csv").output))
            cases << row["name"] + ' ' + row["tp"];
        return cases;
    }
};

} // namespace

TEST_F(Suites, ListsVariantsWithTheirTp) {
    EXPECT_THAT(listed("--backend turbomind"),
                ElementsAre("org/small 1", "org/big 2", "org/big-inner-w4a16 2", "org/small-inner-kvint8-w4a16 1"));
    EXPECT_THAT(listed("--backend pytorch --tp 1"), ElementsAre("other/tiny 1", "other/tiny-inner-w8a8 1"));
    EXPECT_THAT(listed("--backend merged"),
                UnorderedElementsAre("org/small 1", "org/big 2", "other/tiny 1", "org/big-inner-w4a16 2",
                                     "org/small-inner-kvint8-w4a16 1"));
    EXPECT_EQ(run("list", "llm.yaml", "--backend turbo").status, 2);
}

TEST_F(Suites, NoTwoCasesOfAWaveShareADevice) {
    for (const int devices : {2, 3, 8}) {
        const auto rows = parseCsv(run("plan", "llm.yaml", QString("--format csv --devices %1").arg(devices)).output);
        EXPECT_EQ(rows.size(), 7);
        std::set<std::pair<QString, int>> taken;
        for (const auto& row : rows) {
            EXPECT_EQ(row["devices"].count(',') + 1, row["tp"].toInt());
            for (const QString& device : row["environment"].section('=', 1).split(',')) {
                EXPECT_LT(device.toInt(), devices);
                EXPECT_TRUE(taken.emplace(row["wave"], device.toInt()).second);
            }
        }
    }
    EXPECT_EQ(run("plan", "llm.yaml", "--devices 1").status, 2);
    EXPECT_EQ(run("plan", "llm.yaml", "--worker gw3 --tp 2").output, "ASCEND_RT_VISIBLE_DEVICES=6,7\n");
    EXPECT_EQ(run("plan", "llm.yaml", "--worker gw1 --platform cuda").output, "CUDA_VISIBLE_DEVICES=1\n");
    EXPECT_EQ(run("plan", "llm.yaml", "--worker master --tp 2").output, "");
}

TEST_F(Suites, TheTableLinksModelsAndMakesItsFolder) {
    EXPECT_EQ(run("table", "vision.yml", "--backends ncnn,pplnn,tensorrt -o " + path("new/folder/table.md")).status, 0);
    EXPECT_THAT(
        readFile(path("new/folder/table.md")),
        mentions(
            R"(| [Net\|One](https://example.org/tree/main/configs/one) | ObjectDetection, Classification | Y | N | Y |)"));
    EXPECT_THAT(run("table", "vision.yml", "--format html").output,
                mentions(R"(href="https://example.org/tree/main/configs/one")"));
}

TEST_F(Suites, GatesEachCaseAndAMissingCandidateFails) {
    const auto profile = [this](const QString& folder, Ns duration) {
        fixture::writeText({.steps = {{{"Add", duration}}}}, path(folder));
    };
    const auto gate = [this](const QString& more = {}) {
        return run("gate", "vision.yml",
                   "--format json --baseline " + path("old") + " --candidate " + path("new") + more);
    };
    profile("old/tensorrt/Net|One", 10'000);
    profile("old/ncnn/Net|One", 10'000);
    profile("new/tensorrt/Net|One", 8'000);
    EXPECT_EQ(gate().status, 1);
    EXPECT_EQ(gate().json().value("cases")[1]["status"], "missing");
    EXPECT_EQ(gate().json().value("cases")[0]["ratio"], 1.25);
    profile("new/ncnn/Net|One", 11'000);
    EXPECT_EQ(gate().json().value("cases")[1]["status"], "fail");
    profile("new/ncnn/Net|One", 10'000);
    EXPECT_EQ(gate().status, 0);
    QDir(path("old/ncnn")).removeRecursively();
    EXPECT_EQ(gate().status, 3);
    EXPECT_EQ(gate(" --allow missing-baseline").status, 0);
}

TEST_F(Suites, AMalformedOneNamesFileLineAndCause) {
    for (const auto& [content, cause] :
         {std::pair("turbomind_model: [a]\ntp_config: {a: two}", "whole number"),
          {"pytorch_model:\n  - ../../etc", "cannot be the name"},
          {"models:\n  - {name: a, pipelines: [{deploy_config: x_y.py}]}", "no backend's name"},
          {"models:\n  - {pipelines: []}", "name"}}) {
        write("bad.yaml", content);
        const Outcome outcome = run("list", "bad.yaml");
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.errors, testing::AllOf(mentions("bad.yaml:2"), mentions(cause)));
    }
}

} // namespace npulens
