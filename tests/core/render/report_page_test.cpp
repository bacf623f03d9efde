#include "core/query/time_cut.h"
#include "core/result/report_timeline.h"
#include "core/workflows/report/make_report.h"
#include "core/workflows/run_analysis.h"
#include "tests/support/cluster_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/tagger_job.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <numeric>

namespace npulens {
namespace {

/// An event of a report's timeline, read by the description at the head of timeline_data.js.
struct PageEvent {
    QString lane;
    QString name;
    qint64 start = 0;
    qint64 duration = 0;
    qint64 count = 1;
    qint64 busy = 0;
    QStringList findings;
};

class PageTimeline {
public:
    explicit PageTimeline(const QString& page) {
        const QString opening = R"(data-name="timeline">)";
        const qsizetype start = page.indexOf(opening) + opening.size();
        m_data = QJsonDocument::fromJson(page.sliced(start, page.indexOf('<', start) - start).toUtf8()).object();
    }

    QJsonArray scenes() const { return m_data["scenes"].toArray(); }
    QString text(const QJsonValue& index) const { return m_data["texts"][index.toInt()][0].toString(); }
    QString titleOf(int scene) const { return text(scenes().at(scene)["title"]); }

    QStringList ranks(int scene = 0) const {
        QStringList titles;
        for (const QJsonValue rank : scenes().at(scene)["ranks"].toArray())
            titles << text(rank["title"]);
        return titles;
    }

    /// Those that begin in the step, of the lanes whose rank and title, as "Rank 0/Compute stream", hold `lanePart`.
    std::vector<PageEvent> events(const QString& lanePart, int sceneIndex = 0) const {
        const QJsonValue scene = scenes().at(sceneIndex);
        std::vector<PageEvent> all;
        addRow(all, scene["path"].toArray(), "path");
        for (const QJsonValue rank : scene["ranks"].toArray())
            for (const QJsonValue lane : rank["lanes"].toArray())
                for (const QJsonValue row : lane["rows"].toArray())
                    addRow(all, row.toArray(), text(rank["title"]) + '/' + text(lane["title"]));
        const QJsonArray joined = scene["joined"].toArray();
        for (qsizetype at = 0; at < joined.size(); at += 3) {
            all.at(joined[at].toInt()).count = joined[at + 1].toInteger();
            all.at(joined[at].toInt()).busy = joined[at + 2].toInteger();
        }
        for (const QJsonValue sight : scene["sights"].toArray()) {
            int number = 0;
            for (const QJsonValue step : sight["events"].toArray())
                all.at(number += step.toInt()).findings << sight["anchor"].toString();
        }
        std::erase_if(
            all, [&lanePart](const PageEvent& event) { return event.start < 0 || !event.lane.contains(lanePart); });
        return all;
    }

private:
    void addRow(std::vector<PageEvent>& all, const QJsonArray& numbers, const QString& lane) const {
        qint64 reached = 0;
        for (qsizetype at = 0; at < numbers.size(); at += 4) {
            const qint64 start = reached + numbers[at].toInteger();
            const qint64 duration = numbers[at + 1].toInteger();
            all.push_back({lane, text(m_data["facts"][numbers[at + 2].toInt() / 2][0]), start, duration, 1, duration});
            reached = start + duration;
        }
    }

    QJsonObject m_data;
};

template <typename T>
std::vector<T> eachOf(const std::vector<PageEvent>& events, T PageEvent::*member) {
    std::vector<T> values;
    values.reserve(events.size());
    for (const PageEvent& event : events)
        values.push_back(event.*member);
    return values;
}

qint64 sumOf(const std::vector<PageEvent>& events, qint64 PageEvent::*member) {
    const std::vector<qint64> values = eachOf(events, member);
    return std::accumulate(values.begin(), values.end(), qint64{0});
}

class ReportPage : public InFolder {
protected:
    Outcome run(const QStringList& arguments) const {
        return runCli(QStringList{"report", "--lang", "en", "-o", path("report.html")} + arguments);
    }

    QString page(const QStringList& arguments) const {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
        return readFile(path("report.html"));
    }

    static QString sectionOf(const QString& page, const QString& id) {
        return page.section("<section id=\"" + id + "\">", 1).section("</section>", 0, 0);
    }

