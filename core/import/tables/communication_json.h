#pragma once

#include "core/io/read_context.h"
#include "core/model/communication.h"

#include <map>

// Each reader throws Error if the file gives nothing.
namespace npulens {

using CallsByRank = std::map<std::int64_t, CallTable>;

/// communication.json, of a framework or of msprof.
CallTable readCallJson(const QString& path, ReadContext context);
/// communication_matrix.json, of a framework or of msprof.
LinkRecords readLinkJson(const QString& path, ReadContext context);

// The files of a cluster summary. Their outermost keys list members, which are added to `groups`.
CallsByRank readClusterCallJson(const QString& path, std::vector<ListedGroup>& groups, ReadContext context);
LinkRecords readClusterLinkJson(const QString& path, std::vector<ListedGroup>& groups, ReadContext context);

/// Ascending, from "(0, 2)".
QList<std::int32_t> parseMembers(const QString& text);

} // namespace npulens
