#include "core/analyses/layers/layers_analysis.h"
#include "core/query/time_cut.h"
#include "core/result/brief_cells.h"
#include "core/result/lead.h"
#include "core/workflows/run_analysis.h"
#include "tests/support/gpu_fixture.h"
#include "tests/support/json_tables.h"
#include "tests/support/rendering.h"
#include "tests/support/transformer_kernels.h"

namespace npulens {

/// A layer takes 650 us forward and 1,050 us backward. The head takes 110 and 220 us, and the loss 10 and 20 us.
class Layers : public InFolder {
protected:
    static constexpr qint64 us = 1000;
    static constexpr qint64 layerTime = 1700 * us;

    QString table(const QString& folder = "npu") const {
        return write(folder + "/kernel_details.csv", fixture::shapedKernelTable(m_step.kernels, 2));
    }
    /// The first kernel of that type in the layer.
    std::vector<fixture::ShapedKernel>::iterator kernelIn(int layer, const QString& type) {
        std::ptrdiff_t index = 0;
        while (m_step.places.at(index).layer != layer || m_step.kernels[index].type != type)
            ++index;
        return m_step.kernels.begin() + index;
    }
    static QJsonObject json(const QStringList& arguments) {
        return runCli(arguments + QStringList{"--format", "json"}).json();
    }
    static QString wordsOn(const QString& profile) {
        return runCli({"layers", profile, "--lang", "en"}).output.simplified();
    }

