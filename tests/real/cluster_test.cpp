#include "core/query/link_matrix.h"
#include "tests/real/shared_data.h"

#include <QJsonDocument>
#include <QSqlDatabase>
#include <QSqlQuery>
#include <QSqlRecord>

namespace npulens {
namespace {

/// Every value of a file under its path, so that order does not count.
using Values = std::map<QString, QVariant>;

/// Members print in hash order in the vendor's output.
QString withSortedMembers(const QString& text) {
    if (!text.contains(QRegularExpression(R"(^\([\d, ]+\)$)")))
        return text;
    QStringList members = text.split(QRegularExpression(R"(\D+)"), Qt::SkipEmptyParts);
    members.sort();
    return '(' + members.join(text.contains(' ') ? ", " : ",") + (text.endsWith(",)") ? ",)" : ")");
}

void flatten(const QJsonValue& value, const QString& path, Values& values) {
    const QJsonObject object = value.toObject();
    const QJsonArray array = value.toArray();
    values[path] = value.isObject() ? "object" : value.isArray() ? "list" : value.toVariant();
    for (const QString& key : object.keys())
        flatten(object[key], path + '/' + withSortedMembers(key), values);
    // Lists of groups are unordered; a count and a time are not.
    if (!array.isEmpty() && !array[0].isDouble()) {
        QStringList items;
        for (const QJsonValue item : array) {
            QVariantList members = item.toArray().toVariantList();
            std::ranges::sort(members, {}, [](const QVariant& member) { return member.toInt(); });
            items << QJsonDocument::fromVariant(item.isArray() ? members : item.toVariant()).toJson();
        }
        items.sort();
        values[path] = items.join("");
    } else {
        for (qsizetype index = 0; index < array.size(); ++index)
            flatten(array[index], path + '/' + QString::number(index), values);
    }
}

void addRow(const QString& table, const QMap<QString, QVariant>& row, Values& values) {
    QString path = table;
    for (const char* key : {"step", "type", "index", "rank_id", "hccl_op_name", "group_name", "band_type",
                            "package_size", "src_rank", "dst_rank", "rankId", "Step", "Type", "Index"})
        if (row.contains(key))
            path += '/' + withSortedMembers(row[key].toString());
    EXPECT_TRUE(values.emplace(path, "row").second) << path.toStdString();
    for (const QString& column : row.keys())
        values[path + '/' + column] =
            row[column].typeId() == QMetaType::QString ? withSortedMembers(row[column].toString()) : row[column];
}

void addDatabase(const QString& file, Values& values) {
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", file);
    database.setDatabaseName("file:" + file + "?immutable=1");
    database.setConnectOptions("QSQLITE_OPEN_URI;QSQLITE_OPEN_READONLY");
    ASSERT_TRUE(database.open());
    for (const QString& table : database.tables()) {
        for (int column = 0; column < database.record(table).count(); ++column)
            values[table + "/column " + QString::number(column)] = database.record(table).fieldName(column);
        for (QSqlQuery query("SELECT * FROM " + table, database); query.next();) {
            QMap<QString, QVariant> row;
            for (int column = 0; column < query.record().count(); ++column)
                row[query.record().fieldName(column)] = query.value(column);
            // The expected files had their absolute paths cut to this.
            if (row.contains("profilePath"))
                row["profilePath"] = row["profilePath"].toString().section("profiles/", -1);
            addRow(table, row, values);
        }
    }
}

Values valuesIn(const QString& folder) {
    Values values;
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files)) {
        if (file.suffix() == "db") {
            addDatabase(file.filePath(), values);
            QSqlDatabase::removeDatabase(file.filePath());
        } else if (file.suffix() == "json") {
            flatten(QJsonDocument::fromJson(readFile(file.filePath())).object(), file.fileName(), values);
        } else {
            values[file.fileName()] = readFile(file.filePath()).split('\n').first();
            for (const auto& cells : parseCsv(readFile(file.filePath()))) {
                QMap<QString, QVariant> row;
                for (const QString& column : cells.keys())
                    row[column] = cells[column];
                addRow(file.fileName(), row, values);
            }
        }
    }
    return values;
}

