#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Adds what a JSON object in the form of profiler_metadata.json says to `info`. False if it is no valid object.
bool readJobMetadata(const QByteArray& json, CaptureInfo& info);
/// One entry of it, as databases keep them.
void readJobMetadata(const QString& key, const QString& json, CaptureInfo& info);

} // namespace npulens
