#include "core/gate/output_files.h"

#include "core/base/diagnostic.h"
#include "core/base/format.h"
#include "core/io/files.h"

#include <QFileInfo>

#include <algorithm>
#include <filesystem>

namespace npulens {
namespace {

class OutputWalk {
public:
    OutputFiles found;
    Diagnostics problems;

    explicit OutputWalk(const QString& path) { add(path, {}); }

private:
    void add(const QString& path, const QString& name) {
        // Links that meet again can multiply a few folders into very many.
        constexpr std::int64_t mostEntries = 200'000;
        if (++m_entries == mostEntries)
            problems.push_back(
                {"limit-exceeded", Diagnostic::Level::Loss, path,
                 Text::tr("The outputs hold more than %1 files and folders.").arg(formatCount(mostEntries)),
                 Text::tr("Check that this is the folder you meant.")});
        if (m_entries >= mostEntries)
            return;
        const QFileInfo file(path);
        const bool isHidden = !name.isEmpty() && file.fileName().startsWith('.');
        const QString suffix = file.suffix().toLower();
        if (!isHidden && !file.exists())
            problems.push_back({"missing-path", Diagnostic::Level::Loss, path,
                                file.isSymLink() ? Text::tr("The symbolic link points to no file or folder.")
                                : name.isEmpty() ? Text::tr("There is no such file or folder.")
                                                 : Text::tr("It cannot be opened, or its name is not UTF-8."),
                                outputsUsage()});
        else if (!isHidden && file.isDir())
            addFolder(file, name);
        else if (!isHidden && file.isFile() && (suffix == "npy" || suffix == "npz"))
            found.arrays[name] = path;
        else
            found.unread << path;
    }

    void addFolder(const QFileInfo& folder, const QString& name) {
        const auto withSlash = [](const QString& path) { return path.endsWith('/') ? path : path + '/'; };
        const QString real = withSlash(folder.canonicalFilePath());
        if (std::ranges::any_of(m_entered, [&real](const QString& entered) { return entered.startsWith(real); })) {
            // The link leads back up. Unless it leads to a folder that is being read, more lies there.
            if (!m_entered.contains(real))
                found.unread << folder.filePath();
            return;
        }
        // Unlike QDirIterator, this reports a folder that cannot be listed and keeps names that are not UTF-8.
        QStringList entries;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(folder.filesystemFilePath(), error), end; !error && entry != end;
             entry.increment(error))
            entries << QFileInfo(entry->path()).fileName();
        if (error)
            problems.push_back({"unreadable-file", Diagnostic::Level::Loss, folder.filePath(),
                                Text::tr("The folder cannot be read (%1).").arg(systemCause(error.value())),
                                outputsUsage()});
        entries.sort();
        m_entered << real;
        for (const QString& entry : entries)
            add(withSlash(folder.filePath()) + entry, name.isEmpty() ? entry : name + '/' + entry);
        m_entered.removeLast();
    }

    QStringList m_entered;
    std::int64_t m_entries = 0;
};

} // namespace

Text outputsUsage() {
    return Text::tr("--outputs takes two folders of .npy or .npz files, or two such files.");
}

OutputFiles findOutputFiles(const QString& path) {
    OutputWalk walk(path);
    if (!walk.problems.empty())
        throw Error(walk.problems.front());
    return std::move(walk.found);
}

} // namespace npulens
