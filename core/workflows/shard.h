#pragma once

#include "core/import/digest/digest_folder.h"

#include <QProcessEnvironment>

namespace npulens {

/// From "I/N". Throws UsageError.
Shard parseShard(const QString& text);

/// This process's place among those that Slurm, Open MPI or Kubernetes started; all the work if there are no others.
/// `count`, if given, is the number of indices of an array or an indexed job. Throws UsageError.
Shard shardOfEnvironment(const QProcessEnvironment& variables, std::optional<std::int64_t> count);

} // namespace npulens
