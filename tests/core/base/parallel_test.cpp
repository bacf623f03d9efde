#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "tests/support/harness.h"
#include "tests/support/rendering.h"

#include <numeric>
#include <random>

namespace npulens {
namespace {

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
