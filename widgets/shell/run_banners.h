#pragma once

class QWidget;

namespace npulens {

class Session;

/// Says what is wrong with the notebook.
QWidget* makeNotebookBanner(Session& session);
/// Tells of a new capture, and offers to compare it with the one before.
QWidget* makeArrivalBanner(Session& session);

} // namespace npulens
