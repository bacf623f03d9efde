#include "core/advisor/checks/sequences.h"
#include "core/advisor/rules/rule_loader.h"
#include "tests/core/advisor/manual_example.h"
#include "tests/support/harness.h"

#include <random>

namespace npulens {
namespace {

class RuleFiles : public InFolder {
protected:
    Finding findingWith(const QString& rules) const {
        fixture::writeText({.steps = {{{"Sort", 30'000, "AI_CPU", {}, "INT64", "INT64"}}}}, path("profile"));
        return adviceOf("aicpu-operator", openProfile(path("profile")), {loadRules({rules})}).findings.at(0);
    }

    QString custom(const QString& match) const {
        return write("a.yaml", ("version: 1\nchecks:\n  mine:\n    title: a\n    match:\n      " + match).toUtf8());
    }

    std::optional<Ns> lostBy(const QString& match) const {
        const Advice advice = adviceOf("mine", openProfile(path("p")), {loadRules({custom(match)})});
        return advice.findings.empty() ? 0 : ownFigureOf(advice.findings.front());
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
    EXPECT_THAT(english(explanation.causes.at(0)), mentions("Sort with INT64 input. It supports FLOAT16."));
    EXPECT_EQ(english(explanation.remedies.at(1).text), "Sort halves.");
    EXPECT_EQ(explanation.remedies.at(1).text.in(Language::Chinese), "用半精度排序。");
}

TEST_F(RuleFiles, TheManualsExampleWorks) {
    const Finding finding = findingWith(write("a.yaml", manualExampleWith("sort-on-host")));
    EXPECT_EQ(finding.severity, Severity::Note);
    EXPECT_EQ(english(finding.types.at(0).culprits.at(0).explanation.remedies.at(1).after),
              "order = ids.argsort().npu()");
}

TEST_F(RuleFiles, MuteChecksAndChangeTheirLimits) {
    const Rules rules = loadRules({write("a.yaml", manualExampleWith("sort-on-host"))});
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
    const Rules rules = loadRules({write("a.yaml", manualExampleWith("int64-sort"))});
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
    EXPECT_EQ(ownFigureOf(finding), 80'000);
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
        EXPECT_EQ(ownFigureOf(adviceFor(match).findings.at(0)), 7000) << match;
    capture.kernelLabels = false;
    fixture::writeText(capture, path("p"));
    EXPECT_EQ(ownFigureOf(adviceFor("sequence: 'MatMulV2, TransData, Conv2D'").findings.at(0)), 60'000);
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
    EXPECT_EQ(english(explanation.remedies.at(1).text), "See our page");
    EXPECT_EQ(explanation.remedies.at(1).url, "https://example.org/sort");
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
        {"version: 1\nchecks:\n  aicpu-operator:\n    threshold_us:", 4, "no value"},
        {"version: 1\nchecks:\n  gc-pause:\n    mute:", 4, "no value"},
        {"version: 1\nchecks:\n  gc-pause: {threshold_ms: [1]}", 3, "single value"},
        {"version: 1\nchecks:\n  layout-churn:\n    types: Cast, Transpose", 4, "as a list"},
        {"version: 1\nchecks:\n  memory-api: {calls: []}", 3, "mute: true"},
        {"version: 1\nchecks:\n  fusible-sequence: {shortest: 11}", 3, "minimum"},
        {"version: 1\nchecks:\n  cube-performance: {dtype_bytes: {flaot: 4}}", 3, "FLOAT?"},
        {"version: 1\nchecks:\n  affinity-api: {from_cann: {torch.admm: 8.0.0}}", 3, "torch.addmm?"},
        {"version: 1\nchecks:\n  environment: {harmful: [HCCL_ALG]}", 3, "HCCL_ALGO?"},
        {"version: 1\nchecks:\n  aicpu-operator: {rewrites: {a: {text: b, types: 'Index*'}}}", 3, "wildcard"},
        {"version: 1\nchecks:\n  aicpu-operator: {rewrites: {a: {text: b, dtypes: number}}}", 3, "INT64"},
        {"version: 1\nseverity: {high_share: 0.1, medium_share: 0.2}", 2, "higher severity"},
        {"version: 1\nlibraries:\n  packages: vllm sglang", 3, "as a list"},
        {"version: 1\nlibraries:\n  paths: /opt/vllm/", 3, "whole path"},
        {"version: 1\ntexts:\n  gc-pause.title:", 3, "empty"},
        {"CommonChecker:\n  - DataTypeCheker: {}", 2, "DataTypeChecker?"},
        {"CommonChecker: []\nExampleGuideCheker: []", 2, "ExampleGuideChecker?"},
        {"version: 1\nversion: 1", 2, "twice"}};
    for (const auto& [content, line, cause] : mistakes) {
        const QString file = write("bad.yaml", content);
        const Diagnostic reason = failureOf([&] { loadRules({file}); });
        EXPECT_EQ(reason.file, file);
        EXPECT_EQ(reason.line, line) << content;
        EXPECT_THAT(english(reason.cause), mentions(cause));
    }
}

TEST_F(RuleFiles, AConditionThatCanNeverMatchIsAMistake) {
    for (const char* match : {"type: Add, Mul",
                              "type: Add Mul",
                              "type: Add|Mul",
                              "type: Add，Mul",
                              "type: '[Add, Mul]'",
                              "type: Add/Mul",
                              "type: '*Add*, *Mul*'",
                              "type: ['Add, Mul', Sub]",
                              "type: Mat.*",
                              "type: ^Add",
                              "name: a, b",
                              "name: aten::add",
                              "core: AI_CPU, AI_CORE",
                              "core: cube",
                              "dtype: FLOAT INT64",
                              "dtype: number",
                              "shape: 4096x9216",
                              "shape: 4096 9216",
                              "shape: '[1,2], [3,4]'",
                              "stack: model.py",
                              "stack: '*model.py:48'",
                              "sequence: Add > Mul",
                              "sequence: Add / Mul",
                              "sequence: Add+ Mul",
                              "sequence: '|'",
                              "sequence: aten::add aten::mul",
                              "{of: operators, sequence: torch.add mul}"}) {
        const QString file = custom(match);
        const Diagnostic reason = failureOf([&] { loadRules({file}); });
        EXPECT_EQ(reason.code, "bad-rules") << match;
        EXPECT_EQ(reason.line, 6) << match;
    }
    for (const char* match : {"type: 'void gemm<float, 4>(*'", "name: '*float, 4*'", "type: Memcpy HtoD*", "core: GPU",
                              "name: Default/network/Add-op1", "{of: operators, name: 'Optimizer.step#Adam.*'}",
                              "dtype: [fp16, QINT8, NEW_TYPE*]", "shape: ['4096,*', '1,2;3']", "sequence: [Add, Mul]"})
        EXPECT_NO_THROW(loadRules({custom(match)})) << match;
}

TEST_F(RuleFiles, LongListsManyStarsAndManyOptionalMembersWork) {
    std::vector<fixture::Kernel> step(40, {"Add", 1000});
    step.push_back({.type = "Mul", .duration = 7000, .name = QString(60, 'a') + "ba"});
    fixture::writeText({.steps = {step}}, path("p"));
    for (const char* form : {"AnOperatorWithALongName%1", "*AnOperatorWithALongName%1*"}) {
        QStringList names;
        for (int number = 0; number < 3000; ++number)
            names << '"' + QString(form).arg(number) + '"';
        EXPECT_EQ(lostBy("type: [" + names.join(", ") + ", mul]"), 7000);
    }
    EXPECT_EQ(lostBy("name: ['" + QString("*a").repeated(20) + "*c*a', '*b?']"), 7000);
    EXPECT_EQ(lostBy("sequence: " + QString("Add? ").repeated(25) + "Sub"), 0);
    EXPECT_EQ(lostBy("sequence: " + QString("Add? ").repeated(25) + "M?l"), 25 * 1000 + 7000);
}

TEST_F(RuleFiles, SequencesFindWhatRegularExpressionsDo) {
    fixture::writeText({.steps = {{{"Add"}}}}, path("p"));
    const Dataset data = openProfile(path("p"));
    std::mt19937 random(1);
    const auto letter = [&random] { return QString(QChar(u"abc"[random() % 3])); };
    for (int round = 0; round < 300; ++round) {
        QString pattern;
        QString expression;
        for (int member = 0; member < 7; ++member) {
            const QStringList choices{letter(), letter()};
            const QString ending = QString(random() % 2 == 0 ? "?" : "") + (random() % 5 == 0 ? " | " : " ");
            pattern += choices.join('/') + ending;
            expression += '[' + choices.join("") + ']' + QString(ending).remove(' ');
        }
        QString text;
        std::vector<StringId> names;
        while (text.size() < 20)
            names.push_back(data.profile().strings->intern((text += letter()).last(1).toStdString()));
        const QRegularExpression whole(QRegularExpression::anchoredPattern(expression));
        std::vector<std::pair<qsizetype, qsizetype>> expected;
        for (qsizetype at = 0, count = 0; at < text.size(); at += std::max<qsizetype>(count, 1)) {
            for (count = text.size() - at; count > 0 && !text.sliced(at, count).contains(whole);)
                --count;
            if (count > 0)
                expected.emplace_back(at, count);
        }
        std::vector<std::pair<qsizetype, qsizetype>> found;
        for (const Sequences::Match& match : Sequences(data, {{"", pattern}}).find(names))
            found.emplace_back(match.first, match.count);
        ASSERT_EQ(found, expected) << pattern.toStdString() << text.toStdString();
    }
}

TEST_F(RuleFiles, ABrokenFileCanBeLeftOutWhole) {
    write("rules/a.yaml", "version: 1\nseverity: {note_share: 0.02}");
    const QString broken = write("rules/b.yaml", "version: 1\nseverity: {high_share: 0.5}\nchecks: {gc-pase: {}}");
    write("rules/c.yaml", "version: 1\nchecks: {gc-pause: {mute: true}}");
    Diagnostics problems;
    const Rules rules = loadSoundRules({path("rules"), path("gone.yaml")}, problems);
    EXPECT_EQ(rules.noteShare, 0.02);
    EXPECT_EQ(rules.highShare, 0.05);
    EXPECT_TRUE(rules.checks["gc-pause"].isMuted);
    EXPECT_THAT(problems, ElementsAre(testing::Field(&Diagnostic::file, broken),
                                      testing::Field(&Diagnostic::file, path("gone.yaml"))));
}

TEST_F(RuleFiles, HugeFilesAndRangesAreRefusedInLittleMemory) {
    for (const auto& [yaml, cause] :
         {std::pair<QByteArray, const char*>('[' + QByteArray("a,").repeated(8'000'000) + "a]", "a million values"),
          {"a: &a " + QByteArray(4 << 20, 'x') + "\nb: [" + QByteArray("*a, ").repeated(100'000) + ']', "16 MB"}})
        EXPECT_THAT(runCapped({"advise", "--sample", "--rules", write("a.yaml", yaml)}).errors, mentions(cause));
    QStringList arguments{"ops", "--sample"};
    for (int block = 0; block < 1000; ++block)
        arguments << "--rank" << QString("%1-%2").arg(block * 90'000).arg(block * 90'000 + 89'999);
    const Outcome outcome = runCapped(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, mentions("at most 100,000"));
    EXPECT_LT(outcome.errors.size(), 500);
}

} // namespace npulens
