#pragma once

#include <QDir>
#include <QTemporaryDir>

#include <memory>
#include <mutex>

namespace npulens {

/// In the name of each temporary folder, before six random characters.
inline const QString temporaryPrefix = "npulens-";

/// The system's temporary folder, even if it does not exist.
QString temporaryRoot();
/// A private folder that is removed with the last pointer to it, or when a signal ends the program. Check isValid().
std::shared_ptr<QTemporaryDir> makeTemporaryFolder(const QString& prefix = temporaryRoot() + '/' + temporaryPrefix);
/// QDir::mkpath() for a path in a temporary folder. A plain mkpath() could recreate a folder that a signal has just
/// removed.
bool makeTemporaryPath(const QString& path);
/// While the returned lock is held, a signal cannot end the program.
[[nodiscard]] std::unique_lock<std::recursive_mutex> delayEnding();
/// Removes all temporary folders, for a program that is about to end without unwinding. Any thread that makes or drops
/// a temporary folder afterwards blocks for ever.
void abandonTemporaryFolders();

} // namespace npulens
