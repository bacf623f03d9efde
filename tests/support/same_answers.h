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
    for (const char* key : {"path", "file", "files", "folder"})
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
        const Outcome outcome = runCli(words);
        return std::pair(outcome.status,
                         QJsonDocument(withoutFileNames(outcome.json()).toObject()).toJson().toStdString());
    };
    const auto [status, json] = answerOn(capture);
    const auto [statusOfDigests, jsonOfDigests] = answerOn(digests);
    EXPECT_EQ(statusOfDigests, status) << command.join(' ').toStdString();
    const auto differs = std::ranges::mismatch(json, jsonOfDigests).in1 - json.begin();
    const std::size_t from = std::max<std::ptrdiff_t>(differs - 300, 0);
    EXPECT_EQ(jsonOfDigests.substr(from, 600), json.substr(from, 600)) << command.join(' ').toStdString();
}

} // namespace npulens
