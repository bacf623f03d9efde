#include "tests/support/harness.h"
#include "tests/support/trace_events.h"

namespace npulens {
namespace {

class CopyWaits : public InFolder {
protected:
    /// Each step is a copy, a kernel of 3 ms that hides a second copy, and 100 us of nothing.
    QString job(const QString& memory, double copyLength) const {
        QJsonArray events;
        const double period = copyLength + 3100;
        for (int step = 1; step <= 4; ++step) {
            const double at = step * period;
            events << fixture::traceSlice("user_annotation", QString("ProfilerStep#%1").arg(step), 50, 50, at - 10,
                                          period - 1);
            fixture::addGpuWork(events, "gpu_memcpy", "Memcpy HtoD (" + memory + " -> Device)", at, copyLength,
                                {{"bytes", 1024}});
            fixture::addGpuWork(events, "kernel", "gemm", at + copyLength, 3000);
            fixture::addGpuWork(events, "gpu_memcpy", "Memcpy DtoH (Device -> Pinned)", at + copyLength + 500, 900);
        }
        return write(memory + ".json", fixture::traceOf(events));
    }

    static QMap<QString, qint64> byKey(const QJsonValue& rows, const char* key, const char* value) {
        QMap<QString, qint64> values;
        for (const QJsonValue row : rows.toArray())
            values[row[key].toString()] = row[value].toInteger();
        return values;
    }
};

using Parts = QMap<QString, qint64>;

} // namespace

TEST_F(CopyWaits, HaveTheirOwnLineInTheOverview) {
    const QJsonObject info = runCli({"info", job("Pinned", 500), "--format", "json"}).json();
    EXPECT_EQ(byKey(info["breakdown"], "part", "time_ns"),
              (Parts{{"Matmuls", 3'000'000}, {"Waiting for copies", 500'000}, {"Between steps", 100'000}}));
    EXPECT_EQ(info["step_times"][0]["copy_ns"].toInteger(), 500'000);
    EXPECT_EQ(info["step_times"][0]["between_ns"].toInteger(), 600'000);
}

TEST_F(CopyWaits, CompareNamesTheCopyThatGrew) {
    const QJsonObject result =
        runCli({"compare", job("Pinned", 500), job("Pageable", 2500), "--format", "json"}).json();
    EXPECT_EQ(byKey(result["step"], "part", "change_ns"), (Parts{{"total", 2'000'000},
                                                                 {"compute", 0},
                                                                 {"exposed_communication", 0},
                                                                 {"idle", 0},
                                                                 {"between_steps", 0},
                                                                 {"copies", 2'000'000}}));
    EXPECT_EQ(
        byKey(result["copies"], "item", "change_ns"),
        (Parts{{"Copy from the host, Memcpy HtoD (Pinned -> Device) → Memcpy HtoD (Pageable -> Device)", 2'000'000}}));
}

TEST_F(CopyWaits, PinningIsAdvisedOnlyForPageableMemory) {
    for (const QString memory : {"Pinned", "Pageable"}) {
        const Advice advice = adviceOf("copy-wait", openProfile(job(memory, 2500)));
        ASSERT_EQ(advice.findings.size(), 1);
        EXPECT_NEAR(advice.findings[0].lost.value_or(0), 2'500'000, 5000);
        EXPECT_EQ(english(advice.findings[0].remedies.at(0).text).contains("Pin "), memory == "Pageable");
    }
    EXPECT_THAT(adviceOf("copy-wait", openProfile(job("Pageable", 100))).findings, IsEmpty());
}

} // namespace npulens
