#pragma once

#include <QStringList>

namespace npulens {

/// Lines of at most `width` terminal cells, broken at spaces and between Chinese characters. A width of 0 sets no
/// limit. The first line begins with `lead`, which is never broken, and the others with `indent` spaces. A path, an
/// address or a command stays on one line however long it is, so that it can be copied.
QStringList wrappedProse(const QString& text, int width, const QString& lead = {}, int indent = 0);

/// The same for a table's cell, in which no line may be wider than the column. Leading spaces indent every line.
QStringList wrappedCell(const QString& text, int width);

/// An ellipsis and as much of the text's end as fits into `width` cells.
QString endOfText(const QString& text, int width);

} // namespace npulens
