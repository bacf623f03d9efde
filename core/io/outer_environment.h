#pragma once

#include <QProcessEnvironment>

namespace npulens {

/// The environment for other programs that this one starts, such as an editor. The launcher of a tarball points some
/// variables at the files that it brings, which would break those programs, so here they have the user's values again.
QProcessEnvironment outerEnvironment(QProcessEnvironment own = QProcessEnvironment::systemEnvironment());

} // namespace npulens
