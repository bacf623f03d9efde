#include "core/advisor/rules/under_rules.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/work/work.h"
#include "tests/support/harness.h"
#include "tests/support/shaped_kernels.h"

namespace npulens {

using fixture::ShapedKernel;

class Work : public InFolder {
protected:
    Dataset open(const std::vector<ShapedKernel>& kernels, const GivenPeak& given = {}) const {
        return openProfile(write("kernel_details.csv", fixture::shapedKernelTable(kernels)), {.givenPeak = given});
    }
    KernelWork of(const ShapedKernel& kernel) const { return workOf(open({kernel}, {"910B2"}), {0, 0}); }

    struct GpuCall {
        QByteArray name;
        QByteArray arguments;
        std::vector<std::pair<QByteArray, int>> kernels;
    };
    Dataset openGpu(const std::vector<GpuCall>& calls, const QByteArray& device = "NVIDIA H100 80GB HBM3") const {
        QByteArrayList events;
        const auto add = [&events](const char* category, const QByteArray& name, int process, int time, int duration,
                                   const QByteArray& arguments) {
            events << R"({"ph":"X","cat":")" + QByteArray(category) + R"(","name":")" + name + R"(","pid":)" +
                          QByteArray::number(process) + R"(,"tid":7,"ts":)" + QByteArray::number(time) + R"(,"dur":)" +
                          QByteArray::number(duration) + R"(,"args":{)" + arguments + "}}";
        };
        int time = 1000;
        for (const GpuCall& call : calls) {
            add("cpu_op", call.name, 99, time, 1000 * static_cast<int>(call.kernels.size()), call.arguments);
            for (const auto& [name, duration] : call.kernels) {
                const QByteArray link = R"("correlation":)" + QByteArray::number(time);
                add("cuda_runtime", "cudaLaunchKernel", 99, time + 1, 2, link);
                add("kernel", name, 0, time + 10, duration, link);
                time += 1000;
            }
            time += 10;
        }
        return openProfile(write("trace.json", R"({"deviceProperties":[{"id":0,"name":")" + device +
                                                   R"("}],"traceEvents":[)" + events.join(",\n") + "]}"));
    }
};

TEST_F(Work, OfProductsNeedsNoTransposeFlags) {
    const std::vector<std::pair<ShapedKernel, double>> cases{
        {{"MatMulV3", "300,500;500,700", "300,700"}, 2.0 * 300 * 500 * 700},
        {{"MatMulV2", "500,300;700,500;700", "300,700"}, 2.0 * 300 * 500 * 700},
        {{"MatMul", "4096,1024;4096,1024", "1024,1024"}, 2.0 * 1024 * 4096 * 1024},
        {{"BatchMatMulV2", "2,3,64,32;2,3,32,16", "2,3,64,16"}, 2.0 * 6 * 64 * 32 * 16},
        {{"MatMulV2", "100,64;8,4,16,16", "100,128", 1000, {}, "ND;FRACTAL_NZ->ND"}, 2.0 * 100 * 64 * 128},
        {{"MatMulV2", "4,7,16,16;64,128", "100,128", 1000, {}, "FORMAT_FRACTAL_NZ;FORMAT_ND->ND"},
         2.0 * 100 * 64 * 128},
        {{"TransposeBatchMatMul", "64,8,128;8,128,512", "64,8,512"}, 2.0 * 8 * 64 * 128 * 512},
        {{"GroupedMatmul", "1000,64;8,64,256;8", "1000,256"}, 2.0 * 1000 * 64 * 256},
        {{"GroupedMatmul", "1000,256;1000,64", "8,64,256"}, 2.0 * 1000 * 64 * 256},
        {{"GroupedMatmul", "10,64;30,64;64,32;64,32", "10,32;30,32"}, 2.0 * 40 * 64 * 32},
        {{"GroupedMatmulSwigluQuant", "1000,64;8,64,256", "1000,128;1000", 1000, "INT8"}, 2.0 * 1000 * 64 * 256},
        {{"Conv2D", "8,1,32,32,16;9,2,16,16", "8,2,30,30,16", 1000, {}, "NC1HWC0;FRACTAL_Z->NC1HWC0"},
         2.0 * 8 * 30 * 30 * (9 * 32 * 16)},
        {{"Conv2DBackpropInput", "4;3,3,5,7;8,30,30,7", "8,32,32,5", 1000, "INT32;FLOAT16", "ND;HWCN;NHWC->NHWC"},
         2.0 * 8 * 30 * 30 * (9 * 5 * 7)}};
    for (const auto& [kernel, flops] : cases) {
        const KernelWork work = of(kernel);
        EXPECT_EQ(work.flops, flops) << kernel.type.toStdString() << ' ' << kernel.inputs.toStdString();
        EXPECT_TRUE(work.hasTimeAtPeak()) << kernel.type.toStdString();
    }
}

