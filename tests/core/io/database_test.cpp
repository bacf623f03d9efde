#include "core/io/database.h"

#include "core/base/parallel.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"

#include <QPluginLoader>
#include <QSqlDriver>
#include <QSqlDriverPlugin>

#include <condition_variable>
#include <thread>

namespace npulens {
namespace {

/// Stands between Qt and its SQLite plugin, to see which thread opens and which closes each connection.
class WatchedDrivers : public QSqlDriverCreatorBase {
public:
    QSqlDriver* createObject() const override {
        QSqlDriver* driver = m_plugin->create("QSQLITE");
        QObject::connect(driver, &QObject::destroyed, [this, opener = std::this_thread::get_id()] {
            ++(opener == std::this_thread::get_id() ? closedByOpener : closedByAnother);
        });
        const std::scoped_lock lock(m_mutex);
        ++opened;
        m_changed.notify_all();
        return driver;
    }

    bool waitUntilOpened(int count) const {
        std::unique_lock lock(m_mutex);
        return m_changed.wait_for(lock, std::chrono::minutes(1), [&] { return opened >= count; });
    }

    mutable std::atomic<int> opened = 0;
    mutable std::atomic<int> closedByOpener = 0;
    mutable std::atomic<int> closedByAnother = 0;

private:
    QSqlDriverPlugin* m_plugin = qobject_cast<QSqlDriverPlugin*>(QPluginLoader("sqldrivers/qsqlite").instance());
    mutable std::mutex m_mutex;
    mutable std::condition_variable m_changed;
};

class Connections : public InFolder {
protected:
    void SetUp() override {
        fixture::SqlFile(path("a.db"))
            .run("CREATE TABLE T AS WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 50000) "
                 "SELECT x FROM n");
        setWorkerCount(3);
        drivers = new WatchedDrivers;
        QSqlDatabase::registerSqlDriver("QSQLITE", drivers);
    }
    void TearDown() override {
        QSqlDatabase::registerSqlDriver("QSQLITE", nullptr);
        setWorkerCount(0);
    }

    WatchedDrivers* drivers = nullptr; ///< Qt owns it.
};

} // namespace

using DatabaseRows = InFolder;

TEST_F(DatabaseRows, KeepTheirOrderAndTypesHoweverManyColumnsAreRead) {
    // SQLite limits the arguments of a function to 127 or to 1,000, by its version.
    for (const int width : {4, 1200}) {
        QStringList columns{"whole", "real", "text"};
        while (columns.size() < width)
            columns << "absent" + QString::number(columns.size());
        const QString file = path(QString::number(width) + ".db");
        fixture::SqlFile(file).run(
            "CREATE TABLE T AS WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 5000) "
            "SELECT x AS whole, x + 0.5 AS real, 'row ' || x AS text FROM n");
        std::int64_t rows = 0;
        std::int64_t right = 0;
        Database(file).forEachRow("T", columns, [&](const SqlRow& row) {
            ++rows;
            right += static_cast<int>(row.integer(0) == rows && row.real(1) == static_cast<double>(rows) + 0.5 &&
                                      row.bytes(2) == "row " + std::to_string(rows) && !row.integer(width - 1));
        });
        EXPECT_EQ(rows, 5000);
        EXPECT_EQ(right, 5000);
    }
}

TEST_F(Connections, AreClosedByTheThreadThatOpenedThem) {
    for (const bool fails : {false, true}) {
        const int before = drivers->opened;
        std::int64_t rows = 0;
        try {
            Database(path("a.db")).forEachRow("T", {"x"}, [&](const SqlRow&) {
                // The first row holds this thread until another has a connection.
                EXPECT_TRUE(rows++ > 0 || drivers->waitUntilOpened(before + 2));
                if (fails)
                    throw std::out_of_range("row");
            });
        } catch (const std::out_of_range&) {
            EXPECT_TRUE(fails);
        }
        EXPECT_EQ(rows, fails ? 1 : 50'000);
        EXPECT_EQ(drivers->closedByAnother, 0);
        EXPECT_EQ(drivers->closedByOpener, drivers->opened);
    }
}

} // namespace npulens
