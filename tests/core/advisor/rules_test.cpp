#include "tests/support/harness.h"

namespace npulens {
namespace {

class RuleFiles : public InFolder {
protected:
    Finding findingWith(const QString& rules) const {
        fixture::writeText({.steps = {{{"Sort", 30'000, "AI_CPU", {}, "INT64", "INT64"}}}}, path("profile"));
        return adviceOf("aicpu-operator", openProfile(path("profile")), {loadRules({rules})}).findings.at(0);
    }
};

} // namespace

TEST_F(RuleFiles, OverrideOnlyWhatTheyName) {
    const Rules rules = loadRules({write("a.yaml", "version: 1\nchecks: {aicpu-operator: {threshold_us: 50.5}}\n"
                                                   "libraries: {packages: [vllm], own_paths: ['*/torch/mine/*']}")});
    EXPECT_EQ(rules.aiCpu.threshold, 50'500);
    EXPECT_EQ(rules.highShare, 0.05);
    EXPECT_TRUE(rules.libraries.contains({"/x/site-packages/vllm/a.py"}));
    EXPECT_TRUE(rules.libraries.contains({"/x/site-packages/torch/a.py"}));
    EXPECT_FALSE(rules.libraries.contains({"/x/site-packages/torch/mine/a.py"}));
    EXPECT_EQ(findingWith(path("a.yaml")).severity, Severity::Note);
}

TEST_F(RuleFiles, AddTablesRewritesAndTextsPerLanguage) {
    write("rules/sort.yaml", R"(version: 1
checks:
  aicpu-operator:
    dtype_tables:
      - {cann: 8.0.RC1, rules: [{types: Sort, inputs: [fp16]}]}
    rewrites:
      sort: {types: [Sort], before: x.sort(), after: x.half().sort()}
)");
    write("rules/en/sort.yaml", "version: 1\ntexts: {aicpu-operator.rewrite.sort: Sort halves.}");
    write("rules/zh/sort.yaml", "version: 1\ntexts: {aicpu-operator.rewrite.sort: 用半精度排序。}");
    const Explanation explanation = findingWith(path("rules")).types.at(0).culprits.at(0).explanation;
    EXPECT_THAT(english(explanation.causes.at(0)), mentions("Sort with INT64 input. It lists FLOAT16."));
    EXPECT_EQ(english(explanation.remedies.at(0).text), "Sort halves.");
    EXPECT_EQ(explanation.remedies.at(0).text.in(Language::Chinese), "用半精度排序。");
}

TEST_F(RuleFiles, TheManualsExampleWorks) {
    const QString manual = readFile(NPULENS_SOURCE_DIR "/docs/rules.md");
    const Finding finding = findingWith(write("a.yaml", manual.section("```yaml", 1).section("```", 0, 0).toUtf8()));
    EXPECT_EQ(finding.severity, Severity::Note);
    EXPECT_EQ(finding.types.at(0).culprits.at(0).explanation.remedies.at(0).after, "order = ids.float().argsort()");
}

TEST_F(RuleFiles, MuteChecksAndChangeTheirLimits) {
    const QString manual = readFile(NPULENS_SOURCE_DIR "/docs/rules.md");
    const Rules rules = loadRules({write("a.yaml", manual.section("```yaml", 1).section("```", 0, 0).toUtf8())});
    fixture::writeText({.steps = {std::vector<fixture::Kernel>(20)},
                        .hostEvents = {{fixture::HostEvent::Operator, "DataLoader", 100'000, 24'000'000}}},
                       path("p"));
    const Dataset data = openProfile(path("p"));
    for (const char* id : {"frequent-aclnn", "slow-dataloader"}) {
        EXPECT_EQ(adviceOf(id, data).findings.size(), 1);
        EXPECT_EQ(adviceOf(id, data, {rules}).findings.size(), 0);
    }
    EXPECT_THAT(english(adviceOf("frequent-aclnn", data, {rules}).notRun.at(0).reason), mentions("Muted"));
}

TEST_F(RuleFiles, TheManualsNewChecksWork) {
    const QString manual = readFile(NPULENS_SOURCE_DIR "/docs/rules.md");
    const Rules rules = loadRules({write("a.yaml", manual.section("```yaml", 2).section("```", 0, 0).toUtf8())});
    const fixture::Kernel sort{"Sort", 40'000, "AI_CORE", {"/x/model.py(3): f"}, "FLOAT;DT_INT64"};
    fixture::Capture capture{.steps = {{sort,
                                        {"Gather"},
                                        sort,
                                        {"Sort", 9000, "AI_CORE", sort.stack, "INT64"},
                                        {"Sort", 40'000, "AI_CORE", sort.stack},
                                        {"Sort", 40'000, "AI_CORE", {"other.py(1): f"}, "INT64"}}}};
    capture.steps[0][1].stack = sort.stack;
    fixture::writeText(capture, path("p"));
    const Finding finding = adviceOf("int64-sort", openProfile(path("p")), {rules}).findings.at(0);
    EXPECT_EQ(finding.title.in(Language::Chinese), "对 int64 排序");
    EXPECT_THAT(english(finding.summary.at(0)), mentions("2 calls take 80.00 us"));
    EXPECT_EQ(finding.lost, 80'000);
    EXPECT_EQ(adviceOf("sort-then-gather", openProfile(path("p")), {rules}).findings.at(0).severity, Severity::Medium);
    capture.steps[0].erase(capture.steps[0].begin());
    fixture::writeText(capture, path("p"));
    for (const char* id : {"int64-sort", "sort-then-gather"})
        EXPECT_EQ(adviceOf(id, openProfile(path("p")), {rules}).passed.size(), 1);
}

TEST_F(RuleFiles, MatchValuesAsTheyAreShownAndTypesAtLevel0) {
    const auto adviceFor = [this](const QByteArray& match) {
        return adviceOf(
            "mine", openProfile(path("p")),
            {loadRules({write("a.yaml", "version: 1\nchecks: {mine: {title: a, match: {" + match + "}}}")})});
    };
    fixture::Capture capture{
        .steps = {{{"MatMulV2", 7000, "AI_CORE", {"/x/model.py(48): f"}, "DT_BF16", "FLOAT", "4096,9216"},
                   {.type = "TransData", .inputShapes = "4096", .name = "trans_TransData_0"},
                   {.type = "Conv2D", .duration = 3000, .name = "Conv2D12"}}}};
    fixture::writeText(capture, path("p"));
    for (const char* match : {"shape: [4096,9216]", "shape: '[4096, 9216]'", "stack: '*model.py:48*'",
                              "dtype: 'DT_BF*'", "dtype: torch.bfloat16", "type: 'MatMulV?'"})
        EXPECT_EQ(adviceFor(match).findings.at(0).lost, 7000) << match;
    capture.kernelLabels = false;
    fixture::writeText(capture, path("p"));
    EXPECT_EQ(adviceFor("sequence: 'MatMulV2, TransData, Conv2D'").findings.at(0).lost, 60'000);
    edit("p/ASCEND_PROFILER_OUTPUT/trace_view.json", "KERNEL_AICORE", "AI_CORE");
    EXPECT_EQ(adviceFor("core: AI_CORE").notRun.size(), 1);
}

TEST_F(RuleFiles, TakeTheVendorsFormat) {
    const Finding finding = findingWith(write("aicpu_rules.yaml", R"(problem: Our title
description: "Past {} us:"
DataTypeSuggeation: &advice "Swap {} in {} for {}"
CommonChecker:
  - DataTypeChecker: {cann_version: [8.0.RC1], op_type: [__ALL__], input: [float32], output: [int64], suggestion: *advice}
ExampleGuideChecker:
  - AnyLabel: {op_type: [sort], url: "https://example.org/sort", suggestion: 'See <a href="{}">our page</a>'}
)"));
    EXPECT_EQ(english(finding.title), "Our title");
    EXPECT_THAT(english(finding.summary.at(0)), mentions("Past 20 us: Sort"));
    const Explanation& explanation = finding.types.at(0).culprits.at(0).explanation;
    EXPECT_THAT(english(explanation.causes.at(0)), mentions("Swap INT64 in Sort for FLOAT"));
    EXPECT_EQ(english(explanation.remedies.at(0).text), "See our page");
    EXPECT_EQ(explanation.remedies.at(0).url, "https://example.org/sort");
}

TEST_F(RuleFiles, MistakesNameTheFileTheLineAndTheCause) {
    const std::vector<std::tuple<const char*, int, const char*>> mistakes{
        {"version: 1\nchecks: a: b", 2, "YAML"},
        {"version: 2", 1, "version 1"},
        {"severity: {}", 1, "version"},
        {"version: 1\nchecks:\n  aicpu-operator:\n    treshold_us: 5", 4, "threshold_us"},
        {"version: 1\nchecks:\n  aicpu-operator:\n    threshold_us: fast", 4, "\"fast\""},
        {"version: 1\nseverity:\n  high_share: 5", 3, "0.05"},
        {"version: 1\ntexts:\n  aicpu-operator.clean: '{kernel}'", 3, "{kernels}"},
        {"version: 1\nchecks: {aicpu-operator: {rewrites: {a: {text: b, url: 'javascript:x'}}}}", 2, "http"},
        {"version: 1\nchecks:\n  gc-pase: {mute: true}", 3, "Did you mean gc-pause?"},
        {"version: 1\nchecks:\n  gc-pause:\n    treshold_ms: 2", 4, "Did you mean threshold_ms?"},
        {"version: 1\nchecks:\n  mine:\n    title: a\n    match: {dtpye: b}", 5, "Did you mean dtype?"},
        {"version: 1\nchecks:\n  mine:\n    match: {type: b}", 3, "title"},
        {"version: 1\nchecks:\n  mine:\n    match: {type: b}\n    title: '{cuont}'", 5, "{count}"},
        {"version: 1\nchecks:\n  gc-pause: {url: 'file:///a'}", 3, "http"},
        {"version: 1\nchecks:\n  mine:\n    title: a\n    match: {}", 5, "one condition"},
        {"version: 1\nchecks:\n  mine:\n    title: a\n    match:\n      type:", 6, "no value"},
        {"version: 1\nchecks:\n  mine:\n    title: a\n    match: {core: AI_VECTR_CORE}", 5, "AI_VECTOR_CORE?"},
        {"version: 1\nchecks:\n  mine:\n    title: a\n    match: {dtype: flaot16}", 5, "FLOAT16?"},
        {"version: 1\nchecks:\n  mine:\n    match:\n      stack: *a.py*\n    title: a", 5, "quotes"},
        {"version: 1\nchecks:\n  mine: {title: a, match: {min_duration_us: 5, max_duration_us: 4}}", 3, "minimum"},
        {"version: 1\nchecks:\n  operator-no-bound: {pipes: [vec, mte_2]}", 3, "mte2?"},
        {"version: 1\nchecks:\n  environment: {at_least: {A: lots}}", 3, "lots"},
        {"version: 1\nversion: 1", 2, "twice"}};
    for (const auto& [content, line, cause] : mistakes) {
        const QString file = write("bad.yaml", content);
        const Diagnostic reason = failureOf([&] { loadRules({file}); });
        EXPECT_EQ(reason.file, file);
        EXPECT_EQ(reason.line, line) << content;
        EXPECT_THAT(english(reason.cause), mentions(cause));
    }
}

} // namespace npulens
