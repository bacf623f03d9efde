// libFuzzer's entry points for each parser. NPULENS_FUZZ names the target, and NPULENS_FUZZ_SEEDS a folder that is
// first filled with seeds. An Error is a right answer to bad input; any other exception is a crash.
#include "core/advisor/rules/rule_node.h"
#include "core/base/parallel.h"
#include "core/derive/full_timeline.h"
#include "core/derive/open_profile.h"
#include "core/gate/gate.h"
#include "core/gate/suite.h"
#include "core/import/snapshot/snapshot_reader.h"
#include "core/import/tables/communication_json.h"
#include "core/import/tables/csv_readers.h"
#include "core/import/tables/memory_readers.h"
#include "core/import/tables/step_tables.h"
#include "core/import/trace/foreign_reader.h"
#include "core/render/junit.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/fixture.h"
#include "tests/support/gpu_fixture.h"
#include "tests/support/npy_fixture.h"
#include "tests/support/rendering.h"
#include "tests/support/snapshot_fixture.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <QTemporaryDir>

namespace npulens {
namespace {

using fixture::readFile;

QString scratch(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

const AdviceSettings& settings() {
    static const AdviceSettings builtIn{loadRules()};
    return builtIn;
}

bool accepts(const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// Gives the input to a reader under that name. One in 32 of those that it takes also goes through the whole product,
/// which is far slower.
void readAs(const char* name, const QByteArray& input, const std::function<void(const QString&, ReadContext)>& read) {
    const QString path = scratch(name);
    fixture::writeFile(path, input);
    StringPool strings;
    StackTree stacks;
    Progress progress;
    Diagnostics diagnostics;
    if (!accepts([&] { read(path, {strings, stacks, progress, diagnostics}); }) || qChecksum(input) % 32 != 0)
        return;
    accepts([&] {
        const Dataset data(loadProfile(path, {}, progress), settings().rules.libraries);
        htmlReport(data);
        fullTimeline(data.profile(), 0, progress);
    });
}

void csv(const QByteArray& input) {
    readAs("kernel_details.csv", input,
           [](const QString& path, ReadContext context) { readKernelCsv({path}, true, context); });
    const QByteArray head = input.left(200).toLower();
    if (head.contains("task_start"))
        readAs("task_time.csv", input,
               [](const QString& path, ReadContext context) { readTaskListCsv({path}, context); });
    if (head.contains("computing"))
        readAs("step_trace_time.csv", input,
               [](const QString& path, ReadContext context) { readStepTimeCsv({path}, context); });
    if (head.contains("component"))
        readAs("memory_record.csv", input, readLevelCsv);
    if (head.contains("allocation"))
        readAs("operator_memory.csv", input, readBlockCsv);
}

void trace(const QByteArray& input) {
    readAs("trace_view.json", input, [&input](const QString& path, ReadContext context) {
        const auto read = input.size() % 7 < 2 ? readForeignTrace : readTrace;
        read({path}, {.chunkBytes = 200 + input.size() % 5 * 500, .withLanes = input.size() % 2 == 0}, context);
    });
}

void communication(const QByteArray& input) {
    std::vector<ListedGroup> groups;
    readAs("communication.json", input, readCallJson);
    readAs("communication_matrix.json", input, readLinkJson);
    readAs("calls/cluster_communication.json", input,
           [&](const QString& path, ReadContext context) { readClusterCallJson(path, groups, context); });
    readAs("links/cluster_communication_matrix.json", input,
           [&](const QString& path, ReadContext context) { readClusterLinkJson(path, groups, context); });
}

void npy(const QByteArray& input) {
    static const Standard standard = loadStandard("operator");
    fixture::writeFile(scratch("before/a.npy"), input);
    fixture::writeFile(
        scratch("after/a.npy"),
        QByteArray(input).replace("False", "True ").replace('\x01', '\x02').replace("NUMPY\x02", "NUMPY\x01"));
    accepts([&input] {
        gateJunit(gate(nullptr,
                       {standard, {}, {{scratch("before"), scratch("after")}, input.contains("V2") ? "bfloat16" : ""}},
                       settings()),
                  Language::English);
    });
}

void pickle(const QByteArray& input) {
    readAs("snapshot.pickle", input, readMemorySnapshot);
}

void rules(const QByteArray& input) {
    static const Dataset data = [] {
        Progress progress;
        return Dataset(loadProfile(scratch("profile"), {}, progress), settings().rules.libraries);
    }();
    fixture::writeFile(scratch("rules.yaml"), input);
    // Most inputs are no YAML, and loading the built-in rules first would take nearly all the time.
    if (accepts([] { RuleNode::load(scratch("rules.yaml"), RuleNode::Kind::Rules); }))
        accepts([] { advise(data, {}, {loadRules({scratch("rules.yaml")})}); });
}

void suites(const QByteArray& input) {
    fixture::writeFile(scratch("suite.yaml"), input);
    accepts([] { loadStandard(scratch("suite.yaml")); });
    accepts([] {
        const Suite suite = loadSuite(scratch("suite.yaml"));
        renderedTable(suiteGrid(suite, suite.cases, suite.columns, [](auto) { return Cell(); }), Format::Markdown);
        planTable(suite.cases, 8, "DEVICES");
    });
}

void writeFixtures() {
    const fixture::Capture capture{
        .steps = {{{"Cast", 90'000, "AI_CPU", {"a.py(1): f"}}, {.forward = 0}, {"allReduce", 5'000, "HCCL"}}},
        .memory = {{10, 20}}};
    fixture::writeText(capture, scratch("profile"));
    fixture::writeMsprof(capture, scratch("seeds/PROF_1"));
    fixture::writeText(capture, scratch("seeds/text"));
    fixture::writeFile(scratch("seeds/gpu/trace_view.json"), fixture::kinetoTrace({{"aten::mm", "sgemm", 9'000}}, 2));
    for (const auto form : {fixture::Export::Text, fixture::Export::Msprof})
        fixture::writeJob({.tensor = 2, .data = 1, .steps = 1, .rounds = 2},
                          scratch(form == fixture::Export::Text ? "seeds/job" : "seeds/msprof"), form);
    // A summary nests the same records by members, step, operator and rank.
    fixture::writeFile(
        scratch("seeds/communication_summary.json"),
        R"j({"(0, 1)": {"step1": {"hcom_allReduce__1_0_1@7": {"0": {"Communication Time Info": {"Elapse Time(ms)": 1}}, "0-1": {"Transit Size(MB)": 1, "Transit Time(ms)": 2}}}}})j");
    int count = 0;
    for (const char* descr : {"<f2", ">i2", "|V2", "<u2"})
        fixture::writeFile(scratch(QString("seeds/%1.npy").arg(++count)),
                           fixture::npy<qint16>(descr, {1, 2, 3, 4, 5, 257}, "(2, 3)"));
    fixture::writeFile(scratch("seeds/wide.npy"), fixture::npy<double>("<f8", {1, 2e300}));
    for (const char* yaml :
         {"tp_config: {b: 2}\nturbomind_model: [a/b]\npytorch_model: [c]\nquatization_case_config: {w4a16: [a/b], "
          "w8a8: [c]}",
          "globals: {repo_url: 'https://example.org'}\np: &p {deploy_config: a/detection_ncnn.py}\nmodels: [{name: m, "
          "model_configs: [c/d.py], pipelines: [*p, {<<: *p}]}]"})
        fixture::writeFile(scratch(QString("seeds/%1.suite").arg(++count)), yaml);
    fixture::writeSnapshots(scratch("seeds/snapshots"));
    // The manuals' examples are the smallest files that use most keys.
    for (const auto& [page, suffix] : {std::pair("rules", "rules"), {"compare", "suite"}})
        for (const QString& block :
             QString(readFile(QString(NPULENS_SOURCE_DIR "/docs/%1.md").arg(page))).split("```yaml\n").mid(1))
            fixture::writeFile(scratch(QString("seeds/%1.%2").arg(++count).arg(suffix)),
                               block.section("```", 0, 0).toUtf8());
    for (const auto& [from, to] : {std::pair("standards/operator", "operator.suite"),
                                   {"standards/model", "model.suite"},
                                   {"aicpu-operator", "aicpu.rules"},
                                   {"libraries", "libraries.rules"},
                                   {"cluster", "cluster.rules"}})
        fixture::writeFile(scratch(QString("seeds/") + to), readFile(QString(":/rules/%1.yaml").arg(from)));
}

struct Target {
    void (*run)(const QByteArray&);
    QStringList seeds;
};

const Target& target() {
    static const std::map<QString, Target> all{{"csv", {csv, {"*.csv"}}},
                                               {"trace", {trace, {"trace_view.json", "msprof*.json"}}},
                                               {"communication", {communication, {"communication*.json"}}},
                                               {"npy", {npy, {"*.npy"}}},
                                               {"pickle", {pickle, {"*.pickle"}}},
                                               {"rules", {rules, {"*.rules"}}},
                                               {"suites", {suites, {"*.suite"}}}};
    static const Target& chosen = all.at(qEnvironmentVariable("NPULENS_FUZZ"));
    return chosen;
}

} // namespace
} // namespace npulens

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    using namespace npulens;
    static const QCoreApplication application(*argc, *argv);
    setWorkerCount(1);
    writeFixtures();
    const QString corpus = qEnvironmentVariable("NPULENS_FUZZ_SEEDS");
    int count = 0;
    for (QDirIterator seed(scratch("seeds"), target().seeds, QDir::Files, QDirIterator::Subdirectories);
         !corpus.isEmpty() && seed.hasNext();)
        fixture::writeFile(QString("%1/seed-%2").arg(corpus).arg(++count), readFile(seed.next()));
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    npulens::target().run(QByteArray(data, static_cast<qsizetype>(size)));
    return 0;
}
