#pragma once

#include "core/query/cluster_selection.h"

namespace npulens {

/// The traffic of a selection, source by target. Both axes are the same, with the ranks of a host side by side.
struct LinkMatrix {
    struct Place {
        LinkEnd end;
        std::size_t group = 0; ///< Of an unresolved end.
        QString host;
        bool isRecorded = false; ///< Otherwise an empty row means that nothing is known.
    };
    struct Entry {
        int source = 0; ///< Indices into `axis`.
        int target = 0;
        StringId transport = StringId::None;
        double size = 0;
        double time = 0;

        std::optional<double> bandwidth() const { return time > 0 ? std::optional(size / time) : std::nullopt; }
    };

    std::vector<Place> axis;
    std::vector<Entry> entries; ///< One per link and transport, by source and target.

    /// Whether `link` of the group `group` is what `entry` sums.
    bool holds(const Entry& entry, const Link& link, std::size_t group) const;
    /// Empty if the link carries nothing here.
    std::optional<std::size_t> find(LinkEnd source, LinkEnd target) const;
};

LinkMatrix linkMatrix(const Profile& profile, const ClusterSelection& selection);
/// The values that ClusterSelection::name can take for the matrix: totals first, then examples, then single operators.
/// A single operator belongs to one group, and is listed only when that group is chosen.
std::vector<StringId> matrixRowNames(const Profile& profile, const ClusterSelection& selection);

} // namespace npulens
