#include "core/advisor/rules/under_rules.h"
#include "core/catalog/catalog.h"
#include "core/sql/query_examples.h"
#include "tests/real/shared_data.h"
#include "tests/support/rendering.h"
#include "tests/support/sql_answers.h"

#include <QDir>
#include <QJsonDocument>

namespace npulens {
namespace {

class RealSql : public WithSharedData {
protected:
    static Dataset openShared(const QString& name) {
        return openProfile(shared("profiles/" + name), underRules({}, loadRules()));
    }

    /// The rows' values of `columns`, in no order.
    static std::multiset<QByteArray> valuesIn(const Table& table, const QStringList& columns) {
        std::multiset<QByteArray> values;
        for (const auto row : jsonRows(table)) {
            QJsonArray cells;
            for (const QString& column : columns) {
                const QJsonValue cell = row.toObject()[column];
                cells << (cell.isArray() ? cell.toVariant().toStringList().join(" < ") : cell);
            }
            values.insert(QJsonDocument(cells).toJson(QJsonDocument::Compact));
        }
        return values;
    }
};

} // namespace

TEST_F(RealSql, SumsEqualThoseOfOpsByEveryKeyOnEveryProfile) {
    const Analysis& ops = analysisCalled("ops");
    int compared = 0;
    for (const QString& name : QDir(shared("profiles")).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        SCOPED_TRACE(name.toStdString());
        const SqlAnswers sql(openShared(name));
        if (selectKernels(*sql.source.context.data, {}).empty()) {
            EXPECT_EQ(sql.failure("SELECT sum(duration_ns) FROM kernels").code, "not-run");
            continue;
        }
        for (const GroupKey key : allGroupKeys) {
            const QString by = keyName(key);
            const bool isOfTensors = key == GroupKey::Dtype || key == GroupKey::Shape || key == GroupKey::Format;
            const QStringList keys =
                isOfTensors ? QStringList{"input_" + by + 's', "output_" + by + 's'} : QStringList{by};
            Context context = sql.source.context;
            context.arguments.set(keysParameter(), by);
            const QStringList columns = keys + QStringList{"count", "total_ns", "median_ns", "max_ns"};
            const Result answer =
                sql.run("SELECT " + keys.join(',') +
                        ", count(*) AS count, sum(duration_ns) AS total_ns, round(median(duration_ns)) "
                        "AS median_ns, max(duration_ns) AS max_ns FROM kernels GROUP BY " +
                        by);
            EXPECT_EQ(valuesIn(rowsOfAnswer(answer), columns),
                      valuesIn(runAnalysis(ops, context).listings().at(0)->table, columns))
                << by.toStdString();
        }
        ++compared;
    }
    EXPECT_GE(compared, 19);
}

TEST_F(RealSql, GivesTheFiguresThatTheProfilesAreKnownFor) {
    EXPECT_THAT(SqlAnswers(openShared("lone-csv"))
                    .rows("SELECT count(*), sum(duration_ns) FROM kernels "
                          "WHERE core = 'AI_CPU' AND type = 'Cast'"),
                ElementsAre("7 785180"));
    EXPECT_THAT(SqlAnswers(openShared("gpu-two-ranks")).rows("SELECT count(*) FROM kernels GROUP BY rank"),
                ElementsAre("1154", "1104"));
}

TEST_F(RealSql, HostEventsAddUpToTheTablesOfHost) {
    for (const char* name : {"torch-db-l1", "torch-cann9", "gpu-recompute"}) {
        const SqlAnswers sql(openShared(name));
        for (const auto& [kind, table] :
             {std::pair("operator", "host_operators"), std::pair("runtime", "host_runtime")}) {
            const QStringList rows =
                sql.rows(QString("SELECT rank, name, count, self_ns FROM %1 ORDER BY 1, 2").arg(table));
            EXPECT_THAT(rows, Not(IsEmpty())) << name;
            EXPECT_EQ(sql.rows(QString("SELECT rank, name, count(*), sum(self_ns) FROM host_events WHERE kind = '%1' "
                                       "GROUP BY 1, 2 ORDER BY 1, 2")
                                   .arg(kind)),
                      rows)
                << name;
        }
    }
}

TEST_F(RealSql, EveryWorkedExampleFindsSomethingInATransformer) {
    const SqlAnswers training(openShared("four-ranks"));
    const SqlAnswers withHost(openShared("gpu-prefill"));
    for (const QueryExample& example : queryExamples())
        EXPECT_THAT((example.sql.contains("host_events") ? withHost : training).rows(example.sql), Not(IsEmpty()))
            << example.sql.toStdString();
}

TEST_F(RealSql, CountersThatAreReadLateAreThoseOfAWholeLoad) {
    for (const QString name : {"torch-text-l1", "torch-db-l1", "lone-csv"}) {
        const LoadOptions options = underRules({.withAllColumns = false}, loadRules());
        SqlAnswers late(openProfile(shared("profiles/" + name), options));
        late.source.counters = readCounters(late.source.context.profile(), options, late.progress);
        EXPECT_EQ(late.rows("SELECT * FROM kernels"), SqlAnswers(openShared(name)).rows("SELECT * FROM kernels"));
    }
}

} // namespace npulens
