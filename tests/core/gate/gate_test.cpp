#include "tests/support/harness.h"
#include "tests/support/npy_fixture.h"

#include <QFloat16>
#include <QXmlStreamReader>

#include <cmath>

namespace npulens {
namespace {

using fixture::npy;
using Step = std::vector<fixture::Kernel>;

class Gate : public InFolder {
protected:
    Outcome run(const fixture::Capture& before, const fixture::Capture& after, const QString& options = {}) const {
        for (const auto& [name, capture] : {std::pair("before", &before), {"after", &after}}) {
            QDir(path(name)).removeRecursively();
            fixture::writeText(*capture, path(name));
        }
        return runCli(QStringList{"gate", path("before"), path("after"), "--format", "json"} +
                      options.split(' ', Qt::SkipEmptyParts));
    }

    Outcome runArrays(const QByteArray& before, const QByteArray& after, const QString& options = {}) const {
        write("a/out.npy", before);
        write("b/out.npy", after);
        return runCli(QStringList{"gate", "--outputs", path("a"), path("b"), "--format", "json"} +
                      options.split(' ', Qt::SkipEmptyParts));
    }

    /// The status for 20,000 elements of `value`, of which `count` become `changed`.
    template <typename T>
    int statusOf(const char* descr, T value, T changed, int count, const QString& options = {}) const {
        const std::vector<T> before(20'000, value);
        std::vector<T> after = before;
        std::fill_n(after.begin(), count, changed);
        return runArrays(npy(descr, before), npy(descr, after), options).status;
    }

    /// `allowed` elements of 20,000 may lie beyond the tolerance.
    template <typename T>
    void expectLimits(const char* descr, T value, T within, T beyond, int allowed, const QString& options = {}) const {
        SCOPED_TRACE(descr + options.toStdString());
        EXPECT_EQ(statusOf(descr, value, within, 20'000, options), 0);
        EXPECT_EQ(statusOf(descr, value, beyond, allowed, options), 0);
        EXPECT_EQ(statusOf(descr, value, beyond, allowed + 1, options), 1);
    }

    QString standard(const QByteArray& content) const {
        return "--standard " + write("own.yaml", "version: 1\n" + content);
    }

    static QStringList failures(const Outcome& outcome) {
        QStringList kinds;
        for (const QJsonValueRef check : outcome.json()["checks"].toArray())
            if (!check.toObject()["passed"].toBool() && check.toObject()["decides"].toBool())
                kinds << check.toObject()["kind"].toString();
        EXPECT_EQ(outcome.status, kinds.isEmpty() ? 0 : 1);
        EXPECT_EQ(outcome.json()["passed"], kinds.isEmpty());
        return kinds;
    }
};

fixture::Capture one(const char* type, Ns duration, const char* core = "AI_CORE") {
    return {.steps = {{{type, duration, core}}}};
}

} // namespace

TEST_F(Gate, EachCaseMustReachItsRatio) {
    EXPECT_THAT(failures(run(one("Add", 98'000), one("Add", 100'000))), IsEmpty());
    EXPECT_THAT(failures(run(one("Add", 98'000), one("Add", 100'010))), ElementsAre("speed"));
}

TEST_F(Gate, TheMeanFailsAloneUnderACustomPair) {
    const auto pair = [](Ns second) { return fixture::Capture{.steps = {{{"Add", 100'000}, {"Mul", second}}}}; };
    EXPECT_THAT(failures(run(pair(90'000), pair(100'000), "--speed 0.8,0.95")), IsEmpty());
    EXPECT_THAT(failures(run(pair(89'900), pair(100'000), "--speed 0.8,0.95")), ElementsAre("speed_mean"));
    EXPECT_THAT(failures(run(pair(89'900), pair(100'000), standard("speed: {custom: [0.8, 0.95]}"))),
                ElementsAre("speed_mean"));
}

TEST_F(Gate, LimitsGoByClassAndDevice) {
    const QString own =
        standard("step: off\nspeed: {devices: {310P: {key: [0.5, 0.5]}, big: {DSA: [0.5, 0.5]}}}") + " --device ";
    const auto status = [&](const char* type, const char* core, const char* device) {
        return run(one(type, 6'000, core), one(type, 10'000, core), own + device).status;
    };
    EXPECT_EQ(status("MatMul", "AI_CORE", "310P"), 0);
    EXPECT_EQ(status("Add", "AI_CORE", "310P"), 1);
    EXPECT_EQ(status("MatMul", "AI_CORE", "big"), 1);
    EXPECT_EQ(status("Random", "DSA_SQE", "big"), 0);
    EXPECT_EQ(run(one("Add", 9), one("Add", 9), "--device 800T_A2").errors, "");
    const Outcome unknown = run(one("Add", 6'000), one("Add", 10'000), "--device toaster");
    EXPECT_EQ(unknown.status, 1);
    EXPECT_THAT(unknown.errors, mentions("toaster"));
}

TEST_F(Gate, ShapesMakeCasesAndNothingCheckedIsNoPass) {
    fixture::Capture other = one("Add", 10'000);
    other.steps[0][0].inputShapes = "1,1;1,1";
    EXPECT_EQ(run(one("Add", 10'000), other).status, 3);
    other.steps[0].push_back({"Add", 500'000});
    const QJsonObject result = run(one("Add", 500'000), other).json();
    EXPECT_EQ(result["passed"], true);
    EXPECT_EQ(result["unmatched"][0]["side"], "candidate");
    EXPECT_EQ(result["not_run"].toArray().size(), 3);
}

TEST_F(Gate, MemoryMayGrowByATenthAndMustNotLeak) {
    const auto holding = [](const std::vector<fixture::MemoryLevel>& levels) {
        return fixture::Capture{.steps = std::vector(levels.size(), Step{{"Add", 10'000}}), .memory = levels};
    };
    EXPECT_THAT(failures(run(holding({{1000, 2000}}), holding({{1100, 2000}}))), IsEmpty());
    EXPECT_THAT(failures(run(holding({{1000, 2000}}), holding({{1101, 2000}}))), ElementsAre("memory", "memory_pass"));
    EXPECT_THAT(failures(run(holding({{1000, 2000}}), holding({{1101, 2000}}), standard("memory_pass: 0"))), IsEmpty());
    const fixture::Capture flat = holding(std::vector<fixture::MemoryLevel>(5, {5000, 6000}));
    const fixture::Capture leaking = holding({{1000, 6000}, {2000, 6000}, {3000, 6000}, {4000, 6000}, {5000, 6000}});
    EXPECT_THAT(failures(run(leaking, flat)), IsEmpty());
    EXPECT_THAT(failures(run(flat, leaking)), ElementsAre("mem_check", "mem_check_pass"));
    EXPECT_THAT(failures(run(flat, leaking, standard("mem_check_pass: 0"))), IsEmpty());
}

TEST_F(Gate, TheModelStandardWeighsCasesAndCatchesNewOnes) {
    const auto model = [](Ns small, Ns added, Ns collective) {
        Step step{{"MatMul", 1'000'000}, {"Fill", small}, {"allReduce", collective, "HCCL"}};
        if (added > 0)
            step.push_back({"Cast", added});
        return fixture::Capture{.steps = {step, step}};
    };
    EXPECT_THAT(failures(run(model(2'000, 0, 10'000), model(4'000, 1'000, 20'000), "--standard model")), IsEmpty());
    EXPECT_THAT(failures(run(model(2'000, 0, 10'000), model(2'000, 10'000, 10'000), "--standard model")),
                ElementsAre("speed_new_cases"));
}

TEST_F(Gate, EachDtypeHasItsToleranceAndShare) {
    expectLimits<float>("<f4", 1, 1.00009F, 1.00011F, 2);
    expectLimits<double>("<f8", 1, 1.00009, 1.00011, 2);
    expectLimits<qint32>("<i4", 100'000, 100'000, 100'001, 0);
    expectLimits<qint64>("<i8", 100'000, 100'000, 100'001, 0);
    expectLimits("<f2", qfloat16(1), qfloat16(1 + 1.0F / 1024), qfloat16(1 + 2.0F / 1024), 20);
    expectLimits<float>("<f4", 1, 1.0009F, 1.0011F, 20, "--dtype hfloat32");
    expectLimits<float>("<f4", 1, 1.0039F, 1.0041F, 80, "--dtype bfloat16");
    // The bits of 1.984375, 1.9921875 and 2.
    expectLimits<quint16>("<u2", 0x3FFE, 0x3FFF, 0x4000, 80, "--dtype bfloat16");
    expectLimits<quint8>("|u1", 5, 6, 200, 200);
    expectLimits<qint8>("|i1", -5, -6, 100, 20);
    expectLimits<qint16>("<i2", 5, 6, 7, 20);
    expectLimits<quint8>("|b1", 1, 1, 0, 0);
    expectLimits<float>("<f4", 1, 1, std::nextafter(1.0F, 2.0F), 0, "--op-kind move");
    expectLimits<qint64>("<i8", qint64{1} << 60, qint64{1} << 60, (qint64{1} << 60) + 1, 0, "--op-kind move");
    // Near zero, 2^-14 is the absolute tolerance.
    expectLimits<float>("<f4", 0, 6.0e-5F, 6.2e-5F, 2);
}

TEST_F(Gate, OneElementPastTheCapOrNotFiniteFails) {
    EXPECT_EQ(statusOf<float>("<f4", 1, 0.901F, 1), 0);
    EXPECT_EQ(statusOf<float>("<f4", 1, 0.899F, 1), 1);
    EXPECT_EQ(statusOf<float>("<f4", 1, NAN, 1), 1);
    EXPECT_EQ(statusOf<float>("<f4", INFINITY, -INFINITY, 1), 1);
    EXPECT_EQ(statusOf<float>("<f4", NAN, NAN, 1), 0);
}

TEST_F(Gate, ArraysPairByNameShapeAndIndex) {
    const QByteArray rows = npy<float>("<f4", {1, 2, 3, 4, 5, 6}, "(2, 3)");
    EXPECT_EQ(runArrays(rows, npy<float>("<f4", {1, 4, 2, 5, 3, 6}, "(2, 3)", true)).status, 0);
    EXPECT_EQ(runArrays(rows, npy<float>("<f4", {1, 2, 3, 4, 5, 6}, "(3, 2)")).status, 1);
    EXPECT_EQ(runArrays(npy<qint16>("<i2", {0x0102}), npy<qint16>(">i2", {0x0201})).status, 0);
    const QJsonValue worst =
        runArrays(rows, npy<float>("<f4", {1, 2, 3, 8, 5, 6}, "(2, 3)")).json()["worst_elements"].toArray().first();
    EXPECT_EQ(worst["index"], "[1, 0]");
    EXPECT_EQ(worst["error"], 0.5);
    write("a/lost.npy", rows);
    EXPECT_THAT(failures(runArrays(rows, rows)), ElementsAre("accuracy", "acc_pass"));
    EXPECT_THAT(failures(runArrays(rows, rows, standard("acc_pass: 0.5"))), IsEmpty());
    EXPECT_EQ(runArrays(rows, rows, standard("acc_pass: 0.51")).status, 1);
}

TEST_F(Gate, BadArraysAndStandardsNameFilePlaceAndCause) {
    const QByteArray good = npy<float>("<f4", {1, 2});
    for (const auto& [array, cause] : {std::pair(npy<float>("|O", {1, 2}), "Pickled"),
                                       {npy<float>("<c8", {1, 2}, "(1,)"), "<c8"},
                                       {good.chopped(1), "8 bytes"},
                                       {"text", "not a .npy file"}}) {
        const Outcome outcome = runArrays(good, array);
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.errors, testing::AllOf(mentions("b/out.npy @"), mentions(cause)));
    }
    for (const auto& [content, cause] : {std::pair("memory: {ratoi: 2}", "ratoi"),
                                         {"acc_pass: 95", "between 0 and 1"},
                                         {"accuracy: {float32: [1]}", "tolerance, share, cap"}}) {
        const Outcome outcome = runArrays(good, good, standard(content));
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.errors, testing::AllOf(mentions("own.yaml:2"), mentions(cause)));
    }
}

TEST_F(Gate, JunitCountsWhatItLists) {
    EXPECT_EQ(run(one("A<&>dd", 97'000), one("A<&>dd", 100'000), "--junit " + path("gate.xml")).status, 1);
    QXmlStreamReader xml(readFile(path("gate.xml")));
    QMap<QString, int> counts;
    QXmlStreamAttributes suite;
    QStringList names;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        ++counts[xml.name().toString()];
        suite = xml.name() == u"testsuite" ? xml.attributes() : suite;
        names << xml.attributes().value("name").toString();
    }
    EXPECT_FALSE(xml.hasError());
    EXPECT_THAT(names, Contains(mentions("A<&>dd")));
    EXPECT_EQ(counts["failure"], 1);
    EXPECT_EQ(suite.value("failures").toInt(), 1);
    EXPECT_EQ(suite.value("tests").toInt(), counts["testcase"]);
    EXPECT_EQ(suite.value("skipped").toInt(), counts["skipped"]);
}

} // namespace npulens
