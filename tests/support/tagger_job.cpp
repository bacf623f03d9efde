#include "tests/support/tagger_job.h"

#include "tests/support/cluster_fixture.h"
#include "tests/support/schedule.h"

#include <random>

#include <QJsonDocument>

namespace npulens::fixture {
namespace {

constexpr int stepCount = 3;

QString own(int line, const char* function) {
    return QString("/synthetic/sample/train.py(%1): %2").arg(line).arg(function);
}

QString torch(const char* frame) {
    return QString("/opt/lib/python3.11/site-packages/torch/") + frame;
}

std::vector<Kernel> trainingStep() {
    const QString call = torch("nn/modules/module.py(1762): _call_impl");
    const auto inModel = [&](int line, const QStringList& inner = {}) {
        return inner + QStringList{own(line, "forward"), call, torch("nn/parallel/distributed.py(1643): forward"), call,
                                   own(35, "train")};
    };
    const auto inLoss = [](int line, const QStringList& inner = {}) {
        return inner + QStringList{own(line, "weighted_loss"), own(36, "train")};
    };
    const QStringList linear{torch("nn/modules/linear.py(125): forward"), call};
    const QStringList counting{own(28, "count_correct"), own(39, "train")};
    const QStringList optimizer{torch("optim/sgd.py(125): step"), own(38, "train")};
    const QString vector = "AI_VECTOR_CORE";
    const QString states = "8192,4096";
    const auto backward = [](Kernel kernel, int forward) {
        kernel.forward = forward;
        return kernel;
    };
    Kernel allReduce{"hcom_allReduce_", 1'500'000, "HCCL"};
    allReduce.gap = -400'000;
    allReduce.stream = 4;
    allReduce.pieces = {{12'500'992, 600'000}};
    std::vector<Kernel> kernels{
        {"MatMulV2", 1'180'000, "AI_CORE", inModel(14, linear), "FLOAT;FLOAT;FLOAT", "FLOAT",
         "8192,1024;4096,1024;4096", states},
        {"Gelu", 260'000, vector, inModel(15), "FLOAT", "FLOAT", states, states},
        {"IndexPut", 1'420'000, "AI_CPU", inModel(16), "FLOAT;BOOL;FLOAT", "FLOAT", states + ";8192;", states},
        {"MatMulV2", 190'000, "AI_CORE", inModel(17, linear), "FLOAT;FLOAT;FLOAT", "FLOAT", states + ";64,4096;64",
         "8192,64"},
        {"Equal", 9'000, vector, inLoss(22), "INT64;INT64", "BOOL", "8192;", "8192"},
        {"IndexPut", 1'760'000, "AI_CPU", inLoss(22), "DOUBLE;BOOL;DOUBLE", "DOUBLE", "8192;8192;", "8192"},
        {"LogSoftmaxV2", 64'000, vector, inLoss(23, {torch("nn/functional.py(3494): cross_entropy")}), "FLOAT", "FLOAT",
         "8192,64", "8192,64"},
        {"Cast", 130'000, "AI_CPU", inLoss(24), "DOUBLE", "FLOAT", "8192", "8192"},
        {"ReduceMean", 21'000, "MIX_AIV", inLoss(24), "FLOAT", "FLOAT", "8192", "1"},
        backward({"LogSoftmaxGrad", 58'000, vector, {}, "FLOAT;FLOAT", "FLOAT", "8192,64;8192,64", "8192,64"}, 6),
        backward({"MatMulV2", 370'000, "AI_CORE", {}, "FLOAT;FLOAT", "FLOAT", "8192,64;64,4096", states}, 3),
        backward({"IndexPut", 640'000, "AI_CPU", {}, "FLOAT;BOOL;FLOAT", "FLOAT", states + ";8192;", states}, 2),
        backward({"GeluGrad", 390'000, vector, {}, "FLOAT;FLOAT", "FLOAT", states + ';' + states, states}, 1),
        backward({"MatMulV2", 2'300'000, "AI_CORE", {}, "FLOAT;FLOAT", "FLOAT", states + ";8192,1024", "4096,1024"}, 0),
        allReduce,
        {"ForeachAddList", 310'000, vector, optimizer, "FLOAT;FLOAT", "FLOAT", "4096,1024;4096,1024", "4096,1024"},
        {"ArgMaxV2", 33'000, vector, counting, "FLOAT", "INT64", "8192,64", "8192"},
        {"NonZero", 240'000, "AI_CPU", counting, "BOOL", "INT64", "8192", "5120,1"},
    };
    for (int index = 0; index < 4; ++index)
        kernels[index].modules = {"DistributedDataParallel_0", "Tagger_0"};
    kernels[0].modules << "Linear_0";
    kernels[3].modules << "Linear_1";
    for (const auto& [index, megabytes] : {std::pair(0, 128), {1, 128}, {3, 2}, {6, 2}, {10, 128}, {12, 128}, {13, 16}})
        kernels[index].outputMegabytes = megabytes;
    return kernels;
}

} // namespace

Capture taggerRank(int rank) {
    Capture capture{
        .rank = rank, .device = rank, .rangeName = "iteration", .hostWaitsForDevice = true, .megahertz = {{0, 1800}}};
    // The engine's output is fixed by the standard; that of the distributions is not.
    std::mt19937 random(rank + 1);
    for (int step = 0; step < stepCount; ++step) {
        for (Kernel& kernel : capture.steps.emplace_back(trainingStep())) {
            kernel.duration = kernel.duration * static_cast<int>(940 + random() % 60 + random() % 60) / 1000;
            kernel.busyRatio = static_cast<double>(55 + random() % 35) / 100;
        }
    }
    return capture;
}

void writeTaggerJob(const QString& folder) {
    writeFile(folder + "/train.py", readFile(NPULENS_SOURCE_DIR "/tests/support/tagger_train.py"));
    const Group everyone{"group_name_0", "dp", {0, 1, 2, 3}, "allReduce", "HCCS", 25};
    for (int rank = 0; rank < taggerRanks; ++rank) {
        const Capture capture = taggerRank(rank);
        const QString own = folder + "/rank" + QString::number(rank) + "_ascend_pt";
        RankLog log{rank};
        for (const Launch& launch : schedule(capture).launches) {
            const auto milliseconds = [](qint64 time) { return static_cast<double>(time) / 1e6; };
            if (launch.isCommunication())
                log.calls.push_back(
                    {everyone, launch.kernel.name, launch.step, milliseconds(launch.device.start - capture.start),
                     milliseconds(launch.kernel.duration), milliseconds(launch.kernel.duration * 9 / 10)});
        }
        writeText(capture, own);
        writeCalls(log, own, Export::Text);
        writeFile(
            own + "/profiler_metadata.json",
            QJsonDocument(QJsonObject{{"synthetic", true}, {"parallel_group_info", declaredGroups(log)}}).toJson());
    }
}

} // namespace npulens::fixture
