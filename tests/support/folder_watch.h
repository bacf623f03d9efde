#pragma once

#include <QFile>
#include <QStringList>

#ifdef Q_OS_LINUX

#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace npulens {

/// Records every change in a folder, and so each state in which a kill could have left it.
class FolderWatch {
public:
    explicit FolderWatch(const QString& folder) : m_queue(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
        constexpr auto kinds = IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF;
        if (inotify_add_watch(m_queue, QFile::encodeName(folder).constData(), kinds) < 0)
            throw std::runtime_error("The folder cannot be watched.");
    }
    ~FolderWatch() { close(m_queue); }
    Q_DISABLE_COPY_MOVE(FolderWatch)

    /// Since the last call and in order, such as "renamed to a.txt". The folder itself has no name.
    QStringList changes() const {
        QStringList found;
        alignas(inotify_event) std::array<char, 1 << 16> buffer{};
        for (ssize_t size = 0; (size = read(m_queue, buffer.data(), buffer.size())) > 0;) {
            for (const char* at = buffer.data(); at < buffer.data() + size;) {
                const auto& event = *reinterpret_cast<const inotify_event*>(at);
                const QString name = event.len > 0 ? ' ' + QFile::decodeName(at + sizeof event) : QString();
                found << ((event.mask & IN_MOVED_TO) != 0                      ? "renamed to"
                          : (event.mask & (IN_MOVED_FROM | IN_MOVE_SELF)) != 0 ? "moved away"
                                                                               : "changed") +
                             name;
                at += sizeof event + event.len;
            }
        }
        return found;
    }

private:
    int m_queue;
};

} // namespace npulens

#endif
