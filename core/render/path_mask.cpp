#include "core/render/path_mask.h"

#include "core/import/discover/capture.h"
#include "core/import/discover/unpack.h"
#include "core/io/temporary.h"

namespace npulens {
namespace {

/// Not inside another path or a web address.
constexpr auto pathStart = R"((?:(?<![\w.~/\\-])(?!(?<=:)//)|(?<=file://)))";
constexpr auto pathEnd = R"((?![\w-]|\.\w))";

QString homePattern() {
    const QString name = R"([^/\\\s"'<>():;,，。]+)";
    const QString anyName = R"([^/\\\n"<>():;,]+)";
    const QString root = R"((?:/+|(?:\.\./)+))";
    const QString homes = R"((?:home\d*|homes|Users)/+)";
    // A name with a space in it counts only where the path goes on.
    const QString account =
        "(?:" + name + R"((?: )" + name + R"(){0,2}(?=[/\\])|(?!)" + name + R"(\.py\b))" + name + ')';
    return QStringList{root + homes + account,
                       // Servers mount them below other folders, as in /mnt/nfs/home/NAME.
                       root + "(?:" + name + "/){1,2}?" + homes + name + "(?=/)", root + "(?:var/)?root" + pathEnd,
                       R"((?i:[a-z]:[/\\]+(?:Users|Documents and Settings)[/\\]+)(?:)" + anyName + R"((?=[/\\])|)" +
                           name + ')'}
        .join('|');
}

/// Opening a file or a folder of results also reads what lies around it. Empty if `path` stands for itself.
QString folderReadWith(const QFileInfo& path) {
    constexpr int deepestResult = 4;
    QString capture;
    QDir folder = path.absoluteDir();
    for (int level = 0; level < deepestResult && (path.isFile() || isResultFolder(path.absoluteFilePath())); ++level) {
        if (isCaptureFolder(folder.path()))
            capture = folder.path();
        if (!folder.cdUp())
            break;
    }
    const bool standsAlone =
        !path.isFile() || isArchive(path.fileName()) || path.suffix() == "yaml" || path.suffix() == "yml";
    return capture.isEmpty() && !standsAlone ? path.absolutePath() : capture;
}

} // namespace

PathMask::PathMask(const QStringList& ownPaths) {
    for (const QString& path : ownPaths) {
        if (path.isEmpty() || path.startsWith(':'))
            continue;
        const QFileInfo own(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
        if (const QString around = folderReadWith(own); !around.isEmpty())
            replace(around, isCaptureFolder(around) ? QFileInfo(around).fileName() : "…");
        replace(path, own.fileName());
    }
    replace(QDir::homePath(), "~");

    QStringList paths = m_shown.keys();
    std::ranges::sort(paths, std::greater(), &QString::size);
    // The first alternative that matches counts. A short path such as /data may hold home folders, so it comes last.
    QStringList longPaths{"(?!)"};
    QStringList shortPaths{"(?!)"};
    for (const QString& path : std::as_const(paths))
        (path.count('/') > 2 ? longPaths : shortPaths) << QRegularExpression::escape(path);
    const QString temporary =
        QRegularExpression::escape(QDir::cleanPath(QDir(QDir::tempPath()).absoluteFilePath(temporaryPrefix))) +
        R"(\w{6})";
    m_pattern.setPattern(pathStart + ("(?:(" + temporary + ")|(?:" + longPaths.join('|') + ')') + pathEnd + "|(" +
                         homePattern() + ")|(?:" + shortPaths.join('|') + ')' + pathEnd + ')');
}

PathMask PathMask::none() {
    return PathMask(std::nullopt);
}

void PathMask::replace(const QString& path, const QString& shown) {
    static const QRegularExpression home("^(?:" + homePattern() + ")/$");
    const QFileInfo entry(path);
    QString typed = path;
    while (typed.endsWith('/'))
        typed.chop(1);
    for (const QString& spelling : {typed, QDir::cleanPath(entry.absoluteFilePath()), entry.canonicalFilePath()})
        if (spelling.size() > 1 && spelling.contains('/'))
            m_shown.insert(spelling, home.match(spelling + '/').hasMatch() ? "~" : shown);
}

QString PathMask::operator()(const QString& text) const {
    if (!m_isActive || (!text.contains('/') && !text.contains('\\')))
        return text;
    QString masked;
    qsizetype copied = 0;
    for (auto matches = m_pattern.globalMatch(text); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        masked += QStringView(text).sliced(copied, match.capturedStart() - copied);
        masked += match.capturedLength(1) > 0   ? QString("…")
                  : match.capturedLength(2) > 0 ? QString("~")
                                                : m_shown.value(match.captured());
        copied = match.capturedEnd();
    }
    return copied == 0 ? text : masked.append(QStringView(text).sliced(copied));
}

} // namespace npulens
