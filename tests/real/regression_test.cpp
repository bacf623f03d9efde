#include "tests/real/shared_data.h"

namespace npulens {
namespace {

class RealRegression : public WithSharedData {
protected:
    /// A copy of a profile in which the kernels of one type take `factor` times as long.
    QString slowed(const QString& profile, const QString& type, double factor) const {
        QString copy = copyOf(profile);
        for (const QString& file : snapshotOf(copy).keys().filter("kernel_details.csv")) {
            const auto rows = parseCsv(readFile(copy + '/' + file));
            QString csv = rows.at(0).keys().join(',') + '\n';
            for (QMap<QString, QString> row : rows) {
                if (row["Type"] == type)
                    row["Duration(us)"] = QString::number(row["Duration(us)"].toDouble() * factor, 'f', 3);
                csv += '"' + QStringList(row.values()).replaceInStrings("\"", "\"\"").join("\",\"") + "\"\n";
            }
            writeFile(copy + '/' + file, csv.toUtf8());
        }
        return copy;
    }

    static std::vector<QMap<QString, QString>> suite(const QString& command, const QString& file,
                                                     const QStringList& options) {
        return parseCsv(
            runCli(QStringList{"suite", command, shared("suites/" + file), "--format", "csv"} + options).output);
    }
};

} // namespace

TEST_F(RealRegression, TheOperatorStandardAllowsTwoPercent) {
    EXPECT_EQ(runCli({"gate", shared("profiles/lone-csv"), slowed("lone-csv", "Cast", 1.015)}).status, 0);
    EXPECT_EQ(runCli({"gate", shared("profiles/lone-csv"), slowed("lone-csv", "Cast", 1.03)}).status, 1);
}

TEST_F(RealRegression, TheModelStandardPassesTheSameCodeAndFailsASlowerType) {
    const auto status = [](const QString& before, const QString& after) {
        return runCli({"gate", before, after, "--standard", "model"}).status;
    };
    const QString first = shared("profiles/torch-text-l1");
    EXPECT_EQ(status(first, shared("profiles/torch-text-l2")), 0);
    EXPECT_EQ(status(shared("profiles/torch-text-l2"), first), 0);

    QMap<QString, double> times;
    double all = 0;
    for (const QString& file : snapshotOf(first).keys().filter("kernel_details.csv"))
        for (const auto& row : parseCsv(readFile(first + '/' + file)))
            if (!row["Name"].startsWith("hcom")) {
                times[row["Type"]] += row["Duration(us)"].toDouble();
                all += row["Duration(us)"].toDouble();
            }
    times.removeIf([all](const auto& type) { return type.value() < all * 0.04; });
    ASSERT_GE(times.size(), 3);
    for (const QString& type : times.keys())
        EXPECT_EQ(status(first, slowed("torch-text-l2", type, 1.2)), 1) << type.toStdString();
}

TEST_F(RealRegression, TheSampleSuitesHaveTheirCases) {
    for (const auto& [backend, all, ofTwo] :
         {std::tuple("turbomind", 33, 11), {"pytorch", 24, 8}, {"merged", 42, 13}}) {
        EXPECT_EQ(suite("list", "lmdeploy-config.yaml", {"--backend", backend}).size(), all);
        EXPECT_EQ(suite("list", "lmdeploy-config.yaml", {"--backend", backend, "--tp", "2"}).size(), ofTwo);
    }
    const auto models = suite("table", "mmdeploy-mmpretrain.yml", {});
    EXPECT_EQ(models.size(), 14);
    const auto shuffle = std::ranges::find(models, "ShuffleNetV1", [](const auto& row) { return row["model"]; });
    ASSERT_NE(shuffle, models.end());
    EXPECT_THAT(shuffle->keys("Y"), UnorderedElementsAre("tensorrt", "torchscript", "ncnn"));
}

TEST_F(RealRegression, CompressedGpuTracesHaveTheirKernels) {
    const Dataset data = openProfile(shared("profiles/gpu-two-ranks"));
    ASSERT_EQ(data.profile().ranks.size(), 2);
    EXPECT_EQ(data.profile().ranks[0].kernels.size(), 1154);
    EXPECT_EQ(data.profile().ranks[1].kernels.size(), 1104);
}

} // namespace npulens
