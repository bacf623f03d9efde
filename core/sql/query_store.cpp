#include "core/sql/query_store.h"

#include "core/io/files.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLockFile>

namespace npulens {
namespace {

constexpr int queryStoreVersion = 1;

QueryStore::Contents contentsOfStore(const QJsonObject& object) {
    QueryStore::Contents contents{.history = object["history"].toVariant().toStringList()};
    const QJsonObject saved = object["saved"].toObject();
    for (auto query = saved.begin(); query != saved.end(); ++query)
        contents.saved[query.key()] = query->toString();
    return contents;
}

void putFirstInHistory(QStringList& history, const QString& sql) {
    if (sql.isEmpty())
        return;
    history.removeAll(sql);
    history.prepend(sql);
    history = history.mid(0, QueryStore::longestHistory);
}

} // namespace

QJsonObject QueryStore::readObject() const {
    if (!QFileInfo::exists(m_path))
        return {{"version", queryStoreVersion}};
    QFile file(m_path);
    openForReading(file);
    QJsonObject object = QJsonDocument::fromJson(file.readAll()).object();
    const int version = object.value("version").toInt();
    if (version > queryStoreVersion)
        throw Error("bad-queries", m_path, Text::tr("The saved queries are from a newer version of NPU Lens."),
                    Text::tr("Use that version, or move the file away."));
    const QJsonObject saved = object.value("saved").toObject();
    const bool isSound = version == queryStoreVersion &&
                         (object.value("saved").isObject() || !object.contains("saved")) &&
                         std::all_of(saved.begin(), saved.end(), [](const QJsonValue& sql) { return sql.isString(); });
    if (!isSound)
        throw Error("bad-queries", m_path, Text::tr("The file of saved queries is damaged."),
                    Text::tr("Correct it, or move it away."));
    return object;
}

QueryStore::Contents QueryStore::read() const {
    return contentsOfStore(readObject());
}

void QueryStore::change(const std::function<void(Contents&)>& edit) const {
    createFolder(QFileInfo(m_path).path());
    QLockFile lock(m_path + ".lock");
    constexpr int millisecondsToWait = 2000;
    if (!lock.tryLock(millisecondsToWait))
        throw lock.error() == QLockFile::LockFailedError
            ? Error("unwritable-output", m_path, Text::tr("Another window is writing the saved queries."), {})
            : unwritable(m_path, systemCause(errno));
    QJsonObject object = readObject();
    Contents contents = contentsOfStore(object);
    edit(contents);
    QJsonObject saved;
    for (auto query = contents.saved.cbegin(); query != contents.saved.cend(); ++query)
        saved[query.key()] = *query;
    object["saved"] = saved;
    object["history"] = QJsonArray::fromStringList(contents.history);
    writeAtomically(m_path, QJsonDocument(object).toJson());
}

void QueryStore::remember(const QString& sql) const {
    change([&](Contents& contents) { putFirstInHistory(contents.history, sql); });
}

void QueryStore::save(const QString& name, const QString& sql) const {
    change([&](Contents& contents) { putFirstInHistory(contents.history, std::exchange(contents.saved[name], sql)); });
}

void QueryStore::remove(const QString& name) const {
    change([&](Contents& contents) { putFirstInHistory(contents.history, contents.saved.take(name)); });
}

void QueryStore::clearHistory() const {
    change([](Contents& contents) { contents.history.clear(); });
}

} // namespace npulens
