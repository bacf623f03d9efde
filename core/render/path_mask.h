#pragma once

#include <QHash>
#include <QRegularExpression>
#include <QStringList>

namespace npulens {

/// Takes the paths that tell of people and their machines out of text that is made to be sent.
class PathMask {
public:
    /// Writes anybody's home folder as "~", and the program's temporary folders as "…". `ownPaths` are the files and
    /// folders that the user named, which keep only their last name.
    explicit PathMask(const QStringList& ownPaths = {});
    /// Leaves all text as it is.
    static PathMask none();

    bool isActive() const { return m_isActive; }
    /// Apply it before text is shortened or escaped.
    QString operator()(const QString& text) const;

private:
    explicit PathMask(std::nullopt_t /*inactive*/) : m_isActive(false) {}
    void replace(const QString& path, const QString& shown);

    bool m_isActive = true;
    QHash<QString, QString> m_shown;
    QRegularExpression m_pattern;
};

} // namespace npulens
