#include "core/import/discover/left_out.h"

#include "core/import/discover/profile_file.h"

#include <QRegularExpression>

#include <algorithm>
#include <filesystem>

namespace npulens {
namespace {

#ifdef Q_OS_UNIX
bool mayHoldResults(const std::filesystem::directory_entry& entry) {
    std::error_code error;
    const auto isTelling = [](const std::filesystem::path& path) {
        const QString name = QString::fromStdString(path.filename());
        return hasSuffixOfResult(name) || isNamedLikePartOfJob(name);
    };
    if (isTelling(entry.path()))
        return true;
    if (!entry.is_directory(error))
        return false;
    for (std::filesystem::recursive_directory_iterator inner(entry.path(), error); !error && inner != end(inner);
         inner.increment(error))
        if (isTelling(inner->path()))
            return true;
    return static_cast<bool>(error);
}
#endif

} // namespace

bool isNamedLikePartOfJob(const QString& name) {
    static const QRegularExpression mark(R"(_ascend_|^PROF_|^ASCEND_|(^|[^a-z])(rank|node|host|worker)[_-]?\d)",
                                         QRegularExpression::CaseInsensitiveOption);
    return name.contains(mark);
}

bool hasSuffixOfResult(const QString& name) {
    static const QStringList suffixes{"csv", "tsv", "json", "db", "sqlite", "gz"};
    return suffixes.contains(name.section('.', -1).toLower()) && name.contains('.');
}

Diagnostics unreachableEntries([[maybe_unused]] const QString& folder) {
    Diagnostics found;
#ifdef Q_OS_UNIX
    // QDir passes over both kinds without a word.
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder.toStdString(), error); !error && entry != end(entry);
         entry.increment(error)) {
        const std::string bytes = entry->path().filename();
        const QString name = QString::fromStdString(bytes);
        std::error_code ignored;
        if (name.startsWith('.'))
            continue;
        if (name.toStdString() != bytes) {
            if (mayHoldResults(*entry))
                found.push_back(
                    {"unreadable-file", Diagnostic::Level::Loss,
                     folder + '/' + QString::fromLatin1(QByteArray::fromStdString(bytes).toPercentEncoding()),
                     Text::tr("Its name is not UTF-8, so it was left out."),
                     Text::tr("Rename it, and open the folder again.")});
        } else if (entry->is_symlink(ignored) && !entry->exists(ignored) &&
                   (isNamedLikePartOfJob(name) || recogniseByName(name))) {
            found.push_back({"unreadable-file", Diagnostic::Level::Loss, folder + '/' + name,
                             Text::tr("This symbolic link is broken."), Text::tr("Copy the link's target.")});
        }
    }
    std::ranges::sort(found, {}, &Diagnostic::file);
#endif
    return found;
}

} // namespace npulens
