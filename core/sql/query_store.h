#pragma once

#include <QJsonObject>
#include <QMap>
#include <QStringList>

#include <functional>

namespace npulens {

/// The user's saved queries and history, in one JSON file that several windows may share. Each change reads the file
/// anew under a lock. All throw Error, and a file that is damaged or of a newer version is left as it is.
class QueryStore {
public:
    static constexpr qsizetype longestHistory = 100;

    struct Contents {
        QMap<QString, QString> saved; ///< By name.
        QStringList history;          ///< Newest first.
    };

    explicit QueryStore(QString path) : m_path(std::move(path)) {}

    Contents read() const;
    void remember(const QString& sql) const;
    /// A query that is replaced or removed goes to the history, so no click loses one.
    void save(const QString& name, const QString& sql) const;
    void remove(const QString& name) const;
    void clearHistory() const;

private:
    QJsonObject readObject() const;
    void change(const std::function<void(Contents&)>& edit) const;

    QString m_path;
};

} // namespace npulens