    /// Steps 5 to 7, of which the last is the median.
    QString threeSteps(const fixture::Kernel& extraOfLongest = {"Add", 400'000}) const {
        fixture::writeText({.steps = {{{"MatMul", 1'000'000}, {"Relu", 10'000}},
                                      {{"MatMul", 9'000'000}, {"Relu", 20'000}, extraOfLongest},
                                      {{"MatMul", 5'000'000}, {"Relu", 30'000}}}},
                           path("job"));
        return path("job");
    }

    QString slowRankJob() const {
        fixture::writeJob({.tensor = 4,
                           .data = 8,
                           .compute = [](int rank, int) { return rank == 21 ? 4.0 : 2.0; },
                           .clockOffset = [](int rank) { return 50.0 * rank; }},
                          path("job"));
        return path("job");
    }
};

} // namespace

TEST_F(ReportPage, TheTimelineHasTheMedianStepOrTheOneAskedFor) {
    const QString job = threeSteps();
    const PageTimeline typical(page({job}));
    EXPECT_TRUE(typical.titleOf(0).startsWith("Step 7")) << typical.titleOf(0).toStdString();
    const std::vector<PageEvent> kernels = typical.events("Compute stream");
    ASSERT_THAT(eachOf(kernels, &PageEvent::duration), ElementsAre(5'000'000, 30'000));
    EXPECT_THAT(kernels[1].name, mentions("Relu"));
    EXPECT_EQ(kernels[1].start - kernels[0].start, 5'002'000);

    EXPECT_EQ(sumOf(typical.events("path"), &PageEvent::duration), typical.scenes().at(0)["length"].toInteger());

    const PageTimeline asked(page({job, "--timeline-step", "5"}));
    EXPECT_THAT(eachOf(asked.events("Compute stream"), &PageEvent::duration),
                testing::IsSupersetOf({1'000'000, 10'000}));
    EXPECT_THAT(asked.events("Operators"), Not(IsEmpty()));
    EXPECT_THAT(run({job, "--timeline-step", "9"}).errors, mentions("5-7"));
    for (const char* option : {"--timeline-step=9", "--timeline-step=x", "--timeline-rank=3", "--max-mb=0"})
        EXPECT_EQ(run({job, option}).status, 2) << option;
}

TEST_F(ReportPage, AFindingOutsideTheTypicalStepBringsItsOwn) {
    const QString html = page({threeSteps({"IndexPut", 3'000'000, "AI_CPU"})});
    const PageTimeline timeline(html);
    ASSERT_GE(timeline.scenes().size(), 2);
    EXPECT_TRUE(timeline.titleOf(1).startsWith("Step 6"));
    std::vector<PageEvent> marked = timeline.events("stream", 1);
    std::erase_if(marked, [](const PageEvent& event) { return !event.findings.contains("finding-aicpu-operator"); });
    EXPECT_THAT(eachOf(marked, &PageEvent::duration), ElementsAre(3'000'000));
    EXPECT_THAT(html, mentions(R"(data-finding="finding-aicpu-operator")"));
}

TEST_F(ReportPage, ATimeRangeTakesThePlaceOfTheStep) {
    const Dataset whole = openProfile(threeSteps({"IndexPut", 3'000'000, "AI_CPU"}));
    const KernelTable& kernels = whole.profile().ranks[0].kernels;
    const Filter filter{.time = TimeFilter{{kernels.start[3], kernels.end(4)}}};
    const AdviceSettings settings{loadRules()};
    const auto cut = std::make_shared<const Dataset>(
        std::make_shared<const Profile>(cutTo(whole.profile(), *filter.time)), settings.rules.libraries);
    Progress progress;
    const PageTimeline timeline(
        renderReport(makeReport(makeContext(cut, filter, settings, progress), settings, {}), {}));
    EXPECT_THAT(timeline.titleOf(0), mentions("Chosen range"));
    const std::vector<PageEvent> events = timeline.events("Compute stream");
    ASSERT_THAT(eachOf(events, &PageEvent::duration), ElementsAre(20'000, 3'000'000));
    EXPECT_THAT(events[0].findings, Not(Contains("finding-aicpu-operator")));
    EXPECT_THAT(events[1].findings, Contains("finding-aicpu-operator"));
}

TEST_F(ReportPage, TheTimelineShowsTheSlowRankOnAlignedClocksAndNamesWhatItLacks) {
    const QString job = slowRankJob();
    const QString html = page({job});
    const QStringList ranks = PageTimeline(html).ranks();
    EXPECT_EQ(ranks.size(), 8);
    EXPECT_THAT(ranks, Contains("Rank 21"));
    EXPECT_THAT(sectionOf(html, "left-out"), mentions("8 of 32"));
    EXPECT_THAT(sectionOf(html, "cluster"), mentions("<h3>Links</h3>"));

    // Their clocks are 150 ms apart, and the collectives of their group end for both at once.
    const PageTimeline pair(page({job, "--timeline-rank", "20,23"}));
    ASSERT_THAT(pair.ranks(), ElementsAre("Rank 20", "Rank 23"));
    const std::vector<PageEvent> one = pair.events("Rank 20/tp");
    const std::vector<PageEvent> other = pair.events("Rank 23/tp");
    ASSERT_FALSE(one.empty());
    ASSERT_EQ(one.size(), other.size());
    for (std::size_t at = 0; at < one.size(); ++at)
        EXPECT_LT(std::abs(one[at].start + one[at].duration - other[at].start - other[at].duration), 2000);
}

TEST_F(ReportPage, ARankThatIsSlowOnceIsShownInThatStep) {
    fixture::writeJob({.steps = 5, .compute = [](int rank, int step) { return rank == 9 && step == 4 ? 8.0 : 2.0; }},
                      path("job"));
    const PageTimeline timeline(page({path("job")}));
    ASSERT_EQ(timeline.scenes().size(), 2);
    EXPECT_THAT(timeline.titleOf(1), testing::AllOf(mentions("Step 4"), mentions("slow-rank")));
    EXPECT_THAT(timeline.ranks(1), Contains("Rank 9"));
}

TEST_F(ReportPage, AStepTooLargeIsJoinedWithoutLosingAKernel) {
    constexpr int count = 30'000;
    QByteArray table = "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n";
    for (int index = 0; index < count; ++index)
        table += QString("kernel%1,Add,AI_CORE,%2,%3\n").arg(index).arg(1000 + index * 10).arg(1 + index % 3).toUtf8();
    const QString file = write("kernel_details.csv", table);
    const QString html = page({file, "--baseline", file, "--both-languages", "--max-mb", "1"});
    EXPECT_LT(html.toUtf8().size(), 1'000'000);
    const std::vector<PageEvent> events = PageTimeline(html).events("Kernels");
    EXPECT_EQ(sumOf(events, &PageEvent::count), count);
    EXPECT_EQ(sumOf(events, &PageEvent::busy), count * 2000);
    EXPECT_THAT(sectionOf(html, "left-out"), mentions("merges device events"));
}

TEST(ReportTimelines, JoinTheHostFirstAndKeepLongEventsAndMarks) {
    ReportTimeline::Events row{{.start = 0, .end = 900'000, .busy = 900'000, .source = 1000}};
    for (std::uint32_t index = 0; index < 100; ++index) {
        const Ns start = 1'000'000 + Ns{index} * 1000;
        row.push_back({.start = start, .end = start + 100, .busy = 100, .findings = index == 57 ? 4U : 0U});
    }
    ReportTimeline timeline;
    timeline.scenes.push_back({.shown = {0, 2'000'000}});
    timeline.scenes[0].ranks.push_back({.tracks = {{.rows = {row}}, {.isOnHost = true, .rows = {row}}}});
    timeline.coarsen(140);
    EXPECT_LE(timeline.eventCount(), 140U);
    EXPECT_EQ(timeline.deviceGrain, 0);
    const ReportTimeline::Events& host = timeline.scenes[0].ranks[0].tracks[1].rows[0];
    EXPECT_EQ(host.front().end, 900'000);
    const auto marked = std::ranges::find(host, 4U, &ReportTimeline::Event::findings);
    ASSERT_NE(marked, host.end());
    EXPECT_TRUE(marked->start <= 1'057'000 && marked->end >= 1'057'100);
}

TEST_F(ReportPage, NamesBothRunsTheirDatesAndTheRules) {
    // 2025-10-09 08:53:20 UTC, and a day later.
    fixture::writeText({.steps = {{{"MatMul", 100'000}}}, .start = 1'760'000'000'000'000'000}, path("old/day"));
    fixture::writeText({.steps = {{{"MatMul", 130'000}}}, .start = 1'760'086'400'000'000'000}, path("new/day"));
    const QStringList both{path("new/day"), "--baseline", path("old/day")};
    const QString rules = write("team/limits.yaml", "version: 1\n");
    const QString html = page(both + QStringList{"--rules", path("team"), "--note", "First <b>", "--note", "Second"});
    EXPECT_THAT(html, mentions("(captured 2025-10-10 08:53:20 UTC) vs day"));
    EXPECT_THAT(html, mentions("(captured 2025-10-09 08:53:20 UTC)</h1>"));
    EXPECT_THAT(html, testing::AllOf(mentions("team/limits.yaml"), Not(mentions(rules))));
    EXPECT_THAT(sectionOf(html, "notes"), mentions("First &lt;b&gt;\n\nSecond"));
    EXPECT_THAT(sectionOf(html, "comparison"), mentions("+30.00 us"));

    const QString labelled =
        page(both + QStringList{"--label=fused", "--baseline-label=plain", "--baseline-note=as shipped"});
    EXPECT_THAT(labelled, testing::AllOf(mentions("<h1>fused vs plain</h1>"), mentions("as shipped")));
    EXPECT_EQ(run({path("new/day"), "--baseline-label=plain"}).status, 2);
    EXPECT_EQ(run({path("new/day"), "--baseline", path("absent")}).status, 3);
    EXPECT_EQ(runCli(QStringList{"report", "-o", path("a.xlsx")} + both).status, 2);
}

TEST_F(ReportPage, FindingsThatAreLeftOutDoNotLookAbsent) {
    const QString job = slowRankJob();
    const QJsonArray findings = runCli({"advise", job, "--format", "json"}).json()["findings"].toArray();
    ASSERT_EQ(findings.at(0)["id"], "slow-rank");
    const QString none = page({job, "--finding", "none"});
    const QString count = QString("left out findings: %1 of %1").arg(findings.size());
    for (const char* id : {"summary", "findings", "left-out"})
        EXPECT_THAT(sectionOf(none, id), mentions(count)) << id;
    EXPECT_THAT(sectionOf(none, "cluster"), testing::AllOf(mentions("left out findings"), Not(mentions("No outlier"))));
    EXPECT_THAT(none, testing::AllOf(Not(mentions("No finding above")), Not(mentions("finding-slow-rank"))));

    EXPECT_THAT(page({job, "--finding", "slow-rank"}), mentions(R"(<article id="finding-slow-rank">)"));
    const Outcome wrong = run({job, "--finding", "slow-rnak"});
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.errors, mentions("slow-rank"));
}

TEST_F(ReportPage, ManyFindingsLoseTheirEvidenceToFitAndItSaysSo) {
    constexpr int count = 400;
    QByteArray rules = "version: 1\nchecks:\n";
    for (int number = 0; number < count; ++number)
        rules += "  own-" + QByteArray::number(number) + ": {match: {type: 'MatMul*'}, title: Rule, severity: low}\n";
    fixture::writeTaggerJob(path("job"));
    const QString html = page({path("job"), "--rules", write("many.yaml", rules), "--both-languages", "--max-mb", "1"});
    EXPECT_LT(html.toUtf8().size(), 1'000'000);
    EXPECT_EQ(html.count("<article id=\"finding-own-"), 2 * count);
    EXPECT_THAT(sectionOf(html, "left-out"), mentions("have their evidence and remedies"));
    EXPECT_THAT(sectionOf(html, "left-out"), mentions("Only the first 64 findings link to the timeline"));
}

TEST_F(ReportPage, TotalsOfSomeRanksSaySoBesideThem) {
    const QStringList folders = fixture::writeJob({.tensor = 4, .data = 1}, path("job"));
    for (const int rank : {0, 2})
        fixture::writeText({.steps = {{{"MatMul", 100'000}}}, .rank = rank, .firstStep = 1}, folders[rank]);
    const QString html = page({path("job")});
    for (const char* id : {"summary", "operators", "steps", "kernels"})
        EXPECT_THAT(sectionOf(html, id), mentions("only 2 of 4 ranks. These ranks have no kernels: 1, 3.")) << id;
    EXPECT_THAT(page({path("job"), "--rank", "0,2"}), Not(mentions("cover only")));
}

} // namespace npulens
