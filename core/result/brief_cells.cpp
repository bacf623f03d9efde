#include "core/result/brief_cells.h"

#include "core/base/format.h"
#include "core/base/name_cutter.h"

#include <algorithm>

namespace npulens {

QString briefKernelName(const QString& name, const QStringList& neighbours) {
    constexpr qsizetype longest = 48;
    const auto readable = [](const QString& each) { return withoutNamespaces(demangled(each)); };
    QString own = readable(name);
    if (own.size() <= longest)
        return own;
    QStringList others;
    std::ranges::transform(neighbours, std::back_inserter(others), readable);
    return NameCutter(own, others).cut(longest);
}

QString briefShapes(const QString& shapes) {
    constexpr qsizetype shown = 3;
    const QStringList tensors = shapes.split(';', Qt::SkipEmptyParts);
    return formatShapes(tensors.mid(0, shown).join(';')) + (tensors.size() > shown ? ";…" : "");
}

} // namespace npulens
