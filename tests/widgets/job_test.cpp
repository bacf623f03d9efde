#include "tests/support/harness.h"
#include "tests/support/tagger_job.h"
#include "tests/widgets/widget_tests.h"
#include "tests/widgets/window_driver.h"
#include "widgets/common/exporter.h"
#include "widgets/common/view_job.h"
#include "widgets/shell/page_list.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QPushButton>
#include <QSemaphore>
#include <QStatusBar>
#include <QTabWidget>
#include <QThread>

#include <random>

namespace npulens {
namespace {

/// Holds a job's thread until the test lets it go.
class Barrier {
public:
    void pass() const {
        m_signals->reached.release();
        m_signals->opened.tryAcquire(1, patience);
    }
    bool waitUntilReached() const { return m_signals->reached.tryAcquire(1, patience); }
    void open() const { m_signals->opened.release(); }

private:
    static constexpr int patience = 30'000;
    struct Signals {
        QSemaphore reached;
        QSemaphore opened;
    };
    std::shared_ptr<Signals> m_signals = std::make_shared<Signals>();
};

/// A Job, and what it has told its owner.
struct Observed {
    Jobs jobs;
    std::optional<Job<int>> job{std::in_place, jobs, JobKind::Task, Text()};
    QList<int> results;
    Diagnostics failures;

    void start(std::function<int(Progress&, const Job<int>::Take&)> work) {
        job->startInStages(
            std::move(work), [this](int result) { results << result; },
            [this](const Diagnostic& reason) { failures.push_back(reason); });
    }
};

} // namespace

class JobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void worksOffTheGuiThreadAndDeliversItsStagesInOrder() {
        Observed seen;
        seen.start([gui = QThread::currentThread()](Progress&, const auto& publish) {
            publish(1);
            publish(2);
            return QThread::currentThread() == gui ? -1 : 3;
        });
        QVERIFY(seen.job->isRunning() && !seen.jobs.isIdle());
        QTRY_VERIFY(seen.jobs.isIdle());
        QCOMPARE(seen.results, (QList{1, 2, 3}));
        QVERIFY(!seen.job->isRunning());
    }

    void aNewerJobDropsTheOlderThoughThatEndsLast() {
        Observed seen;
        const Barrier barrier;
        seen.start([barrier](Progress&, const auto& publish) {
            publish(1);
            barrier.pass();
            return 2;
        });
        QVERIFY(barrier.waitUntilReached());
        seen.start([](Progress&, const auto&) { return 3; });
        QTRY_VERIFY(!seen.job->isRunning());
        QVERIFY(!seen.jobs.isIdle());
        barrier.open();
        QTRY_VERIFY(seen.jobs.isIdle());
        QCOMPARE(seen.results, QList{3});
        QVERIFY(seen.failures.empty());
    }

    void aJobThatIsGoneTellsNobody() {
        Observed seen;
        seen.start([](Progress&, const auto&) { return 1; });
        seen.job.reset();
        QTRY_VERIFY(seen.jobs.isIdle());
        QVERIFY(seen.results.isEmpty() && seen.failures.empty());
    }

    void cancellingStopsTheWorkAndTellsTheOwnerOnce() {
        Observed seen;
        const Barrier barrier;
        const auto wentOn = std::make_shared<std::atomic<bool>>(false);
        seen.start([barrier, wentOn](Progress& progress, const auto&) {
            progress.expect(4);
            progress.advance(1);
            barrier.pass();
            progress.advance(1);
            *wentOn = true;
            return 1;
        });
        QVERIFY(barrier.waitUntilReached());
        QCOMPARE(seen.jobs.running().front()->progress.fraction(), 0.25);
        seen.jobs.cancel(*seen.jobs.running().front());
        barrier.open();
        QTRY_VERIFY(seen.jobs.isIdle());
        QVERIFY(!*wentOn && seen.results.isEmpty());
        QCOMPARE(std::ssize(seen.failures), 1);
        QVERIFY(isCancellation(seen.failures[0]));
    }

