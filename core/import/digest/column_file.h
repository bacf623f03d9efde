#pragma once

#include "core/base/diagnostic.h"

#include <QByteArray>

#include <map>
#include <span>
#include <string>

namespace npulens {

/// Raise this number with any change to what is stored, and keep the earlier formats readable.
inline constexpr std::int64_t digestFormat = 1;
inline const QString newerDigestCode = "newer-digest";

/// The bytes of each column, by name.
using ColumnBytes = std::map<std::string, QByteArray>;

QByteArray packNumbers(std::span<const std::int64_t> numbers);
/// False unless `bytes` holds exactly as many numbers as `numbers` has room for.
bool unpackNumbers(const QByteArray& bytes, std::span<std::int64_t> numbers);

/// As an SQLite file, which replaces an earlier one atomically. Throws Error.
void writeColumnFile(const QString& path, const ColumnBytes& columns);

Error damagedDigest(const QString& path, const QString& detail);

/// The columns of a digest. They stay compressed until asked for. Every failure is an Error.
class ColumnFile {
public:
    explicit ColumnFile(const QString& path);

    const QString& path() const { return m_path; }
    bool has(const std::string& name) const { return m_columns.contains(name); }
    QByteArray bytesOf(const std::string& name) const;
    /// An upper bound on the length of any list, since each item takes at least a byte of some column.
    std::int64_t longestColumn() const { return m_longest; }

private:
    struct Stored {
        std::int64_t size = 0;
        QByteArray data; ///< Deflated, if that is shorter.
    };

    QString m_path;
    std::map<std::string, Stored> m_columns;
    std::int64_t m_longest = 0;
};

} // namespace npulens
