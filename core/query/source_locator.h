#pragma once

#include "core/query/recorded_lines.h"

namespace npulens {

struct SourceExcerpt {
    enum class State : std::uint8_t {
        AsCaptured,
        /// The file is dated after the capture, as any copy would be, but its lines still fit the stacks.
        Newer,
        /// The frame's line cannot be trusted. The excerpt begins at its function, if that is found.
        Changed,
    };

    QString path; ///< Where the file was found.
    int firstLine = 1;
    QStringList lines;
    State state = State::AsCaptured;
};

/// When it was captured. Empty where the capture's clock does not count from the Unix epoch.
std::optional<Ns> captureTimeOf(const Profile& profile);

/// Finds the Python files of stacks on this machine. Only .py files are ever read, whatever a profile names.
class SourceLocator {
public:
    /// Looks under `folders` first, then at the recorded path, then in the profile's own folder.
    SourceLocator(const Profile& profile, QStringList folders);

    /// Whether excerpt() would find the frame's file. It reads nothing.
    bool finds(const Frame& frame) const { return !pathOf(frame).isEmpty(); }
    /// Empty if there is no such file.
    std::optional<SourceExcerpt> excerpt(const Frame& frame, int linesAround = 3) const;

private:
    QString find(const QString& file) const;
    QString pathOf(const Frame& frame) const;

    QStringList m_folders;
    QString m_profileFolder;
    RecordedLines m_recorded;
    std::optional<Ns> m_captureTime;
};

} // namespace npulens