bool areEqual(const QVariant& one, const QVariant& other) {
    if (one.typeId() == QMetaType::QString || other.typeId() == QMetaType::QString ||
        one.typeId() == QMetaType::QByteArray || one.isNull() || other.isNull())
        return one == other;
    return std::abs(one.toDouble() - other.toDouble()) <= 1e-9 * std::abs(other.toDouble());
}

QStringList differences(const Values& ours, const Values& theirs) {
    QStringList paths;
    for (const auto& [path, value] : ours)
        if (!theirs.contains(path) || !areEqual(value, theirs.at(path)))
            paths << path;
    for (const auto& [path, value] : theirs)
        if (!ours.contains(path))
            paths << "missing " + path;
    return paths;
}

class RealClusters : public WithSharedData {
protected:
    /// Each pattern of `deliberate` must cover some difference, and together they must cover all.
    Values expectVendorsOutput(const QString& name, const QStringList& arguments,
                               const QStringList& deliberate = {}) const {
        EXPECT_EQ(runCli(QStringList{"cluster", "-o", path(name)} + arguments).status, 0);
        Values ours = valuesIn(path(name + "/cluster_analysis_output"));
        QStringList different = differences(ours, valuesIn(shared("expected/cluster/" + name)));
        for (const QString& pattern : deliberate)
            EXPECT_GT(
                different.removeIf([&](const QString& each) { return each.contains(QRegularExpression(pattern)); }), 0)
                << pattern.toStdString();
        EXPECT_THAT(different, IsEmpty()) << name.toStdString();
        return ours;
    }

    static Advice verdictOn(const QString& profile) {
        return clusterVerdict(advise(openProfile(profile), {}, {loadRules()}));
    }
};

const QString operatorRatiosAreWorkedOut = "^ClusterCommunicationTime/.*/hcom_.*_time_ratio$";

} // namespace

TEST_F(RealClusters, TextOutputEqualsTheVendors) {
    for (const QString name : {"torch-text-l1", "torch-text-l2"})
        expectVendorsOutput(name, {shared("profiles/" + name)});
    expectVendorsOutput("four-ranks", {copyOf("four-ranks", "analysis.db")});
    expectVendorsOutput("four-ranks", {shared("profiles/four-ranks"), "--source", "text"});
}

TEST_F(RealClusters, DatabaseOutputEqualsTheVendorsButForItsDefects) {
    for (const QString name : {"torch-db-l1", "torch-db-l2"})
        expectVendorsOutput(name, {shared("profiles/" + name)}, {operatorRatiosAreWorkedOut});
    const QString declaredGroupsAreRead = "^CommunicationGroupMapping/.*/(group_id|pg_name)$";
    const QString soThereAreStages = "^ClusterStepTraceTime/13/stage/";
    const Values ours = expectVendorsOutput("four-ranks-db", {shared("profiles/four-ranks")},
                                            {operatorRatiosAreWorkedOut, declaredGroupsAreRead, soThereAreStages});
    // As the vendor's text output has them.
    EXPECT_EQ(ours.at("CommunicationGroupMapping/p2p/3985310405473756128/pg_name").toString(), "pp");
    EXPECT_EQ(ours.at("ClusterStepTraceTime/13/stage/(2, 3)/computing").toDouble(), 401131.7);
    EXPECT_EQ(
        ours.at("ClusterCommunicationTime/step13/0/hcom_batchSendRecv__128_3_1/3985310405473756128/wait_time_ratio")
            .toDouble(),
        1);
}

TEST_F(RealClusters, TheVendorsOutputReadsBackWhole) {
    expectVendorsOutput("four-ranks", {shared("expected/cluster/four-ranks")});
    expectVendorsOutput("torch-db-l2", {shared("expected/cluster/torch-db-l2")},
                        {operatorRatiosAreWorkedOut, "^RankDeviceMap/.*/profilePath$"});
}

TEST_F(RealClusters, UndeclaredStagesShowInAMatrixAlone) {
    const Outcome outcome = runCli(
        {"cluster", copyOf("four-ranks", "profiler_metadata.json"), "-o", path("out"), "-m", "communication_matrix"});
    ASSERT_EQ(outcome.status, 0);
    EXPECT_EQ(verdictOn(path("out")).passed.at(0).id, "slow-rank");
}