TEST_F(Work, IsMeasuredAgainstThePeakOfItsDtype) {
    const double atSixteenBits = 2.0 * 256 * 512 * 1024 / (24 * 1.8 * 8192);
    const auto timeOf = [this](const char* type, const char* inputs, const char* dtypes) {
        return of({type, inputs, "256,1024", 1000, dtypes}).timeAtPeak;
    };
    EXPECT_DOUBLE_EQ(timeOf("MatMul", "256,512;512,1024", "FLOAT"), atSixteenBits * 4);
    EXPECT_DOUBLE_EQ(timeOf("QuantBatchMatmulV3", "256,512;512,1024;1024", "INT8;INT8;FLOAT"), atSixteenBits / 2);
    EXPECT_DOUBLE_EQ(timeOf("QuantBatchMatmulV3", "256,64;512,128", "INT32"), atSixteenBits / 4);
    EXPECT_DOUBLE_EQ(timeOf("WeightQuantBatchMatmulV2", "256,512;512,128", "FLOAT16;INT32"), atSixteenBits);
}

TEST_F(Work, OfAttentionFollowsItsLayoutAndMask) {
    const double dense = 4.0 * 2 * 4 * 512 * 512 * 64;
    const auto forward = [this](const QString& tensor, const QString& mask, double macRatio = 0) {
        return of({.type = "FlashAttentionScore",
                   .inputs = QStringList{tensor, tensor, tensor, "", "", "", mask}.join(';'),
                   .outputs = "2,4,512,8;2,4,512,8;;" + tensor,
                   .microseconds = 10,
                   .dtypes = "DT_BF16;DT_BF16;DT_BF16;DT_BF16;UINT8;DT_BF16;BOOL",
                   .macRatio = macRatio,
                   .outputDtypes = "FLOAT;FLOAT;DT_BF16"});
    };
    for (const char* layout : {"2,4,512,64", "2,512,4,64", "2,512,256", "512,2,256"}) {
        EXPECT_EQ(forward(layout, "").flops, dense) << layout;
        EXPECT_EQ(forward(layout, "2048,2048").flops, dense / 2) << layout;
    }
    const KernelWork either = forward("2,512,256", "512,512");
    EXPECT_EQ(either.basis, WorkBasis::Range);
    EXPECT_EQ(either.flops * either.mostFactor, dense);
    const double ratioIfDense = dense / (10.0 * 1500 * 20 * 8192);
    EXPECT_EQ(forward("2,512,256", "512,512", ratioIfDense * 1.05).flops, dense);
    EXPECT_EQ(forward("2,512,256", "512,512", ratioIfDense * 0.6).flops, dense / 2);
    // A window is narrower still, which only the counters show.
    EXPECT_NEAR(forward("2,512,256", "2048,2048", ratioIfDense * 0.2).flops, dense * 0.2, dense * 0.001);

    // The mask has moved up, and the values are narrower than the keys.
    const KernelWork backward =
        of({"FlashAttentionScoreGrad", "1,4,256,192;1,2,1024,192;1,2,1024,128;1,4,256,128;2048,2048;1,4,256,8", "",
            1000, "DT_BF16;DT_BF16;DT_BF16;DT_BF16;BOOL;FLOAT"});
    const double pairs = 256.0 * 1024 - 256.0 * 256 / 2;
    EXPECT_EQ(backward.flops, 2 * 4 * pairs * (3 * 192 + 2 * 128));
    EXPECT_NEAR(backward.flops * backward.modelShare, 2 * 2 * 4 * pairs * (192 + 128), 1000);
}