    fixture::TransformerStep m_step =
        fixture::TransformerStep(std::vector(4, fixture::blocks::dense)).microbatch().update();
};

TEST_F(Layers, TreeHasTimesAndRatesAndLeadsToItsKernels) {
    const auto data = std::make_shared<const Dataset>(openProfile(table(), {.givenPeak = {{}, 100}}));
    Progress progress;
    const Result result = runAnalysis(layersAnalysis(), makeContext(data, {}, {}, progress));
    const Table& tree = result.listings().front()->table;
    const QJsonArray rows = jsonRows(tree);
    const QMap<QString, qint64> times = sumsBy(rows, "part", "total_ns");
    EXPECT_EQ(times["Rank 0"], 4 * layerTime + 400 * us);
    EXPECT_EQ(times["4 layers"], 4 * layerTime);
    EXPECT_EQ(times["Head and loss"], 360 * us);
    EXPECT_EQ(times["Embedding"], 20 * us);
    EXPECT_EQ(times["Optimizer"], 20 * us);
    const QJsonObject head = rowWith(rows, {{"module", "head"}});
    EXPECT_EQ(head["backward_ns"], 220 * us);
    EXPECT_NEAR(head["flop_rate"].toDouble(), 6e9 / 330e-6, 1e6);
    EXPECT_NEAR(head["peak_share"].toDouble(), 60.0 / 330, 1e-5);
    // Only the products have shapes: three matrices of a million 16-bit numbers each.
    EXPECT_NEAR(head["bandwidth_gb_s"].toDouble(), 60, 1e-5);
    for (qsizetype row = 0; row < rows.size(); ++row)
        EXPECT_EQ(totalDuration(*data, selectKernels(*data, tree.leadOf(row)->filter)),
                  2 * rows[row]["total_ns"].toInteger())
            << row;
    EXPECT_THAT(htmlReport(*data),
                testing::AllOf(mentions("Head and loss"), mentions("A typical layer"), mentions("Roofline")));
    EXPECT_THAT(runCli({"layers", table(), "--peak-tflops", "100", "--lang", "en"}).output.simplified(),
                mentions("/s: as specified"));
}

TEST_F(Layers, AnOddLayerStandsOutWithItsKernel) {
    EXPECT_THAT(wordsOn(table()), Not(mentions("is an outlier")));
    kernelIn(2, "SwiGlu")->microseconds = 510;
    m_step.kernels.insert(kernelIn(1, "SwiGlu"), {.type = "IndexPut", .microseconds = 40, .core = "AI_CPU"});
    EXPECT_THAT(wordsOn(table()), testing::AllOf(mentions("Layer 2 of rank 0 is an outlier"),
                                                 mentions("SwiGlu accounts for the largest part, 500")));

    const QJsonObject tables = cliTables({"layers", table()});
    EXPECT_EQ(rowWith(tables["by_layer"].toArray(), {{"odd", true}})["layer"], 2);
    const QJsonObject slow = rowWith(tables["typical"].toArray(), {{"type", "SwiGlu"}});
    EXPECT_EQ(slow["position"], 7);
    EXPECT_EQ(slow["median_ns"], 10 * us);
    EXPECT_EQ(slow["spread"], 51);
    EXPECT_EQ(slow["slowest_layer"], 2);
    const QJsonObject stray = rowWith(tables["typical"].toArray(), {{"type", "IndexPut"}});
    EXPECT_EQ(stray["median_ns"], 0);
    EXPECT_EQ(stray["max_ns"], 40 * us);
    EXPECT_EQ(stray["slowest_layer"], 1);
}

TEST_F(Layers, MissingShapesCostOnlyTheRates) {
    kernelIn(0, "MatMul")->inputs = "1000,x;-1";
    EXPECT_THAT(rowWith(json({"layers", table()})["diagnostics"].toArray(), {{"code", "malformed-shapes"}})["message"]
                    .toString(),
                mentions("2"));

    // The one product that keeps its shapes must not pass for the whole model.
    for (fixture::ShapedKernel& kernel : std::span(m_step.kernels).subspan(6))
        kernel.inputs = kernel.outputs = QString();
    const QJsonObject result = json({"layers", table(), "--peak-tflops", "100"});
    EXPECT_THAT(rowWith(result["diagnostics"].toArray(), {{"code", "no-shapes"}})["message"].toString(),
                mentions("record_shapes"));
    EXPECT_EQ(result["tables"]["ranks"][0]["layers"], 4);
    EXPECT_EQ(result["tables"]["ranks"][0]["in_layers_ns"], 4 * layerTime);
    for (const char* key : {"flop_rate", "bandwidth_gb_s", "peak_share"})
        EXPECT_TRUE(result["tables"]["model"][0][key].isNull()) << key;
}

TEST_F(Layers, OnlyTheForwardAndBackwardPassesCountInMfu) {
    const auto timeAtPeak = [&](const char* share) {
        const QJsonObject rank =
            cliTables({"efficiency", table(), "--peak-tflops", "100"})["ranks"].toArray().at(0).toObject();
        return rank[share].toDouble() * rank["step_ns"].toDouble();
    };
    const double model = timeAtPeak("mfu");
    const double hardware = timeAtPeak("hardware_share");
    // Muon's products, of 20 us each at peak.
    m_step.add({"MatMul", "MatMul", "MatMul"}, "optimizer");
    EXPECT_NEAR(timeAtPeak("mfu"), model, 20);
    EXPECT_NEAR(timeAtPeak("hardware_share"), hardware + 60'000, 20);
}

TEST_F(Layers, SaysWhenThereAreNone) {
    m_step = fixture::TransformerStep({}).add({"Add", "MatMul", "Cast"}, {});
    EXPECT_THAT(wordsOn(table()), mentions("No repeated layers were found."));
    const QJsonObject rank = cliTables({"layers", table()})["ranks"].toArray().at(0).toObject();
    EXPECT_EQ(rank["layers"], 0);
    EXPECT_EQ(rank["outside_ns"], 120 * us);
}

TEST_F(Layers, KeysGroupFilterAndFold) {
    const QString profile = table();
    const auto totals = [&](const QString& key, const QString& condition) {
        return sumsBy(json({"ops", profile, "--step", "1", "--by", key, "--where", condition})["rows"].toArray(), key,
                      "total_ns");
    };
    using Totals = QMap<QString, qint64>;
    EXPECT_EQ(totals("phase", "layer=1"), (Totals{{"forward", 650 * us}, {"backward", 1050 * us}}));
    EXPECT_EQ(totals("layer", "layer>=2"), (Totals{{"2", layerTime}, {"3", layerTime}}));
    EXPECT_EQ(totals("class", "module=head"), (Totals{{"matmul", 300 * us}, {"vector", 30 * us}}));
    EXPECT_EQ(totals("module", "class=attention"), (Totals{{"layer/attention", 1600 * us}}));
    EXPECT_EQ(totals("stream", "phase=optimizer"), (Totals{{"0", 30 * us}}));
    EXPECT_THAT(runCli({"flame", profile, "--by", "layer", "--where", "phase=forward", "--lang", "en"}).output,
                mentions("Layer 3;layer;mlp;SwiGlu 20000"));
    EXPECT_EQ(runCli({"ops", profile, "--where", "phase=sideways"}).status, 2);
}

TEST_F(Layers, ATimeRangeKeepsTheirNumbers) {
    const Dataset whole = openProfile(table());
    const std::vector<KernelRef> own = selectKernels(
        whole, {.steps = {2}, .conditions = {Condition::parse("layer=2"), Condition::parse("phase=forward")}});
    const TimeRange range{whole.at(&KernelTable::start, own.front()), whole.at(&KernelTable::start, own.back())};
    const Dataset cut(std::make_shared<const Profile>(cutTo(whole.profile(), {range})), {});
    const std::vector<KernelRef> kernels = selectKernels(cut, {});
    EXPECT_EQ(kernels.size(), 9U);
    EXPECT_EQ(selectKernels(cut, {.conditions = {Condition::parse("layer=2")}}), kernels);
}

TEST_F(Layers, AnNpuComparesWithAGpuModuleByModule) {
    const fixture::GpuKernel product{"aten::mm", "ampere_bf16_s16816gemm_bf16_128x128_ldg8_f2f_tn", 50 * us};
    const fixture::GpuKernel norm{"rms_norm", "vllm::rms_norm_kernel", 5 * us};
    const fixture::GpuKernel sum{"aten::add", "vectorized_elementwise_kernel<4, CUDAFunctor_add<float>>", 5 * us};
    std::vector<fixture::GpuKernel> pass{{"aten::embedding", "indexSelectLargeIndex", 5 * us}};
    for (int layer = 0; layer < 4; ++layer)
        pass.insert(pass.end(), {norm,
                                 product,
                                 {"flash_attn", "flash_fwd_kernel", 90 * us},
                                 product,
                                 sum,
                                 norm,
                                 product,
                                 {"aten::silu", "silu_kernel", 5 * us},
                                 {"aten::mul", "mul_kernel", 5 * us},
                                 product,
                                 sum});
    const QByteArray trace = fixture::kinetoTrace(pass, 1);
    m_step = fixture::TransformerStep(std::vector(4, fixture::blocks::dense)).embedding().forward();
    // Without steps, the two sides are compared by their passes.
    for (const QByteArray& gpu : {trace, QByteArray(trace).replace("ProfilerStep", "Other")}) {
        const QJsonArray rows =
            json({"compare", write("gpu.json", gpu), table(), "--by", "module"})["kernels"].toArray();
        EXPECT_NEAR(rowWith(rows, {{"module", "layer/attention"}})["ratio"].toDouble(), 420.0 / 200, 1e-5);
        EXPECT_NEAR(rowWith(rows, {{"module", "layer/mlp"}})["ratio"].toDouble(), 230.0 / 120, 1e-5);
    }
}

TEST_F(Layers, ReadersGetShortNamesOfGpuKernels) {
    EXPECT_EQ(briefKernelName("void at::native::(anonymous namespace)::pool<c10::Half>(int)"), "pool<Half>(int)");
    EXPECT_THAT(briefKernelName("_ZN5aiter4normIDF16bEEvPT_"), testing::AllOf(mentions("norm<"), Not(mentions("_ZN"))));
    EXPECT_EQ(briefShapes("1,2;;3;4;5"), "[1,2];[3];[4];…");
}

} // namespace npulens
