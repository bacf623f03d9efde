#include "core/sql/query_store.h"
#include "tests/support/harness.h"

#include <thread>

namespace npulens {

using SavedQueries = InFolder;

TEST_F(SavedQueries, OpenAsVersionOneWroteThemAndKeepUnknownKeys) {
    const QueryStore store(
        write("queries.json", R"({"version": 1, "saved": {"a": "SELECT 1"}, "history": ["x"], "more": 2})"));
    store.save("a", "SELECT '算'");
    store.save("b", "SELECT 3");
    store.remove("b");
    EXPECT_EQ(store.read().saved, (QMap<QString, QString>{{"a", "SELECT '算'"}}));
    EXPECT_THAT(store.read().history, ElementsAre("SELECT 3", "SELECT 1", "x"));
    EXPECT_THAT(readFile(path("queries.json")), mentions("\"more\": 2"));
    store.clearHistory();
    EXPECT_THAT(store.read().history, IsEmpty());
}

TEST_F(SavedQueries, TheHistoryHasEachQueryOnceAndAnEnd) {
    QStringList full;
    for (int number = 0; number < QueryStore::longestHistory; ++number)
        full << QString::number(number);
    const QueryStore store(
        write("queries.json", R"({"version": 1, "history": [")" + full.join("\",\"").toUtf8() + "\"]}"));
    store.remember("1");
    store.remember("new");
    EXPECT_THAT(store.read().history.first(4), ElementsAre("new", "1", "0", "2"));
    EXPECT_EQ(store.read().history.size(), 100);
}

TEST_F(SavedQueries, TwoWindowsLoseNothing) {
    const auto saveSome = [this](const QString& window) {
        for (int number = 0; number < 8; ++number)
            EXPECT_NO_THROW(QueryStore(path("new/queries.json")).save(window + QString::number(number), "SELECT 1"));
    };
    std::thread other(saveSome, "a");
    saveSome("b");
    other.join();
    EXPECT_EQ(QueryStore(path("new/queries.json")).read().saved.size(), 16);
    EXPECT_THAT(snapshotOf(path("new")).keys(), ElementsAre("queries.json"));
}

TEST_F(SavedQueries, ADamagedOrNewerFileIsLeftAlone) {
    for (const QByteArray content : {R"({"version": 2})", R"({"version": 1, "saved": {"a": "SEL)", "[]",
                                     R"({"version": 1, "saved": ["a"]})", R"({"version": 1, "saved": {"a": {}}})"}) {
        const QueryStore store(write("queries.json", content));
        const Diagnostic failure = failureOf([&] { store.remember("SELECT 1"); });
        EXPECT_EQ(failure.code, "bad-queries");
        EXPECT_EQ(failure.file, path("queries.json"));
        EXPECT_EQ(readFile(path("queries.json")), content);
    }
}

} // namespace npulens
