#pragma once

#include "tests/support/harness.h"

namespace npulens {

/// The first rule file in the manual that holds these words.
inline QByteArray manualExampleWith(const QString& words) {
    const QStringList parts = QString(readFile(NPULENS_SOURCE_DIR "/docs/rules.md")).split("```yaml");
    for (const QString& part : parts.mid(1))
        if (const QString example = part.section("```", 0, 0); example.contains(words))
            return example.toUtf8();
    ADD_FAILURE() << "The manual has no example with " << words.toStdString();
    return {};
}

} // namespace npulens