TEST_F(Work, OfPackedAndPagedAttentionIsOnlyBounded) {
    const KernelWork packed = of({.type = "FlashAttentionScore",
                                  .inputs = "1000,4,64;1000,4,64;1000,4,64;5;5",
                                  .outputs = "1000,4,8",
                                  .dtypes = "DT_BF16;DT_BF16;DT_BF16;INT64",
                                  .outputDtypes = "FLOAT"});
    EXPECT_EQ(packed.basis, WorkBasis::Range);
    EXPECT_EQ(packed.flops, 4.0 * 4 * 64 * 5 * 200 * 200);
    EXPECT_FLOAT_EQ(packed.mostFactor, 5);

    ShapedKernel paged{"FusedInferAttentionScore", "16,8,128;12307,128,128;12307,128,128;16;16,32", "16,8,128", 100,
                       "DT_BF16;DT_BF16;DT_BF16;INT64;INT32"};
    EXPECT_EQ(of(paged).basis, WorkBasis::NoFormula);
    EXPECT_TRUE(std::isnan(of(paged).bytes));
    paged.macRatio = 0.004;
    EXPECT_NEAR(of(paged).flops, 0.004 * 100 * 1500 * 20 * 8192, 100);
}

TEST_F(Work, CountsTheBytesThatAreTouched) {
    const auto bytesOfKernel = [this](const char* type, const char* inputs, const char* outputs, const char* dtypes) {
        return of({type, inputs, outputs, 1000, dtypes, {}, "AI_VECTOR_CORE"}).bytes;
    };
    EXPECT_EQ(bytesOfKernel("Add", "10,20;;20", "10,20", "DT_BF16"), 2 * (200 + 20 + 200));
    EXPECT_EQ(bytesOfKernel("ApplyAdamWV2", "100;100;100;100;1", "N/A", "FLOAT"), 28 * 100);
    EXPECT_EQ(bytesOfKernel("GatherV2", "50000,64;8", "8,64", "DT_BF16;INT64"), 2 * 2 * 8 * 64);
    EXPECT_EQ(bytesOfKernel("ZerosLike", "500", "500", "DT_BF16"), 1000);
    EXPECT_EQ(bytesOfKernel("ReshapeAndCacheNdKernel", "4,64;4,64;9000,128,64;9000,128,64", "9000,128,64", "DT_BF16"),
              2 * 2 * 2 * 4 * 64);
    // Two tokens reach at most two of the eight experts.
    EXPECT_EQ(of({"GroupedMatmul", "2,64;8,64,32", "2,32"}).bytes, 2 * (2 * 64 + 2 * 64 * 32 + 2 * 32));
}

TEST_F(Work, OfMalformedShapesIsUnknownDespiteCounters) {
    for (const char* inputs : {"300,x;500,700", "-1,500;500,700", "300,,500;500,700", "300,500;400,700", "300",
                               "99999999999999999999,2;2,2", "300,500.5;500,700", "9999999999,9999999999;1,1"}) {
        const KernelWork work = of({.type = "MatMul", .inputs = inputs, .outputs = "300,700", .macRatio = 0.5});
        EXPECT_EQ(work.basis, WorkBasis::Malformed) << inputs;
        EXPECT_FALSE(work.hasFlops()) << inputs;
    }
}

TEST_F(Work, FusedWithCommunicationHasNoShare) {
    const Dataset data = open({{"MatmulReduceScatter", "800,64;64,32", "100,32"}}, {"910B2"});
    const WorkSum sum = sumWork(data, selectKernels(data, {}));
    EXPECT_EQ(sum.flops(), 2.0 * 800 * 64 * 32);
    EXPECT_EQ(sum.peakShare(), std::nullopt);
}

