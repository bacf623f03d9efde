#pragma once

#include <QString>

class QWidget;

namespace npulens {

/// In the editor of the settings, else in a known one on PATH, else in one that the user is asked for. The system's
/// handler is never used: for a .py file that may be Python itself.
void openInEditor(QWidget* parent, const QString& file, int line);
void askForEditor(QWidget* parent);

} // namespace npulens
