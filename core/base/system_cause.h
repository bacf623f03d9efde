#pragma once

#include "core/base/text.h"

class QIODevice;

namespace npulens {

/// What a value of errno means. The common ones exist in both languages.
Text systemCause(int number);
/// The same for a message of Qt, the C library or SQLite. One that is not known stays as it is.
Text systemCause(const QString& message);
/// Why the device's last call failed. Call it straight after that call: where Qt has only "Unknown error", as after a
/// short write, the cause is still in errno.
Text systemCause(const QIODevice& device);

} // namespace npulens