TEST_F(Work, FindsThePeakInTheCountersWhateverTheBlocks) {
    std::vector<ShapedKernel> kernels;
    for (const int blocks : {8, 16, 40, 40, 60})
        kernels.push_back(
            {.type = "MatMul", .inputs = "64,64;64,64", .outputs = "64,64", .macRatio = 0.5, .blocks = blocks});
    const Dataset data = open(kernels);
    const Peak& peak = workOf(data.profile(), 0).peak;
    EXPECT_EQ(peak.cores, 20);
    EXPECT_EQ(peak.megahertz, 1500);
    EXPECT_EQ(peak.flops(), 20 * 1500e6 * 8192);
    EXPECT_EQ(workOf(open(kernels, {"ascend910_9391"}).profile(), 0).peak.flops(), 24 * 1850e6 * 8192);
    EXPECT_EQ(workOf(open(kernels, {{}, 100}).profile(), 0).peak.flopsPerSecond[Precision::Float], 25e12);
    EXPECT_EQ(workOf(open({{"MatMul", "64,64;64,64", "64,64"}}).profile(), 0).peak.flops(), std::nullopt);
    EXPECT_THAT(english(failureOf([&] { open(kernels, {"910B"}); }).message()), mentions("910B2"));
}

TEST_F(Work, OfAGpuOperatorIsSharedByItsKernels) {
    const Dataset data = openGpu(
        {{"aten::addmm",
          R"("Input Dims":[[64],[128, 256],[256,64],[],[]],"Input type":["c10::Half","c10::Half","c10::Half","Scalar","]"])",
          {{"void at::native::vectorized_elementwise_kernel<4>()", 50},
           {"sm90_xmma_gemm_f16f16", 300},
           {"void splitKreduce_kernel<float>()", 100}}},
         {"aten::cudnn_convolution",
          R"("Input Dims":[[2,3,32,32],[8,3,3,3],[],[],[]],"Input type":["float","float"],)"
          R"("Concrete Inputs":["","","[1, 1]","[2, 2]","[1, 1]"])",
          {{"nameless_helper", 5}, {"nameless_main", 90}}},
         {"aten::_flash_attention_forward",
          R"("Input Dims":[[2,512,4,64],[2,512,2,64],[2,512,2,64]],"Input type":["c10::BFloat16"],)"
          R"("Concrete Inputs":["","","","","","512","512","0.","True"])",
          {{"void pytorch_flash::flash_fwd_kernel<Traits>()", 80}}}});
    using enum KernelClass;
    EXPECT_THAT(classesOf(data.profile(), 0), ElementsAre(Vector, Matmul, Matmul, Vector, Convolution, Attention));
    const std::span<const KernelWork> work = workOf(data.profile(), 0).kernels;
    EXPECT_FALSE(work[0].hasFlops());
    EXPECT_EQ(work[1].flops + work[2].flops, 2.0 * 128 * 256 * 64);
    EXPECT_NEAR(work[1].flops / work[2].flops, 3, 0.001);
    EXPECT_EQ(work[4].flops, 2.0 * 2 * 16 * 16 * 8 * 27);
    EXPECT_EQ(work[5].flops, 4.0 * 2 * 4 * 512 * 512 * 64 / 2);
    EXPECT_EQ(workOf(data.profile(), 0).peak.chip, "H100");
    EXPECT_EQ(workOf(openGpu({{"aten::mm", "", {{"ampere_sgemm", 5}}}}, "NVIDIA H2000").profile(), 0).peak.flops(),
              std::nullopt);
}

TEST_F(Work, OfATf32ProductIsTf32InAllItsKernels) {
    const Dataset data = openGpu({{"aten::mm",
                                   R"("Input Dims":[[128,256],[256,64]],"Input type":["float","float"])",
                                   {{"sm90_xmma_gemm_tf32", 300}, {"void splitKreduce_kernel<float>()", 100}}}});
    const std::span<const KernelWork> work = workOf(data.profile(), 0).kernels;
    EXPECT_THAT(work, Each(testing::Field(&KernelWork::precision, Precision::Hf32)));
    EXPECT_NEAR(work[0].timeAtPeak / work[1].timeAtPeak, 3, 0.001);
}

TEST_F(Work, OfACustomCubeKernelIsMissingAndNotNone) {
    const ShapedKernel custom{"Mine", "8,8;8,8", "8,8"};
    const ShapedKernel vector{.type = "Add", .core = "AI_VECTOR_CORE"};
    EXPECT_EQ(workOf(open({custom, vector}), {0, 0}).basis, WorkBasis::NoFormula);
    EXPECT_EQ(of({.type = "Mine", .core = "MIX_AIC"}).basis, WorkBasis::NoShapes);
    // This chip may run everything on one kind of core.
    EXPECT_EQ(of(custom).basis, WorkBasis::None);
}

