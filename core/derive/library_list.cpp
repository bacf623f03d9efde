#include "core/derive/library_list.h"

#include <algorithm>

namespace npulens {

QRegularExpression LibraryList::pathPattern(const QString& wildcard) {
    QStringList parts = wildcard.split('*');
    for (qsizetype index = 0; index < parts.size(); ++index) {
        const QString part = QRegularExpression::escape(parts[index]).replace("\\?", ".");
        // The first place of an inner part is as good as any, and trying them all would take exponential time.
        parts[index] = index == 0 ? part : index + 1 < parts.size() ? "(?>.*?" + part + ')' : ".*" + part;
    }
    return QRegularExpression(QRegularExpression::anchoredPattern(parts.join(QString())));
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
