#include "core/base/format.h"

#include <QLocale>
#include <QRegularExpression>
#include <QStringList>

#include <utf8proc.h>

#include <cstdlib>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace npulens {

QString formatDuration(std::int64_t nanoseconds) {
    const auto value = static_cast<double>(nanoseconds);
    const double size = std::abs(value);
    if (size < 1e3)
        return QString::number(nanoseconds) + " ns";
    // The limits sit where two decimals would round up to 1000.00.
    if (size < 999'995)
        return QString::number(value / 1e3, 'f', 2) + " us";
    if (size < 999'995e3)
        return QString::number(value / 1e6, 'f', 2) + " ms";
    return QString::number(value / 1e9, 'f', 2) + " s";
}

QString formatChange(std::int64_t nanoseconds) {
    return (nanoseconds > 0 ? "+" : "") + formatDuration(nanoseconds);
}

QString formatShare(double fraction) {
    if (fraction > 0 && fraction < 0.0005)
        return "<0.1%";
    return QString::number(fraction * 100, 'f', 1) + "%";
}

QString formatCount(std::int64_t count) {
    static const QLocale english(QLocale::English);
    return english.toString(qlonglong{count});
}

QString formatBytes(std::int64_t bytes) {
    if (bytes < 1000)
        return QString::number(bytes) + " B";
    const QStringList units{"kB", "MB", "GB", "TB"};
    double value = static_cast<double>(bytes) / 1000;
    qsizetype unit = 0;
    for (; value >= 999.995 && unit + 1 < units.size(); ++unit)
        value /= 1000;
    return QString::number(value, 'f', 2) + ' ' + units[unit];
}

QString formatMemory(std::int64_t bytes) {
    return std::abs(bytes) < 1024 ? QString::number(bytes) + " B" : QLocale::c().formattedDataSize(bytes);
}

QString formatBandwidth(double gigabytesPerSecond) {
    return (gigabytesPerSecond > 0 && gigabytesPerSecond < 0.005 ? "<0.01"
                                                                 : QString::number(gigabytesPerSecond, 'f', 2)) +
           " GB/s";
}

QString formatFlops(double flops) {
    const QStringList prefixes{"", "k", "M", "G", "T", "P", "E"};
    qsizetype prefix = 0;
    for (; flops >= 999.995 && prefix + 1 < prefixes.size(); ++prefix)
        flops /= 1000;
    return QString::number(flops, 'f', prefix == 0 ? 0 : 2) + ' ' + prefixes[prefix] + "FLOP";
}

QString formatFactor(double factor) {
    return QString::number(factor, 'f', 2) + "×";
}

QString formatRanges(const std::set<std::int64_t>& numbers) {
    QStringList parts;
    for (auto next = numbers.begin(); next != numbers.end();) {
        const std::int64_t first = *next;
        std::int64_t last = first;
        while (++next != numbers.end() && *next - 1 == last)
            last = *next;
        parts.append(first == last ? QString::number(first)
                                   : QString::number(first) + (last == first + 1 ? ", " : "-") + QString::number(last));
    }
    return parts.join(", ");
}

QString formatRangesBriefly(const std::set<std::int64_t>& numbers) {
    constexpr qsizetype most = 8;
    const QStringList parts = formatRanges(numbers).split(", ");
    return (parts.size() > most ? parts.first(most) << "… (" + formatCount(std::ssize(numbers)) + ')' : parts)
        .join(", ");
}

Text nameRanks(const std::set<std::int64_t>& ranks, QString (*format)(const std::set<std::int64_t>&)) {
    return ranks.empty() ? Text() : (ranks.size() == 1 ? Text::tr("rank %1") : Text::tr("ranks %1")).arg(format(ranks));
}

std::optional<std::set<std::int64_t>> parseRanges(const QString& text) {
    static const QRegularExpression form(R"(^\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?$)");
    // Counted as they are written, so that repeating a range cannot take long either.
    std::int64_t allowed = 100'000;
    std::set<std::int64_t> numbers;
    for (const QString& part : QString(text).replace("，", ",").split(',')) {
        const auto match = form.match(part);
        const int first = match.captured(1).toInt();
        const int last = match.captured(2).isEmpty() ? first : match.captured(2).toInt();
        allowed -= last - first + 1;
        if (!match.hasMatch() || last < first || allowed < 0)
            return std::nullopt;
        for (int number = first; number <= last; ++number)
            numbers.insert(number);
    }
    return numbers;
}

QString formatShapes(const QString& shapes) {
    return shapes.isEmpty() ? shapes : '[' + shapes.split(';').join("];[") + ']';
}

QString demangled(const QString& name) {
#if __has_include(<cxxabi.h>)
    if (name.startsWith("_Z")) {
        const auto read = [](const QString& mangled) {
            const std::unique_ptr<char, decltype(&std::free)> readable(
                abi::__cxa_demangle(mangled.toUtf8().constData(), nullptr, nullptr, nullptr), &std::free);
            return QString::fromUtf8(readable.get());
        };
        QString text = read(name);
        // Older runtimes do not know the 16-bit types, so built-in types that no kernel uses stand in for them.
        if (text.isEmpty())
            text = read(QString(name).replace("DF16b", "De").replace("DF16_", "Dh")).replace("decimal128", "bfloat16");
        if (!text.isEmpty())
            return text.startsWith("void ") ? text.mid(5) : text;
    }
#endif
    return name;
}

QString elided(const QString& text, qsizetype length) {
    if (text.size() <= length)
        return text;
    const qsizetype kept = text[length - 1].isLowSurrogate() ? length - 2 : length - 1;
    return text.left(kept) + "…";
}

int terminalWidth(const QString& text) {
    if (std::ranges::all_of(text, [](QChar each) { return each >= u' ' && each <= u'~'; }))
        return static_cast<int>(text.size());
    int width = 0;
    for (const char32_t character : text.toUcs4())
        width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
    return width;
}

Text kernelCount(std::int64_t count) {
    return Text::counted(count, Text::tr("%1 kernel"), Text::tr("%1 kernels"));
}

Text callCount(std::int64_t count) {
    return Text::counted(count, Text::tr("%1 call"), Text::tr("%1 calls"));
}

} // namespace npulens
