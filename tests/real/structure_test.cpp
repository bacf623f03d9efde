#include "core/derive/structure/structure.h"
#include "core/derive/structure/typical_layer.h"
#include "tests/real/shared_data.h"
#include "tests/support/json_tables.h"

#include <QJsonDocument>

namespace npulens {

class RealStructure : public WithSharedData {
protected:
    /// The compute time of one rank by phase, over all steps.
    static QMap<QString, qint64> phasesOf(const Dataset& data, std::uint32_t rank) {
        QMap<QString, qint64> times;
        const KernelTable& kernels = data.profile().ranks[rank].kernels;
        for (qsizetype row = 0; row < kernels.size(); ++row)
            if (kernels.role[row] == KernelRole::Compute)
                times[QString::fromUtf8(bytesOf(phaseName(structureOf(data.profile(), rank).places[row].phase)))] +=
                    kernels.duration[row];
        return times;
    }
    static void expectPhases(const Dataset& data, std::uint32_t rank, const std::array<double, 3>& milliseconds) {
        const QMap<QString, qint64> times = phasesOf(data, rank);
        const QStringList phases{"forward", "backward", "optimizer"};
        for (int index = 0; index < 3; ++index)
            EXPECT_NEAR(static_cast<double>(times[phases[index]]) / 1e6, milliseconds[index], 0.002) << index;
    }
};

TEST_F(RealStructure, HasTheMeasuredLayersAndPhases) {
    const Dataset job = openProfile(shared("profiles/four-ranks"));
    expectPhases(job, 0, {60.510, 151.309, 19.471});
    expectPhases(job, 2, {148.518, 228.707, 23.224});
    for (const auto& [rank, order] : {std::pair(0U, "FFBB"), {2U, "FBFB"}}) {
        const RankStructure& structure = structureOf(job.profile(), rank);
        EXPECT_EQ(structure.layers, 14);
        std::string passes;
        for (const ModelPass& pass : structure.passes)
            passes += pass.phase == Phase::Backward ? 'B' : 'F';
        EXPECT_EQ(passes, order);
        const std::vector<TypicalLayer>& typical = typicalLayersOf(job.profile(), rank).layers;
        ASSERT_EQ(typical.size(), 2U);
        EXPECT_EQ(typical[0].rows.size(), 31U);
        EXPECT_EQ(typical[1].rows.size(), 36U);
    }
    const QJsonObject lastStage = cliTables({"layers", shared("profiles/four-ranks"), "--rank", "2"});
    EXPECT_NEAR(rowWith(lastStage["model"].toArray(), {{"part", "Head and loss"}})["share"].toDouble(), 0.45, 0.005);

    const Dataset lone = openProfile(shared("profiles/lone-csv"));
    EXPECT_EQ(structureOf(lone.profile(), 0).layers, 2);
    EXPECT_EQ(typicalLayersOf(lone.profile(), 0).layers.at(0).rows.size(), 27U);
    EXPECT_FALSE(phasesOf(lone, 0).contains("backward"));

    const Dataset withHost = openProfile(shared("profiles/torch-text-l1"));
    expectPhases(withHost, 0, {2.432, 4.177, 2.265});
    EXPECT_EQ(structureOf(withHost.profile(), 0).layers, 0);
    expectPhases(
        openProfile(write(
            "alone/kernel_details.csv",
            readFile(shared("profiles/torch-text-l1/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv")))),
        0, {2.431, 3.691, 2.752});
}

TEST_F(RealStructure, FindsTheLayersAndRecomputationOfGpuTraces) {
    const Dataset prefill = openProfile(shared("profiles/gpu-prefill"));
    EXPECT_EQ(structureOf(prefill.profile(), 0).layers, 36);
    EXPECT_EQ(structureOf(prefill.profile(), 0).layersFrom, StructureSource::Host);

    // Each of ResNet-18's eight blocks is checkpointed, so its two convolutions run again.
    const QJsonArray model = cliTables({"layers", shared("profiles/gpu-recompute")})["model"].toArray();
    EXPECT_FALSE(rowWith(model, {{"part", "BasicBlock × 8"}}).isEmpty());
    const QJsonObject first = rowWith(model, {{"part", "Conv2d[0]"}});
    EXPECT_NEAR(first["recompute_ns"].toDouble() / first["forward_ns"].toDouble(), 1, 0.03);
}

TEST_F(RealStructure, AgreesWithSimulatedJobs) {
    const QStringList shapes{
        "--tp 1 --pp 3 --dp 1 --layers 3 --microbatches 3 --recompute",
        "--tp 1 --pp 1 --dp 1 --layers 3 --microbatches 2 --plant sync unfused-loss",
        "--tp 2 --pp 2 --dp 2 --layers 5 --microbatches 2 --experts 4 --recompute --plant aicpu long-sequence"};
    int seed = 0;
    for (const QString& shape : shapes)
        for (const char* host : {"", " --trace"}) {
            SCOPED_TRACE((shape + host).toStdString());
            const QString job = path(QString::number(++seed));
            generate("simulate_job.py",
                     QStringList{job, "--steps", "2", "--no-what-ifs", "--seed", QString::number(seed)} +
                         (shape + host).split(' '));
            const QJsonArray truth = QJsonDocument::fromJson(readFile(job + "/truth.json"))["ranks"].toArray();
            const QJsonArray ranks = cliTables({"layers", job})["ranks"].toArray();
            ASSERT_EQ(ranks.size(), truth.size());
            const Dataset data = openProfile(job);
            for (std::uint32_t rank = 0; rank < truth.size(); ++rank) {
                EXPECT_EQ(ranks[rank]["layers"], truth[rank]["layers"]);
                EXPECT_EQ(ranks[rank]["in_layers_ns"], truth[rank]["in_layers_ns"]);
                QJsonObject phases;
                const QMap<QString, qint64> times = phasesOf(data, rank);
                for (const QString& phase : times.keys())
                    phases[phase] = times[phase] / 2;
                EXPECT_EQ(phases, truth[rank]["phase_ns"].toObject());
            }
        }
}

} // namespace npulens
