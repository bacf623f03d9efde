#include "core/result/brief_cells.h"

#include "core/base/format.h"

#include <QRegularExpression>

namespace npulens {

QString briefKernelName(const QString& name) {
    constexpr qsizetype longest = 48;
    static const QRegularExpression filler(R"(^void |\(anonymous namespace\)::|\b\w+::)");
    return elided(demangled(name).remove(filler), longest);
}

QString briefShapes(const QString& shapes) {
    constexpr qsizetype shown = 3;
    const QStringList tensors = shapes.split(';', Qt::SkipEmptyParts);
    return formatShapes(tensors.mid(0, shown).join(';')) + (tensors.size() > shown ? ";…" : "");
}

} // namespace npulens
