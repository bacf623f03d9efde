#include "core/gate/npy_file.h"

#include "core/io/files.h"

#include <QFloat16>
#include <QRegularExpression>
#include <QtEndian>

#include <bit>

namespace npulens {

NpyFile::NpyFile(const QString& path) : m_file(path) {
    openForReading(m_file);
    readStart(m_file.size());
}

NpyFile::NpyFile(NpzFile& archive, const QString& member) : m_file(archive.path() + '/' + member), m_archive(&archive) {
    readStart(archive.enter(member));
}

QByteArray NpyFile::take(qint64 bytes) {
    return m_archive != nullptr ? m_archive->read(bytes) : m_file.read(bytes);
}

void NpyFile::readStart(qint64 fileSize) {
    constexpr quint32 longestHeader = 1 << 20;
    const QByteArray start = take(12);
    if (start.startsWith('\x80'))
        fail(Text::tr("Pickled arrays are refused, because reading them can run code."), 0);
    if (start.size() < 12 || !start.startsWith("\x93NUMPY"))
        fail(Text::tr("This is not a .npy file."), 0);
    if (start[6] < 1 || start[6] > 3)
        fail(Text::tr("Version %1 of the .npy format is unknown.").arg(start[6]), 6);
    const qint64 offset = start[6] == 1 ? 10 : 12;
    const quint32 length =
        offset == 10 ? qFromLittleEndian<quint16>(start.data() + 8) : qFromLittleEndian<quint32>(start.data() + 8);
    m_dataOffset = offset + length;
    if (length > longestHeader || m_dataOffset > fileSize || m_dataOffset < start.size())
        fail(Text::tr("The header is truncated, or over 1 MB long."), offset);
    readHeader(QString::fromUtf8(start.sliced(offset) + take(m_dataOffset - start.size())), offset);
    if (fileSize - m_dataOffset != m_size * m_width)
        fail(Text::tr("Its shape needs %1 bytes of data, but it has %2.")
                 .arg(m_size * m_width)
                 .arg(fileSize - m_dataOffset),
             m_dataOffset);
}

void NpyFile::fail(const Text& cause, qint64 offset) const {
    throw Error(Diagnostic{"bad-array", Diagnostic::Level::Loss, m_file.fileName(), cause,
                           Text::tr("Save a plain array of numbers with numpy.save(path, array, allow_pickle=False)."),
                           0, offset});
}

void NpyFile::readHeader(const QString& header, qint64 offset) {
    const auto value = [&](const char* key, const char* pattern) {
        const auto match = QRegularExpression(QString(R"(['"]%1['"]\s*:\s*%2)").arg(key, pattern)).match(header);
        if (!match.hasMatch())
            fail(Text::tr("The header has no valid \"%1\".").arg(QString(key)), offset);
        return match.captured(1);
    };
    const QString type = value("descr", R"(['"]([^'"]*)['"])");
    if (type.contains('O'))
        fail(Text::tr("Pickled arrays are refused, because reading them can run code."), offset);
    static const QRegularExpression known("^([<>|=]?)(f[248]|[iu][1248]|b1|V2)$");
    const auto parts = known.match(type);
    if (!parts.hasMatch())
        fail(Text::tr("The dtype %1 is unknown.").arg(type), offset);
    m_isBigEndian = parts.captured(1) == ">";
    m_kind = parts.captured(2)[0].toLatin1();
    m_width = parts.captured(2)[1].digitValue();
    m_dtype = m_kind == 'b' ? "bool"
                            : (m_kind == 'f'   ? "float"
                               : m_kind == 'i' ? "int"
                               : m_kind == 'u' ? "uint"
                                               : "void") +
                                  QString::number(m_width * 8);
    m_isColumnMajor = value("fortran_order", "(True|False)") == "True";

    constexpr std::size_t mostDimensions = 64;
    for (const QString& text : value("shape", R"(\(([\dL,\s]*)\))").remove('L').split(',')) {
        if (text.trimmed().isEmpty())
            continue;
        bool valid = false;
        const std::int64_t length = m_shape.emplace_back(text.trimmed().toLongLong(&valid));
        if (!valid || m_shape.size() > mostDimensions || (length > 0 && m_size > (std::int64_t{1} << 56) / length))
            fail(Text::tr("The header has no valid \"%1\".").arg(QString("shape")), offset);
        m_size *= length;
    }
}

void NpyFile::takeAsBfloat16() {
    m_isBfloat16 = true;
    m_dtype = "bfloat16";
}

NpyFile::Value NpyFile::decode(const unsigned char* bytes) const {
    std::uint64_t bits = 0;
    for (int byte = 0; byte < m_width; ++byte)
        bits = bits << 8 | bytes[m_isBigEndian ? byte : m_width - 1 - byte];
    if (m_isBfloat16)
        return {std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16))};
    if (m_kind == 'f')
        return {m_width == 8   ? std::bit_cast<double>(bits)
                : m_width == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                               : static_cast<float>(std::bit_cast<qfloat16>(static_cast<std::uint16_t>(bits)))};
    if (m_kind == 'b')
        return {bits != 0 ? 1.0 : 0.0, bits != 0 ? 1U : 0U};
    if (m_kind != 'i')
        return {static_cast<double>(bits), bits};
    const int unused = 64 - m_width * 8;
    const std::int64_t number = static_cast<std::int64_t>(bits << unused) >> unused;
    return {static_cast<double>(number), static_cast<std::uint64_t>(number)};
}

std::vector<std::int64_t> NpyFile::indexOf(std::int64_t place) const {
    std::vector<std::int64_t> index(m_shape.size());
    for (std::size_t step = 0; step < index.size(); ++step) {
        const std::size_t axis = m_isColumnMajor ? step : index.size() - 1 - step;
        index[axis] = place % m_shape[axis];
        place /= m_shape[axis];
    }
    return index;
}

void NpyFile::mapData() {
    constexpr std::int64_t mostMegabytes = 256;
    if (m_archive == nullptr) {
        m_mapped = m_file.map(m_dataOffset, m_size * m_width);
    } else if (m_size * m_width <= mostMegabytes << 20) {
        m_unpacked = take(m_size * m_width);
        m_mapped = reinterpret_cast<const unsigned char*>(m_unpacked.constData());
    } else {
        throw Error(
            "limit-exceeded", path(),
            Text::tr("The array is over %1 MB, and its storage order differs from the baseline's.").arg(mostMegabytes),
            Text::tr("Save both in the same order, or as .npy files."));
    }
    if (m_mapped == nullptr)
        fail(Text::tr("The file cannot be read (%1).").arg(systemCause(m_file)), m_dataOffset);
}

void NpyFile::read(const NpyFile& like, std::vector<Value>& values) {
    std::int64_t first = std::exchange(m_next, m_next + std::ssize(values));
    if (like.m_isColumnMajor == m_isColumnMajor) {
        const QByteArray block = take(std::ssize(values) * m_width);
        if (block.size() != std::ssize(values) * m_width)
            fail(Text::tr("The file cannot be read (%1).")
                     .arg(m_file.error() != QFile::NoError ? systemCause(m_file) : Text::tr("it ends early")),
                 m_dataOffset + first * m_width);
        for (std::size_t at = 0; at < values.size(); ++at)
            values[at] = decode(reinterpret_cast<const unsigned char*>(block.data()) + at * m_width);
        return;
    }
    // In the other order, neighbours lie far apart.
    if (m_mapped == nullptr)
        mapData();
    for (Value& value : values) {
        const std::vector<std::int64_t> index = like.indexOf(first++);
        std::int64_t place = 0;
        for (std::size_t step = 0; step < index.size(); ++step) {
            const std::size_t axis = m_isColumnMajor ? index.size() - 1 - step : step;
            place = place * m_shape[axis] + index[axis];
        }
        value = decode(m_mapped + place * m_width);
    }
}

} // namespace npulens
