#pragma once

#include "core/derive/structure/layer_spans.h"

namespace npulens {

/// The nn.Module calls that the host recorded around a rank's kernels.
class HostModules {
public:
    HostModules(const Profile& profile, const MainLine& line);

    /// Whether most of the matrix work has a module. Kernels that are replayed from a graph have none.
    bool coverModel() const { return m_coverModel; }
    /// Empty unless modules of a repeated class hold the model's work.
    LayerSpans layers(const std::vector<Phase>& phases) const;
    /// The classes from the model inward, without wrappers and without what tells one layer from another, so that a
    /// path is the same in every layer, rank and run. Siblings of one class are numbered, as in "Linear[1]".
    /// A kernel without modules has the path of its layer, if it is in one of layers().
    StringId pathOf(StackId modules, std::int64_t layer) const;

private:
    /// A module at one place in the model.
    struct Node {
        std::int32_t parent = noId;
        StringId instance = StringId::None;
        QString className;
        std::int32_t number = 0; ///< Among the instances of its class.
        std::vector<std::int32_t> children;
        Traits traits = 0; ///< Of all the kernels within it.
        std::int64_t matrices = 0;
        std::int32_t layer = noId;

        bool holdsLayers = false;
        StringId path = StringId::None;
    };

    std::int32_t nodeOf(StackId modules, bool isRecomputed);
    void findLayers();
    void makePaths();

    const Profile& m_profile;
    const MainLine& m_line;
    std::vector<Node> m_nodes; ///< In the order of their first kernels, so a parent comes before its children.
    QHash<quint32, std::int32_t> m_nodeOfStack;
    QHash<quint32, std::int32_t> m_firstNodeOfInstance;
    QHash<quint64, std::int32_t> m_childNodes;
    std::vector<std::int32_t> m_layerNodes;
    bool m_coverModel = false;
};

} // namespace npulens
