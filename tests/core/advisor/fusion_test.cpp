#include "core/advisor/advisor.h"
#include "core/base/append.h"
#include "tests/support/gpu_fixture.h"
#include "tests/support/harness.h"
#include "tests/support/shaped_kernels.h"

namespace npulens {

class Fusing : public InFolder {
protected:
    using Line = std::vector<fixture::ShapedKernel>;

    /// Each reads and writes one tensor, at 800 bytes a nanosecond.
    static Line over(int columns, const QString& types, const QString& dtype = "DT_BF16") {
        const QString shape = QString("1000,%1").arg(columns);
        Line line;
        for (const QString& type : types.split(' '))
            line.push_back({.type = type,
                            .inputs = shape,
                            .outputs = shape,
                            .microseconds = columns * (dtype == "FLOAT" ? 0.01 : 0.005),
                            .dtypes = dtype,
                            .core = "AI_VECTOR_CORE",
                            .outputDtypes = dtype});
        return line;
    }

    static Line product(int columns = 4000, const QString& type = "MatMulV3") {
        return {{type, QString("1000,4000;4000,%1").arg(columns), QString("1000,%1").arg(columns), 200}};
    }

    static Line join(const std::vector<Line>& parts) {
        Line line;
        for (const Line& part : parts)
            append(line, part);
        return line;
    }

    static Line layer(const Line& norm = over(4000, "RmsNorm"), const Line& activation = over(4000, "SwiGlu")) {
        const Line attention{{.type = "FlashAttentionScore", .microseconds = 200, .core = "MIX_AIC"}};
        const Line add = over(4000, "Add");
        return join({norm, product(), attention, product(), add, norm, product(), activation, product(), add});
    }

    static Line layerGradient(const Line& norm = over(4000, "RmsNormGrad")) {
        const Line attention{{.type = "FlashAttentionScoreGrad", .microseconds = 400, .core = "MIX_AIC"}};
        const Line both = join({product(), product()});
        return join({both, over(4000, "SwiGluGrad"), both, norm, both, attention, both, norm});
    }