    void anyExceptionBecomesADiagnostic() {
        Observed seen;
        const std::vector<std::function<void()>> faults{
            [] { throw Error("unreadable-file", "a.csv", Text::literal("Gone."), {}); },
            [] { throw std::runtime_error("odd"); }, [] { throw 7; }};
        for (const auto& fault : faults) {
            seen.start([fault](Progress&, const auto&) {
                fault();
                return 1;
            });
            QTRY_VERIFY(seen.jobs.isIdle());
        }
        QVERIFY(seen.results.isEmpty());
        QCOMPARE(std::ssize(seen.failures), 3);
        QCOMPARE(seen.failures[0].file, "a.csv");
        QVERIFY(english(seen.failures[1].cause).contains("odd"));
        QVERIFY(!seen.failures[2].cause.isEmpty());
    }

    void aViewIsVeiledUntilItIsCurrentAndCanTryAgain() {
        WindowDriver ui;
        ui.trigger("openSample");
        QWidget view;
        auto* link = new QPushButton(&view);
        int clicks = 0;
        connect(link, &QPushButton::clicked, this, [&clicks] { ++clicks; });
        auto* job = new ViewJob(ui.session, &view);
        view.show();
        const Barrier barrier;
        int shownValue = 0;
        job->start(
            [barrier](const JobInputs&) {
                barrier.pass();
                return 5;
            },
            [&shownValue](int value) { shownValue = value; });
        QVERIFY(barrier.waitUntilReached());
        const auto* message = view.findChild<QLabel*>("veilMessage");
        QTRY_VERIFY(message->isVisible());
        QTest::mouseClick(link, Qt::LeftButton);
        QCOMPARE(clicks, 0);

        QTRY_VERIFY(ui.find<QPushButton>("cancel")->isVisible());
        ui.find<QPushButton>("cancel")->click();
        barrier.open();
        QVERIFY(ui.settle());
        QVERIFY(message->isVisible() && message->text().contains("out of date"));
        QCOMPARE(shownValue, 0);

        barrier.open();
        QTest::mouseClick(view.findChild<QPushButton*>("retry"), Qt::LeftButton);
        QVERIFY(ui.settle());
        QCOMPARE(shownValue, 5);
        QVERIFY(!message->isVisible());
        QTest::mouseClick(link, Qt::LeftButton);
        QCOMPARE(clicks, 1);
    }

    void cancellingACutTakesTheRangeBack() {
        WindowDriver ui;
        ui.trigger("openSample");
        const Ns start = ui.session.data()->profile().ranks[0].kernels.start[0];
        ui.session.setTimeFilter(TimeFilter{{start, start + 1000}});
        QVERIFY(ui.session.isPending() && ui.session.advice() == nullptr);
        QVERIFY(!ui.find<QAction>("export-report")->isEnabled());
        ui.session.jobs().cancel(*ui.session.jobs().running().front());
        QVERIFY(ui.settle());
        QVERIFY(!ui.session.filter().time && ui.session.advice() != nullptr);
        QVERIFY(ui.find<QAction>("export-report")->isEnabled());
    }

