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
/// A private folder that goes with the last pointer to it, or when a signal ends the program. It may be invalid.
std::shared_ptr<QTemporaryDir> makeTemporaryFolder(const QString& prefix = temporaryRoot() + '/' + temporaryPrefix);
/// QDir::mkpath() for a path in a temporary folder, which would otherwise bring back one that a signal has removed.
bool makeTemporaryPath(const QString& path);
/// While it is held, no signal ends the program.
[[nodiscard]] std::unique_lock<std::recursive_mutex> delayEnding();
/// For a program that ends without unwinding. Threads that make or drop a temporary folder afterwards wait for ever.
void abandonTemporaryFolders();

} // namespace npulens
