#pragma once

#include "widgets/state/session.h"

class QMainWindow;
class QMenu;

namespace npulens {

QMenu* makeEditMenu(Session& session, QMainWindow* window);
QMenu* makeHelpMenu(QWidget* window);
void addThemeChoices(QMenu* menu);
void addLanguageChoices(QMenu* menu);
/// A submenu that offers the action of that name for each part of `window` that is in view and has it.
void addActionsInView(QMenu* menu, QWidget* window, const Text& title, const char* name);

} // namespace npulens