    void pagesCatchUpWithAUserWhoNeverWaits() {
        WindowDriver ui(WindowDriver::Models::Untested);
        QVERIFY(ui.drop(ui.writeTaggerJob()));
        Session& session = ui.session;
        const QList<Ns> starts = session.data()->profile().ranks[0].kernels.start;
        std::mt19937 random(13);
        const auto below = [&random](qsizetype count) { return static_cast<int>(random() % count); };
        const std::vector<std::function<void()>> actions{
            [&] { session.go(static_cast<Page>(below(pageNames().size())), session.filter()); },
            [&] { session.go(session.page(), {.ranks = {below(fixture::taggerRanks)}}); },
            [&] {
                session.setTimeFilter(TimeFilter{{starts[0], starts[below(starts.size())] + 1}});
            },
            [&] { session.history().go(below(3) == 0 ? 1 : -1); },
            [&] { below(2) == 0 ? session.opened().reload() : session.opened().useRules({}); },
            [&] { session.opened().useAsBaseline({.ranks = {0}}); },
            [&] {
                for (QTabWidget* tabs : ui.window.findChildren<QTabWidget*>())
                    if (tabs->isVisible())
                        tabs->setCurrentIndex(below(tabs->count()));
            },
            [&] {
                for (QAbstractItemView* view : ui.window.findChildren<QAbstractItemView*>())
                    if (view->isVisible() && view->objectName() != "sidebar" && !view->inherits("QHeaderView"))
                        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, {40, 5 + below(60)});
            }};
        for (int round = 0; round < 40; ++round) {
            for (int move = 0; move < 6; ++move) {
                actions[below(std::ssize(actions))]();
                if (below(2) == 0)
                    QApplication::processEvents();
            }
            QVERIFY(ui.settle());
            for (const QLabel* message : ui.window.findChildren<QLabel*>("veilMessage"))
                QVERIFY2(!message->isVisible(), qPrintable(pageNames().at(static_cast<int>(session.page()))));
        }
        ui.go(Page::Operators, {.ranks = {1}});
        ui.find<QTabWidget>("operatorTabs")->setCurrentIndex(0);
        QVERIFY(ui.settle());
        std::size_t planned = 0;
        for (const auto& step : fixture::taggerRank(1).steps)
            planned += step.size();
        QCOMPARE(ui.find<QLabel>("selectionSummary")->text().section(' ', 0, 0), QString::number(planned));
    }

    void aCancelledExportLeavesNoFileAndSparesTheOthers() {
        WindowDriver ui;
        ui.trigger("openSample");
        QDir().mkpath(ui.path("out"));
        const std::array<Barrier, 2> barriers;
        startExport(ui, "out/first.txt", barriers[0]);
        startExport(ui, "out/second.txt", barriers[1], "begun");
        QVERIFY(ui.find<QLabel>("jobTitle")->text().contains("second.txt"));
        QTest::mouseClick(ui.find<QPushButton>("cancel"), Qt::LeftButton);
        QCOMPARE(ui.window.statusBar()->currentMessage(), "The export was cancelled.");
        std::ranges::for_each(barriers, &Barrier::open);
        QVERIFY(ui.settle());
        QCOMPARE(QDir(ui.path("out")).entryList(QDir::Files | QDir::Hidden), QStringList{"first.txt"});
        QVERIFY(!ui.find<QPushButton>("cancel")->isVisible());
    }

    void aFailedExportSaysWhy() {
        WindowDriver ui;
        ui.trigger("openSample");
        ui.window.findChild<Exporter*>()->start(
            ui.path("a.txt"), [](const JobInputs&, const QString&, const Sink&) { throw std::runtime_error("odd"); });
        QVERIFY(ui.settle());
        const auto* banner = ui.find<QLabel>("bannerText");
        QVERIFY(banner->isVisible() && banner->text().contains("a.txt") && banner->text().contains("odd"));
        ui.triggerWithPath("export-comparison", ui.path("b.html"));
        QVERIFY(banner->text().contains("There is no baseline."));
        QVERIFY(!QFile::exists(ui.path("a.txt")) && !QFile::exists(ui.path("b.html")));
    }

    void theWindowClosesOnlyAfterItsExport() {
        WindowDriver ui;
        const Barrier barrier;
        startExport(ui, "a.txt", barrier);
        QVERIFY(!ui.window.close());
        barrier.open();
        QVERIFY(ui.settle());
        QVERIFY(!ui.window.isVisible());
        QCOMPARE(readFile(ui.path("a.txt")), "content");
    }

private:
    static void startExport(WindowDriver& ui, const QString& name, const Barrier& barrier,
                            const QByteArray& head = {}) {
        ui.window.findChild<Exporter*>()->start(ui.path(name),
                                                [barrier, head](const JobInputs&, const QString&, const Sink& sink) {
                                                    sink(head);
                                                    barrier.pass();
                                                    sink("content");
                                                });
        QVERIFY(barrier.waitUntilReached());
    }
};

const WidgetTest<JobTest> jobTests("job");

} // namespace npulens

#include "job_test.moc"
