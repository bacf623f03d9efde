#pragma once

#include "core/render/path_mask.h"
#include "core/result/table.h"

#include <QJsonArray>

namespace npulens {

/// UTF-8 with a BOM and CRLF, which Excel opens in any locale. No cell is a formula.
QByteArray toCsv(const Table& table, Language language);
/// An object per row.
QJsonArray toJson(const Table& table, Language language);
QString toMarkdown(const Table& table, Language language, const PathMask& mask = PathMask());
/// Aligned for a terminal, where Chinese characters are two cells wide.
QString toPlainText(const Table& table, Language language);

/// Without control characters, which a terminal would obey.
QString printable(const QString& text);
QString escapedMarkdown(const QString& text);

} // namespace npulens