    static Line forward(const Line& loss) {
        return join({layer(), layer(), over(4000, "RmsNorm"), product(100'000), loss});
    }
    static Line backward(const Line& loss) {
        return join({loss, product(), product(), over(4000, "RmsNormGrad"), layerGradient(), layerGradient()});
    }

    Dataset open(Line line, bool hasShapes = true) const {
        // Without gaps, a saving is that of the kernels alone.
        double end = 0;
        for (fixture::ShapedKernel& kernel : line) {
            kernel.start = std::exchange(end, end + kernel.microseconds);
            if (!hasShapes)
                kernel.inputs = kernel.outputs = QString();
        }
        return openProfile(write("kernel_details.csv", fixture::shapedKernelTable(line, 3, end)));
    }

    static QString remediesOf(const Finding& finding) {
        QString all;
        for (const Remedy& remedy : finding.remedies)
            all += english(remedy.text) + english(remedy.code);
        return all;
    }

    static QStringList detailsOf(const Finding& finding) {
        QStringList details;
        for (const Clue& clue : finding.occurrences.at(0).clues)
            details << english(clue.detail);
        return details;
    }

    const Line steps = over(100'000, "Cast ArgMaxWithValue Sub Exp ReduceSum RealDiv", "FLOAT");
    const Line gradient = over(100'000, "Mul Cast", "FLOAT");
};

TEST_F(Fusing, ALossLeavesOneNarrowPassInEachDirection) {
    // Eight passes of 1 ms become two of 0.5 ms.
    for (const bool hasShapes : {true, false}) {
        const Dataset data = open(join({forward(steps), backward(gradient)}), hasShapes);
        const Finding finding = adviceOf("unfused-loss", data).findings.at(0);
        EXPECT_NEAR(finding.lost.value_or(0), 7e6, 1e4);
        EXPECT_EQ(finding.occurrences.at(0).count, 3 * 8);
        EXPECT_THAT(remediesOf(finding), testing::AllOf(mentions("npu_cross_entropy_loss"), Not(mentions("Liger"))));
        EXPECT_THAT(adviceOf("layout-churn", data).passed, testing::SizeIs(1));
    }
    const Line apart = join({forward(steps), forward(steps), backward(gradient), backward(gradient)});
    EXPECT_NEAR(adviceOf("unfused-loss", open(apart)).findings.at(0).lost.value_or(0), 14e6, 1e4);

    const QString muted = write("rules.yaml", "version: 1\nchecks:\n  unfused-loss: {mute: true}\n");
    EXPECT_THAT(adviceOf("layout-churn", open(apart), {loadRules({muted})}).findings, testing::SizeIs(1));
}

TEST_F(Fusing, AFusedLossAndSamplingAreNoUnfusedLoss) {
    for (const Line& line :
         {join({forward(over(100'000, "Cast CrossEntropyLoss")), backward(over(100'000, "CrossEntropyLossGrad Cast"))}),
          forward(join({steps, over(100'000, "Log ArgMaxV2")})),
          forward(over(100'000, "Cast RealDiv LogSoftmaxV2 SoftmaxV2 ArgMaxV2", "FLOAT"))})
        EXPECT_THAT(adviceOf("unfused-loss", open(line)).passed, testing::SizeIs(1));
    EXPECT_THAT(adviceOf("unfused-loss", open(over(4000, "forward-compute"))).notRun, testing::SizeIs(1));
}

TEST_F(Fusing, ALossOnAGpuGoesByOperatorsOrByKernelNames) {
    for (const bool hasOperators : {true, false}) {
        const auto kernel = [hasOperators](const char* op, const char* name, qint64 duration) {
            return hasOperators ? fixture::GpuKernel{op, "kernel", duration} : fixture::GpuKernel{"op", name, duration};
        };
        const fixture::GpuKernel matmul{"aten::mm", "ampere_bf16_s16816gemm", 90'000};
        const auto cast = kernel("aten::copy_", "elementwise_kernel<at::native::direct_copy_kernel_cuda>", 60'000);
        const std::vector step{
            matmul,
            cast,
            kernel("aten::_log_softmax", "cunn_SoftMaxForward<4, float, LogSoftMaxForwardEpilogue>", 80'000),
            kernel("aten::nll_loss_forward", "nll_loss_forward_reduce_cuda_kernel_2d<float>", 2000),
            kernel("aten::_log_softmax_backward_data", "cunn_SoftMaxBackward<4, LogSoftMaxBackwardEpilogue>", 90'000),
            cast,
            matmul};
        const Finding finding =
            adviceOf("unfused-loss", openProfile(write("trace.json", fixture::kinetoTrace(step, 3)))).findings.at(0);
        EXPECT_EQ(finding.occurrences.at(0).count, 3 * 4);
        EXPECT_NEAR(finding.edit.at(0).factor, 80.0 / 290, 1e-3);
        EXPECT_THAT(remediesOf(finding), testing::AllOf(mentions("Liger"), Not(mentions("torch_npu"))));
    }
}

TEST_F(Fusing, BlocksOfTheTypicalLayerNameTheirOperatorOnce) {
    const Line norm = over(4000, "Cast Square MemSet ReduceMean Add Rsqrt Mul Cast Mul");
    const Line own = layer(norm, join({over(4000, "Swish"), product(), over(4000, "Mul")}));
    const Line back =
        layerGradient(over(4000, "Mul Mul ReduceSum Cast Mul Mul ReduceSum Pow Mul Mul RealDiv Mul Mul Add"));
    const Dataset data = open(join({own, own, norm, product(), over(4000, "CrossEntropyLoss CrossEntropyLossGrad"),
                                    product(), product(), back, back}));
    const Finding finding = adviceOf("unfused-block", data).findings.at(0);
    EXPECT_THAT(detailsOf(finding),
                ElementsAre("torch_npu.npu_rms_norm", "torch_npu.npu_rms_norm", "torch_npu.npu_swiglu"));
    // A kernel takes 20 us for two tensors. Five norms keep two tensors, four gradients and two activations three.
    EXPECT_NEAR(finding.lost.value_or(0), (5 * (180 - 20) + 4 * (280 - 30) + 2 * (40 - 30)) * 1000, 100);
    for (const char* id : {"fusible-kernel-chain", "fusible-sequence", "layout-churn"})
        EXPECT_THAT(adviceOf(id, data).passed, testing::SizeIs(1)) << id;
}

TEST_F(Fusing, AttentionAndRotaryAreFoundButARouterIsNot) {
    const Line batched = product(4000, "BatchMatMul");
    const Line rest = join({product(), over(4000, "Add RmsNorm"), product(), over(4000, "SwiGlu"), product()});
    const Line own = join({over(4000, "RmsNorm"), product(), over(4000, "Cos Sin Mul Slice Neg Slice ConcatD Mul Add"),
                           batched, over(4000, "Mul Add Cast SoftmaxV2 Cast"), batched, rest});
    EXPECT_THAT(detailsOf(adviceOf("unfused-block", open(join({own, own}))).findings.at(0)),
                ElementsAre("torch_npu.npu_rotary_mul", "torch_npu.npu_fusion_attention", mentions("once")));

    const Line routed = layer(over(4000, "RmsNorm"), join({over(4000, "SoftmaxV2"), product(), over(4000, "SwiGlu")}));
    EXPECT_THAT(adviceOf("unfused-block", open(join({routed, routed}))).passed, testing::SizeIs(1));
    EXPECT_THAT(adviceOf("unfused-block", open(product())).notRun, testing::SizeIs(1));
}

TEST_F(Fusing, ACommonChainNeedsFittingShapesARemedyAndAShareOfTheStep) {
    const auto chainsIn = [this](const Line& line) { return adviceOf("fusible-kernel-chain", open(line)).findings; };
    const Line chain = over(4000, "Add RmsNorm");
    const Finding finding = chainsIn(join({product(), chain})).at(0);
    EXPECT_EQ(finding.lost, 20'000);
    EXPECT_THAT(remediesOf(finding), mentions("npu_add_rms_norm"));
    EXPECT_THAT(chainsIn(join({product(), over(2000, "Add"), over(4000, "RmsNorm")})), IsEmpty());
    EXPECT_THAT(chainsIn(join({product(), chain, over(4000, "RmsNormGrad")})), IsEmpty());
    EXPECT_THAT(chainsIn(join({over(400'000, "Gelu"), chain})), IsEmpty());
}

TEST_F(Fusing, AnAddAfterAProductIsABiasOnlyIfItReadsAVector) {
    const auto chainsAfterProduct = [this](const QString& inputs) {
        Line add = over(4000, "Add");
        add[0].inputs = inputs;
        return adviceOf("fusible-kernel-chain", open(join({product(), add}))).findings;
    };
    const Finding finding = chainsAfterProduct("1000,4000;4000").at(0);
    EXPECT_THAT(detailsOf(finding), ElementsAre("ProductWithAddedBias"));
    EXPECT_EQ(finding.lost, 20'000);
    for (const char* inputs : {"1000,4000;1000,4000", "1000,4000;", ""})
        EXPECT_THAT(chainsAfterProduct(inputs), IsEmpty()) << inputs;
}

TEST_F(Fusing, ACommonChainHidesNoSureOne) {
    const Dataset data = open(join({product(), over(4000, "Cast Relu Cast LayerNorm Cast")}));
    EXPECT_THAT(detailsOf(adviceOf("fusible-kernel-chain", data).findings.at(0)), ElementsAre("LayerNorm"));
}

} // namespace npulens
