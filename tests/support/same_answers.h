#pragma once

#include "tests/support/harness.h"

#include <QJsonDocument>

namespace npulens {

/// The JSON without the names of files, which differ between a capture and its digests.
inline QJsonValue withoutFileNames(const QJsonValue& value) {
    if (value.isArray()) {
        QJsonArray items;
        for (const auto item : value.toArray())
            items << withoutFileNames(item);
        return items;
    }
    if (!value.isObject())
        return value;
    QJsonObject record = value.toObject();
    for (const char* key : {"path", "file", "files", "folder", "baseline_name", "candidate_name"})
        record.remove(key);
    for (auto field : record)
        field = withoutFileNames(field);
    return record;
}

/// Runs `command` with each path in place of the word PATH.
inline void expectSameAnswer(const QStringList& command, const QString& capture, const QString& digests) {
    const auto answerOn = [&command](const QString& path) {
        QStringList words = command + QStringList{"--format", "json"};
        std::ranges::replace(words, QString("PATH"), path);
        Outcome outcome = runCli(words);
        // A command that lacks what it needs must say the same of both.
        if (outcome.output.isEmpty())
            return std::pair(outcome.status,
                             outcome.errors.trimmed().section('\n', -1).replace(path, "PATH").toStdString());
        QByteArray json = QJsonDocument(withoutFileNames(outcome.json()).toObject()).toJson();
        return std::pair(outcome.status, json.replace(path.toUtf8(), "PATH").toStdString());
    };
    const auto [status, json] = answerOn(capture);
    const auto [statusOfDigests, jsonOfDigests] = answerOn(digests);
    EXPECT_EQ(statusOfDigests, status) << command.join(' ').toStdString();
    const auto differs = std::ranges::mismatch(json, jsonOfDigests).in1 - json.begin();
    const std::size_t from = std::max<std::ptrdiff_t>(differs - 300, 0);
    EXPECT_EQ(jsonOfDigests.substr(from, 600), json.substr(from, 600)) << command.join(' ').toStdString();
}

} // namespace npulens
