#pragma once

#include <QStringList>

namespace npulens {

// For readers of tables in which figures must stay in sight beside a kernel. Programs get the whole texts.

/// A GPU kernel's name may have a thousand letters. What sets it apart from its `neighbours` stays.
QString briefKernelName(const QString& name, const QStringList& neighbours = {});
/// Attention lists a dozen inputs after those that matter.
QString briefShapes(const QString& shapes);

} // namespace npulens
