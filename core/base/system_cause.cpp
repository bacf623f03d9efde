#include "core/base/system_cause.h"

#include <QBuffer>

#include <cerrno>
#include <map>
#include <system_error>

namespace npulens {
namespace {

const std::map<int, Text>& causesByNumber() {
    static const std::map<int, Text> causes{{EACCES, Text::tr("permission is denied")},
                                            {EBADF, Text::tr("it is not open for that")},
                                            {EDQUOT, Text::tr("the disk quota is used up")},
                                            {EEXIST, Text::tr("something else has that name")},
                                            {EFBIG, Text::tr("the file would be larger than the system allows")},
                                            {EIO, Text::tr("the disk or the network reported an I/O error")},
                                            {EISDIR, Text::tr("it is a folder")},
                                            {ELOOP, Text::tr("its links form a loop")},
                                            {EMFILE, Text::tr("too many files are open")},
                                            {ENAMETOOLONG, Text::tr("the name is too long")},
                                            {ENOENT, Text::tr("there is no such file or folder")},
                                            {ENOEXEC, Text::tr("it is no program for this machine")},
                                            {ENOMEM, Text::tr("there is not enough memory")},
                                            {ENOSPC, Text::tr("the disk is full")},
                                            {ENOTDIR, Text::tr("a part of the path is not a folder")},
                                            {EPERM, Text::tr("the system does not permit it")},
                                            {EPIPE, Text::tr("the program that read it has ended")},
                                            {EROFS, Text::tr("the file system is read-only")},
                                            {ESTALE, Text::tr("it was removed or replaced on the file server")}};
    return causes;
}

QString wordsOfSystem(int number) {
    return QString::fromLocal8Bit(std::generic_category().message(number).c_str());
}

/// A device that has no error gives these words, in the language of Qt's own catalogue.
bool saysNothing(const QString& message) {
    return message.isEmpty() || message == QBuffer().errorString();
}

} // namespace

Text systemCause(int number) {
    if (const auto known = causesByNumber().find(number); known != causesByNumber().end())
        return known->second;
    return number == 0 ? Text::tr("the system gave no reason") : Text::literal(wordsOfSystem(number));
}

Text systemCause(const QString& message) {
    if (saysNothing(message))
        return systemCause(0);
    // Qt may put the name of the failed call in front.
    for (const auto& [number, cause] : causesByNumber())
        if (message.endsWith(qt_error_string(number)) || message.endsWith(wordsOfSystem(number)))
            return cause;
    static const std::vector<std::pair<const char*, Text>> others{
        {"file to open is a directory", systemCause(EISDIR)},
        {"Filename refers to a directory", systemCause(EISDIR)},
        {"Driver not loaded", Text::tr("Qt's SQLite plugin is not installed")},
        {"Existing file", systemCause(EACCES)},
        {"database or disk is full", systemCause(ENOSPC)},
        {"disk I/O error", systemCause(EIO)},
        {"out of memory", systemCause(ENOMEM)},
        {"attempt to write a readonly database", Text::tr("the database is read-only")},
        {"database disk image is malformed", Text::tr("its pages are damaged or cut short")},
        {"file is not a database", Text::tr("it is not an SQLite file")},
        {"unable to open database file", Text::tr("SQLite cannot open it")}};
    for (const auto& [start, cause] : others)
        if (message.startsWith(QLatin1String(start)))
            return cause;
    return Text::literal(message.trimmed());
}

Text systemCause(const QIODevice& device) {
    const int number = errno;
    return saysNothing(device.errorString()) ? systemCause(number) : systemCause(device.errorString());
}

} // namespace npulens
