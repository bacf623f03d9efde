#include "widgets/common/paths_in_use.h"

#include "widgets/state/preferences.h"

#include <QWidget>

namespace npulens {

QStringList pathsInUse(const QWidget& widget) {
    const QWidget* top = &widget;
    while (top->parentWidget() != nullptr)
        top = top->parentWidget();
    QStringList paths;
    for (const QWidget* each : top->findChildren<QWidget*>())
        if (const auto* user = dynamic_cast<const UsesPaths*>(each))
            paths += user->usedPaths();
    return paths;
}

PathMask exportMask(const QWidget& widget) {
    return preferences::exportsFullPaths() ? PathMask::none() : PathMask(pathsInUse(widget));
}

} // namespace npulens
