#pragma once

#include "core/gate/gate.h"

namespace npulens {

QByteArray gateJunit(const GateResult& result, Language language);
/// For a gate that came to no verdict.
QByteArray errorJunit(const Diagnostic& error, Language language);

} // namespace npulens
