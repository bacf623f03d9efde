#pragma once

#include "core/base/text.h"

#include <QMap>
#include <QStringList>

#include <array>

namespace npulens {

/// What one of the two paths of --outputs holds.
struct OutputFiles {
    /// The paths of .npy and .npz files, by their path under the folder. That is empty for a file given on its own.
    QMap<QString, QString> arrays;
    QStringList unread;
};

Text outputsUsage();

/// Follows links. Throws Error for a path, a link or a folder that cannot be read, since it may stand for arrays.
OutputFiles findOutputFiles(const QString& path);

} // namespace npulens
