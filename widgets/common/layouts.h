#pragma once

#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QTabWidget>

namespace npulens {

/// The parts share the room in the proportion of `sizes`. Where the user drags it is remembered under `name`.
QSplitter* split(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                 const QList<int>& sizes);
/// Fills `page` with a row of controls above `body`. The row wraps in a narrow window.
QBoxLayout* layOutWithControls(QWidget* page, const QList<QWidget*>& controls, QWidget* body);
QTabWidget* makeTabs(const char* name, const std::vector<std::pair<QWidget*, Text>>& pages);
/// For a part that hides while its tab stays, or a splitter that needs something laid over it.
QWidget* inFrame(QWidget* part);

} // namespace npulens
