#pragma once

#include <QString>

namespace npulens {

// For readers of tables in which figures must stay in sight beside a kernel. Programs get the whole texts.

/// A GPU kernel's name may have a thousand letters.
QString briefKernelName(const QString& name);
/// Attention lists a dozen inputs after those that matter.
QString briefShapes(const QString& shapes);

} // namespace npulens
