#include "core/derive/structure/host_modules.h"

#include <QSet>

namespace npulens {
namespace {

/// It comes and goes with the way in which a model is run.
bool isWrapperClass(const QString& name) {
    return name.endsWith("DataParallel") || name.endsWith("Wrapper") || name == "Float16Module" ||
           name == "OptimizedModule" || name == "DeepSpeedEngine";
}

bool isContainerClass(const QString& name) {
    return isWrapperClass(name) || name.endsWith("Sequential") || name.endsWith("List") || name.endsWith("Model") ||
           name.endsWith("LM");
}

} // namespace

HostModules::HostModules(const Profile& profile, const MainLine& line) : m_profile(profile), m_line(line) {
    const KernelTable& table = line.table;
    for (qsizetype row = 0; row < table.size(); ++row)
        if (table.modules[row] != StackId::None)
            nodeOf(table.modules[row], goesBack(table.hostPhase[row]));
    if (m_nodes.empty())
        return;
    std::int64_t work = 0;
    std::int64_t covered = 0;
    for (const LineKernel& kernel : line.kernels) {
        const int counts = static_cast<int>(kernel.has(trait::matrix | trait::attention));
        work += counts;
        if (const StackId modules = table.modules[kernel.row]; modules != StackId::None) {
            Node& node = m_nodes[m_nodeOfStack.value(static_cast<quint32>(modules))];
            node.traits |= kernel.traits;
            node.matrices += counts;
            covered += counts;
        }
    }
    m_coverModel = 4 * covered >= work;
    for (auto node = m_nodes.rbegin(); node != m_nodes.rend(); ++node)
        if (node->parent != noId) {
            m_nodes[node->parent].traits |= node->traits;
            m_nodes[node->parent].matrices += node->matrices;
        }
    findLayers();
    makePaths();
}

std::int32_t HostModules::nodeOf(StackId modules, bool isRecomputed) {
    if (const auto known = m_nodeOfStack.constFind(static_cast<quint32>(modules)); known != m_nodeOfStack.cend())
        return *known;
    const StackId caller = m_profile.stacks->caller(modules);
    const StringId instance = m_profile.stacks->frame(modules);
    const std::int32_t parent =
        caller != StackId::None ? nodeOf(caller, isRecomputed) : static_cast<std::int32_t>(noId);
    const quint64 key = static_cast<quint64>(parent + 1) << 32 | static_cast<quint64>(instance);
    // Recomputation calls a module from outside the model.
    std::int32_t index = parent == noId && isRecomputed
                             ? m_firstNodeOfInstance.value(static_cast<quint32>(instance), noId)
                             : m_childNodes.value(key, noId);
    if (index == noId) {
        index = static_cast<std::int32_t>(m_nodes.size());
        const QString name = m_profile.strings->text(instance).section(':', 1).trimmed();
        bool isNumbered = false;
        const int number = name.section('_', -1).toInt(&isNumbered);
        QString className = isNumbered ? name.section('_', 0, -2) : name;
        // FSDP makes a subclass of what it shards.
        if (className.startsWith("FSDP") && className.size() > 4)
            className.remove(0, 4);
        m_nodes.push_back({.parent = parent, .instance = instance, .className = className, .number = number});
        if (parent != noId)
            m_nodes[parent].children.push_back(index);
        m_childNodes.insert(key, index);
        if (!m_firstNodeOfInstance.contains(static_cast<quint32>(instance)))
            m_firstNodeOfInstance.insert(static_cast<quint32>(instance), index);
    }
    m_nodeOfStack.insert(static_cast<quint32>(modules), index);
    return index;
}

/// The layers are the outermost blocks that hold no row of blocks themselves.
void HostModules::findLayers() {
    const bool hasAttention = m_line.any(0, m_line.size(), trait::attention);
    QHash<QString, int> instances;
    QSet<QString> blocks;
    for (const Node& node : m_nodes) {
        ++instances[node.className];
        if (!node.children.empty() && node.matrices >= 2 && !isContainerClass(node.className) &&
            (!hasAttention || (node.traits & trait::attention) != 0))
            blocks.insert(node.className);
    }
    blocks.removeIf([&](const QString& name) { return instances.value(name) < 2; });
    // Self and cross attention are two blocks of one layer, which is why a row's blocks need an activation.
    QSet<QString> rows;
    QSet<std::pair<std::int32_t, QString>> held;
    for (const Node& node : m_nodes) {
        if (!blocks.contains(node.className) || (hasAttention && (node.traits & trait::activation) == 0))
            continue;
        for (std::int32_t outer = node.parent; outer != noId; outer = m_nodes[outer].parent) {
            if (held.contains({outer, node.className}))
                rows.insert(m_nodes[outer].className);
            held.insert({outer, node.className});
        }
    }

    for (std::int32_t index = 0; index < std::ssize(m_nodes); ++index) {
        Node& node = m_nodes[index];
        if (node.parent != noId && m_nodes[node.parent].layer != noId) {
            node.layer = m_nodes[node.parent].layer;

        } else if (blocks.contains(node.className) && !rows.contains(node.className)) {
            node.layer = static_cast<std::int32_t>(m_layerNodes.size());
            m_layerNodes.push_back(index);
            for (std::int32_t outer = index; outer != noId; outer = m_nodes[outer].parent)
                m_nodes[outer].holdsLayers = true;
        }
    }
}

void HostModules::makePaths() {
    // By parent and class: the numbers of the instances there.
    std::map<std::pair<std::int32_t, QString>, std::vector<std::int32_t>> siblings;
    for (const Node& node : m_nodes)
        siblings[{node.parent, node.className}].push_back(node.number);
    for (auto& [place, numbers] : siblings)
        std::ranges::sort(numbers);
    for (Node& node : m_nodes) {
        node.path = node.parent != noId ? m_nodes[node.parent].path : StringId::None;
        if (isWrapperClass(node.className))
            continue;
        QString path = m_profile.strings->text(node.path) + (node.path != StringId::None ? "/" : "") + node.className;
        const std::vector<std::int32_t>& numbers = siblings[{node.parent, node.className}];
        if (numbers.size() > 1 && !node.holdsLayers)
            path += QString("[%1]").arg(std::ranges::lower_bound(numbers, node.number) - numbers.begin());
        node.path = m_profile.strings->intern(path.toStdString());
    }
}

StringId HostModules::pathOf(StackId modules, std::int64_t layer) const {
    if (modules != StackId::None)
        return m_nodes[m_nodeOfStack.value(static_cast<quint32>(modules))].path;
    return layer != noId ? m_nodes[m_layerNodes[layer]].path : StringId::None;
}

LayerSpans HostModules::layers(const std::vector<Phase>& phases) const {
    LayerSpans spans;
    std::int64_t attention = 0;
    std::int64_t attentionInLayers = 0;
    std::int32_t lastBackward = noId;
    for (LineIndex index = 0; index < m_line.size() && m_coverModel; ++index) {
        const LineKernel& kernel = m_line[index];
        const StackId modules = m_line.table.modules[kernel.row];
        const Node* node =
            modules != StackId::None ? &m_nodes[m_nodeOfStack.value(static_cast<quint32>(modules))] : nullptr;
        attention += static_cast<int>(kernel.has(trait::attention));
        if (node == nullptr || node->layer == noId || phases[index] == Phase::Optimizer)
            continue;
        attentionInLayers += static_cast<int>(kernel.has(trait::attention));
        const Phase phase = phases[index];
        bool opensPass = true;
        if (!spans.empty()) {
            LayerSpan& last = spans.back();
            const bool isParted = m_line.any(last.end, index + 1, followsBreak);
            // Context parallelism sends within a layer, so the layer must also begin anew.
            if (last.layer == node->layer && last.phase == phase &&
                !(isParted && kernel.type == m_line[last.begin].type)) {
                last.end = index + 1;
                continue;
            }
            opensPass = goesBack(phase) != goesBack(last.phase) || isParted ||
                        (phase == Phase::Forward ? node->layer <= last.layer
                                                 : lastBackward != noId && node->layer > lastBackward);
            // Gradients are summed up outside any module.
            if (!opensPass && last.phase == Phase::Backward && !m_line.any(last.end, index, trait::matrix))
                last.end = index;
        }
        lastBackward = phase == Phase::Backward ? node->layer
                       : opensPass              ? static_cast<std::int32_t>(noId)
                                                : lastBackward;
        spans.push_back({index, index + 1, phase, opensPass, node->layer,
                         m_profile.strings->intern(m_nodes[m_layerNodes[node->layer]].className.toStdString())});
    }
    return 10 * attentionInLayers >= 9 * attention ? spans : LayerSpans();
}

} // namespace npulens