TEST_F(Work, FindsAUsersChipWithOrWithoutItsMaker) {
    const Rules rules = loadRules(
        {write("mine.yaml", "version: 1\nwork: {chips: {Ascend910B4: {names: [Ascend999], cores: 20, mhz: 1500}}}")});
    for (const char* name : {"Ascend910B4", "910B4", "Ascend999"})
        EXPECT_EQ(requireChip(*rules.workRules, name).megahertz, 1500) << name;
}

TEST_F(Work, ClassesAreNotMisledByWordsInNames) {
    const std::vector<std::pair<QByteArray, int>> kernels{{"void fbgemm_gpu::permute_2D_data_kernel<int>()", 1},
                                                          {"void vllm::reshape_and_cache_flash_kernel<half>()", 1},
                                                          {"triton_poi_fused_addmm_attention_3", 1},
                                                          {"triton_tem_fused_mm_0", 1},
                                                          {"Cijk_Alik_Bljk_BBS_BH_MT64x64x64", 1},
                                                          {"igemm_fwd_gtcx3_nhwc_bf16", 1},
                                                          {"fmha_cutlassF_f16_aligned_64x64_rf_sm80", 1}};
    using enum KernelClass;
    EXPECT_THAT(classesOf(openGpu({{"my::op", "", kernels}}).profile(), 0),
                ElementsAre(Vector, Vector, Vector, Matmul, Matmul, Convolution, Attention));
}

TEST_F(Work, TakesChipsFormulasAndClassesFromRuleFiles) {
    const Rules rules = loadRules({write("mine.yaml", R"yaml(version: 1
kernels: {classes: {matmul: [SoftmaxProduct]}}
work:
  chips:
    Mine: {tflops: 2}
    910B4: {mhz: 1500}
  formulas:
    mine: {types: "Softmax*", flops: "2 * in0[-1] * (out0 + 1) / max(1, 2)", bytes: inputs - width(in0)}
)yaml")});
    Progress progress;
    const QString table = write("kernel_details.csv", fixture::shapedKernelTable({{"SoftmaxProduct", "3,5", "7,2"}}));
    const ProfilePtr profile = loadProfile(table, underRules({.givenPeak = {"mine"}}, rules), progress);
    EXPECT_THAT(classesOf(*profile, 0), ElementsAre(KernelClass::Matmul));
    const KernelWork& work = workOf(*profile, 0).kernels[0];
    EXPECT_EQ(work.flops, 75);
    EXPECT_EQ(work.bytes, 28);
    EXPECT_DOUBLE_EQ(work.timeAtPeak, 75 / 2000.0);
    EXPECT_EQ(requireChip(*rules.workRules, "910b4").cores, 20);
    EXPECT_EQ(requireChip(*rules.workRules, "910b4").megahertz, 1500);
    EXPECT_FALSE(openAlike(rules, loadRules()));
    EXPECT_TRUE(openAlike(loadRules(), loadRules()));
}

TEST_F(Work, RefusesRulesThatCannotWork) {
    for (const auto& [rule, cause] : std::vector<std::pair<QByteArray, QString>>{
             {"chips: {X: {cores: 20}}", "needs tflops"},
             {"chips: {X: {cores: 20, mhz: 1.8}}", "from 100"},
             {"chips: {X: {tflops: {fp17: 3}}}", "fp17"},
             {"formulas: {x: {flops: in0}}", "types or operators"},
             {"formulas: {x: {types: X}}", "family, flops or bytes"},
             {"formulas: {x: {types: X, flops: 2 * M}}", "\"m\""},
             {"formulas: {x: {types: X, flops: (in0}}", "is incomplete"},
             {"formulas: {x: {types: X, flops: " + QByteArray(5000, '(') + "}}", "too long"}})
        EXPECT_THAT(english(failureOf([&, text = rule] {
                                loadRules({write("bad.yaml", "version: 1\nwork:\n  " + text)});
                            }).message()),
                    mentions(cause));
}

} // namespace npulens
