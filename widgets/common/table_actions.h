#pragma once

#include "core/result/table.h"

class QAbstractItemView;
class QAction;
class QHeaderView;
class QWidget;

namespace npulens {

class ColumnLayout;

/// The names of the actions that addCopyActions() makes.
inline constexpr auto copyAsText = "copyAsText";
inline constexpr auto copyAsMarkdown = "copyAsMarkdown";

/// Gives `widget` actions that copy `tables` as aligned text and as Markdown.
QList<QAction*> addCopyActions(QWidget* widget, const std::function<std::vector<Table>()>& tables);

/// Gives a table or tree, which has its name and model, a context menu to copy, to sort, and to choose and move
/// columns.
ColumnLayout* addTableActions(QAbstractItemView* view, QHeaderView* header);

} // namespace npulens
