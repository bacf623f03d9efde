#pragma once

#include <QStringList>

namespace npulens {

// These shorten long texts for people, so that the figures beside a kernel stay in sight. JSON and CSV get the whole
// texts.

/// A GPU kernel's name may have a thousand letters. What sets it apart from its `neighbours` stays.
QString briefKernelName(const QString& name, const QStringList& neighbours = {});
/// Attention lists a dozen inputs after those that matter.
QString briefShapes(const QString& shapes);

} // namespace npulens
