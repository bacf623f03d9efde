#pragma once

#include "widgets/state/session.h"

class QWidget;

namespace npulens {

/// Asks which places of a finding to accept, and why.
void askToAccept(Session& session, QWidget* parent, const Finding& finding);

} // namespace npulens
