#pragma once

#include "core/derive/dataset.h"
#include "core/derive/replay/critical_path.h"
#include "core/derive/steps/call_steps.h"

namespace npulens {

enum class PathKind : std::uint8_t { Compute, Communication, Host, Other };
inline const QStringList pathKindKeys{"compute", "communication", "host", "other"};
Text pathKindTitle(PathKind kind);
/// 0xRRGGBB
std::uint32_t pathKindColour(PathKind kind);

PathKind kindOfPiece(const JobGraph& graph, const PathPiece& piece);
/// What a piece is that is no kernel and no transfer, in a few words; for those, the title of their kind.
Text titleOfPiece(const JobGraph& graph, const PathPiece& piece);
/// The same for pieces of one kind and title.
int otherWorkKey(const JobGraph& graph, const PathPiece& piece);

/// The time on the path of the pieces that are alike in all but their time.
struct PathPart {
    PathKind kind = PathKind::Other;
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    QString type;           ///< Of the kernel or operator, or a key for anything else.
    Text title;             ///< Of the type.
    std::int64_t layer = noId;
    StringId line = StringId::None;
    bool isKernel = false; ///< Or an operator, with a row of its rank's kernel table.
    Ns time = 0;
};

/// Means over the chosen steps, which sum to the measured step exactly.
std::vector<PathPart> pathParts(const Dataset& data, const Steps& steps);

} // namespace npulens
