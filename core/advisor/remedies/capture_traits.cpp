#include "core/advisor/remedies/capture_traits.h"

#include "core/base/format.h"
#include "core/base/wildcards.h"
#include "core/derive/derived.h"
#include "core/model/by_string.h"
#include "core/model/operator_names.h"

#include <QVersionNumber>

namespace npulens {
namespace {

/// MindSpore names a kernel by its place in the network.
bool isMindSporeName(std::string_view name) {
    return name.starts_with("Default/") || name.starts_with("Gradients/") || name.starts_with("Kernel::KernelLaunch") ||
           name.starts_with("PynativeFramework::");
}

Framework findFramework(const Profile& profile, const Rank& rank) {
    if (rank.info.isGpu)
        return Framework::TorchGpu;
    if (rank.info.framework == "MindSpore")
        return Framework::MindSpore;
    if (rank.info.framework == "torch_npu")
        return Framework::TorchNpu;
    constexpr qsizetype sample = 1000;
    const auto names = std::span(rank.kernels.name).first(std::min(sample, rank.kernels.size()));
    return std::ranges::any_of(names, [&](StringId name) { return isMindSporeName(profile.strings->view(name)); })
               ? Framework::MindSpore
               : Framework::Unknown;
}

struct Frameworks {
    QHash<std::int64_t, Framework> ofRank;
    Framework ofJob = Framework::Unknown;
};

/// Every remedy of every rank asks.
Frameworks findFrameworks(const Profile& profile) {
    Frameworks found;
    for (const Rank& rank : profile.ranks) {
        const Framework own = found.ofRank[rank.id] = findFramework(profile, rank);
        found.ofJob = found.ofJob != Framework::Unknown ? found.ofJob : own;
    }
    return found;
}

} // namespace

QString firstDtype(const QString& cell) {
    return canonicalDtype(cell.section(';', 0, 0));
}

Framework frameworkOf(const Profile& profile, const Rank& rank) {
    return derived<findFrameworks>(profile).ofRank.value(rank.id, Framework::Unknown);
}

Framework frameworkOf(const Profile& profile) {
    return derived<findFrameworks>(profile).ofJob;
}

bool holdsOn(const std::optional<Validity>& validity, const Profile& profile, const Rank& rank,
             const AdviceSettings& settings) {
    if (!validity)
        return true;
    const Framework own = frameworkOf(profile, rank);
    const Framework framework = own != Framework::Unknown ? own : frameworkOf(profile);
    const QString& wanted = validity->framework;
    if ((framework == Framework::TorchGpu && !wanted.isEmpty() && wanted != "PyTorch") ||
        (framework == Framework::MindSpore ? wanted == "torch_npu" || wanted == "PyTorch" : wanted == "MindSpore"))
        return false;
    const QVersionNumber version = QVersionNumber::fromString(rank.info.frameworkVersion);
    if (!version.isNull() && version < QVersionNumber::fromString(validity->from).normalized())
        return false;
    const auto cann = settings.cannVersion ? settings.cannVersion : CannVersion::parse(rank.info.cannVersion);
    return !cann || cann >= CannVersion::parse(validity->cannFrom);
}

bool CaptureTraits::has(const QString& trait) {
    if (!m_known.contains(trait))
        m_known.insert(trait, shows(trait));
    return m_known.value(trait);
}

bool CaptureTraits::shows(const QString& trait) {
    const auto isAclnn = [this](const Kind& kind) {
        return m_data.profile().strings->view(kind.name).starts_with("aclnn");
    };
    if (trait == "graphs")
        return runsGraphs();
    if (trait == "training")
        return trains();
    if (trait == "precompiled-kernels") {
        // With compilation on, only the few operators that cannot be compiled run as aclnn kernels.
        std::int64_t count = 0;
        for (const Kind& kind : kinds())
            count += isAclnn(kind) ? kind.count : 0;
        return 4 * count > m_rank.kernels.size();
    }
    if (trait == "internal-formats" || trait == "inner-layouts")
        return hasKernel([&, isInner = trait == "inner-layouts"](const Kind& kind) {
            return isAclnn(kind) == isInner && typeOf(kind) == "TransData";
        });
    if (trait == "float32-products")
        return shareOfProducts({"FLOAT"}) > 0.5;
    if (trait == "narrow-products")
        return shareOfProducts({"BF16", "FLOAT16", "INT8"}) > 0.5;
    if (trait == "task-queue-2")
        // Only that level keeps an allocator for workspaces.
        return m_rank.info.environment.value("TASK_QUEUE_ENABLE").trimmed() == "2" ||
               (m_rank.memory && std::ranges::any_of(m_rank.memory->components, [](const ComponentMemory& component) {
                    return component.name == "WORKSPACE";
                }));
    if (trait == "expandable-segments") {
        const QString options = m_rank.info.environment.value("PYTORCH_NPU_ALLOC_CONF");
        return m_rank.info.environment.contains("PYTORCH_NPU_ALLOC_CONF")
                   ? QString(options).remove(' ').contains("expandable_segments:True")
                   : hasEvent(&Activity::runtimeCalls, {"aclrtMapMem", "aclrtUnmapMem", "aclrtFreePhysical"});
    }
    if (trait == "loader-workers")
        return hasEvent(&Activity::operators, {"*_MultiProcessingDataLoaderIter*"});
    if (trait == "fused-optimizer")
        return hasEvent(&Activity::operators, {"Optimizer.step#NpuFused*"});
    return false;
}

QString CaptureTraits::kernelLike(const QStringList& patterns) {
    if (patterns.isEmpty())
        return {};
    const Wildcards fits(patterns);
    const auto found = std::ranges::find_if(
        kinds(), [&](const Kind& kind) { return fits(typeOf(kind)) || fits(m_data.text(kind.name)); });
    if (found == kinds().end())
        return {};
    const QString type = typeOf(*found);
    return type.isEmpty() ? m_data.text(found->name) : type;
}

QString CaptureTraits::typeOf(const Kind& kind) const {
    return kind.type != StringId::None ? m_data.text(kind.type) : typeInName(m_data.text(kind.name));
}

const std::vector<CaptureTraits::Kind>& CaptureTraits::kinds() {
    if (!m_kinds) {
        m_kinds.emplace();
        const KernelTable& kernels = m_rank.kernels;
        QHash<quint64, std::size_t> places;
        for (qsizetype row = 0; row < kernels.size(); ++row) {
            const quint64 key = static_cast<quint64>(kernels.name[row]) << 32 | static_cast<quint64>(kernels.type[row]);
            std::size_t& place = places[key];
            if (place == 0) {
                m_kinds->push_back({kernels.name[row], kernels.type[row]});
                place = m_kinds->size();
            }
            ++(*m_kinds)[place - 1].count;
        }
    }
    return *m_kinds;
}

bool CaptureTraits::hasKernel(const std::function<bool(const Kind&)>& passes) {
    return std::ranges::any_of(kinds(), passes);
}

bool CaptureTraits::hasEvent(std::vector<HostEvent> Activity::*list, const QStringList& patterns) const {
    if (!m_rank.activity)
        return false;
    const Wildcards fits(patterns);
    ByString<std::uint8_t> seen;
    return std::ranges::any_of(*m_rank.activity.*list, [&](const HostEvent& event) {
        return std::exchange(seen[event.name], 1) == 0 && fits(m_data.text(event.name));
    });
}

bool CaptureTraits::runsGraphs() {
    // Outside a graph, MindSpore's names have no cell between "Default" and the operator.
    return std::ranges::any_of(m_rank.kernels.graph, [](std::int64_t graph) { return graph != noId; }) ||
           hasEvent(&Activity::runtimeCalls, {"aclmdlRIExecute*", "aclmdlExecute*", "cudaGraphLaunch*"}) ||
           hasKernel([this](const Kind& kind) {
               const std::string_view name = m_data.profile().strings->view(kind.name);
               return isMindSporeName(name) && std::ranges::count(name, '/') > 1;
           });
}

bool CaptureTraits::trains() {
    return std::ranges::any_of(m_rank.kernels.stackOrigin, [](StackOrigin origin) { return origin.backward; }) ||
           !kernelLike({"*Grad", "*GradV?", "*Backward*", "*Backprop*", "Apply*Adam*", "Gradients/*"}).isEmpty() ||
           hasEvent(&Activity::operators, {"Optimizer.step#*", "autograd::engine::*"});
}

double CaptureTraits::shareOfProducts(const QStringList& dtypes) const {
    const KernelTable& kernels = m_rank.kernels;
    QHash<std::pair<quint32, quint32>, Ns> times;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        times[{static_cast<quint32>(kernels.type[row]), static_cast<quint32>(kernels.inputDtypes[row])}] +=
            kernels.duration[row];
    const Wildcards isProduct({"*MatMul*", "Conv2D*", "Conv3D*", "Gemm*"});
    Ns all = 0;
    Ns fitting = 0;
    for (auto time = times.cbegin(); time != times.cend(); ++time) {
        if (isProduct(m_data.text(static_cast<StringId>(time.key().first)))) {
            all += *time;
            fitting += dtypes.contains(firstDtype(m_data.text(static_cast<StringId>(time.key().second)))) ? *time : 0;
        }
    }
    return shareOf(fitting, all);
}

} // namespace npulens
