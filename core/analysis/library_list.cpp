#include "core/analysis/library_list.h"

#include <algorithm>

namespace npulens {

QRegularExpression LibraryList::pathPattern(const QString& wildcard) {
    return QRegularExpression(
        QRegularExpression::anchoredPattern(QRegularExpression::escape(wildcard).replace("\\*", ".*")));
}

bool LibraryList::contains(const Frame& frame) const {
    const QString& file = frame.file;
    const auto matches = [&file](const QRegularExpression& pattern) { return pattern.match(file).hasMatch(); };
    if (std::ranges::any_of(ownPaths, matches))
        return false;
    if (file.isEmpty() || std::ranges::any_of(libraryPaths, matches))
        return true;

    static const QRegularExpression installed(R"(.*(?:^|/)(?:site|dist)-packages/([^/.]+))");
    if (const auto match = installed.match(file); match.hasMatch())
        return packages.contains(match.captured(1));
    static const QRegularExpression besidePython(R"(/(?:lib|lib64)/python\d[\d.]*t?/|/Lib/)");
    if (besidePython.match(file).hasMatch())
        return true;
    const QString top = file.section('/', 0, 0).section('.', 0, 0);
    return packages.contains(top) || standardModules.contains(top);
}

} // namespace npulens
