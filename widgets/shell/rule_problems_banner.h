#pragma once

#include "widgets/state/session.h"

class QWidget;

namespace npulens {

/// Names the rule files that are left out, for as long as there are any.
QWidget* makeRuleProblemsBanner(Session& session);

} // namespace npulens
