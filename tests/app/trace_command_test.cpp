#include "core/query/time_cut.h"
#include "tests/support/collectives.h"
#include "tests/support/harness.h"
#include "tests/support/trace_events.h"

#include <QJsonDocument>

namespace npulens {

class TraceExport : public InFolder {
protected:
    /// Ranks 3 and 5, whose clocks are 7 ms apart. Counted from the step's start, kernels run from 27 to 77 and from 87
    /// to 137 us, and collectives follow.
    void SetUp() override {
        fixture::Capture capture{.steps = {fixture::withCollectives(
                                     {{.stack = {"/home/ann/a.py(1): f"}}, {.type = "A\"dd<", .gap = 10'000}})},
                                 .rank = 3};
        m_start = capture.start;
        fixture::writeText(capture, path("job/a_ascend_pt"));
        capture.rank = 5;
        capture.start += 7'000'000;
        fixture::writeText(capture, path("job/b_ascend_pt"));
    }

    Outcome run(const QStringList& options) const {
        return runCli(QStringList{"trace", path("job"), "-o", file()} + options);
    }
    QString file() const { return path("job/excerpt.json"); }

    /// What Perfetto asks of a trace: ids of 32 bits, slices that nest, and flows that begin and end in a slice.
    void expectWellFormed() const {
        const QJsonArray events = QJsonDocument::fromJson(readFile(file()))["traceEvents"].toArray();
        ASSERT_FALSE(events.isEmpty());
        std::map<std::pair<int, int>, std::vector<TimeRange>> threads;
        for (const QJsonValue event : events) {
            ASSERT_GT(event["pid"].toInt(-1), 0);
            ASSERT_GE(event["tid"].toInt(-1), 0);
            std::vector<TimeRange>& slices = threads[{event["pid"].toInt(), event["tid"].toInt()}];
            const Ns start = std::llround(event["ts"].toDouble() * 1000);
            const Ns end = start + std::llround(event["dur"].toDouble() * 1000);
            if (event["ph"] == "s" || event["ph"] == "f") {
                EXPECT_TRUE(std::ranges::any_of(
                    slices, [&](TimeRange slice) { return slice.start <= start && start <= slice.end; }));
            } else if (event["ph"] == "X") {
                EXPECT_TRUE(std::ranges::all_of(slices, [&](TimeRange earlier) {
                    return earlier.end <= start || (earlier.start <= start && end <= earlier.end);
                }));
                slices.push_back({start, end});
            }
        }
    }

    Ns start() const { return m_start; }

private:
    Ns m_start = 0;
};

TEST_F(TraceExport, ReopensWithItsRanksOnOneClockAndItsEdgesCut) {
    ASSERT_EQ(originOf(openProfile(path("job")).profile()), start());
    const Outcome outcome = run({"--from", "50us", "--to", "0.1ms"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors.toStdString();
    EXPECT_THAT(outcome.errors, mentions("clocks are aligned"));
    expectWellFormed();
    const Dataset excerpt = openProfile(file());
    EXPECT_THAT(excerpt.profile().rankIds(), ElementsAre(3, 5));
    for (const Rank& rank : excerpt.profile().ranks) {
        ASSERT_THAT(rank.kernels.start, ElementsAre(start() + 50'000, start() + 87'000));
        EXPECT_THAT(rank.kernels.duration, ElementsAre(27'000, 13'000));
        EXPECT_THAT(excerpt.text(rank.kernels.name[1]), mentions("A\"dd<"));
    }
    EXPECT_THAT(diagnosticCodes(excerpt), Contains("excerpt"));
    EXPECT_THAT(openProfile(path("job")).profile().files(), Not(Contains(file())));
}

TEST_F(TraceExport, KeepsStacksButNotHomeFolders) {
    ASSERT_EQ(run({"--rank", "5", "--step", "5", "--recorded-clocks"}).status, 0);
    expectWellFormed();
    const Dataset excerpt = openProfile(file());
    EXPECT_THAT(excerpt.profile().rankIds(), ElementsAre(5));
    EXPECT_EQ(excerpt.profile().ranks[0].kernels.start[0], start() + 7'027'000);
    EXPECT_THAT(textsOf(excerpt, &KernelTable::core).back(), "COMMUNICATION");
    EXPECT_THAT(stacksOf(excerpt).front(), ElementsAre("~/a.py(1): f"));
    EXPECT_THAT(readFile(file()), Not(mentions("/home/ann")));
    ASSERT_EQ(run({"--full-paths"}).status, 0);
    EXPECT_THAT(readFile(file()), mentions("/home/ann"));
}

TEST_F(TraceExport, MovesKernelsThatOverlapToAThreadOfTheirOwn) {
    QJsonArray events;
    fixture::addGpuWork(events, "kernel", "first", 100, 10);
    fixture::addGpuWork(events, "kernel", "second", 108, 10);
    ASSERT_EQ(runCli({"trace", write("gpu.json", fixture::traceOf(events)), "-o", file()}).status, 0);
    expectWellFormed();
    EXPECT_THAT(columnOf(openProfile(file()), &KernelTable::start), ElementsAre(100'000, 108'000));
}

TEST_F(TraceExport, KeepsKernelsOfAnUnusualOrUnknownCore) {
    const QString table = write("kernel_details.csv", "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n"
                                                      "a,A,STARS_COMMON,100,5\nb,B,N/A,110,5\n");
    ASSERT_EQ(runCli({"trace", table, "-o", file()}).status, 0);
    EXPECT_THAT(textsOf(openProfile(file()), &KernelTable::core), ElementsAre("STARS_COMMON", ""));
}

TEST_F(TraceExport, RefusesWrongAndEmptyRanges) {
    EXPECT_EQ(run({"--from", "5"}).status, 2);
    EXPECT_EQ(run({"--from", "2ms", "--to", "1ms"}).status, 2);
    EXPECT_EQ(run({"--rank", "4"}).status, 2);
    EXPECT_EQ(run({"--from", "100s"}).status, 3);
    EXPECT_EQ(run({"--step", "5", "--from", "100s"}).status, 3);
    EXPECT_FALSE(QFile::exists(file()));
}

} // namespace npulens
