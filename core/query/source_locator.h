#pragma once

#include "core/model/profile.h"

namespace npulens {

struct SourceExcerpt {
    QString path; ///< Where the file was found.
    int firstLine = 1;
    QStringList lines;
};

/// Finds the Python files of stacks on this machine. Only .py files are ever read, whatever a profile names.
class SourceLocator {
public:
    /// Looks under `folders` first, then at the recorded path, then in the profile's own folder.
    SourceLocator(const Profile& profile, QStringList folders);

    /// Empty if no such file has that line.
    std::optional<SourceExcerpt> excerpt(const Frame& frame, int linesAround = 3) const;

private:
    QString find(const QString& file) const;

    QStringList m_folders;
    QString m_profileFolder;
};

} // namespace npulens
