#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"

#include <condition_variable>
#include <numeric>
#include <random>
#include <thread>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace npulens {
namespace {

/// Holds each thread that arrives until there are enough, which proves that they run at once.
class Meeting {
public:
    explicit Meeting(int threads) : m_missing(threads) {}

    bool arrive() {
        std::unique_lock lock(m_mutex);
        --m_missing;
        m_changed.notify_all();
        return m_changed.wait_for(lock, std::chrono::minutes(1), [this] { return m_missing <= 0; });
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    int m_missing;
};

class Threads : public InFolder {
protected:
    void TearDown() override { setWorkerCount(0); }

    /// Enough rows for a database to be read in parts, with stacks and durations of their own.
    static fixture::Capture longCapture() {
        std::mt19937 random(7);
        fixture::Capture capture{.steps = {{}, {}, {}}};
        for (auto& step : capture.steps)
            for (int index = 0; index < 1500; ++index)
                step.push_back({QString("Op%1").arg(random() % 40),
                                static_cast<Ns>(1000 + random() % 9000),
                                index % 9 == 0 ? "AI_CPU" : "AI_CORE",
                                {QString("m.py(%1): f").arg(1 + random() % 300), "train.py(2): main"}});
        return capture;
    }
};

} // namespace

TEST_F(Threads, LoadsGiveTheInputAtAnyCountAndChunkSize) {
    const fixture::Capture capture = longCapture();
    std::vector<QStringList> stacks;
    std::vector<Ns> durations;
    for (const auto& step : capture.steps) {
        for (const fixture::Kernel& kernel : step) {
            stacks.push_back(kernel.stack);
            durations.push_back(kernel.duration);
        }
    }
    fixture::writeText(capture, path("text"));
    fixture::writeDatabase(capture, path("db"));
    std::mt19937 random(1);
    for (const char* form : {"text", "db"}) {
        QSet<QByteArray> reports;
        for (const int threads : {1, 2, 7}) {
            setWorkerCount(threads);
            const Dataset data =
                openProfile(path(form), {.trace = {.chunkBytes = static_cast<qint64>(2000 + random() % 200'000)}});
            EXPECT_EQ(stacksOf(data), stacks) << form << threads;
            EXPECT_EQ(columnOf(data, &KernelTable::duration), durations) << form << threads;
            reports << htmlReport(data);
        }
        EXPECT_EQ(reports.size(), 1) << form;
    }
}

TEST_F(Threads, FinishInOrderAndPassOnAFailure) {
    setWorkerCount(5);
    std::vector<std::size_t> finished;
    const auto prepare = [&finished](std::size_t item, std::size_t) -> std::function<void()> {
        if (item == 900)
            throw std::out_of_range("900");
        return [&finished, item] { finished.push_back(item); };
    };
    std::vector<std::size_t> expected(900);
    std::iota(expected.begin(), expected.end(), 0);
    parallelInOrder(900, prepare);
    EXPECT_EQ(finished, expected);
    EXPECT_THROW(parallelInOrder(2000, prepare), std::out_of_range);
}

TEST_F(Threads, AsManyWorkAtOnceAsWereChosenAndEachKeepsItsNumber) {
    for (const int threads : {1, 2, 6}) {
        setWorkerCount(threads);
        Meeting meeting(threads);
        std::vector<std::thread::id> owners(threads);
        std::atomic<int> left = 0;
        parallelFor(
            500,
            [&](std::size_t, std::size_t worker) {
                if (owners.at(worker) == std::thread::id()) {
                    owners[worker] = std::this_thread::get_id();
                    EXPECT_TRUE(meeting.arrive());
                }
                parallelFor(4, [](std::size_t, std::size_t) {});
                EXPECT_EQ(owners[worker], std::this_thread::get_id());
            },
            [&](std::size_t worker) { left += owners.at(worker) == std::this_thread::get_id() ? 1 : 0; });
        EXPECT_EQ(owners[0], std::this_thread::get_id());
        EXPECT_EQ(left, threads);
    }
}

TEST_F(Threads, ACallerThatWaitsLendsItsCoreToNestedWork) {
    setWorkerCount(2);
    Meeting jobs(2);
    Meeting items(2);
    parallelFor(2, [&](std::size_t, std::size_t worker) {
        EXPECT_TRUE(jobs.arrive());
        if (worker > 0)
            parallelFor(2, [&items](std::size_t, std::size_t) { EXPECT_TRUE(items.arrive()); });
    });
}

TEST_F(Threads, SharedDataIsMadeWholeUnderItsLockEvenIfAnOuterItemFails) {
    setWorkerCount(4);
    for (int round = 0; round < 200; ++round) {
        std::once_flag made;
        const auto use = [&made](std::size_t item, std::size_t) {
            if (item == 2)
                throw std::out_of_range("2");
            std::call_once(made, [] {
                std::atomic<int> parts = 0;
                for (int pass = 0; pass < 20; ++pass)
                    parallelFor(50, [&parts](std::size_t, std::size_t) { ++parts; });
                EXPECT_EQ(parts, 1000);
            });
        };
        EXPECT_THROW(parallelFor(8, use), std::out_of_range);
    }
}

#ifdef Q_OS_LINUX
TEST_F(Threads, HelpersFollowACallerOfLowPriority) {
    setWorkerCount(2);
    Meeting before(2);
    parallelFor(2, [&before](std::size_t, std::size_t) { EXPECT_TRUE(before.arrive()); });
    std::thread([] {
        constexpr int lowest = 19;
        ASSERT_EQ(setpriority(PRIO_PROCESS, 0, lowest), 0);
        Meeting meeting(2);
        parallelFor(2, [&meeting](std::size_t, std::size_t) {
            EXPECT_TRUE(meeting.arrive());
            EXPECT_EQ(getpriority(PRIO_PROCESS, 0), +lowest);
        });
    }).join();
}

TEST_F(Threads, ALoadGoesOnWhereFewCanBeStarted) {
    if (NPULENS_SANITIZED)
        GTEST_SKIP() << "Sanitizers need more memory than the limit leaves.";
    fixture::writeDatabase(longCapture(), path("db"));
    // Each thread takes room for its stack, so this limit is one on threads too.
    const Outcome outcome = runProgram("sh", {"-c", R"(ulimit -v 1500000; MALLOC_ARENA_MAX=1 exec "$@")", "sh",
                                              cliProgram(), "ops", path("db"), "--jobs", "1000", "--format", "json"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
    EXPECT_EQ(outcome.json().value("rows").toArray().size(), 40);
}
#endif

TEST(Sorted, AgreesWithTheStandardLibrary) {
    std::mt19937 random(5);
    for (int round = 0; round < 200; ++round) {
        std::vector<IdMap<int>::Entry> entries(random() % 300);
        for (int index = 0; index < std::ssize(entries); ++index)
            entries[index] = {index / 7 + random() % (1 + round % 40), index};
        const std::multimap<std::int64_t, int> expected(entries.begin(), entries.end());
        const IdMap map(entries);
        for (std::int64_t id = -1; id < 90; ++id) {
            const auto [first, last] = expected.equal_range(id);
            ASSERT_THAT(std::vector<IdMap<int>::Entry>(first, last),
                        testing::ElementsAreArray(map.all(id).begin(), map.all(id).end()));
        }
    }
}

} // namespace npulens
