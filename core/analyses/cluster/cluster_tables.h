#pragma once

#include "core/derive/cluster/type_spread.h"
#include "core/query/link_matrix.h"
#include "core/result/table.h"

namespace npulens {

struct OperationRef {
    std::size_t group = 0;
    const Operation* operation = nullptr;
};

/// The operators of a selection. A name that is a row of the matrix selects its family, or its examples.
std::vector<OperationRef> selectOperations(const Profile& profile, const ClusterSelection& selection);
Table operationTable(const Profile& profile, std::span<const OperationRef> operations);
/// A row per member with its sums over `operations`. A member that recorded none has empty cells.
Table callTable(const Profile& profile, std::span<const OperationRef> operations);
/// The packet sizes of `operations`, per transport.
Table packetTable(const Profile& profile, std::span<const OperationRef> operations);

/// A row per entry of the matrix.
Table linkTable(const Profile& profile, const LinkMatrix& matrix);

struct LinkRef {
    std::size_t group = 0;
    const Link* link = nullptr;
};

/// What the profiler recorded of one entry: its totals and its example operators.
std::vector<LinkRef> linksBehind(const Profile& profile, const ClusterSelection& selection, const LinkMatrix& matrix,
                                 std::size_t entry);
Table linkOperatorTable(const Profile& profile, std::span<const LinkRef> links);

Table typeSpreadTable(std::span<const TypeSpread> spreads);

} // namespace npulens