TEST_F(RealClusters, UnequalStagesAreNoOutlier) {
    for (const QString& profile :
         {shared("profiles/four-ranks"), copyOf("four-ranks", "profiler_metadata.json"),
          shared("expected/cluster/four-ranks"), shared("expected/cluster/four-ranks-db"),
          shared("profiles/cluster-output-only"), shared("profiles/torch-text-l1"), shared("profiles/torch-db-l1")}) {
        const Advice verdict = verdictOn(profile);
        EXPECT_EQ(verdict.findings.size(), 0) << profile.toStdString();
        EXPECT_EQ(verdict.passed.at(0).id, "slow-rank");
    }
}

TEST_F(RealClusters, TheStragglerStudysJobsGetItsCauses) {
    const Advice worker = verdictOn(shared("profiles/stragglers-worker"));
    ASSERT_EQ(worker.findings.size(), 1);
    EXPECT_THAT(worker.findings[0].ranks, ElementsAre(0));
    // The study's replay saves 22.2 s a step, and ours is an upper bound.
    EXPECT_GE(worker.findings[0].lost, 22'200'000'000);
    const Advice stage = verdictOn(shared("profiles/stragglers-stage"));
    EXPECT_EQ(stage.findings.size(), 0);
    EXPECT_THAT(english(stage.passed.at(0).summary), mentions("The stage of rank 6, 7 computes"));
}

TEST_F(RealClusters, MatricesShowASummarysLinksAndUnresolvedOnes) {
    const Dataset summary = openProfile(shared("profiles/cluster-output-only"));
    const LinkMatrix matrix = linkMatrix(summary.profile(), {});
    EXPECT_EQ(matrix.axis.size(), 16);
    EXPECT_NEAR(matrix.entries.at(matrix.find({0}, {8}).value()).bandwidth().value(), 24.2778, 5e-5);
    const Dataset twoOfEight = openProfile(shared("profiles/torch-text-l1"));
    const LinkMatrix partial = linkMatrix(twoOfEight.profile(), {});
    EXPECT_EQ(std::ranges::count_if(partial.axis, [](const auto& place) { return !place.end.isResolved(); }), 6);
    EXPECT_EQ(std::ranges::count(partial.axis, true, &LinkMatrix::Place::isRecorded), 2);
    EXPECT_NEAR(partial.entries.at(partial.find({0}, {noId, 7}).value()).bandwidth().value(), 15.9965, 5e-5);
}

class GrownClusters : public RealClusters, public testing::WithParamInterface<int> {};

INSTANTIATE_TEST_SUITE_P(Ranks, GrownClusters, testing::Values(16, 64, 256), testing::PrintToStringParamName());

TEST_P(GrownClusters, AdviseBlamesExactlyTheTruth) {
    for (int run = 0; run < 20; ++run) {
        const QTemporaryDir folder;
        const bool isHealthy = run % 2 == 1;
        generate("grow_cluster.py", QStringList{folder.path(), "--ranks", QString::number(GetParam()), "--seed",
                                                QString::number(run / 2 + 1)} +
                                        QStringList(isHealthy ? 1 : 0, "--healthy"));
        const QJsonDocument truth = QJsonDocument::fromJson(readFile(folder.filePath("truth.json")));
        QJsonArray blamed;
        for (const QJsonValue finding :
             runCli({"advise", folder.path(), "--format", "json"}).json().value("findings").toArray())
            if (finding["id"].toString().startsWith("slow-"))
                blamed.append(QJsonArray{finding["id"], finding["ranks"], finding["links"]});
        const QJsonArray planted{QJsonArray{"slow-rank", QJsonArray{truth["slow_rank"]}, QJsonArray()},

                                 QJsonArray{"slow-link", QJsonArray(), QJsonArray{truth["slow_link"]}}};
        EXPECT_EQ(QJsonDocument(blamed).toJson().toStdString(),
                  QJsonDocument(isHealthy ? QJsonArray() : planted).toJson().toStdString())
            << run;
    }
}

} // namespace npulens
