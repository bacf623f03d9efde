#pragma once

#include "core/base/diagnostic.h"

namespace npulens {

/// The file that --junit names, which is needed even if the rest of the arguments are wrong. Empty if there is none.
QString requestedJunit(const QStringList& arguments);

/// Keeps a CI server from reading an earlier pass. A file that holds anything but JUnit XML is left alone, since the
/// error may have come before the inputs were known.
void replaceJunitByError(const QString& path, const Diagnostic& error, Language language);

} // namespace npulens
