#pragma once

#include "core/base/text.h"

#include <QStringList>

class QUrl;
class QWidget;

namespace npulens {

/// Starts a program that may outlive this one, in the user's own environment. Returns why it failed, or nothing.
Text startOtherProgram(const QString& program, const QStringList& arguments);
/// Shows a message if the desktop has nothing to open it with.
void openInBrowser(QWidget* parent, const QUrl& url);

} // namespace npulens
