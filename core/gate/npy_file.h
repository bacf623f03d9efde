#pragma once

#include "core/gate/npz_file.h"

#include <QFile>

#include <cstdint>
#include <vector>

namespace npulens {

/// An array that numpy.save() wrote, read a block at a time. Every failure is an Error.
class NpyFile {
public:
    /// An element. Integers beyond 2^53 stay exact in `bits`.
    struct Value {
        double real = 0;
        std::uint64_t bits = 0;
    };

    explicit NpyFile(const QString& path);
    /// Reads a member of an archive. The archive must not be used for anything else until this array has been read.
    NpyFile(NpzFile& archive, const QString& member);

    QString path() const { return m_file.fileName(); }
    /// NumPy's name, or "void16" for raw 16-bit values.
    const QString& dtype() const { return m_dtype; }
    bool isInteger() const { return m_kind != 'f' && !m_isBfloat16; }
    bool isWideInteger() const { return isInteger() && m_width >= 4; }
    const std::vector<std::int64_t>& shape() const { return m_shape; }
    std::int64_t size() const { return m_size; }
    bool isColumnMajor() const { return m_isColumnMajor; }
    /// NumPy has no bfloat16, so such arrays come as 16-bit integers or raw bytes.
    void takeAsBfloat16();

    /// The multi-dimensional index of the element at that position in the file.
    std::vector<std::int64_t> indexOf(std::int64_t place) const;
    /// The next elements, in the order in which `like`, of the same shape, stores them.
    void read(const NpyFile& like, std::vector<Value>& values);

private:
    [[noreturn]] void fail(const Text& cause, qint64 offset) const;
    QByteArray take(qint64 bytes);
    void readStart(qint64 fileSize);
    void mapData();
    void readHeader(const QString& header, qint64 offset);
    Value decode(const unsigned char* bytes) const;

    QFile m_file; ///< For a member of an archive, it only holds the name.
    NpzFile* m_archive = nullptr;
    QByteArray m_unpacked;
    std::int64_t m_next = 0;
    const unsigned char* m_mapped = nullptr;
    qint64 m_dataOffset = 0;
    QString m_dtype;
    char m_kind = 'f';
    int m_width = 0;
    bool m_isBigEndian = false;
    bool m_isColumnMajor = false;
    bool m_isBfloat16 = false;
    std::vector<std::int64_t> m_shape;
    std::int64_t m_size = 1;
};

} // namespace npulens
