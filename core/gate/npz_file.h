#pragma once

#include "core/base/text.h"

#include <QFile>
#include <QStringList>

#include <memory>

struct archive;

namespace npulens {

/// The zip file that numpy.savez() writes, as a stream of one member at a time. Nothing is unpacked to disk. Every
/// failure is an Error.
class NpzFile {
public:
    explicit NpzFile(const QString& path);

    QString path() const { return m_file.fileName(); }
    /// In their stored order, which is the quickest to read them in.
    QStringList members();
    /// Goes to the start of a member, and returns its size.
    qint64 enter(const QString& member);
    /// Reads from the current member. It returns fewer bytes only at the member's end, where the checksum is tested.
    QByteArray read(qint64 bytes);

private:
    void rewind();
    bool next();
    [[noreturn]] void fail(const Text& cause) const;

    QFile m_file;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    QString m_member;
    qint64 m_left = 0;
};

} // namespace npulens
