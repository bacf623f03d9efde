#pragma once

#include "core/import/discover/capture.h"

namespace npulens {

/// One kind for the files that measure the same thing, such as kernel_details.csv and op_summary*.csv.
FileKind familyOf(FileKind kind);
bool hasFamily(const std::vector<ProfileFile>& files, FileKind kind);

/// Adds one source of each kind to `capture`: the newest export, and a renamed file only where the usual one is absent.
void chooseSources(const std::vector<ProfileFile>& files, Capture& capture);
/// The slices of the export that `file` is part of.
std::vector<ProfileFile> exportOf(const ProfileFile& file);

} // namespace npulens
