#include "tests/support/schedule.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <map>
#include <set>
#include <stdexcept>

namespace npulens::fixture {
namespace {

constexpr qint64 hostTimePerLaunch = 30'000;

/// Looks at each stretch between two kernel edges on its own.
void measureSteps(Schedule& plan) {
    std::set<qint64> edges;
    for (const Launch& launch : plan.launches)
        edges.insert({launch.device.start, launch.device.end});
    for (auto edge = edges.begin(); edge != edges.end() && std::next(edge) != edges.end(); ++edge) {
        int step = 0;
        std::size_t part = 2;
        for (const Launch& launch : plan.launches) {
            if (launch.device.start <= *edge)
                step = std::max(step, launch.step);
            if (launch.device.start <= *edge && *edge < launch.device.end)
                part = std::min<std::size_t>(part, launch.isCommunication() ? 1 : 0);
        }
        plan.steps[step - plan.steps.front().id].computeCommunicationIdle[part] += *std::next(edge) - *edge;
    }
}

void planMemory(const Capture& capture, Schedule& plan) {
    for (std::size_t step = 0; step < capture.memory.size(); ++step) {
        const qint64 time = plan.steps[step].host.end - 1;
        plan.memory.emplace_back(time, capture.memory[step]);
        plan.blocks.insert(plan.blocks.end(), {{"aten::kept", 1024, time}, {"aten::freed", 4096, time, time}});
    }
    std::map<qint64, qint64> changes;
    for (const Launch& launch : plan.launches) {
        if (launch.kernel.outputMegabytes == 0)
            continue;
        const auto backward = std::ranges::find(plan.launches, launch.id, &Launch::forwardId);
        const Block block{launch.outerName(), launch.kernel.outputMegabytes * 1024, launch.outerOperator.start + 500,
                          backward != plan.launches.end() ? backward->outerOperator.end
                                                          : plan.steps[launch.step - capture.firstStep].host.end - 1};
        plan.blocks.push_back(block);
        changes[block.allocated] += launch.kernel.outputMegabytes;
        changes[*block.released] -= launch.kernel.outputMegabytes;
    }
    // The weights were there before the capture.
    MemoryLevel level{100, 100};
    for (const auto& [time, change] : changes) {
        level.allocatedMegabytes += change;
        level.reservedMegabytes = std::max(level.reservedMegabytes, (level.allocatedMegabytes + 19) / 20 * 20);
        plan.memory.emplace_back(time, level);
    }
}

} // namespace

QString Launch::taskType() const {
    return QHash<QString, QString>{
        {"AI_CPU", "KERNEL_AICPU"}, {"AI_CORE", "KERNEL_AICORE"}, {"AI_VECTOR_CORE", "KERNEL_AIVEC"}}
        .value(kernel.core, kernel.core);
}

std::vector<std::pair<QString, Span>> Launch::functions() const {
    static const QRegularExpression installPath("^.*/(site-packages|sample)/");
    std::vector<std::pair<QString, Span>> result;
    for (qsizetype depth = kernel.stack.size(); depth > 0; --depth)
        result.emplace_back(QString(kernel.stack[depth - 1]).remove(installPath),
                            Span{outerOperator.start - depth * 10, outerOperator.end + depth * 10});
    qint64 inset = 10;
    for (const QString& module : kernel.modules) {
        result.emplace_back("nn.Module: " + module, Span{outerOperator.start - --inset, 0});
        result.back().second.end = outerOperator.end + inset;
    }
    return result;
}

Schedule schedule(const Capture& capture) {
    Schedule plan;
    qint64 host = capture.start;
    qint64 device = capture.start;
    for (const std::vector<Kernel>& kernels : capture.steps) {
        Step step{capture.firstStep + static_cast<int>(plan.steps.size()), {host}};
        const int firstId = static_cast<int>(plan.launches.size());
        for (const Kernel& kernel : kernels) {
            Launch launch{kernel, static_cast<int>(plan.launches.size()), step.id};
            if (kernel.name.isEmpty())
                launch.kernel.name = launch.isCommunication()
                                         ? kernel.type + "_412_" + QString::number(launch.id) + "_1"
                                         : "aclnn" + kernel.type + '_' + kernel.type +
                                               (kernel.core == "AI_CPU" ? "AiCpu_" : "AiCore_") + kernel.type;
            if (kernel.forward)
                launch.forwardId = firstId + *kernel.forward;
            launch.thread = kernel.stack.isEmpty() ? backwardThread : mainThread;
            launch.outerOperator = {host + 5'000, host + 20'000};
            launch.innerOperator = {host + 7'000, host + 18'000};
            launch.enqueue = {host + 9'000, host + 11'000};
            launch.dequeue = {host + 21'000, host + 26'000};
            launch.runtimeCall = capture.taskQueue ? Span{host + 22'000, host + 24'000} : launch.enqueue;
            const qint64 start = std::max(device + kernel.gap, host + 27'000);
            launch.device = {start, start + kernel.duration};
            device = std::max(device, launch.device.end);
            host += hostTimePerLaunch;
            plan.launches.push_back(launch);
        }
        host = capture.hostWaitsForDevice ? std::max(host, device) : host;
        step.host.end = host;
        host += capture.hostWaitsForDevice ? 900'000 : 1'000;
        plan.steps.push_back(step);
    }
    measureSteps(plan);
    planMemory(capture, plan);
    return plan;
}

void writeDescriptions(const Capture& capture, const Schedule& schedule, const QString& folder) {
    const QJsonObject level{{"_profiler_level", capture.kernelLabels ? "Level1" : "Level0"}};
    QJsonObject info{{"config", QJsonObject{{"experimental_config", level}}},
                     {"end_info", QJsonObject{{"collectionTimeEnd", schedule.steps.back().host.end}}}};
    QJsonObject environment;
    for (const QString& name : capture.environment.keys())
        environment.insert(name, capture.environment[name]);
    if (!environment.isEmpty())
        writeFile(folder + "/profiler_metadata.json",
                  QJsonDocument(QJsonObject{{"ENV_VARIABLES", environment}}).toJson());
    if (capture.cubeCores) {
        const QJsonObject device{
            {"ai_core_num", *capture.cubeCores}, {"aiv_num", *capture.cubeCores * 2}, {"aic_frequency", "1800"}};
        writeFile(folder + "/PROF_1/device_0/info.json.0",
                  QJsonDocument(QJsonObject{{"DeviceInfo", QJsonArray{device}}}).toJson());
    }
    if (!capture.cannVersion.isEmpty())
        info.insert("cann_version", capture.cannVersion);
    if (capture.rank)
        info.insert("rank_id", *capture.rank);
    writeFile(folder + "/profiler_info" + (capture.rank ? '_' + QString::number(*capture.rank) : QString()) + ".json",
              QJsonDocument(info).toJson());
}

void writeFile(const QString& path, const QByteArray& content) {
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        throw std::runtime_error("cannot write " + path.toStdString());
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("cannot read " + path.toStdString());
    return file.readAll();
}

} // namespace npulens::fixture
