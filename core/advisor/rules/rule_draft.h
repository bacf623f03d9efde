#pragma once

#include "core/advisor/rules/rules.h"

#include <QVariantMap>

namespace npulens {

/// The content of a rule file that the window writes: maps, lists and texts.
class RuleDraft {
public:
    /// Empty unless the file is, byte for byte, one that text() made.
    static std::optional<RuleDraft> ofUneditedFile(const QString& path);
    /// Whether text() first made this file, even if it has been edited since.
    static bool wasWrittenByWindow(const QString& path);

    bool isEmpty() const { return m_root.isEmpty(); }
    /// Invalid if there is nothing at these keys.
    QVariant at(const QStringList& path) const;
    /// An invalid value takes the key away, and with it the maps that then hold nothing.
    void set(const QStringList& path, const QVariant& value);

    void accept(const QString& id, const Acceptance& acceptance);
    bool accepts(const QString& id, const Acceptance& acceptance) const;
    void withdraw(const QString& id, const Acceptance& acceptance);

    /// An ordinary rule file. A comment holds its checksum.
    QByteArray text() const;

private:
    QVariantMap m_root;
};

} // namespace npulens
