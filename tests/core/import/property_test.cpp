#include "tests/core/import/capture_names.h"
#include "tests/support/harness.h"

#include <QJsonDocument>
#include <QStringEncoder>

#include <numeric>
#include <random>

namespace npulens {
namespace {

/// A random capture, and what it holds.
class Properties : public InFolder {
protected:
    void SetUp() override {
        fixture::Capture capture{.steps = {{}, {}}};
        for (auto& step : capture.steps) {
            for (int index = 0; index < 12; ++index) {
                step.push_back({QString("算子%1").arg(random() % 5),
                                static_cast<Ns>(100 + random() % 3'000'000),
                                index % 3 == 0 ? "AI_CPU" : "AI_CORE",
                                {QString("m.py(%1): f").arg(1 + random() % 7), "t.py(2): main"}});
                types << step.back().type;
                durations.push_back(step.back().duration);
                stacks.push_back(step.back().stack);
            }
        }
        fixture::writeText(capture, path("a_ascend_pt"));
    }

    void expectTheCapture() const {
        const Dataset data = openProfile(path());
        EXPECT_THAT(diagnosticCodes(data), IsEmpty());
        EXPECT_EQ(textsOf(data, &KernelTable::type), types);
        EXPECT_EQ(columnOf(data, &KernelTable::duration), durations);
        EXPECT_EQ(stacksOf(data), stacks);
    }

    template <typename T>
    T oneOf(const std::vector<T>& choices) {
        return choices[random() % choices.size()];
    }

    std::mt19937 random{11};
    QStringList types;
    std::vector<Ns> durations;
    std::vector<QStringList> stacks;
};

} // namespace

TEST_F(Properties, TheOrderOfEventsAndRowsChangesNothing) {
    QVariantList events = QJsonDocument::fromJson(readFile(path(results + "trace_view.json"))).array().toVariantList();
    QByteArrayList lines = readFile(path(results + "kernel_details.csv")).trimmed().split('\n');
    for (int round = 0; round < 15; ++round) {
        std::ranges::shuffle(events, random);
        std::shuffle(lines.begin() + 1, lines.end(), random);
        write(results + "trace_view.json", QJsonDocument(QJsonArray::fromVariantList(events)).toJson());
        write(results + "kernel_details.csv", lines.join('\n') + '\n');
        expectTheCapture();
    }
}

TEST_F(Properties, TheDialectOfATableChangesNothing) {
    const auto rows = parseCsv(readFile(path(results + "kernel_details.csv")));
    QStringList columns = rows.at(0).keys();
    for (int round = 0; round < 80; ++round) {
        const auto delimiter = oneOf<QString>({",", ";", "\t"});
        const QString lineEnd =
            delimiter.repeated(static_cast<int>(random() % 3)) + oneOf<QString>({"\n", "\r\n", "\r"});
        const QLocale locale = oneOf<QLocale>({QLocale::c(), QLocale(QLocale::English), QLocale(QLocale::German)});
        const auto spelling = random() % 3;
        std::ranges::shuffle(columns, random);
        const QString header = columns.join(delimiter);
        QString csv = oneOf<QString>({"", "周一的采集" + lineEnd + lineEnd}) +
                      (spelling == 0   ? header
                       : spelling == 1 ? header.toUpper()
                                       : header.toLower().replace("(", " (").replace('_', ' ')) +
                      lineEnd;
        for (QMap<QString, QString> row : rows) {
            row["Duration(us)"] = locale.toString(row["Duration(us)"].toDouble(), 'f', 3);
            row["Start Time(us)"].replace('.', locale.decimalPoint());
            QStringList cells;
            for (const QString& column : columns)
                cells << '"' + row[column].replace('"', "\"\"") + '"';
            csv += cells.join(delimiter) + lineEnd + (random() % 9 == 0 ? lineEnd : "");
        }
        const char* encoding = oneOf<const char*>({"UTF-8", "UTF-16LE", "UTF-16BE", nullptr});
        SCOPED_TRACE(QByteArray(encoding).toStdString() + csv.left(900).toStdString());
        // Without a byte-order mark, the title is in GBK.
        const QByteArray title = QStringEncoder("GB18030").encode(QString("周一的采集"));
        write(results + "kernel_details.csv",
              encoding != nullptr ? QByteArray(QStringEncoder(encoding).encode(QString(QChar(0xFEFF) + csv)))
                                  : csv.toUtf8().replace("周一的采集", title));
        expectTheCapture();
    }
}

TEST_F(Properties, ALoneTraceCutAnywhereKeepsExactlyItsWholeKernels) {
    QByteArray trace = "[";
    std::vector<qsizetype> ends;
    for (const Ns duration : durations) {
        trace +=
            QString(
                R"({"ph": "X", "name": "k}, {", "pid": 1, "tid": 2, "ts": %1, "dur": %2, "args": {"Task Type": "AI_CORE"}}, )")
                .arg(trace.size() * 100)
                .arg(QString::number(static_cast<double>(duration) / 1000, 'f', 3))
                .toUtf8();
        ends.push_back(trace.size() - 2);
    }
    for (qsizetype cut = ends.front(); cut < trace.size(); cut += 1 + static_cast<qsizetype>(random() % 12)) {
        const Dataset data =
            openProfile(write("lone/trace_view.json", trace.left(cut)), {.trace = {.chunkBytes = 300}});
        EXPECT_THAT(columnOf(data, &KernelTable::duration),
                    testing::ElementsAreArray(durations.data(), std::ranges::upper_bound(ends, cut) - ends.begin()))
            << cut;
        EXPECT_THAT(diagnosticCodes(data), Contains("truncated-trace")) << cut;
    }
}

TEST_F(Properties, GroupsAlwaysSumToTheWhole) {
    const Dataset data = openProfile(path());
    std::vector<GroupKey> keys(allGroupKeys.begin(), allGroupKeys.end());
    for (int round = 0; round < 200; ++round) {
        std::ranges::shuffle(keys, random);
        std::pair<std::int64_t, Ns> sum;
        for (const Group& group :
             groupKernels(data, selectKernels(data, {}), {keys.begin(), keys.begin() + 1 + round % 5}))
            sum = {sum.first + group.statistics.count, sum.second + group.statistics.total};
        EXPECT_EQ(sum, std::pair(std::ssize(durations), std::accumulate(durations.begin(), durations.end(), Ns{0})));
    }
}

} // namespace npulens
