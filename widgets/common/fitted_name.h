#pragma once

#include <QStringList>

class QFontMetrics;

namespace npulens {

/// `name` in at most `width` pixels, cut so that it can be told from its `neighbours`.
QString fittedName(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics, int width);

} // namespace npulens
