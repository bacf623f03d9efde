#include "widgets/common/paths_in_use.h"

#include "core/import/digest/digest_folder.h"
#include "widgets/state/preferences.h"

#include <QWidget>

namespace npulens {

namespace {

QStringList pathsOfWindow(const QWidget& widget, QStringList (UsesPaths::*pathsOf)() const) {
    const QWidget* top = &widget;
    while (top->parentWidget() != nullptr)
        top = top->parentWidget();
    QStringList paths;
    for (const QWidget* each : top->findChildren<QWidget*>())
        if (const auto* user = dynamic_cast<const UsesPaths*>(each))
            paths += (user->*pathsOf)();
    return paths;
}

} // namespace

QStringList pathsInUse(const QWidget& widget) {
    return pathsOfWindow(widget, &UsesPaths::usedPaths);
}

PathMask exportMask(const QWidget& widget) {
    return preferences::exportsFullPaths()
               ? PathMask::none()
               : PathMask(pathsInUse(widget) + sourcesOfDigests(pathsOfWindow(widget, &UsesPaths::readFiles)));
}

} // namespace npulens
