#include "core/gate/npz_file.h"

#include "core/io/files.h"

#include <archive.h>
#include <archive_entry.h>

namespace npulens {
namespace {

Text damagedNpz() {
    return Text::tr("This is not a complete .npz file: it is damaged, truncated or of another format.");
}

} // namespace

NpzFile::NpzFile(const QString& path) : m_file(path), m_archive(nullptr, &archive_read_free) {}

void NpzFile::fail(const Text& cause) const {
    throw Error("bad-array", path(), cause, Text::tr("Save it again with numpy.savez() or numpy.savez_compressed()."));
}

void NpzFile::rewind() {
    m_archive.reset(archive_read_new());
    m_file.close();
    openForReading(m_file);
    // This reader needs the directory at the file's end, and so notices a file that is cut between two members.
    archive_read_support_format_zip_seekable(m_archive.get());
    if (archive_read_open_fd(m_archive.get(), m_file.handle(), 64 << 10) != ARCHIVE_OK)
        fail(damagedNpz());
}

bool NpzFile::next() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(m_archive.get(), &entry);
    if (status == ARCHIVE_EOF) {
        m_archive.reset();
        return false;
    }
    if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr)
        fail(damagedNpz());
    m_member = QString::fromLocal8Bit(archive_entry_pathname(entry));
    m_left = archive_entry_size(entry);
    return true;
}

QStringList NpzFile::members() {
    QStringList names;
    for (rewind(); next();)
        if (!m_member.endsWith('/'))
            names << m_member;
    if (names.removeDuplicates() > 0)
        fail(Text::tr("Two of its members have the same name."));
    return names;
}

qint64 NpzFile::enter(const QString& member) {
    while (m_archive && next())
        if (m_member == member)
            return m_left;
    for (rewind(); next();)
        if (m_member == member)
            return m_left;
    fail(damagedNpz());
}

QByteArray NpzFile::read(qint64 bytes) {
    QByteArray block(std::clamp<qint64>(m_left, 0, bytes), Qt::Uninitialized);
    m_left -= block.size();
    char beyond = 0;
    if (archive_read_data(m_archive.get(), block.data(), block.size()) != block.size() ||
        (m_left == 0 && archive_read_data(m_archive.get(), &beyond, 1) != 0))
        fail(Text::tr("The member %1 is damaged, or uses an unsupported compression method.").arg(m_member));
    return block;
}

} // namespace npulens
