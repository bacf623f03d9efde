#include "tests/core/import/capture_names.h"
#include "tests/support/harness.h"

#include <QJsonDocument>

#include <random>

namespace npulens {
namespace {

constexpr int kernelTotal = 20;

class TraceFile : public InFolder {
protected:
    void SetUp() override {
        fixture::Capture capture{.steps = {{}}, .functionEvents = false};
        for (int index = 0; index < kernelTotal; ++index) {
            // Text that looks like the gap between two events invites a wrong cut.
            stacks.push_back({QString(R"(a"}, {"ph":"X\模型.py(%1): <lambda>)").arg(index + 1), "b.py(1): },{"});
            capture.steps[0].push_back({.duration = 1000 + index, .stack = stacks.back()});
        }
        fixture::writeText(capture, path("a_ascend_pt"));
        trace = readFile(path(traceName));
    }

    Dataset open(const QByteArray& content, qint64 chunkBytes = 4096) const {
        write(traceName, content);
        return openProfile(path(), {.trace = {.chunkBytes = chunkBytes}});
    }

    QByteArray trace;
    std::vector<QStringList> stacks;
};

} // namespace

TEST_F(TraceFile, GivesTheSameAtAnyChunkSizeAndLayout) {
    const QByteArray indented = QJsonDocument::fromJson(trace).toJson();
    const QByteArray wrapped = "\xEF\xBB\xBF{\"other\": [{}, {}], \"traceEvents\": " + trace + ", \"unit\": \"ms\"}";
    for (const QByteArray& content : {trace, indented, wrapped}) {
        for (const qint64 chunkBytes : {37, 200, 1001, 5000, 1 << 20}) {
            const Dataset data = open(content, chunkBytes);
            EXPECT_EQ(stacksOf(data), stacks) << chunkBytes;
            EXPECT_THAT(diagnosticCodes(data), IsEmpty()) << chunkBytes;
        }
    }
}

TEST_F(TraceFile, ACutAnywhereIsReportedAndGivesNoWrongStack) {
    std::mt19937 random(3);
    for (int round = 0; round < 40; ++round) {
        const Dataset data = open(trace.left(static_cast<qsizetype>(random() % (trace.size() - 1))));
        EXPECT_THAT(diagnosticCodes(data), Contains(testing::AnyOf("truncated-trace", "unreadable-file")));
        const auto found = stacksOf(data);
        ASSERT_EQ(found.size(), kernelTotal);
        for (int row = 0; row < kernelTotal; ++row)
            EXPECT_TRUE(found[row].isEmpty() || found[row] == stacks[row]);
    }
    EXPECT_EQ(stacksOf(open(trace.chopped(10))), stacks);
}

TEST_F(TraceFile, ABrokenEventCostsOnlyItself) {
    const Dataset data = open(R"([{"ph":"X","name":"x","ts":"soon","dur":1},{"ph":"X",,},)" + trace.mid(1));
    EXPECT_EQ(stacksOf(data), stacks);
    ASSERT_THAT(diagnosticCodes(data), ElementsAre("bad-events"));
    EXPECT_EQ(data.profile().diagnostics[0].count, 2);
}

TEST_F(TraceFile, ReadsIdsThatWentThroughFloats) {
    edit(traceName, "async_npu", "unknown");
    const QString floats = QString(readFile(path(traceName))).replace(QRegularExpression(R"(_id":\d+\K)"), ".0");
    EXPECT_EQ(stacksOf(open(floats.toUtf8())), stacks);
}

TEST_F(TraceFile, RepairsInvalidText) {
    const Dataset data = open(QByteArray(trace).replace("aten::matmul", "aten::\xFF\x01"));
    EXPECT_EQ(stacksOf(data), stacks);
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("bad-event-text"));
}

TEST_F(TraceFile, AnUnreadableTraceLeavesTheKernelTable) {
    const Dataset data = open("<html>");
    EXPECT_EQ(data.profile().ranks[0].kernels.size(), kernelTotal);
    ASSERT_THAT(diagnosticCodes(data), ElementsAre("unreadable-file"));
    EXPECT_EQ(data.profile().diagnostics[0].file, path(traceName));
}

TEST_F(TraceFile, StandsInForAnUnreadableKernelTableWithoutItsCopies) {
    write("a_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv", "");
    const Dataset data = open(trace);
    EXPECT_EQ(stacksOf(data), stacks);
    EXPECT_EQ(columnOf(data, &KernelTable::duration).back(), 1000 + kernelTotal - 1);
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("unreadable-file"));
}

TEST_F(TraceFile, ATraceOfAnotherCaptureLendsNoStacks) {
    fixture::writeText({.steps = {{{.duration = 77'000, .stack = {"x.py(1): f"}}}}, .start = 1'770'000'000'000'000'000},
                       path("b"));
    const QByteArray other = readFile(path("b/ASCEND_PROFILER_OUTPUT/trace_view.json"));
    ASSERT_TRUE(QDir(path("b")).removeRecursively());
    const Dataset data = open(other);
    EXPECT_THAT(stacksOf(data), Each(IsEmpty()));
    EXPECT_THAT(diagnosticCodes(data), ElementsAre("unmatched-kernels"));
}

} // namespace npulens
