#include "widgets/common/fitted_name.h"

#include "core/base/name_cutter.h"

#include <QFontMetrics>

namespace npulens {

QString fittedName(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics, int width) {
    // No letter is narrower than two pixels, and measuring a thousand of them is slow.
    qsizetype tooLong = std::min<qsizetype>(name.size(), width / 2 + 1);
    if (tooLong == name.size() && metrics.horizontalAdvance(name) <= width)
        return name;
    const NameCutter cutter(name, neighbours);
    QString best;
    for (qsizetype fitting = 0; fitting + 1 < tooLong;) {
        const qsizetype length = (fitting + tooLong) / 2;
        if (QString tried = cutter.cut(length); metrics.horizontalAdvance(tried) <= width) {
            best = std::move(tried);
            fitting = length;
        } else {
            tooLong = length;
        }
    }
    return best;
}

} // namespace npulens
