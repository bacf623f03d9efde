#pragma once

#include "core/base/diagnostic.h"

class QWidget;

namespace npulens {

/// Proposes `name` in the folder used last, with the first suffix. Empty if the user cancels.
QString askWhereToSave(QWidget* parent, const QString& name, const QStringList& suffixes);
void showProblem(QWidget* parent, const Diagnostic& problem);

} // namespace npulens
